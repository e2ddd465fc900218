"""The kinds of value in the config, read as people type them. A ValueError's text is the fix."""

import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, ByteSize, Field, SecretStr, TypeAdapter

from protocol.units import DAY, dollars_in, seconds_in


def either(options: Iterable[str]) -> str:
    *rest, last = options
    return f"{', '.join(rest)} or {last}" if rest else last


def nearest(word: str, options: Iterable[str]) -> str | None:
    by_lower = {option.lower(): option for option in options}
    return next((by_lower[match] for match in get_close_matches(word.lower(), by_lower, n=1)), None)


def typed(read: Callable[[str], object], fix: str) -> BeforeValidator:
    """Reads text with `read`, which gives None or a ValueError for what it cannot read."""

    def validate(value: object) -> object:
        text = value.get_secret_value() if isinstance(value, SecretStr) else value
        if not isinstance(text, str | list | dict):
            return value
        try:
            result = read(text.strip()) if isinstance(text, str) else None
        except ValueError:  # its text may quote a secret
            result = None
        if result is None:
            raise ValueError(fix)
        return result

    return BeforeValidator(validate)


def one_of(*options: str) -> BeforeValidator:
    return typed(lambda text: text.lower() if text.lower() in options else None, f"Use {either(options)}.")


def matching(pattern: str, fix: str) -> BeforeValidator:
    return typed(lambda text: text if re.fullmatch(pattern, text) else None, fix)


def _holding(rule: Callable[[float], bool], fix: str) -> AfterValidator:
    def validate(number: float) -> float:
        if not rule(number):
            raise ValueError(fix)
        return number

    return AfterValidator(validate)


def _url(text: str, *schemes: str) -> str | None:
    url = urlsplit(text)
    has_target = url.path if url.scheme == "unix" else url.hostname and url.port != 0
    if url.scheme not in schemes or not has_target:
        return None
    return None if " " in url.netloc else url.scheme + text[len(url.scheme) :]


def _git_url(text: str) -> str | None:
    """A login has no place in it, as git would have it in its arguments."""
    if not re.match(r"[^/]+:", path := text.removeprefix("file://")):
        return path if path and path.isprintable() else None
    url = _url(text.rstrip("/"), "http", "https")
    return url if url and re.fullmatch(r"\w+://[^@/\s]+/[^?#\s]+", url) else None


def _id(text: str) -> int:
    # Word processors turn a minus into a dash.
    return int(re.sub("^[−–—‑]", "-", unicodedata.normalize("NFKC", text)))


def _size(text: str) -> int | None:
    return None if text.isdigit() else int(TypeAdapter(ByteSize).validate_python(text))


def _amount(text: str) -> float | None:
    """In whatever currency the members use. A comma only ever sets off thousands."""
    found = re.fullmatch(r"[$€£¥]? ?(\d{1,3}(?:[,_]\d{3})+|\d+)(\.\d\d?)?", text)
    return float(re.sub("[,_]", "", found[1]) + (found[2] or "")) if found else None


def _percent(text: str) -> float | None:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?%?", text)
    return float(found[1]) if found else None


def _listed(value: object) -> object:
    """One value may stand for a list, and so may `41, 42`, which is how a variable holds one."""
    if isinstance(value, str):
        return re.findall(r"[^,，;\s\[\]]+", value)
    return [value] if isinstance(value, int) else value


def _words(value: object) -> object:
    """A command may be one line, split as a shell would."""
    try:
        return shlex.split(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("Close its quotes, or use a list such as [python, server.py].") from None


def _switch(text: str) -> bool | None:
    return {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}.get(
        text.lower()
    )


def _host_or_range(text: str) -> str | None:
    if re.fullmatch(r"[\d.]+(/\d+)?|.*:.*", text):
        return str(ip_network(text, strict=False))
    name = text.rstrip(".").lower().encode("idna").decode()
    return name if re.fullmatch(r"(\*\.)?[\w-]+(\.[\w-]+)*", name) else None


def _host_and_port(text: str) -> str | None:
    found = re.fullmatch(r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})", text)
    return text if found and 0 < int(found[1]) < 2**16 else None


@cache
def _zones() -> set[str]:
    return available_timezones()  # it opens each zone's file


def _time_zone(text: str) -> str:
    if text == "UTC":
        return text
    name = unicodedata.normalize("NFKC", text).replace(" ", "_")
    match = nearest(name, _zones())
    if match and match.lower() == name.lower():
        return match
    raise ValueError(
        f"Use a time zone's name, such as {match if match and '/' in match else 'Asia/Shanghai'}."
    )


Listed = BeforeValidator(_listed)

Duration = Annotated[
    float,
    typed(seconds_in, "Use a number with s, m, h or d, such as 15m."),
    _holding(lambda seconds: 0 < seconds <= 3650 * DAY, "Use more than 0s and at most 3650d."),
]
Rate = Annotated[float, Field(ge=0), typed(dollars_in, "Use an amount in dollars, such as 2.50.")]
Dollars = Annotated[Rate, _holding(lambda dollars: dollars > 0, "Use more than 0.")]
Amount = Annotated[float, Field(ge=0), typed(_amount, "Use an amount, such as 10000.")]
Percent = Annotated[float, Field(ge=0, le=100), typed(_percent, "Use a percentage, such as 20.")]
Size = Annotated[
    int,
    typed(_size, "Use a size with its unit, such as 256MB."),
    _holding(lambda size: size > 0, "Use more than 0."),
]
Count = Annotated[int, Field(ge=1, le=10**12)]
Allowance = Annotated[int, Field(ge=0, le=20)]
Switch = Annotated[bool, typed(_switch, "Use true or false.")]

