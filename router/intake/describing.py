"""Content that is not text, put into words for a model. The wording is in `descriptions.yaml`."""

from functools import cache

from config.shipped import shipped
from protocol.wording import Words
from router.intake.loose import Loose
from router.intake.people import name_of


@cache
def wording() -> Words:
    return Words(shipped("descriptions.yaml"))


def animation(_: Loose) -> str:
    return wording()("animation")


def checklist(it: Loose) -> str:
    tasks = (
        wording()("done_task" if task["completion_date"].number else "open_task", text=task["text"].text)
        for task in it["tasks"]
    )
    return wording()("checklist", title=it["title"].text, tasks=", ".join(tasks))


def contact(it: Loose) -> str:
    return wording()("contact", details=_listed(name_of(it), it["phone_number"].text))


def dice(it: Loose) -> str:
    return wording()("dice", emoji=it["emoji"].text, value=it["value"].decimal)


def game(it: Loose) -> str:
    return wording()("game", details=_listed(it["title"].text, it["description"].text, it["text"].text))


def giveaway(it: Loose) -> str:
    return wording()(
        "giveaway", winners=it["winner_count"].decimal, prize=it["prize_description"].text or "?"
    )


def giveaway_winners(it: Loose) -> str:
    return wording()("giveaway_winners", names=_listed(*map(name_of, it["winners"])))


def invoice(it: Loose) -> str:
    details = _listed(it["title"].text, it["description"].text)
    return wording()(
        "invoice", details=details, amount=it["total_amount"].decimal, currency=it["currency"].text
    )


def location(it: Loose) -> str:
    return wording()("location", **_coordinates(it))


def poll(it: Loose) -> str:
    correct = {index.number for index in it["correct_option_ids"]}
    options = (
        wording()(
            "correct_option" if index in correct else "option",
            text=option["text"].text,
            votes=option["voter_count"].number,
        )
        for index, option in enumerate(it["options"])
    )
    lines = [wording()("poll", question=it["question"].text, options=", ".join(options))]
    lines += [
        wording()("poll_note", text=it[note].text) for note in ("description", "explanation") if it[note]
    ]
    media = (it["media"], it["explanation_media"], *(option["media"] for option in it["options"]))
    return "\n".join([*lines, *(unreadable(kind) for medium in media for kind in medium.fields[:1])])


def sticker(it: Loose) -> str:
    return wording()("sticker", emoji=it["emoji"].text or "?")


def venue(it: Loose) -> str:
    details = _listed(it["title"].text, it["address"].text)
    return wording()("venue", details=details, **_coordinates(it["location"]))


def unreadable(kind: str) -> str:
    return wording()("unreadable", kind=Loose(kind).text)


def _coordinates(place: Loose) -> dict[str, str]:
    return {axis: place[axis].decimal for axis in ("latitude", "longitude")}


def _listed(*details: str) -> str:
    return ", ".join(filter(None, details))
