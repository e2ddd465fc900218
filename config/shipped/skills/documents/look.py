"""What the helpers share. The chart style and the Typst template have the same colours."""

import re
from unicodedata import category, east_asian_width

ACCENT, INK, GREY, RULE, TINT, WHITE = "1D4E89", "1F2937", "5B6675", "C5CCD6", "EEF3F9", "FFFFFF"
SERIES = (ACCENT, "E08A1E", "2A9D8F", "9AA5B1", "B5484D", "7A5EA8")
# An Office file carries no fonts, so it names those that its reader has.
LATIN, CHINESE = "Arial", "Microsoft YaHei"


def ems(text: str) -> float:
    """About how wide it is, in units of the font's size."""
    return sum(1 if east_asian_width(character) in "WF" else 0.55 for character in text)


def is_chinese(text: str) -> bool:
    return 10 * len(re.findall("[\u4e00-\u9fff]", text)) > len(text)


def refuse_emoji(text: str) -> None:
    """The fonts here have none, so each would be drawn as an empty box."""
    symbols = re.sub("[\u2e80-\u33ff]", "", text)  # those of Chinese and Japanese are there
    if found := {each for each in symbols if (category(each), east_asian_width(each)) == ("So", "W")}:
        raise SystemExit(f"No font here has {' '.join(sorted(found))}. Use words, or signs such as ✓ ★ →.")


def with_our_theme(theme: bytes) -> bytes:
    """An Office theme's XML, so that what a person adds later matches."""
    text = re.sub(
        r"(<a:(?:major|minor)Font>\s*<a:latin )[^>]*?/>", rf'\1typeface="{LATIN}"/>', theme.decode()
    )
    text = re.sub(r'(<a:(?:ea|font script="Hans") typeface=)"[^"]*"', rf'\1"{CHINESE}"', text)
    colours = {"dk1": INK, "dk2": GREY} | {f"accent{n}": colour for n, colour in enumerate(SERIES, 1)}
    for name, colour in colours.items():
        text = re.sub(rf"(?s)(<a:{name}>).*?(</a:{name}>)", rf'\1<a:srgbClr val="{colour}"/>\2', text)
    return text.encode()
