"""What `--model` means: a Claude model, or an OpenAI-compatible endpoint."""

from dataclasses import replace
from pathlib import Path

import httpx

from config.loading.mistakes import ConfigError
from config.loading.sources import Sources
from config.loading.variables import read_env_files, with_environment
from config.runtime.proxy import adopt_proxies, proxy_for, proxy_variables, route
from passto.demo.stage import LOOPBACK_HOSTS
from passto.demo.troupe import Settings, Troupe

_TIMEOUT = 15


def cast(troupe: Troupe, name_or_url: str) -> Troupe:
    """That model plays every part. Keys and proxies come from the environment or ./.env."""
    return replace(troupe, models=dict.fromkeys(troupe.model_names, _model(name_or_url.strip())))


def _model(choice: str) -> Settings:
    from_file = read_env_files([Path.cwd()], Sources())
    adopt_proxies(proxy_variables(from_file))
    variables = with_environment(from_file)
    if choice.lower().startswith(("http://", "https://")):
        key = variables.get("OPENAI_API_KEY")
        url, model_id = _first_model(choice.rstrip("/"), key)
        return {"provider": "openai", "base_url": url, "model": model_id, "api_key": key}
    if not choice.lower().startswith("claude"):
        raise ConfigError(
            "--model takes a Claude model, such as claude-sonnet-5-6, "
            "or the URL of an OpenAI-compatible endpoint, such as http://localhost:11434/v1."
        )
    if not (key := variables.get("ANTHROPIC_API_KEY")):
        raise ConfigError("A Claude model needs ANTHROPIC_API_KEY. Set it in the environment or in ./.env.")
    return {"model": choice.lower(), "api_key": key}


def _first_model(url: str, key: str | None) -> tuple[str, str]:
    """The base URL that lists models, which people often give without its /v1, and the first of them."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        proxy = None if httpx.URL(url).host in LOOPBACK_HOSTS else proxy_for(url, None)
        with httpx.Client(headers=headers, timeout=_TIMEOUT, **route(proxy, httpx.Proxy)) as client:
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
