"""Reads the court files. Each text in them is given by language, with English for any other."""

from collections.abc import Mapping
from functools import cache

from config.shipped import shipped
from protocol.meetings.trial.court import CaseType, Court
from protocol.team import ENGLISH, Language


@cache
def courts_in(language: Language) -> Mapping[CaseType, Court]:
    return {name: Court.model_validate(_in(language, shipped(f"courts/{name}.yaml"))) for name in CaseType}


def _in(language: Language, node: object) -> object:
    if isinstance(node, list):
        return [_in(language, item) for item in node]
    if not isinstance(node, dict):
        return node
    return (
        node.get(language, node[ENGLISH])
        if ENGLISH in node
        else {key: _in(language, node[key]) for key in node}
    )
