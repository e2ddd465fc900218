import json
import stat
import zipfile

import pytest

from passto import archive
from passto.rehearsal.telegram import File
from store.errors import StoreError
from tests.team import GROUP, OTHER_GROUP, RELAY, merged


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "team.backup"


def stop(team):
    team.stop()
    team.wait(lambda: not team.redis.exists("passto:on_duty"))


def lose_everything(team):
    stop(team)
    team.redis.flushdb()


def test_a_backup_in_the_middle_of_a_burst_restores_whole(team, passto, backup):
    team.answers("builder", {"pass_to": "brain"})
    team.say("@router_bot keep at it", file=File("notes.txt", b"from the notes"))
    offer = team.posts()[4]
    chats = [OTHER_GROUP - n for n in range(8)]
    for chat in chats:
        team.say("@router_bot plan it", chat)
    team.first(1, chats[-1])
    assert passto("backup", backup).exit_code == 0
    team.posts()

    lose_everything(team)
    assert passto("restore", backup).exit_code == 0
    team.start()
    team.press(offer, 0)
    assert team.heard() == RELAY * 2
    assert sum("from the notes" in call.prompt for call in team.calls("brain")) == 2
    for number in range(2, 2 + len(chats)):
        journal = team.store.tasks.journal(f"T{number}")
        assert team.store.tasks.get(f"T{number}").status == "finished"
        assert [entry.agent for entry in journal if entry.result.kind == "answer"] == ["brain", "builder"]

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    stored = b"".join(b"".join(part) for value in archive.read(backup) for part in value.parts)
    assert b"keep at it" in stored
    assert not any(
        secret.encode() in stored
        for secret in ("key-of-the-model", *(bot.token for bot in team.telegram.bots.values()))
    )


def test_a_task_that_changes_or_goes_while_the_backup_is_read_is_taken_as_it_is_then(team):
    team.answers("brain", {"question": "Which?"})
    team.say("@router_bot one")
    team.posts()
    team.say("@router_bot two", OTHER_GROUP)
    team.posts()

    reading = team.store.snapshots().read()
    values = [next(reading)]
    team.say("this one", reply_to=team.posts()[1])
    team.posts()
    with team.store.transaction() as tx:
        team.store.tasks.delete(tx, team.store.tasks.get("T2"))
    values += reading

    lose_everything(team)
    team.store.snapshots().write(values)
    assert team.store.tasks.get("T1").status == "finished"
    assert not team.redis.keys("*T2")


def test_a_backup_moves_a_team_to_an_embedded_redis(team, passto, backup, tmp_path):
    team.say("@router_bot plan it")
    team.posts()
    passto("backup", backup)
    embedded = tmp_path / "embedded.yaml"
    embedded.write_text(json.dumps(merged(team.settings, {"redis_url": None})))

    assert passto("restore", backup, config=embedded).exit_code == 0
    assert f"in chat {GROUP}" in passto("task", "T1", config=embedded).output


def test_restore_refuses_and_changes_nothing(team, passto, backup, tmp_path):
    def refusal(file):
        before = {name: team.redis.dump(name) for name in team.redis.keys("passto:task*")}
        result = passto("restore", file)
        assert result.exit_code == 1
        assert {name: team.redis.dump(name) for name in team.redis.keys("passto:task*")} == before
        return result.output

    team.say("@router_bot plan it")
    team.posts()
    passto("backup", backup)
    assert "--force" in passto("backup", backup).output
    assert "is running" in refusal(backup)
    stop(team)
    assert "already holds data" in refusal(backup)

    team.redis.flushdb()
    whole, other = backup.read_bytes(), tmp_path / "other"
    for damaged in (whole[: len(whole) // 2], whole[:500] + b"\0\0" + whole[502:], b""):
        other.write_bytes(damaged)
        assert "is damaged" in refusal(other)
    with zipfile.ZipFile(other, "w") as newer:
        newer.writestr("manifest.json", '{"format": 99, "taken": 0, "values": 0}')
    assert "Upgrade PassTo" in refusal(other)
    assert "No such file" in refusal(tmp_path / "missing")
    assert not team.redis.exists("passto:format")


def test_a_store_that_has_only_been_talked_to_takes_a_restore(team, passto, backup):
    team.say("/help")
    team.say("good morning")
    team.say("/cancel T9")
    team.posts()
    passto("backup", backup)
    stop(team)
    assert passto("restore", backup).exit_code == 0


def test_a_restore_that_broke_off_is_not_opened_and_can_be_run_again(team, passto, backup):
    def breaking(values):
        yield from values
        raise OSError

    team.say("@router_bot plan it")
    team.posts()
    passto("backup", backup)
    lose_everything(team)
    with pytest.raises(OSError):  # noqa: PT011
        team.store.snapshots().write(breaking(list(archive.read(backup)) * 20))
    with pytest.raises(StoreError, match="did not finish"):
        team.store.open()
    assert passto("restore", backup).exit_code == 0
    assert passto("task", "T1").exit_code == 0
