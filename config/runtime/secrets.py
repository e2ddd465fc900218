"""Takes secrets out of text that is about to be logged, stored, posted or sent to a model."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from urllib.parse import parse_qsl, quote, quote_plus, unquote, urlsplit

from pydantic import SecretStr

from config.runtime.proxy import PROXY_VARIABLES
from config.runtime.secret_shapes import BOT_TOKEN, HIDDEN, URL_PASSWORD
from config.runtime.settings import Config, Model, Speech

_SHORTEST = 8  # anything shorter also occurs in innocent text
_PLACEHOLDERS = {"lm-studio", "not-needed", "sk-no-key-required"}  # what local servers take for a key

_SECRET_HEADER = re.compile("auth|key|token|secret|cookie|pass|credential|signature", re.IGNORECASE)
_KEY = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+=-]{16,}", re.ASCII)
_PUBLIC_HEADER = re.compile(
    "version|beta|referr?er|title|agent|origin|host|accept|content|language|region", re.IGNORECASE
)


def scrub(config: Config, text: str) -> str:
    """Without this config's secrets or any bot token. The rest stays as it is, other people's URLs too."""
    for secret, replacement in _replacements(tuple(_keys(config)), tuple(_urls(config))):
        text = text.replace(secret, replacement)
    return BOT_TOKEN.sub(HIDDEN, text)


def _keys(config: Config) -> Iterator[str]:
    for agent in config.agents.values():
        if agent.token:
            token = agent.token.get_secret_value()
            yield from (token, token.partition(":")[2])
    for model in _endpoints(config):
        if model.api_key:
            yield model.api_key.get_secret_value()
    for model in config.models.values():
        yield from _secret_values(model.headers)
    for repository in config.repositories.values():
        if repository.token:
            yield repository.token.get_secret_value()
    for service in (config.search, config.images):
        if service and service.api_key:
            yield service.api_key.get_secret_value()
    for server in config.mcp_servers.values():
        yield from _secret_values(server.headers)
        # A variable is more often a domain, a path or a time zone, which must stay what it is.
        yield from _secret_values(
            {name: value for name, value in server.env.items() if _may_be_key(name, value)}
        )
        if server.url:
            query = parse_qsl(urlsplit(server.url.get_secret_value()).query)
            yield from (value for name, value in query if _is_secret(name, value))


def _endpoints(config: Config) -> Iterator[Model | Speech]:
    yield from config.models.values()
    yield from [config.speech] if config.speech else []


def _secret_values(named: Mapping[str, SecretStr]) -> Iterator[str]:
    for name, hidden in named.items():
        if _is_secret(name, value := hidden.get_secret_value()):
            yield from (value, value.rpartition(" ")[2])  # also without its scheme, such as Bearer


def _may_be_key(name: str, value: SecretStr) -> bool:
    return bool(_SECRET_HEADER.search(name) or _KEY.fullmatch(value.get_secret_value()))


def _is_secret(header: str, value: str) -> bool:
    if _SECRET_HEADER.search(header):
        return True
    return not _PUBLIC_HEADER.search(header) and not re.fullmatch("(?:[A-Za-z]{1,15}(?: |$))+", value)


def _urls(config: Config) -> Iterator[str]:
    hidden = (config.redis_url, config.telegram.proxy, *(model.proxy for model in _endpoints(config)))
    yield from (url.get_secret_value() for url in hidden if url)
    for server in config.mcp_servers.values():
        yield from (url.get_secret_value() for url in (server.url, *server.env.values()) if url)
    yield config.telegram.api_root
    yield from (model.base_url for model in _endpoints(config) if model.base_url)
    if config.search and config.search.url:
        yield config.search.url
    if config.images:
        yield config.images.base_url
    for name in PROXY_VARIABLES:
        yield from (url for url in (os.environ.get(name), os.environ.get(name.lower())) if url)


@lru_cache(maxsize=4)
def _replacements(keys: tuple[str, ...], urls: tuple[str, ...]) -> list[tuple[str, str]]:
    """The longest first, since one secret may hold another."""
    secrets, replacements = set(keys) - _PLACEHOLDERS, {}
    for url in urls:
        for found in URL_PASSWORD.finditer(url if "://" in url else f"://{url}"):
            password = found[2] or found[4]
            secrets |= {password, unquote(password)}
            # A short password is told from a word by its place in a URL.
            frame = ":{}@" if found[2] else "password={}"
            replacements[frame.format(password)] = frame.format(HIDDEN)
    for secret in secrets:
        if len(secret) >= _SHORTEST:
            forms = (secret, quote(secret), quote(secret, safe=""), quote_plus(secret))
            replacements |= dict.fromkeys(forms, HIDDEN)
    return sorted(replacements.items(), key=lambda pair: len(pair[0]), reverse=True)
