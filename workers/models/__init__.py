"""Model calls, for any provider: one answer, or one named failure, and what it cost."""

from workers.models.chain import Models, fallback_of, first_spend
from workers.models.dialects import preload

__all__ = ["Models", "fallback_of", "first_spend", "preload"]
