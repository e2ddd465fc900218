"""Which API a model is spoken to in."""

from collections.abc import Iterable

import httpx2

from config.runtime.settings import Model
from workers.models.chat_api import Completions
from workers.models.connection import warm_up
from workers.models.provider import Provider, url_of
from workers.models.responses_api import CHAT_ONLY, Responses


def dialects_of(model: Model) -> list[type[Provider]]:
    """The one to begin with, and then the one that a refusal may point to."""
    if model.provider == "anthropic":
        from workers.models.anthropic_api import Messages  # its SDK takes seconds, and tens of megabytes

        return [Messages]
    if model.api != "auto":
        return [Responses if model.api == "responses" else Completions]
    is_openai = f".{httpx2.URL(url_of(model)).host}".endswith(".api.openai.com")
    return [Responses] if is_openai and CHAT_ONLY.isdisjoint(model.extra_body) else [Completions, Responses]


def preload(models: Iterable[Model]) -> None:
    """Imports what calls to these models need, and no more. Safe before a fork."""
    for model in models:
        dialects_of(model)
    warm_up()
