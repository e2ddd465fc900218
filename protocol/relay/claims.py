"""Holds a report's words against what is really in the workspace."""

import re
from collections.abc import Iterable
from itertools import islice

from protocol.core.asking import Effort
from protocol.relay.products import plain_path
from protocol.relay.report import Report
from protocol.team import Agent, Role
from protocol.tools import under

_FIRST_PRODUCTS = "png|jpe?g|gif|svg|pdf|xlsx|docx|pptx|zip|csv|tsv"
_FIRST_SOURCES = "md|txt|json|html|py|sh|sql|ya?ml"
_PRODUCTS = (
    f"{_FIRST_PRODUCTS}|webp|avif|heic|bmp|tiff?|ico|psd|eps|mp[34]|m4[av]|mov|mkv|webm|avi|wav|flac|aac|ogg|opus"
    "|srt|vtt|doc|xls[mb]?|ppt|od[tsp]|rtf|epub|ics|eml|tar|t?gz|bz2|xz|7z|rar|parquet|sqlite3?|apk|exe|dmg|whl"
)
_SOURCES = (
    f"{_FIRST_SOURCES}|jsonl|htm|xml|toml|ini|css|[jt]sx?|vue|go|rs|java|kt|swift|rb|php|cpp|bat|ps1|ipynb|tex|typ"
    "|patch|diff"
)
_NOT_PROSE = re.compile(r"\w+://\S+|Assumption:.*")
_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\(([^)\s:]{1,200})\)")
_STEM, _END = r"\w[\w.-]{0,80}", r"(?![A-Za-z0-9_(@]|\.[A-Za-z0-9])"
# After these words, a name with any ending is a claim.
_SAVED = re.compile(
    r"(?:(?<!be )\b(?:saved|exported|attached|rendered)(?: \w{1,12}){0,3}? "
    r"|已(?:保存|导出|生成|附上)[为到至在了：]? ?)"
    rf"[`*“\"']{{0,2}}(?:[\w-]{{1,40}}/){{0,5}}({_STEM}\.[a-z][a-z0-9]{{1,7}}){_END}",
    re.IGNORECASE,
)
_NO_FILE = re.compile(
    r"(?:[A-Z]\w*|(?i:node|vue|next|three|chart|d3))\.js$|\.(?:com|org|net|io|cn|co|ai|dev|app)$"
)


def missing_files(report: Report, agent: Agent, effort: Effort) -> tuple[str, ...]:
    """Next steps, and Brain's conclusions, may speak of files that are still to be made.

    An agent that used no tool may mean a listing in its deliverable by a source file's name.
    """
    if effort.base:  # most of a repository's files are not in the workspace, and its diff shows what was made
        return ()
    endings = f"{_PRODUCTS}|{_SOURCES}" if effort.exchanges else _PRODUCTS
    named = re.findall(rf"(?i)(?<![\w.-]){_STEM}\.(?:{endings}){_END}", _prose(_claims(report, agent)))
    named += _SAVED.findall(_prose(report.conclusions + report.evidence))
    present = _names_in(effort)
    missing = [path for path in report.files if not under(effort.workspace, plain_path(path))]
    missing += (
        name
        for name in named + _pictures(report)
        if not _NO_FILE.search(name) and not any(_is_same(name.lower(), file) for file in present)
    )
    return tuple(dict.fromkeys(missing))


def doubts(agent: Agent, report: Report, effort: Effort) -> tuple[str, ...]:
    return _as_doubts(missing_files(report, agent, effort))


def first_doubts(agent: Agent, report: Report, effort: Effort) -> tuple[str, ...]:
    """Those of revision 1, which knew fewer endings and took any name that ended like a file's."""
    endings = f"{_FIRST_PRODUCTS}|{_FIRST_SOURCES}" if effort.exchanges else _FIRST_PRODUCTS
    pattern = rf"(?i)(?<![\w-])[\w-]{{1,80}}\.(?:{endings})(?![A-Za-z0-9])"
    named = re.findall(pattern, _prose(_claims(report, agent))) + _pictures(report)
    present = _names_in(effort)
    return _as_doubts(
        name
        for name in dict.fromkeys(named)
        if not any(file.endswith(name.lower()) or name.lower().endswith(file) for file in present)
    )


def _claims(report: Report, agent: Agent) -> tuple[str, ...]:
    return report.evidence if agent.role is Role.BRAIN else report.conclusions + report.evidence


def _prose(claims: tuple[str, ...]) -> str:
    return _NOT_PROSE.sub("", "\n".join(claim[:2000] for claim in claims))


def _pictures(report: Report) -> list[str]:
    return [path.rpartition("/")[2] for path in _PICTURE.findall(report.deliverable)]


def _names_in(effort: Effort) -> list[str]:
    return [path.rpartition("/")[2].lower() for path in effort.workspace]


def _is_same(name: str, file: str) -> bool:
    return name == file or _ends_in(name, file) or _ends_in(file, name)


def _ends_in(longer: str, name: str) -> bool:
    """A name may have a space in it, and Chinese puts none before it."""
    start = longer.removesuffix(name)
    return start not in ("", longer) and not re.match(r"[A-Za-z0-9_.-]{2}", start[-1] + name[0])


def _as_doubts(missing: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{name}: no such file is in the workspace" for name in islice(missing, 8))
