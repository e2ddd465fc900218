"""From `provider/model` references to PassTo's `models`."""

import re

from config.loading.mistakes import masked
from config.shipped import shipped
from passto.openclaw.draft import Draft
from passto.openclaw.roles import unused
from passto.openclaw.shape import Agent, ModelChoice, Provider, SecretRef, overlaid
from passto.openclaw.source import Source

DEFAULT = "anthropic/claude-sonnet-5-6"
_APIS = {"anthropic-messages": "anthropic"} | dict.fromkeys(
    ("", "openai-completions", "openai-responses", "ollama"), "openai"
)


class Models:
    """A fallback belongs to a model here and to an agent there, so each distinct chain gets its entries."""

    def __init__(self, source: Source, draft: Draft) -> None:
        self.entries: dict[str, dict[str, object]] = {}
        self._source, self._draft = source, draft
        self._names: dict[tuple[str, ...], str] = {}
        self._providers = _providers(source)

    def has_one(self, agent: Agent) -> bool:
        return any(map(self._provider, self._references(agent)))

    def name_for(self, agent: Agent) -> str:
        wanted = self._references(agent)
        usable = tuple(each for each in wanted if self._provider(each))
        for reference in wanted:
            if reference not in usable:
                cause = "its provider has no known Anthropic or OpenAI-compatible endpoint"
                self._draft.left_behind.append(f"The model {masked(reference)}: {cause}.")
        if not usable:
            self._draft.roles.append(f"{masked(agent.id)} has no model to carry over, and gets {DEFAULT}.")
        chain = usable or (DEFAULT,)
        for start in reversed(range(len(chain))):
            self._add(chain[start:])
        return self._names[chain]

    def _references(self, agent: Agent) -> list[str]:
        defaults = self._source.config.agents.defaults
        own, shared = _choice(agent.model), _choice(defaults.model)
        # An agent that names its own model does not take the shared fallbacks.
        fallbacks = shared.fallbacks if own.fallbacks is None and not own.primary else own.fallbacks
        aliases = {model.alias.lower(): name for name, model in defaults.models.items()}
        written = (each.strip() for each in (own.primary or shared.primary, *(fallbacks or [])))
        return list(dict.fromkeys(aliases.get(each.lower(), each) for each in written if each))

    def _provider(self, reference: str) -> Provider | None:
        name, _, model = reference.partition("/")
        provider = self._providers.get(name.lower())
        return provider if provider and model and provider.api in _APIS else None

    def _add(self, chain: tuple[str, ...]) -> None:
        if chain not in self._names:
            stem = re.sub(r"[^\w.-]", "-", chain[0].rpartition("/")[2])[:60]
            name = self._names[chain] = unused(stem, self.entries)
            self.entries[name] = self._entry(chain[0]) | {"fallback": self._names.get(chain[1:])}

    def _entry(self, reference: str) -> dict[str, object]:
        name, _, model = reference.partition("/")
        provider, draft = self._providers[name.lower()], self._draft
        entry: dict[str, object] = {"provider": _APIS.get(provider.api, "anthropic"), "model": model}
        if provider.base_url:
            entry["base_url"] = draft.url(f"{name}_BASE_URL", _base_url(provider))
        if provider.api_key:
            key = self._source.secret(provider.api_key)
            entry["api_key"] = draft.secret(f"{name}_API_KEY", key, f"the API key for {masked(name)}")
        if provider.headers:
            entry["headers"] = {
                header: draft.secret(f"{name}_{header}", self._source.secret(value), "a header's value")
                for header, value in provider.headers.items()
            }
        for listed in provider.models:
            if listed.id == model and (listed.cost.input or listed.cost.output):  # zeros stand for unknown
                entry["price"] = {"input": listed.cost.input, "output": listed.cost.output}
        return entry


def _providers(source: Source) -> dict[str, Provider]:
    providers = {}
    for name, known in shipped("providers/openclaw.yaml").items():
        variable = max(known["apiKey"], key=lambda each: each in source.variables, default=None)
        key = SecretRef(source="env", id=variable) if variable else ""
        providers[name] = Provider.model_validate(known | {"apiKey": key})
    for name, own in source.config.models.providers.items():
        if name.lower() in providers or own.base_url:
            providers[name.lower()] = overlaid(providers.get(name.lower(), Provider()), own)
    return providers


def _choice(model: str | ModelChoice) -> ModelChoice:
    return ModelChoice(primary=model) if isinstance(model, str) else model


def _base_url(provider: Provider) -> str:
    """Anthropic's client adds /v1 itself, and Ollama's compatible endpoint is under it."""
    bare = provider.base_url.rstrip("/").removesuffix("/v1")
    return {"anthropic-messages": bare, "ollama": f"{bare}/v1"}.get(provider.api, provider.base_url)
