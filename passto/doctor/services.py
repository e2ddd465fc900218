"""Web search and the image model. A team works without them, so their faults are warnings."""

from pydantic import BaseModel

from config.runtime.settings import Config, Images, Search
from passto.doctor.findings import Check, Finding, Level, within
from workers.tools import ToolError

SECONDS = 30


async def check_search(config: Config) -> list[Finding]:
    late = Finding(Level.WARN, "search", "The service gave no answer", "Check the network and search.url.")
    return await within(SECONDS, _search(config, config.search), late) if config.search else []


async def check_images(config: Config) -> list[Finding]:
    late = Finding(
        Level.WARN, "images", "The service gave no answer", "Check the network and images.base_url."
    )
    return await within(SECONDS, _reach(config, config.images), late) if config.images else []


async def _search(config: Config, settings: Search) -> Check:
    from workers.tools.search import find

    try:
        hits = await find(config, settings, "telegram")
    except ToolError as error:
        yield Finding(Level.WARN, "search", str(error))
    else:
        found = Finding(Level.OK, "search", f"A search through {settings.provider} gives results.")
        yield (
            found if hits else Finding(Level.WARN, "search", "A search found nothing.", "Check its engines.")
        )


async def _reach(config: Config, settings: Images) -> Check:
    """A picture costs money, so it asks only for the list of models, which not every service has."""
    from workers.tools.images import service_of

    try:
        await service_of(config, settings).ask("GET", "/models", _Models)
    except ToolError as error:
        yield Finding(Level.WARN, "images", f"It was asked for its models. {error}")
    else:
        yield Finding(Level.OK, "images", "The service lists its models. No picture was made.")


class _Models(BaseModel):
    data: list[object]
