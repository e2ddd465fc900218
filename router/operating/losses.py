"""The losses that an operator should still hear of."""

from config.runtime.settings import Config, chain_of
from protocol.wording import Words
from store.losses import Loss
from store.store import Store


def standing_losses(store: Store, config: Config) -> list[Loss]:
    """Without those that an edit of the config has done away with."""
    return [loss for loss in store.losses.all() if _applies(loss, config)]


def describe_loss(loss: Loss, words: Words) -> str:
    return words(f"alert.{loss.alert.phrase}", **loss.alert.values)


def _applies(loss: Loss, config: Config) -> bool:
    if (agent := config.agents.get(loss.agent)) is None:
        return False
    if loss.what == "tool":
        return loss.source in agent.tools and (loss.source != "search" or bool(config.search))
    searches = config.has_providers_search(loss.agent)
    is_wanted = {"images": True, "tools": bool(agent.tools or agent.skills), "search": searches}[loss.what]
    seats = [seat.model for seat in config.library.seats.values() if seat.model]
    names = (name for first in (agent.model, *seats) for name in chain_of(config.models, first))
    return is_wanted and any(config.models[name].model == loss.source for name in names)