UserId = Annotated[
    int,
    typed(_id, "Use a user's numeric id, such as 123456789, not a name."),
    _holding(
        lambda user: user > 0, "A user's id is positive. A negative id is a group's: it goes in groups."
    ),
]
GroupId = Annotated[
    int,
    typed(_id, "Use a group's numeric id, such as -1001234567890, not its name or link."),
    _holding(
        lambda group: group < 0,
        "A group's id starts with a minus, as in -1001234567890. A user's goes in operators or allow_from.",
    ),
]

AgentName = Annotated[
    str,
    matching(
        "[A-Za-z][A-Za-z0-9_]{0,31}",
        "Use up to 32 of a-z, 0-9 and _, with a letter first. A name in another script goes in aliases.",
    ),
    AfterValidator(str.lower),
]
Alias = Annotated[
    str,
    matching(r"@?\w{1,32}", "Use one word of up to 32 letters, digits and _."),
    AfterValidator(lambda alias: alias.removeprefix("@")),
]
ToolName = Annotated[
    str,
    matching("[A-Za-z][A-Za-z0-9_-]{0,31}", "Use up to 32 of a-z, 0-9, _ and -, with a letter first."),
    AfterValidator(str.lower),
]
RepositoryName = Annotated[
    str,
    matching("[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,62}[A-Za-z0-9])?", "Use up to 64 of a-z, 0-9, _, . and -."),
    AfterValidator(str.lower),
]
Branch = Annotated[str, matching(r"[^-\s~^:?*\[\\][^\s~^:?*\[\\]*", "Use a branch's name, such as main.")]
Script = Annotated[str, matching(r"[^\x00]{1,10000}", "Use a command for bash, as text.")]
Command = Annotated[tuple[str, ...], BeforeValidator(_words)]
VariableName = Annotated[
    str, matching("[A-Za-z_][A-Za-z0-9_]*", "Use letters, digits and _, such as SHOP_KEY.")
]
VariableValue = Annotated[
    SecretStr, matching(r"[^\x00]+", "Use text. Put it in quotes if it starts with [ or {.")
]
Package = Annotated[
    str,
    matching(
        r"[a-z0-9_][a-z0-9_.+-]*(?:[<>=]=?[0-9][\w.*]*)?",
        "Use a conda-forge package's name, such as ffmpeg, or a name and a version, such as nodejs=24.",
    ),
]
Packages = Annotated[tuple[Package, ...], Listed]
HostOrRange = Annotated[
    str,
    typed(
        _host_or_range, "Use a host such as wiki.lan or a range such as 10.0.0.0/8, with no scheme or port."
    ),
]
HostAndPort = Annotated[str, typed(_host_and_port, "Use host:port, such as 127.0.0.1:8480.")]
FilePath = Annotated[Path, matching(r"[^\x00-\x1f]+", "Use one path.")]
# A path may hold spaces and commas, so one value is one file.
Paths = Annotated[tuple[FilePath, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
LanguageCode = Annotated[str, matching("[a-z]{2,3}", "Use a language's code, such as en or zh.")]
TimeZone = Annotated[str, AfterValidator(_time_zone)]

Token = Annotated[
    SecretStr,
    matching(
        "[0-9]{1,20}:[A-Za-z0-9_-]+", "Copy the whole token from @BotFather: digits, a colon, then letters."
    ),
]
Key = Annotated[SecretStr, matching("[!-~]+", "Copy the key again: it has no spaces, and only ASCII.")]
HeaderName = Annotated[str, matching("[A-Za-z0-9_.-]+", "Use letters, digits and - in a header's name.")]
HeaderValue = Annotated[SecretStr, matching("[ -~]+", "Use one line of ASCII.")]
WebUrl = Annotated[
    str,
    typed(lambda text: _url(text.rstrip("/"), "http", "https"), "Use a URL such as https://host/path."),
]
GitUrl = Annotated[
    str,
    typed(
        _git_url, "Use https://host/owner/name.git or a path. SSH is not spoken, and a login goes in token."
    ),
]
ServerUrl = Annotated[
    SecretStr, typed(lambda text: _url(text, "http", "https"), "Use a URL such as https://host/mcp.")
]
ProxyUrl = Annotated[
    SecretStr,
    typed(
        lambda text: _url(text, "http", "socks5", "socks5h"),
        "Use http://host:port or socks5://host:port, with any password percent-encoded.",
    ),
]
RedisUrl = Annotated[
    SecretStr,
    typed(
        lambda text: _url(text, "redis", "rediss", "unix"),
        "Use redis://host:6379/0, rediss://host or unix:///path, with any password percent-encoded.",
    ),
]
