"""A long text as a tool's result: in parts, or with its middle left out. Either way the model is told."""

from workers.tools.context import ToolError

LONGEST = 12_000  # characters of a result
PART = 11_000  # allows for the lines around a part


def part_of(text: str, offset: int) -> str:
    if offset and not 0 < offset < len(text):
        raise ToolError(f"The text has {len(text)} characters. Use an offset from 0 to below that.")
    end = min(offset + PART, len(text))
    if end - offset == len(text):
        return text
    onward = f"Go on with offset={end}." if end < len(text) else "That is the end."
    return f"{text[offset:end]}\n[Characters {offset} to {end} of {len(text)}. {onward}]"


def lines_of(text: str, first: int, last: int) -> str:
    """With their numbers, which count from 1. A 0 stands for the text's start or end."""
    lines = text.removesuffix("\n").split("\n")
    first, last = first or 1, min(last or len(lines), len(lines))
    if not 0 < first <= last:
        raise ToolError(
            f"The text has {len(lines)} lines. Use a start_line from 1 to that, and a later end_line."
        )
    shown, space = [], PART
    for number in range(first, last + 1):
        line = f"{number}\t{lines[number - 1]}".removesuffix("\r")
        if (space := space - len(line) - 1) < 0:
            break
        shown.append(line)
    if not shown:
        offset = sum(map(len, lines[: first - 1])) + first - 1
        raise ToolError(f"Line {first} is too long to show whole. Read it with offset={offset}.")
    end = first + len(shown) - 1
    onward = f" Go on with start_line={end + 1}." if end < last else ""
    return "\n".join((*shown, f"[Lines {first} to {end} of {len(lines)}.{onward}]"))


def shortened(text: str, width: int, advice: str) -> str:
    """Keeps both ends, since a conclusion or an error comes last."""
    if len(text) <= width:
        return text
    half = (width - len(advice) - 50) // 2
    return f"{text[:half]}\n[{len(text) - 2 * half} characters are left out here. {advice}]\n{text[-half:]}"
