import pytest
from lxml import html

from config.runtime.wording import words_in
from passto.rehearsal.models_api import Calls, Stream
from passto.rehearsal.telegram import File
from protocol.units import DAY
from protocol.wording import money
from router.operating.timeline import timeline
from tests.console.test_pages import part, texts
from tests.meetings.test_conversations import Seats
from tests.memory.test_forgetting import confirm, forget
from tests.team import OPERATOR, Gate, report
from tests.work.test_money import spent
from workers.models.provider import Streamed

LONG = "第一行 of a long result.\n\n" * 600 + "Its last words, Zeppelin."


def downloads(get, where="timeline"):
    links = html.fromstring(get("/tasks/T1").text).xpath(
        f"//*[@id='{where}']//a[contains(@href, '/posted/')]"
    )
    return [File(link.text_content(), get(link.get("href")).content) for link in links]


def files_in(posts):
    return [post.file for post in posts if post.file]


def headlines(get):
    return texts(get("/tasks/T1"), "//ol//header/p")


def test_a_long_result_is_whole_and_can_be_downloaded_until_its_words_are_forgotten(team, get):
    team.answers("builder", {"deliverable": LONG})
    team.say("@router_bot write it")
    [file] = files_in(team.posts())
    assert downloads(get) == downloads(get, "files") == [file]
    assert "Its last words" in part(get("/tasks/T1"), "timeline")

    confirm(team, forget(team, "Zeppelin"))
    assert downloads(get)[0].content == file.content.replace(b"Zeppelin", "[…]".encode())
    for entry in (0, 1, 9999):
        assert "no longer stored" in get(f"/tasks/T1/posted/{entry}", 404).text


def test_each_version_of_a_file_that_the_group_got_stays(team, get):
    done = None
    for words in ("first", "second", "third"):
        team.answers("builder", Calls(("write_file", {"path": "page.html", "content": words})))
        team.say("@router_bot write it", reply_to=done)
        done = team.posts()[-2]
    posted = files_in(team.posts())
    assert [file.content for file in posted] == [b"first", b"second", b"third"]
    assert downloads(get) == posted


def test_an_approvals_long_arguments_can_be_read_and_downloaded(team, orders, get):
    team.answers("builder", Calls(("shop_place_order", {"item": LONG})))
    team.say("@router_bot restock")
    [file] = files_in(team.posts())
    assert downloads(get) == [file]
    assert "Its last words" in part(get("/tasks/T1"), "timeline")


def test_a_meetings_files_can_be_downloaded_and_its_seats_are_named(team, get):
    Seats(team).script["adjudicate"] = [{"score": 60, "verdict": "revise", "changes": ["Say when"]}]
    team.say("/debate make it exact", file=File("refunds.md", b"Refunds are paid soon."))
    team.say("approve", reply_to=team.posts()[-1])
    posted = files_in(team.posts())
    assert len(posted) >= 2
    assert downloads(get) == posted
    turns = [line for line in headlines(get) if line.endswith("wrote an answer")]
    assert {line.partition(" (")[0] for line in turns} == {
        "Affirmative",
        "Negative",
        "Adjudicator",
        "Surgeon",
    }
    assert "Affirmative (Brain) posted" in headlines(get)


def test_a_reply_shows_at_once_and_a_cancel_stands_before_its_effect(team, get):
    team.answers("brain", gate := Gate())
    request = team.say("@router_bot plan it")
    team.wait(gate.reached.is_set)
    team.say("and keep it short", reply_to=request)
    team.wait(lambda: team.store.tasks.get("T1").mailbox)
    assert headlines(get)[-1] == "Member 42 replied"
    team.say("/cancel T1")
    team.posts()
    assert headlines(get)[1:4] == [
        "Member 42 replied",
        "Member 42 cancelled the task",
        "Brain could not go on",
    ]
    told = timeline(team.store, team.store.tasks.get("T1"), words_in("en"))
    assert [moment.kind for moment in told.moments[1:4]] == ["mail", "mail", "failure"]


def test_a_damaged_file_is_not_said_to_be_read(team, get):
    team.say("@router_bot read it", file=File("deal.pdf", b"%PDF-1.7 and then nothing"))
    team.posts()
    shown = part(get("/tasks/T1"), "timeline")
    assert "could not read the attachments" in shown
    assert "deal.pdf: It is damaged" in shown


@pytest.mark.parametrize("end", ["cancel", "deadline"])
def test_a_call_that_is_cut_short_costs_the_task_what_it_costs_the_day(team, get, monkeypatch, end):
    streams, begin = [], Streamed.__init__
    monkeypatch.setattr(Streamed, "__init__", lambda self: streams.append(self) or begin(self))
    team.answers("brain", Stream(report("brain"), fault="hangs"))
    team.say("@router_bot plan it --deadline 5m")
    team.wait(lambda: streams and streams[0].started)
    team.say("/cancel T1") if end == "cancel" else team.skip(301)
    done = team.posts()[1].text
    assert spent(team) > 0
    assert f"Budget: {money(spent(team))} of" in done
    assert texts(get("/tasks/T1"), "//*[@id='cost']//strong") == [money(spent(team))]


@pytest.mark.parametrize("ending", ["Rejected", "Expired", "Cancelled"])
def test_an_approval_says_how_it_ended(team, orders, get, ending):
    team.answers("builder", Calls(("shop_place_order", {"item": "tea"})))
    team.say("@router_bot restock")
    card = team.posts()[-1]
    if ending == "Rejected":
        team.press(card, 1, OPERATOR)
    elif ending == "Expired":
        team.skip(2 * DAY)
    else:
        team.say("/cancel T1")
    team.posts()
    assert texts(get("/tasks/T1"), "//*[@id='approvals']//*[contains(@class, 'badge')]") == [ending]
