"""A glance at a message that is not admitted: whom it calls, and nothing of what it says."""

import re
from itertools import islice

from router.intake.loose import Loose
from router.intake.people import Ours, handle_of

_CALL = re.compile(r"^\s*/[\w@]{1,100}|(?<![A-Za-z0-9])[@＠]\w{1,64}")
_MOST = 8


def calls_in(message: Loose, ours: Ours) -> str:
    """Its command and mentions. A reply to one of our bots counts as a mention."""
    if message["forward_origin"]:
        return ""
    text = (message["text"] or message["caption"]).text
    named = [entity["user"] for entity in message["entities"] or message["caption_entities"]]
    # Of a rich message, only the top level of the first block is looked at.
    spans = [span for block in islice(message["rich_message"]["blocks"], 1) for span in block["text"]]
    calls = [
        *(call[0].strip() for call in islice(_CALL.finditer(text), _MOST)),
        *(f"@{span['username'].text}" for span in spans if span["username"]),
        *(handle_of(user, ours) for user in (*named, message["reply_to_message"]["from"]) if user),
    ]
    return " ".join(islice(filter(None, calls), _MOST))
