"""Whether Markdown may be drawn. Some of it grows far beyond its source, so that is told beforehand."""

import re
from itertools import zip_longest

_LONGEST, _MOST_GROWTH = 4096, 16_384  # characters: one message, and four

_TABLE_RULE = re.compile(r"^[ \t>:|]*+-[ \t:|-]*+$", re.MULTILINE)
_LIST_MARKERS = re.compile(r"^(?:[ \t>]*+(?:[-+*]|\d{1,9}+[.)])[ \t])++", re.MULTILINE)
_LINK_TARGET = re.compile(r"(?<=\]:)[\s>]*+\S++")
_DOUBLING = re.compile(r"\\(?:sqrt|(?:over|under)(?:line|bar|brace)|[bx]?cancel|sout|substack|begin)")


def is_drawable(source: str) -> bool:
    return len(source) <= _LONGEST and _growth(source) <= _MOST_GROWTH


def _growth(source: str) -> int:
    """About the most characters that drawing it can make, where that is not in proportion to its length."""
    blocks = source.split("\n\n")
    return (
        sum(_table(block) for block in blocks if "|" in block and _TABLE_RULE.search(block))
        + sum(_formulas(block) for block in blocks if "$" in block)
        # Each list in a list is indented further.
        + sum(len(markers.split()) ** 2 for markers in _LIST_MARKERS.findall(source))
        # Each use of a reference carries its whole address.
        + max(map(len, _LINK_TARGET.findall(source)), default=0) * source.count("]")
        # A single tilde is no strikethrough, and the text is read again until none is taken for one.
        + len(re.findall("~+", source)) ** 2 // 4
    )


def _table(block: str) -> int:
    """Each row is given every column, and each cell the width of the widest."""
    rows = [[len(cell.strip()) for cell in line.split("|")] for line in block.split("\n")]
    return len(rows) * sum(max(column) + len(" | ") for column in zip_longest(*rows, fillvalue=0))


def _formulas(block: str) -> int:
    """A line over or under a term doubles its characters, those of other lines included."""
    return len(block) << len(_DOUBLING.findall(block))
