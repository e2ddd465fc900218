"""The kinds of value that only the meetings' settings take."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from config.values import FilePath, typed


def _amount(text: str) -> float | None:
    """In whatever currency the members use. A comma only ever sets off thousands."""
    found = re.fullmatch(r"[$€£¥]? ?(\d{1,3}(?:[,_]\d{3})+|\d+)(\.\d\d?)?", text)
    return float(re.sub("[,_]", "", found[1]) + (found[2] or "")) if found else None


def _percent(text: str) -> float | None:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?%?", text)
    return float(found[1]) if found else None


Amount = Annotated[float, Field(ge=0), typed(_amount, "Use an amount, such as 10000.")]
Percent = Annotated[float, Field(ge=0, le=100), typed(_percent, "Use a percentage, such as 20.")]
# A path may hold spaces and commas, so one value is one file.
Paths = Annotated[tuple[FilePath, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
