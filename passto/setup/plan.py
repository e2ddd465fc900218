"""What `passto init` has learnt, and the settings that follow from it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import SecretStr

from config.runtime.settings import Limits, Model, Speech, Telegram
from passto.setup.texts import Variable

AGENTS = ("router", "brain", "builder")
_PROXY, _SPEECH_KEY = "PASSTO_PROXY", "SPEECH_API_KEY"


@dataclass(frozen=True)
class Account:
    agent: str
    token: SecretStr
    id: int
    username: str
    reads_all: bool
    manages_bots: bool


@dataclass(frozen=True)
class Plan:
    telegram: Telegram
    accounts: list[Account]  # the Router's comes first
    model: Model
    key_variable: str
    timezone: str
    language: str
    group: int
    operator: int
    speech: Speech | None = None

    def secrets(self) -> dict[str, str]:
        tokens = {token_variable(account.agent): account.token for account in self.accounts}
        hidden = tokens | {self.key_variable: self.model.api_key, _PROXY: self.telegram.proxy}
        hidden[_SPEECH_KEY] = self.speech.api_key if self.speech else None
        return {name: secret.get_secret_value() for name, secret in hidden.items() if secret}

    def settings(self) -> dict[str, object]:
        proxy = Variable(_PROXY) if self.telegram.proxy else None
        is_local = urlsplit(self.model.base_url or "").hostname in ("localhost", "127.0.0.1", "::1")
        model = {
            "provider": self.model.provider,
            "model": self.model.model,
            "base_url": self.model.base_url,
            "api_key": Variable(self.key_variable) if self.model.api_key else None,
            "proxy": None if is_local else proxy,
        }
        voice = "each" if len(self.accounts) > 1 else "single"
        return {
            "operators": [self.operator],
            "timezone": self.timezone,
            "telegram": {"api_root": self.telegram.api_root, "proxy": proxy},
            "models": {"main": model},
            "speech": self.speech and _speech(self.speech, proxy),
            "agents": {agent: self._agent(agent) for agent in AGENTS},
            "groups": {self.group: {"voice": voice, "language": self.language}},
            "limits": Limits().model_dump(include={"task_budget", "daily_budget"}),
        }

    def _agent(self, agent: str) -> dict[str, object]:
        if all(account.agent != agent for account in self.accounts):
            return {"role": agent}
        bot = {"role": agent, "token": Variable(token_variable(agent))}
        if agent == "router":
            return {**bot, "group_policy": "allowlist", "groups": [self.group]}
        return {**bot, "group_policy": "open"}  # which is only ever where the Router is admitted


def _speech(speech: Speech, proxy: Variable | None) -> dict[str, object]:
    key = Variable(_SPEECH_KEY) if speech.api_key else None
    return {"provider": speech.provider, "model": speech.model, "api_key": key, "proxy": proxy}


def token_variable(agent: str) -> str:
    return f"{agent.upper()}_TOKEN"
