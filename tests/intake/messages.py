"""Messages in the Bot API's form, one of each kind, and a reader for them."""

from router.intake.updates import Reader

GROUP = {"id": -1001000000001, "type": "supergroup", "title": "Team"}
CHANNEL = {"id": -1009000000009, "type": "channel", "title": "Trade News"}
MIA = {"id": 42, "is_bot": False, "first_name": "Mia"}
ANA = {"id": 50, "is_bot": False, "first_name": "Ana", "last_name": "Reis", "username": "ana"}
ROUTER = {"id": 7001, "is_bot": True, "first_name": "Team Desk", "username": "router_bot"}
SECRET = "key-of-the-model"

FILE = {"file_id": "f", "file_unique_id": "u"}
PICTURE = FILE | {"width": 1, "height": 1}
FILM = PICTURE | {"duration": 1}
LISBON = {"latitude": 38.71, "longitude": -9.14}
POLL = {
    "id": "1",
    "question": "Which day?",
    "options": [
        {"persistent_id": "a", "text": "Mon", "voter_count": 3},
        {"persistent_id": "b", "text": "Tue", "voter_count": 1},
    ],
    "total_voter_count": 4,
    "type": "regular",
} | dict.fromkeys(
    ("is_closed", "is_anonymous", "allows_multiple_answers", "allows_revoting", "members_only"), False
)
CHECKLIST = {
    "title": "Launch",
    "tasks": [{"id": 1, "text": "Freeze", "completion_date": 9}, {"id": 2, "text": "Ship"}],
}
DRAW = {"winners_selection_date": 1, "winner_count": 2}

DESCRIBED = {
    "animation": (FILM, "[GIF]"),
    "checklist": (CHECKLIST, "[checklist: Launch ☑ Freeze, ☐ Ship]"),
    "contact": ({"first_name": "Ana", "phone_number": "+351 1"}, "[contact: Ana, +351 1]"),
    "dice": ({"emoji": "🎲", "value": 4}, "[dice: 🎲 shows 4]"),
    "game": ({"title": "Go", "description": "Stones", "photo": [PICTURE]}, "[game: Go, Stones]"),
    "giveaway": (DRAW | {"chats": [CHANNEL], "prize_description": "Tea"}, "[giveaway for 2 winners: Tea]"),
    "giveaway_winners": (
        DRAW | {"chat": CHANNEL, "giveaway_message_id": 1, "winners": [ANA, MIA]},
        "[winners of a giveaway: Ana Reis, Mia]",
    ),
    "invoice": (
        {
            "title": "Tea",
            "description": "1 kg",
            "start_parameter": "",
            "currency": "EUR",
            "total_amount": 950,
        },
        "[invoice: Tea, 1 kg, 950 in the smallest unit of EUR]",
    ),
    "location": (LISBON, "[location: 38.71, -9.14]"),
    "poll": (POLL, "[poll: Which day? Mon (3), Tue (1)]"),
    "sticker": (
        PICTURE | {"type": "regular", "is_animated": False, "is_video": False, "emoji": "👍"},
        "[sticker: 👍]",
    ),
    "venue": (
        {"location": LISBON, "title": "Café", "address": "Rua 1"},
        "[venue: Café, Rua 1 (38.71, -9.14)]",
    ),
}


def paragraph(text):
    return {"type": "paragraph", "text": text}


def span(kind, text="w", **fields):
    return {"type": kind, "text": text, **fields}


