"""What `--model` means: a script, a Claude model, or an OpenAI-compatible endpoint."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import httpx

from config.mistakes import ConfigError
from config.proxy import adopt_proxies, proxy_for, proxy_variables
from config.sources import Sources
from config.variables import read_env_files, with_environment
from passto.rehearsal import script
from passto.rehearsal.models_api import Call, ModelApi, Reply
from passto.rehearsal.stage import LOOPBACK_HOSTS, WORKERS, Cast

_TIMEOUT = 15


@contextmanager
def scripted(pause: float = 0) -> Iterator[Cast]:
    """`pause` is the seconds that each answer takes, so that a person can follow."""

    async def play(call: Call) -> Reply:
        await asyncio.sleep(pause)
        return script.answer(call)

    with ModelApi(play) as api:
        model = {"base_url": api.url, "price": {"input": 0, "output": 0}}
        yield Cast({name: {"model": name, **model} for name in WORKERS}, {})


def real(name_or_url: str) -> tuple[str, Cast]:
    """The model's id, and a cast of it alone. Keys and proxies come from the environment or ./.env."""
    from_file = read_env_files([Path.cwd()], Sources())
    adopt_proxies(proxy_variables(from_file))
    variables, choice = with_environment(from_file), name_or_url.strip()
    if choice.lower().startswith(("http://", "https://")):
        key = "OPENAI_API_KEY"
        url, model_id = _first_model(choice.rstrip("/"), variables.get(key))
        return model_id, _cast({"provider": "openai", "base_url": url, "model": model_id}, key, variables)
    if not choice.lower().startswith("claude"):
        raise ConfigError(
            "--model takes a Claude model, such as claude-sonnet-5-6, "
            "or the URL of an OpenAI-compatible endpoint, such as http://localhost:11434/v1."
        )
    if (key := "ANTHROPIC_API_KEY") not in variables:
        raise ConfigError(f"A Claude model needs {key}. Set it in the environment or in ./.env.")
    return choice.lower(), _cast({"model": choice.lower()}, key, variables)


def _cast(settings: Mapping[str, str], key: str, variables: Mapping[str, str]) -> Cast:
    # An endpoint's id for its model must not be read as one of the user's variables.
    model = {name: value.replace("${", "$${") for name, value in settings.items()}
    if key not in variables:
        return Cast(dict.fromkeys(WORKERS, model), {})
    return Cast(dict.fromkeys(WORKERS, model | {"api_key": f"${{{key}}}"}), {key: variables[key]})


def _first_model(url: str, key: str | None) -> tuple[str, str]:
    """The base URL that lists models, which people often give without its /v1, and the first of them."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        proxy = None if httpx.URL(url).host in LOOPBACK_HOSTS else proxy_for(url, None)
        with httpx.Client(headers=headers, proxy=proxy, timeout=_TIMEOUT, trust_env=False) as client:
            listing = client.get(f"{url}/models")
            if listing.status_code == httpx.codes.NOT_FOUND and not url.endswith("/v1"):
                url += "/v1"
                listing = client.get(f"{url}/models")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        cause = type(error).__name__  # its text may quote the key
        raise ConfigError(f"Could not reach {url} ({cause}). Check the URL, and that it is up.") from None
    if listing.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        raise ConfigError(f"{url} wants a valid key. Set OPENAI_API_KEY in the environment or in ./.env.")
    try:
        return url, str(listing.json()["data"][0]["id"])
    except (ValueError, LookupError, TypeError):
        raise ConfigError(
            f"{url}/models lists no model (status {listing.status_code}). "
            "Give the base URL of an OpenAI-compatible endpoint that has one loaded."
        ) from None
