"""Data that a release stored opens whole, and its tasks go on."""

import time
from pathlib import Path

import pytest

from passto import archive
from protocol.chat import Chat
from protocol.core.steps import Status
from protocol.units import DAY
from store.catalogue import Search
from tests.formats.script import SALES, scripted
from tests.team import GROUP, OPERATOR

CHAT = Chat(id=GROUP)


def open_tasks(team):
    listed = (team.store.tasks.with_status(status, 100)[0] for status in (Status.WAITING, Status.RUNNING))
    return sorted((task for tasks in listed for task in tasks), key=lambda task: task.created)


def press_first_button(team, task):
    """On a phone that still shows the card."""
    place, data = task.offer.place, f"{task.offer.order}:{task.offer.choices[0]}"
    message = {"message_id": place.message, "date": 0, "chat": {"id": GROUP, "type": "supergroup"}}
    sender = {"id": OPERATOR, "is_bot": False, "first_name": "Operator"}
    press = {"id": task.id, "from": sender, "chat_instance": "1", "data": data, "message": message}
    team.telegram.deliver(place.account, {"callback_query": press})


def at_rest(team, task_id):
    team.posts()
    team.wait(lambda: team.store.tasks.get(task_id).status is not Status.RUNNING)
    return team.store.tasks.get(task_id)


def goes_on(team, number, procedures):
    backup = Path(__file__).with_name(f"{number}.backup")
    team.skipped = archive.check(backup).taken - time.time()
    team.store.snapshots().write(archive.read(backup))
    stored = open_tasks(team)
    assert len({task.procedure for task in stored}) == procedures
    found, _ = team.store.tasks.search(Search(group=GROUP), 100)
    assert {task.id for task in stored} <= {task.id for task in found}
    assert team.store.ledger.get(CHAT, "D0001").review.result == "lose"
    assert team.store.archives.minutes(CHAT, "T1").entries
    assert any("largest accounts" in rule.text for rule in team.store.memory.rules(CHAT))

    scripted(team)
    team.start()
    for task in stored:
        if task.offer:
            press_first_button(team, task)
        elif task.status is Status.WAITING:
            team.say(f"@router_bot as you think best --task {task.id}", user=task.requester.id)
        now = at_rest(team, task.id)
        assert now.length > task.length, task
        assert now.status in (Status.FINISHED, Status.WAITING), now

    assert any("north,9" in call.prompt for call in team.calls("brain"))
    assert (team.folder / "orders.txt").read_text() == "1 tea\n"


@pytest.mark.timeout(300)
def test_format_1_opens_and_a_task_of_each_procedure_goes_on(team):
    goes_on(team, 1, procedures=13)


@pytest.mark.timeout(300)
def test_format_2_also_keeps_large_files_checks_schedules_and_a_change_to_publish(team):
    goes_on(team, 2, procedures=14)
    (branch,) = team.origin.branches()
    assert "sum(prices)" in team.origin.file(branch, "cart.py")
    assert any("It has a total" in call.prompt for call in team.calls("brain"))
    (task,), _ = team.store.tasks.search(Search(group=GROUP, text="sales"), 100)
    team.say(f"/files {task.id} sales.csv")
    assert team.posts()[-1].file.content == SALES
    assert len(team.store.schedules.every(CHAT)) == 3
    team.skip(2 * DAY)
    assert any("Reminder for Member 42\ncall the supplier" in post.text for post in team.posts())
