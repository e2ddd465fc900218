"""What one endpoint has shown that it takes, and a prompt in the shape that it does."""

from dataclasses import dataclass

import httpx2
import structlog

from config.runtime.settings import Model
from protocol.turn import Prompt
from workers.models.dialects import dialects_of
from workers.models.features import ABILITIES, Feature, features_of, has_tools, may_call, with_schema, without
from workers.models.headroom import USUAL, Headroom, headroom_of
from workers.models.provider import Json, Provider
from workers.models.trouble import Trouble

log = structlog.get_logger()


@dataclass(frozen=True)
class Request:
    provider: Provider
    prompt: Prompt
    options: Json
    features: set[Feature]
    room: Headroom
    priced: Prompt  # without our own notes, which the bound on its cost allows for


class Manners:
    def __init__(self, model: Model, http: httpx2.AsyncClient, *, quoting: bool) -> None:
        self._model, self._quoting = model, quoting
        self._providers = [dialect(model, http) for dialect in dialects_of(model)]
        self._refused = dict(self._providers[0].lacks)  # with the reason for each
        self._taken: set[Feature] = set()
        self.ignores_schema = False

    def request(self, asked: Prompt, given_up: set[Feature]) -> Request:
        refused = self._refused.keys() | given_up
        provider = self._providers[-1 if Feature.CHAT in refused else 0]
        prompt = without(refused, asked)
        room = USUAL if Feature.ROOM in refused else headroom_of(self._model)
        parts = {feature: part for feature, part in provider.extras(prompt).items() if feature not in refused}

        apart = has_tools(prompt) and Feature.SCHEMA_WITH_TOOLS in refused
        formats = provider.formats(prompt.answer_schema)
        strictest = next((feature for feature in formats if feature not in refused), None)
        if strictest and not (apart and may_call(prompt)):
            parts[strictest] = formats[strictest]
        if apart or strictest is not Feature.SCHEMA or self.ignores_schema:
            prompt = with_schema(prompt)

        implied = {
            Feature.SCHEMA_WITH_TOOLS: strictest in parts and may_call(prompt),
            Feature.ROOM: room != USUAL and not self._model.max_tokens,
            Feature.CHAT: provider is not self._providers[-1],
        }
        features = {*features_of(prompt), *parts, *(feature for feature in implied if implied[feature])}
        options = {key: value for part in parts.values() for key, value in part.items()}
        return Request(provider, prompt, options, features, room, asked.but(search=prompt.search))

    def learn(self, taken: Request, blamed: dict[Feature, Trouble]) -> None:
        """What the endpoint once took it does not lack, so the next question has that again."""
        for feature, refusal in blamed.items():
            is_passing = refusal.is_about_one or (feature in self._taken and feature is not Feature.CHAT)
            if feature not in self._refused:
                event = "model.went_without" if is_passing else "model.feature_refused"
                log.warning(event, model=self._model.model, feature=feature.value, detail=refusal.detail)
                if not is_passing:
                    self._refused[feature] = self._reason(refusal)
        self._taken |= taken.features

    @property
    def worked_around(self) -> dict[str, str]:
        """What the endpoint refused that costs no ability, and why."""
        return {feature.value: why for feature, why in self._refused.items() if feature not in ABILITIES}

    def missed(self, asked: Prompt, blamed: dict[Feature, Trouble]) -> dict[str, str]:
        """The abilities that a prompt had to do without, and why."""
        reasons = self._refused | {feature: self._reason(refusal) for feature, refusal in blamed.items()}
        lost = reasons.keys() & features_of(asked)
        return {feature.value: reasons[feature] for feature in ABILITIES if feature in lost}

    def _reason(self, refusal: Trouble) -> str:
        return refusal.detail if self._quoting else refusal.label
