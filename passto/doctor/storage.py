"""Redis, its durability, and what it knows of the operators and the groups."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from config.runtime.policy import named_groups
from config.runtime.settings import Config
from config.runtime.wording import words_in
from passto.deep_links import private_link
from passto.doctor.findings import Finding, Level
from passto.stores import reached, url_of
from protocol.team import ENGLISH
from router.operating.losses import describe_loss, standing_losses
from router.operating.overview import storage_lines, storage_of
from store.connection import FORMAT
from store.errors import StoreError
from store.health import Health, examine
from store.store import Store


@dataclass
class Stored:
    findings: list[Finding]
    upgraded: set[int] = field(default_factory=set)  # groups that PassTo saw become supergroups


def check_store(config: Config) -> Stored:
    """Blocks, for no longer than the client's own time-outs."""
    try:
        with reached(config) as store:
            health = examine(url_of(config))
            findings = list(judge(health))
            if health.is_cluster or health.format not in (None, *range(1, FORMAT + 1)):
                return Stored(findings)
            upgraded = {chat.id for chat in named_groups(config) if store.chats.find(chat.id).id != chat.id}
            return Stored(
                [
                    *findings,
                    *_capacity(config, store, health),
                    *_operators(config, store),
                    *_losses(config, store),
                ],
                upgraded,
            )
    except StoreError as error:
        return Stored([Finding(Level.FAIL, "redis", str(error))])


def judge(health: Health) -> Iterator[Finding]:
    faults = [
        Finding(level, "redis", text, fix) for level, text, fix in (*_use(health), *_durability(health))
    ]
    name = f"{health.product} {health.version}" if health.version else "The server"
    yield Finding(Level.OK, "redis", f"{name} answers{'' if faults else ', and keeps every write on disk'}.")
    yield from faults


def _use(health: Health) -> Iterator[tuple[Level, str, str]]:
    if health.is_too_old:
        oldest = ".".join(map(str, health.oldest_version))
        yield Level.FAIL, "Its version is too old.", f"Upgrade to {health.product} {oldest} or later."
    if health.is_cluster:
        yield Level.FAIL, "It is part of a cluster.", "Point redis_url at a single server."
    if health.is_replica:
        yield Level.FAIL, "It is a replica.", "Point redis_url at the primary."
    if health.format == 0:
        yield Level.FAIL, "A restore into it did not finish.", "Run `passto restore` again."
    elif health.format and health.format > FORMAT:
        text = f"The stored data has format {health.format}, and this PassTo reads format {FORMAT}."
        yield Level.FAIL, text, "Upgrade PassTo, or point it at another data_dir or redis_url."
    if health.write_failed:
        yield Level.FAIL, "Its last write to disk failed.", "Free some space on the server's disk."


def _durability(health: Health) -> Iterator[tuple[Level, str, str]]:
    if health.appendonly is False:
        yield Level.WARN, "appendonly is off, so a crash loses recent tasks.", _set("appendonly yes")
    elif health.appendfsync not in (None, "always"):
        text = f"appendfsync is {health.appendfsync}, so a power cut can lose requests or repeat posts."
        yield Level.WARN, text, _set("appendfsync always")
    if health.eviction not in (None, "noeviction"):
        text = f"maxmemory-policy is {health.eviction}, so it deletes tasks when it reaches a maxmemory."
        yield Level.FAIL if health.maxmemory else Level.WARN, text, _set("maxmemory-policy noeviction")
    if None in (health.appendonly, health.appendfsync, health.eviction):
        fix = "Ask its provider for appendonly yes, appendfsync always and maxmemory-policy noeviction."
        yield Level.WARN, "It refuses CONFIG or INFO, so its durability is not known in full.", fix


def _set(setting: str) -> str:
    return f"Set `{setting}` with CONFIG SET, and in the server's config file."


def _losses(config: Config, store: Store) -> Iterator[Finding]:
    for loss in standing_losses(store, config):
        text = f"When last seen, {describe_loss(loss, words_in(ENGLISH))}"
        yield Finding(Level.WARN, f"agents.{loss.agent}", text)


def _capacity(config: Config, store: Store, health: Health) -> Iterator[Finding]:
    storage = storage_of(store, config)
    used, *shortages = storage_lines(storage, words_in(ENGLISH))
    yield Finding(Level.OK, "storage", used)
    for shortage, line in zip(storage.shortages, shortages, strict=True):
        text, _, fix = line.partition(". ")
        yield Finding(Level.WARN if shortage.chat else Level.FAIL, "storage", f"{text}.", fix)
    if 0 < health.maxmemory < storage.limit:
        text = "Redis's maxmemory is below limits.storage, so finished tasks never make way for new files."
        yield Finding(Level.WARN, "storage", text, "Set limits.storage to at most half of maxmemory.")


def _operators(config: Config, store: Store) -> Iterator[Finding]:
    router = store.presence.bots().get(config.router)
    link = f": {private_link(router.username)}" if router else "."
    for operator in config.operators:
        if store.operators.language(operator):
            yield Finding(Level.OK, "operators", f"{operator} has opened the Router's private chat.")
        else:
            text = f"{operator} cannot be told anything yet, so notices are kept."
            fix = f"With PassTo running, send /start to the Router in private{link}"
            yield Finding(Level.WARN, "operators", text, fix)
