"""Real updates with parts swapped, dropped or retyped. The reader may refuse one, and never crashes."""

import random
from contextlib import suppress

import pytest

from router.intake.contents import FIELDS
from router.intake.updates import Shapeless
from tests.intake.messages import ANA, BLOCKS, DESCRIBED, GROUP, ROUTER, SPANS, message, paragraph, reader

ODD = [
    None,
    True,
    0,
    -1,
    2**70,
    1.5,
    float("nan"),
    "",
    "\ud83d",
    "😀\n`",
    "{0}",
    [],
    {},
    [[]],
    [None],
    {"\ud83d": 1},
]
ENTITIES = [
    {"type": kind, "offset": offset, "length": 3, "user": ROUTER, "url": "u"}
    for offset, kind in enumerate(("code", "pre", "text_link", "text_mention"))
]
PARTS = [
    {"text": "a😀 @router_bot", "entities": ENTITIES},
    {"caption": "/task😀", "caption_entities": ENTITIES, "photo": [{"file_id": "f", "file_size": 1}]},
    *({kind: sample} for kind, (sample, _) in DESCRIBED.items()),
    *({"rich_message": {"blocks": [block]}} for block, _ in BLOCKS),
    *({"rich_message": {"blocks": [paragraph([span, "w"])]}} for span, _ in SPANS),
]


def mangled(value, dice):
    if dice.random() < 0.04:
        return dice.choice(dice.choice([ODD, PARTS, [block for block, _ in BLOCKS]]))
    if isinstance(value, dict):
        return {field: mangled(inner, dice) for field, inner in value.items() if dice.random() > 0.03}
    return [mangled(inner, dice) for inner in value] if isinstance(value, list) else value


def an_update(dice):
    origin = {"type": "user", "sender_user": ANA}
    around = [
        {"reply_to_message": message(**dice.choice(PARTS), forward_origin=origin), "quote": {"text": "q"}},
        {"external_reply": {"origin": origin, "chat": GROUP} | dice.choice(PARTS)},
        {"forward_origin": origin},
        {dice.choice(list(FIELDS)): dice.choice(ODD)},
    ]
    said = message(**dice.choice(PARTS) | dice.choice(around))
    member = {"chat": GROUP, "from": ANA, "old_chat_member": {"status": "left"}, "new_chat_member": {}}
    others = [{"callback_query": {"id": "1", "from": ANA, "message": said}}, {"my_chat_member": member}]
    return mangled(dice.choice([{"message": said}] * 8 + [{"edited_message": said}, *others]), dice)


@pytest.mark.parametrize("admitted", [True, False])
def test_whatever_is_read_can_be_stored(admitted):
    dice, reading, stored = random.Random(1), reader(admitted=admitted), 0
    for _ in range(4000):
        with suppress(Shapeless):
            if event := reading.read(an_update(dice)):
                assert type(event).model_validate_json(event.model_dump_json()) == event
                stored += 1
    assert stored > 400
