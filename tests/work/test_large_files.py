import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from protocol.pieces import PIECE
from tests.memory.test_forgetting import confirm, forget
from tests.operating.conftest import passto  # noqa: F401
from tests.team import OPERATOR, OTHER_GROUP, RELAY, Gate
from workers import filing

ROWS = b"".join(b"row%06d,north\n" % n for n in range(40_000))


def edit(n):
    return Calls(("edit_file", {"path": "rows.csv", "old": f"row{n:06}", "new": f"fix{n:06}"}))


def downloads(team):
    return sum(call.method == "download" for call in team.telegram.calls)


def test_only_the_versions_that_can_be_asked_for_stay(team):
    team.answers("brain", edit(0), edit(1))
    team.answers("builder", edit(2), edit(3), gate := Gate())
    team.say("@router_bot fix it", file=File("rows.csv", ROWS))
    team.wait(gate.reached.is_set)
    assert len(team.store.holdings.digests("T1")) == 3  # as sent, and as each agent last left it
    gate.open()
    done = team.posts()[4]
    assert done.file.content == ROWS.replace(b"row", b"fix", 4)
    assert len(team.store.holdings.digests("T1")) == 2  # as each agent posted it
    team.wait(lambda: len(team.redis.keys("passto:blob:*")) == 2)

    team.answers("builder", edit(4), Calls(("write_file", {"path": "b.txt", "content": "more"})))
    team.say("one more", reply_to=done)
    assert team.posts()[-2].file.content == ROWS.replace(b"row", b"fix", 5)


def test_a_large_text_is_measured_by_a_child_and_loses_a_secret_between_two_pieces(team):
    token = team.telegram.bots["brain"].token
    text = f"{'x' * (PIECE - 20)} {token} " + "茶;3\n" * 100_000
    team.say("@router_bot read it", file=File("a.csv", text.encode()))
    assert team.heard() == RELAY
    clean = text.replace(token, "[secret]")
    assert f"a.csv has {len(clean)} characters" in team.calls("brain")[0].prompt
    (digest,) = team.store.holdings.digests("T1")
    assert b"".join(team.store.files.of("T1", 0).read(digest).parts).decode() == clean


@pytest.mark.parametrize(("limit", "most"), [("LARGEST_WORKSPACE", 250), ("MOST_FILES", 2)])
def test_files_past_the_workspace_are_named_and_never_fetched(team, monkeypatch, limit, most):
    monkeypatch.setattr(filing, limit, most)
    team.answers("brain", {"question": "More?"})
    team.say("@router_bot compare", file=File("a.txt", b"a" * 100))
    question = team.posts()[1]
    for name in "bc":
        team.say(
            "these too" * (name == "c"), file=File(f"{name}.txt", b"b" * 100), album="x", reply_to=question
        )
    notice = team.posts()[3].text  # files alone are read before the ACK
    assert "c.txt: One task may hold" in notice
    assert "b.txt" not in notice
    assert downloads(team) == 2


@pytest.mark.parametrize(("request_", "refusal"), [("read it", "Storage full"), ("看看这个", "存储空间已满")])
def test_a_full_store_refuses_once_and_shows_everywhere(team, passto, request_, refusal):  # noqa: F811
    team.configure(limits={"storage": "500KB"})
    team.say("/start", OPERATOR, user=OPERATOR)
    for _ in range(2):
        team.say(f"@router_bot {request_}", file=File("rows.csv", ROWS))
        team.posts()
    assert sum(refusal in post.text for post in team.posts()) == 2
    assert downloads(team) == 0
    assert ["Storage full" in post.text for post in team.posts(OPERATOR)] == [False, True]
    status = passto("status")
    assert (status.exit_code, "Storage full" in status.output) == (1, True)
    assert "FAIL  storage: Storage full" in passto("doctor").output

    team.configure(limits={"storage": "5MB"})
    assert passto("status").exit_code == 0
    team.say("@router_bot read it", OTHER_GROUP, file=File("rows.csv", ROWS))
    assert team.heard(OTHER_GROUP) == RELAY


def test_a_card_whose_file_is_gone_goes_out_and_says_so(team):
    team.answers("builder", edit(0), gate := Gate())
    team.say("@router_bot fix it", file=File("rows.csv", ROWS))
    team.wait(gate.reached.is_set)
    team.redis.delete("passto:files:T1")
    gate.open()
    assert "no longer stored" in team.posts()[4].text


def test_forget_goes_through_a_large_file_and_its_old_parts_are_deleted(team):
    team.say("@router_bot read it", file=File("rows.csv", ROWS + b"Zorblax"))
    team.posts()
    card = forget(team, "Zorblax")
    assert "Files: 1" in card.text
    confirm(team, card)
    (blob,) = team.redis.keys("passto:blob:*")
    assert b"".join(team.redis.lrange(blob, 0, -1)) == ROWS + "[…]".encode()


def test_a_raised_dispute_does_not_weigh_its_tasks_files_again(team):
    team.configure(limits={"auto_advance": 2})
    team.answers("builder", {"disputes": "brain"})
    team.say("@router_bot fix it", file=File("rows.csv", ROWS))
    team.posts()
    assert team.store.tasks.get("T2").procedure == "dispute"
    assert [len(team.store.holdings.digests(task)) for task in ("T1", "T2")] == [1, 0]
