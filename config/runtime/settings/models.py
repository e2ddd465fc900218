"""The endpoints that think and listen, and their prices."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from config.runtime import values
from config.runtime.settings.section import Section
from config.runtime.values import Count, Duration, one_of
from protocol.units import MINUTE


class Rates(Section):
    """Dollars per million tokens."""

    input: values.Rate
    output: values.Rate
    cache_read: values.Rate | None = Field(default=None, description="For input that the cache held.")
    cache_write: values.Rate | None = Field(default=None, description="For input that is put in the cache.")


class Price(Rates):
    """Dollars per million tokens."""

    above: dict[Count, Rates] = Field(
        default={}, description="The rates for a whole request whose prompt has more than so many tokens."
    )

    def for_prompt(self, tokens: int) -> Rates:
        passed = [threshold for threshold in self.above if tokens > threshold]
        return self.above[max(passed)] if passed else self


class Model(Section):
    provider: Annotated[Literal["anthropic", "openai"], one_of("anthropic", "openai")] = Field(
        default="anthropic", description="The API that the endpoint speaks."
    )
    api: Annotated[Literal["auto", "chat", "responses"], one_of("auto", "chat", "responses")] = Field(
        default="auto", description="With provider openai: chat completions, or the Responses API."
    )
    model: str = Field(description="The model's id at its provider, such as claude-sonnet-5-6.")
    api_key: values.Key | None = Field(default=None, description="Needed unless base_url is set.")
    base_url: values.WebUrl | None = Field(
        default=None, description="An endpoint other than the provider's own."
    )
    price: Price | None = Field(
        default=None, description="Dollars per million tokens. Known for Claude models."
    )
    fallback: str | None = Field(default=None, description="The entry of models to use when this one fails.")
    max_tokens: Count | None = Field(
        default=None, description="The longest answer with its reasoning, in tokens. Defaults by model."
    )
    timeout: Duration = Field(default=2 * MINUTE, description="The longest silence from the model.")
    headers: dict[values.HeaderName, values.HeaderValue] = Field(
        default={}, description="Sent with each request."
    )
    extra_body: dict[str, JsonValue] = Field(default={}, description="Added to each request's JSON.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")


class Speech(Section):
    provider: Annotated[Literal["openai", "local"], one_of("openai", "local")] = Field(
        default="openai", description="An OpenAI-compatible endpoint, or faster-whisper on this machine."
    )
    model: str = Field(
        default="", description="Its id. With provider local, a name such as small, or a folder."
    )
    api_key: values.Key | None = Field(default=None, description="Needed for OpenAI's own endpoint.")
    base_url: values.WebUrl | None = Field(default=None, description="An endpoint other than OpenAI's own.")
    proxy: values.ProxyUrl | None = Field(default=None, description="Replaces HTTPS_PROXY and ALL_PROXY.")
    price: values.Rate = Field(default=0.0045, description="Dollars for a minute at the endpoint.")
    language: values.LanguageCode | None = Field(
        default=None, description="The one language that is spoken. Without it, the model tells."
    )
    longest: Duration = Field(default=5 * MINUTE, description="The longest recording that is listened to.")
    timeout: Duration = Field(default=5 * MINUTE, description="How long a message waits for its words.")

    @property
    def is_local(self) -> bool:
        return self.provider == "local"

    @property
    def endpoint(self) -> Model:
        shared = ("model", "api_key", "base_url", "proxy", "timeout")
        return Model(provider="openai", **{key: getattr(self, key) for key in shared})


def chain_of(models: Mapping[str, Model], first: str) -> list[str]:
    """The model and its fallbacks, each once."""
    names: list[str] = []
    name: str | None = first
    while name is not None and name in models and name not in names:
        names.append(name)
        name = models[name].fallback
    return names
