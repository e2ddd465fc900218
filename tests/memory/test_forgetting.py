import io
import json
import zipfile
from contextlib import closing

import pytest
import redis

from passto.rehearsal.telegram import File, Refusal
from protocol.chat import Chat
from protocol.core.steps import Status
from protocol.ledger.decisions import Decision
from protocol.memory.erasing import Rewrite
from router.features.forget import sweep
from store.catalogue import Search
from store.store import Store
from tests.memory.teaching import INDUSTRY, judged, learn, press, prompt_for, rules, stored, teach
from tests.servers import RedisServer
from tests.team import GROUP, OPERATOR, OTHER_GROUP, Gate
from tests.work.conftest import orders  # noqa: F401
from tests.work.test_approval import card_for, order

CHAT = Chat(id=GROUP)


def forget(team, words):
    team.say(f"/forget {words}", user=OPERATOR)
    return ended(team)


def ended(team):
    team.posts()
    team.wait(lambda: not team.store.tasks.running(CHAT))
    return team.posts()[-1]


def confirm(team, card):
    assert team.press(card, 0, OPERATOR) == f"You chose “{card.last_buttons[0].label}”."
    return ended(team)


def decide(team, *questions):
    for question in questions:
        with team.store.transaction() as tx:
            decision = Decision(
                task="T0",
                meeting="review",
                question=question,
                outcome="approved",
                action="go",
                review_at=team.store.now() + 10**6,
            )
            team.store.ledger.enter(tx, CHAT, decision)


