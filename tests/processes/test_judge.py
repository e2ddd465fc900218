"""The chaos run's judge finds each thing that it counts, in transcripts doctored to hold it."""

import pytest

from bench.chaos.findings import Kind, wrong_accounts
from bench.chaos.relays import CLOSED_GATE, WHOLE
from bench.chaos.schedules import Reminder
from bench.chaos.trial import Trial
from bench.rig import GROUPS, KEY, OPERATOR
from bench.transcript import Line

ACK, DONE = Line("brain", "[Brain] ACK · T1 · planning"), Line("brain", "[Brain] DONE · T1\nConclusion")
SUMMARY = Line("router", "[Router] T1 · Brain is done: launch.\nNext: Builder starts.")
BRAIN = [ACK, DONE, SUMMARY]
BUILDER = [
    Line("builder", "[Builder] ACK · T1 · building"),
    Line("builder", "[Builder] DONE · T1\nConclusion"),
    Line("router", "[Router] T1 · Builder is done: built."),
]


def resent(line):
    first, _, rest = line.text.partition("\n")
    return Line(line.bot, f"{first} (resent)\n{rest}")


def kinds(lines, workload=WHOLE):
    return [finding.kind for finding in (*workload.judge(lines), *wrong_accounts(lines))]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ([*BRAIN, *BUILDER], []),
        ([], [Kind.LOST]),
        ([*BRAIN, *BUILDER[:2]], [Kind.LOST]),
        ([*BRAIN, *BUILDER[:2], Line("router", "[Router] T1 · Builder could not finish: no.")], [Kind.LOST]),
        ([ACK, DONE, BUILDER[0], SUMMARY, *BUILDER[1:]], [Kind.RULE]),
        ([ACK, DONE, *BUILDER], [Kind.RULE]),
        ([ACK, SUMMARY, *BUILDER], [Kind.RULE]),
        ([Line("router", ACK.text), DONE, SUMMARY, *BUILDER], [Kind.ACCOUNT]),
        ([*BRAIN, *BUILDER, Line("brain", "T1 is finished.")], [Kind.ACCOUNT]),
        ([ACK, *BRAIN, *BUILDER], [Kind.DUPLICATE]),
        ([*BRAIN, *BUILDER, SUMMARY], [Kind.DUPLICATE]),
        ([Line("brain", "[Brain] ACK · T2"), DONE, SUMMARY, *BUILDER], [Kind.DUPLICATE]),
        ([*BRAIN, resent(SUMMARY), *BUILDER], [Kind.RESENT]),
        ([*BRAIN, resent(SUMMARY), resent(SUMMARY), *BUILDER], [Kind.RESENT, Kind.RESENT, Kind.RULE]),
        ([ACK, resent(ACK), DONE, SUMMARY, *BUILDER], [Kind.RESENT, Kind.RULE]),
        ([DONE, SUMMARY, *BUILDER], [Kind.NO_ACK]),
        ([ACK, Line("brain", DONE.text, is_edit=True), SUMMARY, *BUILDER], [Kind.EDITED]),
        ([ACK, Line("router", f"{SUMMARY.text} Its DONE could not be posted."), *BUILDER], [Kind.NO_DONE]),
    ],
)
def test_a_doctored_relay(lines, found):
    assert kinds(lines) == found


def test_builder_may_not_pass_a_closed_gate():
    assert kinds(BRAIN, CLOSED_GATE) == []
    assert kinds([*BRAIN, BUILDER[0]], CLOSED_GATE) == [Kind.RULE]


def test_a_stray_post_and_a_secret_fail_the_trial(rig):
    trial = Trial(rig, [WHOLE], seed=1)
    assert trial.verdict()

    rig.transcript.lines[GROUPS[0], None].append(SUMMARY)
    (rig.folder / "up.log").write_text(f"POST /bot{rig.secrets['BRAIN_TOKEN']}/getMe")
    (rig.folder / "data").mkdir()
    (rig.folder / "data" / "appendonly.aof").write_text(KEY)
    assert [finding.kind for finding in trial.findings()] == [Kind.RULE, Kind.SECRET, Kind.SECRET]
    assert not trial.verdict()


def test_a_parked_task_gets_its_retry(rig):
    trial = Trial(rig, [WHOLE], seed=1)
    topic = trial.ask()
    trial.wait(lambda: topic.lines)
    topic.lines.append(ACK)
    rig.transcript.lines[OPERATOR, None].append(Line("router", f"T1 in chat {GROUPS[0]} is parked, because"))
    assert trial.wait(lambda: topic.lines[-1].text == "/retry@router_bot T1", patience=5)


def test_a_reminder_must_come_once():
    reminder = Line("router", "[Router] S1 · Reminder for Ann\ncall the supplier")
    seen = ([reminder], [], [reminder, reminder], [reminder, resent(reminder)])
    assert [kinds(lines, Reminder()) for lines in seen] == [[], [Kind.LOST], [Kind.DUPLICATE], [Kind.RESENT]]
