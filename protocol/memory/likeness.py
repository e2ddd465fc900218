"""How near two texts are by their words, in English and Chinese."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import log

from protocol.grammar.text import LETTER, UNSPACED, normalized, ungrouped

_FILLER = frozenset(
    """
    a about after all also always am an and any anything are as at be been before but by can could did do does
    don each ever every everything for from get give had has have he her his how i if in into is it its just
    let ll make may me more must my need never no not of on one only or our out over please s shall she should
    so some t than that the their them then there these they this those to too under up us use very want was
    we were what when where which who why will with without would write you your
    我们 你们 他们 这个 那个 一个 一下 一份 什么 怎么 可以 不能 不要 不得 不可 必须 应该 需要 所有 任何
    一律 永远 总是 如果 没有 是否 之前 之后 以后 时候 进行 帮我
    """.split()  # noqa: SIM905
)
_PARTICLES = re.compile("[的了吗呢吧啊请把是在和与或都也就]")
_WORD = re.compile(rf"(?P<unspaced>{UNSPACED}+)|{LETTER}+")
_ENDING = re.compile(r"(?<=...)(?:ie[sd]|ings?|e[sd]|(?<!s)s|[ey])$")
_DENIAL = re.compile(r"\b(?:no|not|never|cannot|without|avoid)\b|n['’]t\b|[不别勿禁无没]")
_READ = 4000  # characters of a request


def terms(text: str) -> set[str]:
    """Stems of words, and pairs of Chinese characters, without those that any sentence has."""
    return set(_terms(_PARTICLES.sub(" ", _folded(text[:_READ]))))


def every_term(text: str) -> Iterator[str]:
    """In their order, and also the pairs with a particle in them, as 成都 and 申请 have."""
    return _terms(normalized("NFKC", ungrouped(text)).casefold())


def _terms(folded: str) -> Iterator[str]:
    for word in _WORD.finditer(folded):
        if run := word["unspaced"]:
            yield from (pair for at in range(len(run) - 1) if (pair := run[at : at + 2]) not in _FILLER)
        elif word[0] not in _FILLER and (stem := _ENDING.sub("", word[0])) not in _FILLER:
            yield stem


def nearest(wanted: set[str], known: Mapping[str, Iterable[str]]) -> list[str]:
    """The names of those that share a term, the nearest first. A rare term counts for more."""
    shared = {name: common for name, each in known.items() if (common := wanted.intersection(each))}
    counts = Counter(term for common in shared.values() for term in common)
    weight = {term: log(1 + len(known) / count) for term, count in counts.items()}
    return sorted(shared, key=lambda name: -round(sum(map(weight.__getitem__, shared[name])), 6))


def same_words(one: str, other: str) -> bool:
    """But for case, spacing and a closing mark."""
    return _bare(one) == _bare(other)


def seem_opposed(one: str, other: str) -> bool:
    """For when no model can judge: nearly the same words, and only one of the two denies."""
    first, second = terms(one), terms(other)
    denials = {bool(_DENIAL.search(_folded(text))) for text in (one, other)}
    return len(denials) == 2 and 2 * len(first & second) > len(first | second)


def _bare(text: str) -> str:
    return "".join(_folded(text).split()).rstrip(".。!")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
