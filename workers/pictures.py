"""The pictures that go with a model's turn. An order names them, and they are drawn here."""

import asyncio
from contextlib import suppress

from protocol.orders import Call
from protocol.tools import Blob, Picture
from protocol.turn import Image, Prompt
from workers import documents
from workers.models.features import with_unshown
from workers.tools.tree import Blobs, whole

MOST = 20  # in one request, which then stays within every provider's size


async def with_pictures(call: Call, blobs: Blobs) -> Prompt:
    """The latest are shown, and the model is told of any other."""
    attached = [*(Picture(name=name, blob=blob) for name, blob in call.pictures.items()), *call.scans]
    wanted = [(0, picture) for picture in attached] + [
        (after, result.picture)
        for after, exchange in enumerate(call.prompt.exchanges, 1)
        for result in exchange.results
        if result.picture
    ]
    images, unshown = [], [picture.label for _, picture in wanted[:-MOST]]
    last: tuple[Blob, bytes] | None = None  # a PDF is fetched once for all its pages
    for after, picture in wanted[-MOST:]:
        drawn = documents.Contents()
        with suppress(documents.Unreadable, FileNotFoundError):  # as after a /forget
            if not last or last[0] != picture.blob:
                last = picture.blob, await asyncio.to_thread(whole, blobs, picture.blob)
            drawn = await documents.read(picture.name, last[1], picture.page)
        if drawn.image_type:
            images.append(
                Image(name=picture.label, media_type=drawn.image_type, content=drawn.image, after=after)
            )
        else:
            unshown.append(picture.label)
    return with_unshown(call.prompt.but(images=tuple(images)), unshown)
