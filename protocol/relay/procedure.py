"""One round of the relay: from a person's word to the next time that a person is needed."""

from functools import partial
from itertools import count, takewhile

from protocol.attachments import Received
from protocol.core import stamps
from protocol.core.approval import Approver
from protocol.core.asking import Effort, ask
from protocol.core.kinds import Kind
from protocol.core.questions import PATIENCE, Choice, Question, cancels
from protocol.core.receiving import receive
from protocol.core.steps import (
    Errand,
    Listen,
    Post,
    Procedure,
    Progress,
    Sent,
    Started,
    Status,
    Think,
    Wait,
    since,
    vocabulary,
)
from protocol.failure import Cause, Failure
from protocol.mail import Letter, Mail, Wish
from protocol.record import Fixed, Record
from protocol.relay import cards, corrections
from protocol.relay.case import YES_NO, Case, Dispatch, Turn
from protocol.relay.checks import Delivery, Examiner, Findings, Plan
from protocol.relay.claims import doubts, first_doubts
from protocol.relay.report import Report
from protocol.relay.rules import Move, Then, decide
from protocol.relay.shipment import Shipment
from protocol.relay.shipping import Shipping
from protocol.team import Agent, Role, Voice
from protocol.tools import Effect, Mode, Workspace
from protocol.wording import Phrase

REQUEST = "request"  # the step that shows the group what a script asks


class RaiseDispute(Record):
    """Starts a dispute over a relay task, as a task of its own."""

    case: Case
    by: Fixed  # agents' names
    against: Fixed


class Briefing(Record):
    case: Case
    dispatch: Dispatch


def relay(case: Case) -> Procedure[Case]:
    if (yield from since(2)):
        case = case.restaffed()
    dispatch, posted = case.dispatch, list[stamps.Posted]()
    for hop in count():
        case, turn = yield from _work(hop, case, dispatch)
        mail = yield from Listen(f"{hop}/mail")
        case = case.after(turn).with_mail(mail)
        if (yield from since(2)):
            case = case.with_notes_of(turn)
        move = decide(case, turn, allowance_left=hop < case.terms.auto_advance)
        if case.terms.voice is Voice.EACH or move.then is not Then.ADVANCE:
            posted = []
            done = yield from _report(hop, case, turn, move, posted)
            case = yield from _sum_up(hop, case, turn, move, done, posted)
            mail = yield from Listen(f"{hop}/later mail")
            case = case.with_mail(mail).but(unposted={}, deeds=(), shipment=None)
        if move.then is not Then.ADVANCE or case.mail:
            break
        dispatch = move.dispatch
    if move.then is Then.DISPUTE and not case.mail:
        move = yield from _dispute("dispute", case, move)
    return (yield from _rest(case, turn, move, mail.at, posted if move.asks else []))


def _show_request(case: Case, dispatch: Dispatch) -> Post:
    """It takes the place of a member's message. Once a member has taken it up, General will do."""
    router, card = case.terms.team.router.name, partial(cards.request, case)
    return Post(REQUEST, router, card, about=dispatch.agent.name, needs_topic=dispatch.reply_to is None)


