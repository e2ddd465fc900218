"""JSON from outside, in which any field may be missing or of another type than it was last year."""

from collections.abc import Iterator

from protocol.text import encodable


class Loose:
    """A look-up never raises. What is not there is false, and reads as empty."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __bool__(self) -> bool:
        return self.value is not None and self.value is not False

    def __getitem__(self, field: str) -> "Loose":
        return Loose(self.value.get(field) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["Loose"]:
        return map(Loose, self.value if isinstance(self.value, list) else ())

    @property
    def fields(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    @property
    def text(self) -> str:
        """JSON can hold half a surrogate pair, which cannot be stored."""
        return encodable(self.value) if isinstance(self.value, str) else ""

    @property
    def number(self) -> int:
        return self.value if type(self.value) is int else 0

    @property
    def decimal(self) -> str:
        return str(self.value) if isinstance(self.value, int | float) else "?"
