"""Requests on the rig, and what their agents were told."""

from passto.rehearsal.models_api import Calls
from protocol.chat import Chat, Place, Said
from protocol.ledger.decisions import Decision
from tests.engine.rig import person
from tests.relay.talk import ALONE
from tests.team import GROUP, MEMBER, OPERATOR


def say(rig, text, chat=GROUP, user=MEMBER, topic=None):
    place = Place(account="router", chat=chat, message=next(rig.numbers))
    sender = person(OPERATOR if chat == OPERATOR else user)
    rig.deliver(Said(place=place, topic=topic, date=int(rig.now), sender=sender, text=text))
    rig.run()


def ask(rig, request, answer=None, **where):
    """Gives the prompt of Brain, which answers alone."""
    rig.answers = [ALONE | (answer or {})]
    say(rig, f"@router_bot {request}", **where)
    return rig.thoughts[-1].prompt


def decide(rig, question, action):
    decision = Decision(task="T99", meeting="review", question=question, outcome="approve", action=action)
    with rig.store.transaction() as tx:
        rig.store.ledger.enter(tx, Chat(id=GROUP), decision)


def results(rig):
    thought = next(each for each in reversed(rig.thoughts) if each.prompt.exchanges)
    return [result.text for result in thought.prompt.exchanges[-1].results]


def use(rig, tool, chat=GROUP, **arguments):
    rig.answers = [Calls((tool, arguments)), ALONE]
    say(rig, "@router_bot look back", chat)
    return results(rig)[0]
