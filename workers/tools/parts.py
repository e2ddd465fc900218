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


def shortened(text: str, width: int, advice: str) -> str:
    """Keeps both ends, since a conclusion or an error comes last."""
    if len(text) <= width:
        return text
    half = (width - len(advice) - 50) // 2
    return f"{text[:half]}\n[{len(text) - 2 * half} characters are left out here. {advice}]\n{text[-half:]}"