def _work(hop: int, case: Case, dispatch: Dispatch) -> Procedure[tuple[Case, Turn]]:
    if case.unseen_from:
        if isinstance(shown := (yield from _show_request(case, dispatch)), Failure):
            return case, Turn(dispatch, shown, Effort(case.workspace))
        case, dispatch = case.but(unseen_from=""), dispatch.but(reply_to=shown.place)
    if case.spent.reaches(case.budget):
        return case, Turn(dispatch, Failure(cause=Cause.BUDGET), Effort(case.workspace))

    agent, ack, progress = dispatch.agent, None, Progress(case.terms.team.router.name)
    if case.terms.voice is Voice.EACH:
        card = partial(cards.ack, case, dispatch)
        posted = yield from Post(
            f"{hop}/ack",
            agent.name,
            card,
            about=agent.name,
            reply_to=dispatch.reply_to,
            deadline=case.deadline,
            announces=True,
        )
        if isinstance(posted, Failure):
            return case, Turn(dispatch, posted, Effort(case.workspace))
        ack, progress = posted, Progress(agent.name, posted.place, card)

    for n, parcel in enumerate(dispatch.parcels):
        received = yield from receive(
            f"{hop}/files/{n}", case.task, parcel, case.workspace, deadline=case.deadline, about=agent.name
        )
        if isinstance(received, Failure):
            return case, Turn(dispatch, received, Effort(case.workspace), ack)
        case = case.holding(received, parcel.sender.name)
        dispatch = dispatch.but(parcels=dispatch.parcels[1:])

    shipping = Shipping(str(hop), agent, progress)
    case, failure = yield from shipping.prepare(case)
    if failure:
        return case, Turn(dispatch, failure, Effort(case.workspace), ack)

    form = yield from _form_for(agent, case)
    think = Think(
        f"{hop}/think",
        agent.name,
        "dispatch",
        Briefing(case=case, dispatch=dispatch),
        form=form,
        deadline=case.deadline,
        budget=case.budget - case.spent,
        progress=progress,
        tools=Effect.ACT,
        turns=case.terms.tool_turns,
        workspace=case.workspace,
        base=case.base,
        opens=form is Plan and not case.base,
        documents=case.documents,
        exchanges=dispatch.exchanges,
        asker=case.asker,
        reply_to=dispatch.reply_to,
    )
    approver = Approver(case.task, case.terms, agent)
    listen = partial(corrections.listen, case, agent.name) if (yield from since(2)) else None
    examiner = Examiner(case.checks, think)
    asked = yield from ask(
        think,
        form,
        case.terms.team,
        doubts=partial(doubts if (yield from since(2)) else first_doubts, agent),
        examine=examiner.faults,
        approver=approver,
        listen=listen,
    )
    for news in asked.effort.news:
        case, dispatch = case.told(news), dispatch.amended(news)
    dispatch = dispatch.but(exchanges=asked.effort.exchanges if _can_go_on(asked.outcome) else ())
    findings, shipment = Findings(), None
    if isinstance(asked.outcome, Report):
        findings = examiner.findings(asked.outcome, asked.effort.workspace)
        shipment = yield from shipping.ship(case, asked.outcome, findings, asked.effort)
    made, seen = _made(case, asked.effort, shipment), case.work.get(agent.label, "")
    return case, Turn(dispatch, asked.outcome, asked.effort, ack, made, findings, seen, progress, shipment)


def _made(case: Case, effort: Effort, shipment: Shipment | None) -> Workspace:
    """A repository's files go to the group only where no diff has shown them."""
    sent = (None,) if shipment and shipment.diff else (None, Mode.FILE, Mode.PROGRAM)
    files = effort.workspace.items()
    return {path: blob for path, blob in files if case.workspace.get(path) != blob and blob.mode in sent}


def _form_for(agent: Agent, case: Case) -> Procedure[type[Report]]:
    if agent.role is Role.BRAIN and (yield from since(2)):
        return Plan
    return Delivery if case.holds_to_checks(agent) else Report


def _can_go_on(outcome: Report | Failure) -> bool:
    return isinstance(outcome, Failure) and outcome.cause not in (
        Cause.CONTEXT_TOO_LONG,
        Cause.TOO_MANY_TURNS,
    )


def _posting(post: Post, posted: list[stamps.Posted]) -> Procedure[Sent | Failure]:
    if isinstance(sent := (yield from post), Sent):
        posted.append(stamps.Posted(post, sent))
    return sent


def _report(
    hop: int, case: Case, turn: Turn, move: Move, posted: list[stamps.Posted]
) -> Procedure[Sent | Failure | None]:
    """Every ACK gets its DONE, and there is no DONE without one."""
    if turn.ack is None:
        return None
    agent = turn.dispatch.agent.name
    done = Post(
        f"{hop}/done",
        agent,
        partial(cards.done, case, turn, move),
        about=agent,
        reply_to=turn.dispatch.reply_to,
        choices=YES_NO if move.then is Then.OFFER else (),
        asks=move.then is Then.ASK,
        deadline=case.deadline,
        ack=turn.ack.place,
    )
    return (yield from _posting(done, posted))


def _sum_up(
    hop: int, case: Case, turn: Turn, move: Move, done: Sent | Failure | None, posted: list[stamps.Posted]
) -> Procedure[Case]:
    """Nothing else happens before the summary is posted."""
    may_be_out = False
    for attempt in count():
        summary = Post(
            f"{hop}/summary/{attempt}",
            case.terms.team.router.name,
            partial(cards.summary, case, turn, move, done),
            about=turn.dispatch.agent.name,
            reply_to=None if isinstance(done, Sent) else turn.dispatch.reply_to,
            choices=YES_NO if move.then is Then.OFFER and not isinstance(done, Sent) else (),
            asks=move.then is Then.ASK,
            resent=may_be_out,
            concludes=None if _may_be_in_the_ack(turn, done) else turn.progress,
        )
        sent = yield from _posting(summary, posted)
        is_cancelled = move.then is Then.CANCEL or cancels(case.mail)
        if isinstance(sent, Sent):
            break
        if is_cancelled:
            return case.but(open_gates=())  # which only a posted summary opens
        may_be_out |= sent.may_be_out
        mail = yield from Wait(f"{hop}/parked/{attempt}", Status.PARKED, trouble=sent)
        others = tuple(letter for letter in mail.letters if letter.wish is not Wish.RETRY)
        case = case.renewed_by(mail.letters[-1], mail.at).with_mail(mail.but(letters=others))
    return case


