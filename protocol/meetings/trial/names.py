"""How people name roles and procedures: in a file's name, in a line to the court, and in a speech."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from protocol.grammar.text import any_of, fold, squeezed
from protocol.meetings.trial.court import DEFENDANTS, JUDGE, PLAINTIFF, THIRD_PARTY, CaseType

_ROLES = {
    JUDGE: "judge|court|法官|审判长|審判長|审判员",
    PLAINTIFF: "plaintiff|claimant|prosecutor|prosecution|原告人?|公诉人|公訴人|公诉方|检察官|檢察官|控方",
    # Not after a hyphen: defendant-2.pdf is the defendant's second file.
    DEFENDANTS[1]: r"defendant ?2(?!\d)|被告人? ?(?:2(?!\d)|二)|第二被告",
    DEFENDANTS[2]: r"defendant ?3(?!\d)|被告人? ?(?:3(?!\d)|三)|第三被告",
    DEFENDANTS[0]: r"defendant(?: ?1(?!\d))?|defen[cs]e|被告人?(?: ?[1一])?|第一被告|辩护人|辯護人|辩方",
    THIRD_PARTY: "third[ _-]?party|第三人",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{words})" for role, words in _ROLES.items()))
_FILE = re.compile(rf"\W*(?:{_ROLE.pattern})(?:(?<![a-z])|_?s?(?![a-z]))")
_TYPES = {"民事": CaseType.CIVIL, "刑事": CaseType.CRIMINAL, "行政": CaseType.ADMINISTRATIVE} | {
    str(each): each for each in CaseType
}
_TYPE = any_of(_TYPES)

_TAKES = re.compile(r"(?:role|角色) ?: ?(?:the )?(?P<word>.{0,24})")
_PLAYS = re.compile(
    rf"(?:i(?:['’]ll| will)? (?:play|take) (?:the )?|我来?(?:当|扮演|担任))(?P<word>{_ROLE.pattern})"
)
_NO_ROLE = ("none", "无", "退出")
_ROUTES = re.compile(r"(?:re-?route|procedure|程序|案件类型) ?: ?(?P<word>.{0,24})")
_CORRECTS = re.compile(
    rf"(?:re-?route (?:to |as )?|this is an? |改为|改按|转为|这是|本案是)(?P<word>{_TYPE})"
    r"(?: case| procedure|案件|程序|诉讼)?(?:审理)?"
)
_RULES = re.compile(
    r"(?:^|[.!?]\s+)(?:th(?:e|is) court (?:hereby|now) |i,? (?:as )?the judge\b|(?:it is )?so ordered\b"
    r"|th(?:e|is) court (?:finds|holds|rules|orders)\b|judge?ment is (?:hereby )?entered\b)"
    r"|(?:^|[。!?]) *(?:本院认为|本庭认为|本庭宣判|现在宣判|判决如下)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class TakeRole:
    side: str | None  # None gives it back


@dataclass(frozen=True)
class Reroute:
    to: CaseType


@dataclass(frozen=True)
class Unclear:
    what: str  # has its words under `meeting.trial.unclear` in the locale files


Motion = TakeRole | Reroute | Unclear


def role_named(word: str) -> str | None:
    """A prosecutor counts as the plaintiff's side."""
    found = _ROLE.fullmatch(fold(word).strip().removeprefix("the "))
    return found.lastgroup if found else None


def owner_of(file_name: str) -> str | None:
    """The side whose name it starts with. Any other file is open to all."""
    found = _FILE.match(fold(file_name))
    return found.lastgroup if found and found.lastgroup != JUDGE else None


def motions_in(text: str) -> tuple[list[Motion], str]:
    """Each is a line of its own. Also gives the other lines."""
    lines = [(line, _motion(squeezed(line).rstrip(".。!"))) for line in text.splitlines()]
    rest = "\n".join(line for line, motion in lines if motion is None)
    return [motion for _, motion in lines if motion], rest.strip()


def _motion(line: str) -> Motion | None:
    if found := _TAKES.fullmatch(line) or _PLAYS.fullmatch(line):
        if found["word"] in _NO_ROLE:
            return TakeRole(None)
        side = role_named(found["word"])
        return TakeRole(side) if side and side != JUDGE else Unclear("role")
    if found := _ROUTES.fullmatch(line) or _CORRECTS.fullmatch(line):
        named = re.match(_TYPE, found["word"])
        return Reroute(_TYPES[named[0]]) if named else Unclear("procedure")
    return None


def other_voice(text: str, side: str, labels: Iterable[str] = ()) -> str | None:
    """The words with which a speech starts to speak for another role. `labels` are the other seats'."""
    plain, others = fold(text), {fold(label) for label in labels}
    name = "|".join((*_ROLES.values(), *map(re.escape, sorted(others))))
    tags = rf"[\[【]({name})[\]】]|(?:^|[.!?。])[ \t>#*_•-]*(?:the )?({name})[ *_]*:"
    for tag in re.finditer(tags, plain, re.MULTILINE):
        if role_named(tag[1] or tag[2]) != side:
            return tag[0].strip(".!?。 ")
    ruling = _RULES.search(plain) if side != JUDGE else None
    return ruling[0].strip(".!?。 ") if ruling else None
