"""Who may look at the console. Only hashes are stored, so a reader of Redis cannot sign in."""

import secrets
from hashlib import sha256

import redis

from protocol.units import HOUR, MINUTE
from store.connection import Clock, key

LINK_LIFE, SESSION_LIFE = 5 * MINUTE, 12 * HOUR
_LINKS, _SESSIONS = key("console", "links"), key("console", "sessions")  # each by when it ends


class Sessions:
    def __init__(self, client: redis.Redis, now: Clock) -> None:
        self._client, self._now = client, now

    def invite(self) -> str:
        """The secret of a link."""
        return self._issue(_LINKS, LINK_LIFE)

    def begin(self, link: str) -> str | None:
        """Trades a link's secret for a session's, once."""
        if self._holds(_LINKS, link) and self._client.zrem(_LINKS, _hashed(link)):
            return self._issue(_SESSIONS, SESSION_LIFE)
        return None

    def is_open(self, session: str) -> bool:
        return self._holds(_SESSIONS, session)

    def end(self, session: str) -> None:
        self._client.zrem(_SESSIONS, _hashed(session))

    def end_all(self) -> None:
        self._client.delete(_LINKS, _SESSIONS)

    def _issue(self, listing: str, life: float) -> str:
        secret, now, pipe = secrets.token_urlsafe(32), self._now(), self._client.pipeline()
        pipe.zremrangebyscore(listing, "-inf", now)
        pipe.zadd(listing, {_hashed(secret): now + life})
        pipe.expire(listing, round(life))
        pipe.execute()
        return secret

    def _holds(self, listing: str, secret: str) -> bool:
        return (self._client.zscore(listing, _hashed(secret)) or 0) > self._now()


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