def _may_be_in_the_ack(turn: Turn, done: Sent | Failure | None) -> bool:
    """A DONE that may have been lost is edited into its ACK."""
    if isinstance(done, Failure):
        return done.may_be_out
    return bool(done and turn.ack and done.place == turn.ack.place)


def _rest(case: Case, turn: Turn, move: Move, now: float, asking: list[stamps.Posted]) -> Procedure[Case]:
    """Takes people's letters until one of them opens the next round. `asking` has the open question."""
    known = yield from vocabulary()
    for n in count():
        if not case.mail:
            mail = yield from _wait(n, case, turn, move, now)
            # A letter that lay in the inbox past its own deadline is not run late.
            case, now = case.with_mail(mail), mail.letters[0].at if mail.letters else mail.at
        if not case.mail:
            yield from stamps.stamp("stamp", stamps.unanswered(()), *asking)
            move, asking = Move(Then.LAPSE, move.dispatch), []
            yield from _notice(f"rest/{n}/lapsed", case, turn, cards.lapsed)
            continue

        letter, case = case.mail[0], case.but(mail=case.mail[1:])
        if letter.attachments and not (letter.text or letter.forward) and (yield from since(2)):
            # Files alone: where none can be read, nobody has said anything yet.
            files = yield from receive(
                f"rest/{n}/files", case.task, letter, case.workspace, deadline=now + case.span
            )
            if isinstance(files, Received):
                if not (files.documents or files.captions):
                    continue
                case, letter = case.holding(files, letter.sender.name), letter.but(attachments=())
        is_offered = move.then is Then.OFFER and letter.to in (None, turn.dispatch.agent.name)
        answer = known.yes_or_no(letter.text) if is_offered else None
        yield from stamps.stamp("stamp", _stamp_for(letter, answer=answer), *asking)
        asking = []
        if letter.wish is Wish.CANCEL:
            if move.then is not Then.CANCEL:
                yield from _notice(f"rest/{n}/cancelled", case, turn, cards.cancelled)
            move = Move(Then.CANCEL, move.dispatch)
        elif answer is False:
            move = Move(Then.FINISH, move.dispatch)
        elif answer and move.disputed:
            move = yield from _dispute(f"rest/{n}/dispute", case, move)
        else:
            break
    return _next_round(case, turn, move, letter, now, again=bool(answer) or letter.wish is Wish.RETRY)


def _stamp_for(letter: Letter, *, answer: bool | None) -> Phrase:
    if letter.wish is Wish.CANCEL:
        return stamps.unanswered([letter])
    if answer is False:
        return Phrase.of("stamp.declined", name=letter.sender.name)
    return stamps.chosen(Choice("yes", letter.sender)) if answer else stamps.answered(letter.sender)


def _wait(n: int, case: Case, turn: Turn, move: Move, began: float) -> Procedure[Mail]:
    if move.status is not Status.WAITING:
        return (yield from Wait(f"rest/{n}", move.status, state=case))
    reminder = began + case.terms.reminder, lambda: _notice(f"rest/{n}/reminder", case, turn, cards.reminder)
    waits = f"rest/{n}", f"rest/{n}/reminded"
    return (yield from Question(waits.__getitem__, began + PATIENCE, reminder=reminder, state=case).wait())


def _dispute(name: str, case: Case, move: Move) -> Procedure[Move]:
    """It is a task of its own, so this one is finished."""
    against = move.disputed.name if move.disputed else ""
    yield from Errand(name, RaiseDispute(case=case, by=move.dispatch.agent.name, against=against), Started)
    return Move(Then.FINISH, move.dispatch)


def _notice(name: str, case: Case, turn: Turn, card: cards.Notice) -> Post:
    return Post(name, case.terms.team.router.name, partial(card, case), about=turn.dispatch.agent.name)


def _next_round(case: Case, turn: Turn, move: Move, letter: Letter, now: float, *, again: bool) -> Case:
    # A task that waited keeps its terms. One that had ended starts again under today's.
    terms = case.terms.but(team=letter.terms.team) if move.status is Status.WAITING else letter.terms
    case = case.but(terms=terms).renewed_by(letter, now)

    if again:
        return case.opening_with(
            move.dispatch.but(reply_to=letter.place) if case.unseen_from else move.dispatch
        )

    # Several replies in a row to one agent make one dispatch.
    more = list(takewhile(lambda later: (later.wish, later.to) == (Wish.REPLY, letter.to), case.mail))
    for later in more:
        case = case.renewed_by(later, now)
    return case.but(mail=case.mail[len(more) :]).sent_to(
        letter.to or turn.dispatch.agent.name, [letter, *more]
    )


RELAY = Kind("relay", 2, Case, relay)
