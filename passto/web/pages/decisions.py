"""A group's ledger, its seats' records and its rules, and one decision in full."""

from passto.web.look import Look, Page, present
from passto.web.pages.records import Records
from protocol.chat import Chat
from protocol.ledger.accounts import id_in
from protocol.ledger.decisions import Decision
from protocol.ledger.worth import LOOKED_AT, worth
from protocol.memory import cards
from store.ledger import Ledger

_LISTED = 20


def show(look: Look) -> Page:
    ledger, memory = look.store.ledger, look.store.memory
    chats = look.chats((*ledger.groups(), *memory.groups(), *look.store.tasks.groups()))
    if (group := look.number("group")) is not None:
        chat = look.store.chats.find(group)
    elif chats:
        chat = next(filter(ledger.count, chats), chats[0])
    else:
        return Page("decisions", chat=None)
    text, skip = look.search(), max(0, look.number("skip") or 0)
    task = look.searched_task(bare=False)
    found = (task and ledger.of_task(chat, task)[skip:]) or _found(ledger, chat, text, skip)
    due, due_count = ledger.due(chat, look.now, _LISTED)
    rules, first_rule = cards.in_order(memory.rules(chat), look.now), max(0, look.number("rules") or 0)
    return Page(
        "decisions",
        chat=chat,
        chats=chats,
        text=text,
        decisions=found[:_LISTED],
        skip=skip,
        older=skip + _LISTED if len(found) > _LISTED else None,
        due=due,
        due_count=due_count,
        due_elsewhere=[
            (other, count)
            for other in chats
            if other != chat and (count := ledger.due(other, look.now, 0)[1])
        ],
        seats=ledger.records(chat).values(),
        worth=list(worth(ledger.latest(chat, LOOKED_AT), look.words)),
        rule_count=len(rules),
        rules=[
            (rule, cards.state(rule, look.now, look.words), cards.sources(rule, look.words))
            for rule in rules[first_rule : first_rule + _LISTED]
        ],
        first_rule=first_rule,
        more_rules=first_rule + _LISTED if first_rule + _LISTED < len(rules) else None,
    )


def _found(ledger: Ledger, chat: Chat, text: str, skip: int) -> list[Decision]:
    """One more than a page lists, which tells whether there is another page."""
    id_, rest = id_in(text, bare=False)
    if id_ and not rest and (named := ledger.get(chat, id_)):
        return [named]
    return ledger.search(chat, text, _LISTED + 1, skip) if text else ledger.latest(chat, _LISTED + 1, skip)


def one(look: Look) -> Page:
    decision = present(look.store.ledger.get(look.chat, look.path["decision"]))
    return Page(
        "decision",
        chat=look.chat,
        decision=decision,
        has_task=look.store.tasks.get(decision.task) is not None,
        records=Records(look, look.chat, decision.task),
    )
