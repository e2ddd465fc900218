"""What steps cost, and what they may cost."""

from protocol.record import Record


class Spend(Record):
    """A model with a known price is counted in dollars, any other in tokens. Also used for a cap."""

    dollars: float = 0
    tokens: int = 0

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(dollars=self.dollars + other.dollars, tokens=self.tokens + other.tokens)

    def __sub__(self, other: "Spend") -> "Spend":
        return Spend(dollars=self.dollars - other.dollars, tokens=self.tokens - other.tokens)

    def reaches(self, cap: "Spend") -> bool:
        return self.dollars >= cap.dollars or self.tokens >= cap.tokens

    def falls_short_of(self, needed: "Spend") -> bool:
        return self.dollars < needed.dollars - 1e-9 or self.tokens < needed.tokens

    def within(self, cap: "Spend") -> "Spend":
        return Spend(dollars=min(self.dollars, cap.dollars), tokens=min(self.tokens, cap.tokens))

    def scaled_to(self, dollars: float) -> "Spend":
        """Members give a budget in dollars. The cap on tokens follows it in proportion."""
        return Spend(dollars=dollars, tokens=round(self.tokens * dollars / self.dollars))


class Charged(Record):
    """A step's result that says what the step cost, over all its tries."""

    spend: Spend = Spend()
