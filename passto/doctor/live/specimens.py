"""What is sent: PassTo's real prompts, forms and cards, filled with a test."""

import io
import json
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module

from PIL import Image, ImageDraw

from config.runtime import policy
from config.runtime.prompting import templates
from config.runtime.settings import Config
from config.shipped import shipped
from protocol.card import MESSAGE_LENGTH, Card
from protocol.chat import Chat, Person
from protocol.core.asking import Effort
from protocol.core.forms import schema_of
from protocol.meetings.forms import Speech
from protocol.record import Record
from protocol.relay import cards
from protocol.relay.case import Case, Dispatch, Turn
from protocol.relay.report import Report
from protocol.relay.rules import decide
from protocol.team import ENGLISH
from protocol.turn import Prompt
from protocol.wording import Words

# Numbers that a model can give back only if it got them.
IN_FILE, IN_PICTURE, AT_START, AT_END = "7305", "4821", "9164", "2587"


def said(macro: str, *values: object) -> str:
    return str(getattr(templates().get_template("prompts/doctor.j2").module, macro)(*values))


def prompt(form: type[Record], macro: str, *values: object) -> Prompt:
    return Prompt(system=said("system"), user=said(macro, *values), answer_schema=schema_of(form))


def case(config: Config, request: str) -> Case:
    terms = policy.terms(config, policy.team(config, {}), Chat(id=0), ENGLISH)
    member = Person(id=0, name="Operator")
    return Case(
        task="T0",
        terms=terms,
        requester=member,
        request=request,
        dispatch=Dispatch(agent=terms.team.brain, text=request, by=member.name),
        started=time.time(),
        span=terms.deadline,
        budget=terms.budget,
    )


def picture() -> bytes:
    image, png = Image.new("RGB", (512, 256), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((256, 128), IN_PICTURE, fill="black", anchor="mm", font_size=160)
    image.save(png, "PNG")
    return png.getvalue()


def forms() -> dict[str, list[type[Speech]]]:
    """By meeting, with each schema once."""
    import_module("router.features")  # and so every meeting
    by_meeting = defaultdict(list)
    for form in {json.dumps(schema_of(form)): form for form in _heirs(Speech)}.values():
        by_meeting[form.__module__.removeprefix("protocol.meetings.").partition(".")[0]].append(form)
    return dict(sorted(by_meeting.items()))


def hardest_cards(config: Config, words: Words) -> tuple[Card, Card]:
    """The fullest report that is one message, and the next, which is a file with a caption."""
    data = shipped("doctor/card.yaml")
    test, report = case(config, data["request"]), Report(**data["report"])

    def card(rows: int) -> Card:
        longer = report.but(deliverable=f"{report.deliverable}\n{data['filler'] * rows}")
        turn = Turn(test.dispatch, longer, Effort())
        return cards.done(test, turn, decide(test, turn, allowance_left=False), words)

    rows = range(MESSAGE_LENGTH // len(data["filler"]) + 1)
    too_many = bisect_left(rows, True, lo=1, key=lambda each: bool(card(each).file))
    return card(too_many - 1), card(too_many)


def _heirs(form: type[Speech]) -> Iterator[type[Speech]]:
    for heir in form.__subclasses__():
        yield heir
        yield from _heirs(heir)