SPANS = [
    (span("bold", span("italic")), "***w***"),
    (span("strikethrough"), "~~w~~"),
    (span("subscript"), "_{w}"),
    (span("superscript"), "^{w}"),
    (span("code"), "`w`"),
    (span("url", url="https://a.example"), "[w](https://a.example)"),
    (span("email_address", email_address="a@b.example"), "[w](a@b.example)"),
    (span("phone_number", "+351 1", phone_number="+351 1"), "+351 1"),
    (span("mention", "@ana", username="ana"), "@ana"),
    (span("text_mention", "Team Desk", user=ROUTER), "@router_bot"),
    (span("text_mention", "Ana", user=ANA), "Ana"),
    (span("bot_command", "/help", bot_command="/help"), "/help"),
    ({"type": "custom_emoji", "custom_emoji_id": "9", "alternative_text": "🔥"}, "🔥"),
    ({"type": "mathematical_expression", "expression": "x^2"}, "$x^2$"),
    ({"type": "button", "button": {"text": "Go", "url": "https://a.example"}}, "[Go](https://a.example)"),
    ({"type": "anchor", "name": "top"}, ""),
    *((span(kind), "w") for kind in ("underline", "marked", "spoiler")),
    *((span(kind, **{kind: "w"}), "w") for kind in ("hashtag", "cashtag", "bank_card_number")),
    (span("date_time", unix_time=1, date_time_format="d"), "w"),
    (span("anchor_link", anchor_name="top"), "w"),
    (span("reference", name="1"), "w"),
    (span("reference_link", reference_name="1"), "w"),
]

_CELL, _CAPTION = {"align": "left", "valign": "top"}, {"caption": {"text": "w", "credit": "Ana"}}
BLOCKS = [
    (paragraph(["a ", span("bold"), "."]), "a **w**."),
    (span("heading", size=2), "## w"),
    (span("pre", "a\nb", language="sh"), "```sh\na\nb\n```"),
    (span("footer"), "w"),
    (span("thinking"), "w"),
    ({"type": "divider"}, "---"),
    ({"type": "anchor", "name": "top"}, ""),
    ({"type": "mathematical_expression", "expression": "x^2"}, "$$x^2$$"),
    (
        {
            "type": "list",
            "items": [
                {"label": "1.", "blocks": [paragraph("a\nb")]},
                {"label": "•", "blocks": [paragraph("c")], "has_checkbox": True, "is_checked": True},
            ],
        },
        "1. a\n  b\n- [x] c",
    ),
    (
        {
            "type": "table",
            "caption": "Prices",
            "cells": [[_CELL | {"text": "a|b", "colspan": 2}], [_CELL, _CELL | {"text": "9"}]],
        },
        "Prices\n\n| a\\|b |  |\n| --- | --- |\n|  | 9 |",
    ),
    ({"type": "blockquote", "blocks": [paragraph("w")], "credit": "Ana"}, "> w\n> \n> — Ana"),
    (span("expandable_blockquote"), "> w"),
    (span("pullquote"), "> w"),
    ({"type": "details", "summary": "More", "blocks": [paragraph("w")], "is_open": True}, "More\n\nw"),
    ({"type": "buttons", "buttons": [{"text": "Yes", "callback_data": "y"}, {"text": "No"}]}, "Yes | No"),
    *(
        (block | _CAPTION, "w\n\n— Ana")
        for block in (
            {"type": "collage", "blocks": []},
            {"type": "slideshow", "blocks": []},
            {"type": "map", "location": LISBON, "zoom": 1, "width": 1, "height": 1},
            {"type": "photo", "photo": [PICTURE]},
            {"type": "animation", "animation": FILM},
            {"type": "video", "video": FILM},
            {"type": "audio", "audio": FILE | {"duration": 1}},
            {"type": "voice_note", "voice_note": FILE | {"duration": 1}},
            {"type": "document", "document": FILE},
        )
    ),
]


def message(sender=MIA, **fields):
    return {"message_id": 5, "date": 1, "chat": GROUP, "from": sender, **fields}


def reader(*, admitted=True):
    return Reader(
        account="router",
        username="router_bot",
        ours={ROUTER["id"]},
        scrub=lambda text: text.replace(SECRET, "[hidden]"),
        admits=lambda *_: admitted,
    )


def read(**fields):
    return reader().read({"update_id": 1, "message": message(**fields)})


def read_rich(*blocks):
    return read(rich_message={"blocks": list(blocks)})
