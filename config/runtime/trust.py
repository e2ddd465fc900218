"""The one place that says which certificates are trusted, by every client."""

import os
import ssl
from functools import cache

import certifi

TRUST_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def trust() -> ssl.SSLContext:
    """A megabyte of certificates, loaded once. Forked processes share it."""
    return _shared(*map(os.environ.get, TRUST_VARIABLES))


def trusting(context: ssl.SSLContext) -> ssl.SSLContext:
    """The public authorities, and those that the variables name, else the system's.

    A private authority is added to the public ones, as it is seldom the one for both Telegram and the model.
    """
    context.load_verify_locations(certifi.where())
    context.set_default_verify_paths()
    return context


def network_fix(cause: str, otherwise: str) -> str:
    if "certificate" in cause.lower():
        return "If a private authority signed it, set SSL_CERT_FILE to that authority's PEM file."
    return otherwise


@cache
def _shared(*variables: str | None) -> ssl.SSLContext:
    return trusting(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