def zipped(text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", text)
    return packed.getvalue()


@pytest.mark.parametrize("slice_", [0, sweep.SLICE])
def test_the_words_go_from_everything_and_a_waiting_task_goes_on(team, monkeypatch, slice_):
    monkeypatch.setattr(sweep, "SLICE", slice_)
    teach(team, "Never order from Zorblax Ltd")
    teach(team, "Order samples first")
    decide(team, "{Drop} ZORBLAX?")
    team.say("zorblax was late again")
    team.say("Zorblax's list", file=File("a.txt", b"x"), album="a")
    team.answers("brain", {"question": "Is Zorblax cheap?"})
    team.say("/task order from Zorblax", file=File("zorblax.txt", b"Zorblax asks 15."))
    question = team.posts()[-1]
    with team.store.transaction() as tx:
        team.store.operators.keep(tx, OPERATOR, f"T3 in chat {GROUP} is parked: Zorblax")
    packed = team.store.files.of("T3", 10**9).put(io.BytesIO(zipped("<t>Zor</t><t>blax</t>")))

    card = forget(team, "Zorblax")
    for shown in ("R0001 Never order", "D0001 {Drop}", "Tasks: 3", "Files: 2", "Recent talk", "Notices"):
        assert shown in card.text
    result = confirm(team, card)

    assert "Redis has rewritten its log" in result.text
    assert "Telegram’s history" in result.text
    assert "zorblax" not in stored(team)
    assert b"".join(team.store.files.of("T3", 0).read(packed.digest).parts).decode() == "[…]"
    assert team.store.tasks.search(Search(text="zorblax"), 5) == ([], None)
    assert [rule.id for rule in rules(team)] == ["R0002"]
    assert team.store.ledger.get(CHAT, "D0001").question == "{Drop} […]?"

    team.answers("brain", {"ready_for_build": False})
    team.say("it is cheap", reply_to=question)
    team.posts()
    prompt = team.calls("brain")[-1].prompt
    assert "[…] asks 15." in prompt
    assert "[R0002]" in prompt
    assert "R0001" not in prompt


def test_another_group_keeps_its_words(team):
    for chat in (GROUP, OTHER_GROUP):
        teach(team, "Never order from Zorblax", chat=chat)
    with team.store.transaction() as tx:
        team.store.operators.keep(tx, OPERATOR, f"T2 in chat {OTHER_GROUP}: Zorblax")
    confirm(team, forget(team, "zorblax"))
    assert rules(team) == []
    assert "Never order from Zorblax" in prompt_for(team, "order tea", OTHER_GROUP)
    assert team.redis.llen(f"passto:operators:kept:{OPERATOR}") == 1


def test_a_task_at_work_is_waited_for_through_a_restart(team):
    gate = Gate({"conclusions": ["Zorblax is cheap"], "ready_for_build": False})
    team.answers("brain", gate, gate)
    team.say("/task price Zorblax")
    team.wait(gate.reached.is_set)
    team.say("/forget Zorblax", user=OPERATOR)
    team.press(team.first(2)[1], 0, OPERATOR)
    assert "at work with those words" in team.first(3)[2].text
    team.stop("router")
    team.start()
    gate.open()
    assert "Forgotten" in ended(team).text
    assert "zorblax" not in stored(team)


def test_an_approval_whose_arguments_would_change_stops_visibly(team, orders):  # noqa: F811
    card = card_for(team, order("Zorblax tea"))
    assert "were stopped: T1" in confirm(team, forget(team, "Zorblax")).text
    assert any("T1 · This task cannot go on" in post.text for post in team.posts())
    assert team.store.tasks.get("T1").status is Status.FAILED
    assert "no longer active" in team.press(card, 0, OPERATOR)
    assert orders() == []
    assert "zorblax" not in stored(team)


def test_bad_requests_change_nothing(team):
    team.start()
    decide(team, *[f"Launch {n}" for n in range(25)], "Drop Zorblax")
    team.say("/forget Zorblax")
    assert "Only an operator" in ended(team).text
    assert "Forget what?" in forget(team, "").text
    assert "no rule R0009" in forget(team, "R0009").text
    for common in ("the", "e", "*", "everything", "launch"):
        assert "nearly everything" in forget(team, common).text
    assert "Nothing that is stored" in forget(team, "Quuxley").text
    assert "quuxley" not in stored(team)

    assert "Nothing was changed" in press(team, forget(team, "Zorblax"), 1).text
    ended(team)
    forget(team, "Zorblax")
    team.skip(86_401)
    assert "Nothing was changed" in ended(team).text
    assert [each.question for each in team.store.ledger.latest(CHAT, 2)] == ["Drop Zorblax", "Launch 24"]


def test_a_rule_that_is_forgotten_while_its_card_waits_is_not_confirmed(team):
    card = learn(team, "high: Never order from Zorblax")
    confirm(team, forget(team, "Zorblax"))
    assert "forgotten meanwhile" in press(team, card, 0).text
    assert rules(team) == []


def test_a_wipe_posts_its_backup_first(team):
    teach(team, "Order samples first")
    teach(team, "Order twice", chat=OTHER_GROUP)
    decide(team, "Drop Zorblax?")
    assert "are wiped" in confirm(team, forget(team, "--all")).text

    backup = json.loads(team.posts()[-2].file.content)
    assert [rule["text"] for rule in backup["rules"]] == ["Order samples first"]
    assert [each["question"] for each in backup["decisions"]] == ["Drop Zorblax?"]
    left = {name.decode() for part in ("ledger", "memory") for name in team.redis.keys(f"*{part}:{GROUP}*")}
    assert left == {f"passto:ledger:{GROUP}:last_id", f"passto:memory:{GROUP}:last_id"}
    assert "zorblax" not in stored(team)
    assert len(rules(team, OTHER_GROUP)) == 1
    assert "nothing to wipe" in forget(team, "—all").text


def test_nothing_is_wiped_without_a_backup(team):
    teach(team, "Order samples first")
    card = forget(team, "--all")

    def refuse(call):
        if call.method == "sendDocument":
            raise Refusal(400, "Bad Request: not enough rights to send documents")

    team.telegram.before = refuse
    assert "nothing was wiped" in confirm(team, card).text
    assert len(rules(team)) == 1


def test_a_server_that_refuses_to_rewrite_is_owned_up_to(tmp_path):
    with RedisServer(tmp_path) as server, closing(Store(server.url)) as store:
        with redis.Redis.from_url(server.url) as client:
            client.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
        assert store.forgetting.rewrite(Rewrite()).succeeded is False


def test_an_id_deletes_that_rule_alone(team):
    teach(team, "Quote in euros")
    teach(team, "Never quote in euros to US customers")
    assert "Nothing was changed" in press(team, forget(team, "R0001"), 1).text
    assert len(rules(team)) == 2
    assert "R0001 is deleted" in confirm(team, forget(team, "r0001")).text
    assert [rule.id for rule in rules(team)] == ["R0002"]


def test_an_industry_that_a_member_named_is_forgotten_too(team):
    teach(team, "Ask for a deposit", "high industry zorblax", INDUSTRY)
    teach(team, "Quote in euros", "high industry zorblax")
    card = forget(team, "Zorblax")
    assert "R0001 (zorblax) Ask for a deposit" in card.text
    confirm(team, card)
    assert [rule.text for rule in rules(team)] == ["Quote in euros"]
    assert "zorblax" not in stored(team)


@pytest.mark.parametrize(("in_a_reply", "length"), [(False, 1), (True, 1), (True, 20)])
def test_an_outcomes_private_lesson_is_kept_nowhere(team, in_a_reply, length):
    team.start()
    decide(team, "Launch in May?")
    team.answers("router", judged(private="medical"))
    lesson = "Wendy was off with depression. " * length
    team.say(f"/outcome D0001 lose {'' if in_a_reply else lesson}")
    if in_a_reply:
        team.say(lesson, reply_to=team.posts()[-1])
    assert "medical details" in ended(team).text
    review = team.store.ledger.get(CHAT, "D0001").review
    assert (review.result, review.lesson) == ("lose", "")
    assert "wendy" not in stored(team)


def test_an_outcomes_long_lesson_stays_with_its_decision_and_becomes_no_rule(team):
    team.start()
    decide(team, "Launch in May?")
    team.answers("router", judged())
    lesson = "Read the contracts first. " * 20
    team.say(f"/outcome D0001 lose {lesson}")
    ended(team)
    assert any("/learn can suggest a shorter one" in post.text for post in team.posts())
    assert (team.store.ledger.get(CHAT, "D0001").review.lesson, rules(team)) == (lesson.strip(), [])
