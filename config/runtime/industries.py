"""Which industry a council sits for, and the seats that go with it."""

import re
from collections.abc import Mapping
from functools import cache

from config.shipped import shipped
from protocol.grammar.text import EDGE, any_of, fold, squeezed
from protocol.record import Record

GENERAL = "general"

_TOLD = re.compile(rf"(?:--industry[ =]|{EDGE}industry ?[:=]|行[业業][是为]? ?[:=]) *[\"“「]?(.*)")
_A_FEW_WORDS = re.compile(r"(\w[\w-]*(?: \w[\w-]*){0,2}) *(?:[^\w\s-]|$)|(\w[\w-]*)")
_LONGEST = 32


class Template(Record):
    names: tuple[str, ...]
    seats: tuple[str, ...]


@cache
def industries() -> Mapping[str, Template]:
    return {name: Template.model_validate(template) for name, template in shipped("industries.yaml").items()}


def industry_of(name: str) -> str:
    plain = squeezed(name)[:_LONGEST]
    return _names().get(plain, plain or GENERAL)


def industry_for(request: str, configured: str) -> str:
    """`industry: saas` in the request, else the group's, else one that the request mentions."""
    plain, names = fold(request), _names()
    if told := _TOLD.search(plain):
        if known := re.match(any_of(names) + EDGE, told[1]):
            return names[known[0]]
        if other := _A_FEW_WORDS.match(told[1]):
            return industry_of(other[1] or other[2])
    if configured:
        return industry_of(configured)
    # Any team may hire an agency or book a restaurant, or speak in general.
    telling = names.keys() - {"agency", "restaurant", "restaurants", GENERAL, *industries()[GENERAL].names}
    mentioned = re.search(EDGE + any_of(telling) + EDGE, plain)
    return names[mentioned[0]] if mentioned else GENERAL


@cache
def _names() -> Mapping[str, str]:
    return {name: industry for industry, each in industries().items() for name in (industry, *each.names)}
