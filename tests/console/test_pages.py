from datetime import timedelta

import pytest
from lxml import html

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from passto.rehearsal.telegram.chats import standing
from passto.web.diffs import compare
from protocol.chat import Chat, Person
from protocol.citation import ALWAYS, Layer, Scope
from protocol.ledger.decisions import Decision, Position, Review, SeatRecord
from protocol.memory.rules import Rule, Standing
from protocol.spend import Spend
from protocol.units import DAY
from protocol.wording import day_of, money
from store.losses import Loss
from store.watch import SlowEvent
from tests.council.answers import SUBJECT
from tests.council.test_conversations import script  # noqa: F401
from tests.council.test_worth import council
from tests.meetings.test_conversations import Seats
from tests.memory.test_forgetting import confirm, forget
from tests.team import GROUP, OPERATOR, OTHER_GROUP, Gate
from tests.trial.courtroom import CASE
from tests.trial.test_conversations import ANSWER as TRIAL_ANSWER


def texts(response, path="//main"):
    return [
        " ".join(" ".join(found.itertext()).split()) for found in html.fromstring(response.text).xpath(path)
    ]


def cards(response):
    quotes = html.fromstring(response.text).xpath("//blockquote[p]")
    return {"\n\n".join(quote.xpath(".//p/text()")) for quote in quotes}


def part(response, name):
    [text] = texts(response, f"//*[@id='{name}']")
    return text


@pytest.mark.parametrize(("asked", "title"), [("en-GB,zh;q=0.5", "Now"), ("de,zh-CN;q=0.9", "当前")])
def test_each_page_works_before_the_first_task_in_the_browsers_language(get, asked, title):
    pages = [
        get(path, headers={"Accept-Language": asked})
        for path in ("/", "/tasks", "/schedules", "/decisions", "/spend", "/policy")
    ]
    assert texts(pages[0], "//h1") == [title]


def test_schedules_show_in_their_groups_zone_and_stay_text(team, get):
    team.configure(groups={GROUP: {"timezone": "Asia/Shanghai"}})
    team.say('/remind --cron "0 9 * * 1" <b>stand-up</b>')
    team.posts()
    [row] = texts(get("/schedules"), "//main//li")
    assert row.startswith("S1 <b>stand-up</b> Reminder cron 0 9 * * 1 ")
    assert " Active Mon " in row
    assert row.endswith(" 09:00")
    assert texts(get(f"/schedules?group={OTHER_GROUP}"), "//main//li") == []


def test_now_shows_what_an_agent_works_without(team, get):
    team.store.losses.note(Loss(agent="brain", what="images", source="brain", why="HTTP 400"))
    assert "brain cannot see pictures" in part(get("/"), "figures")
    assert "brain 看不到图片" in part(get("/", headers={"Accept-Language": "zh"}), "figures")


def test_now_shows_what_runs_what_waits_and_who_is_down(team, get):
    gate = Gate()
    team.answers("brain", {"question": "Which market?"}, gate)
    team.say("@router_bot price the tea")
    team.posts()
    team.say("@router_bot plan the launch")
    team.wait(gate.reached.is_set)
    team.stop("builder")
    team.redis.hset("passto:alive", "builder", team.store.now() - 7300)

    waiting, running = texts(get("/"), "//*[@id='work']/section")
    assert all(words in waiting for words in ("T1 price the tea", "Needs an answer"))
    assert all(words in running for words in ("T2 plan the launch", "with Brain"))
    assert texts(get("/"), "//*[@id='bots']//li")[2] == (
        "Builder @builder_bot Silent for 2 h Queued: posts 0, turns 0 Down"
    )


def test_tasks_are_found_by_words_id_and_filters_and_bad_addresses_are_refused(team, get):
    team.answers("brain", {"question": "Which market?"})
    team.say("@router_bot price the tea")
    team.posts()
    team.say("@router_bot 写新品发布计划", OTHER_GROUP)
    team.posts()
    for query, ids in {
        "": ["T2", "T1"],
        "q=发布": ["T2"],
        "q=t1": ["T1"],
        "q=%23T2": ["T2"],
        "q=Ｔ２": ["T2"],
        "q=T1&status=waiting": ["T1"],
        "q=T1&status=finished": [],
        f"q=T1&group={OTHER_GROUP}": [],
        "q=TEA&status=waiting&kind=relay": ["T1"],
        f"group={OTHER_GROUP}&status=": ["T2"],
        "kind=meetings": [],
        "before=2": ["T1"],
        "before=-5&q=%00%ff": [],
    }.items():
        assert texts(get(f"/tasks?{query}"), "//*[@class='id']") == ids
    for path in ("/tasks?status=x", "/tasks?before=1e9", f"/tasks?q={'a' * 201}", "/spend?days=9999"):
        get(path, 400)
    for path in ("/tasks/T9", "/tasks/T1/file?path=../x", "/groups/1/D0001", "/static/..%2Fconsole.py"):
        get(path, 404)


def test_a_search_covers_parts_of_words_at_a_requests_start_and_whole_words_after_it(team, get):
    team.say("@router_bot " + "go on " * 80 + "Zeppelin " + "go on " * 9 + "Montgolfier")
    team.posts()
    for typed, ids in ("zeppel", ["T1"]), ("montgolfier", ["T1"]), ("montgol", []):
        assert texts(get(f"/tasks?q={typed}"), "//*[@class='id']") == ids


def test_a_group_goes_by_its_latest_title_and_by_its_id_where_that_is_no_help(team, get):
    def choices_after(group, title):
        team.telegram.names[group] = title
        team.say("@router_bot hello there", group)
        team.posts()
        return set(texts(get("/tasks"), "//select[@name='group']/option")[1:])

    assert choices_after(GROUP, "<b>Tea</b>") == {"<b>Tea</b>"}
    assert choices_after(OTHER_GROUP, "Cups") == {"<b>Tea</b>", "Cups"}
    assert choices_after(GROUP, "Cups") == {f"Cups ({GROUP})", f"Cups ({OTHER_GROUP})"}
    assert texts(get("/policy"), "//th[@scope='row']")[0] == f"Cups ({GROUP})"
    assert all(f"Cups ({group})" in texts(get("/tasks"), "//ul")[0] for group in (GROUP, OTHER_GROUP))
    assert f"Cups ({OTHER_GROUP})" in texts(get("/tasks/T2"))[0]


def test_forgotten_words_go_from_a_groups_title_and_from_the_search(team, get):
    team.telegram.names[GROUP] = "The Zeppelin deal"
    team.say("@router_bot " + "go on " * 20 + "for Zeppelin")
    team.posts()
    confirm(team, forget(team, "Zeppelin"))
    assert texts(get("/tasks"), "//select[@name='group']/option")[1:] == ["The […] deal"]
    assert texts(get("/tasks?q=zeppelin"), "//*[@class='id']") == []


def test_a_task_shows_its_cards_tools_approvals_cost_and_files(team, orders, get):
    write = Calls(("write_file", {"path": "out/页 1.html", "content": "<script>alert(1)</script>"}))
    team.answers("builder", write, *(Calls(("shop_place_order", {"item": item})) for item in ("tea", "cup")))
    team.say("@router_bot restock", file=File("stock.txt", b"no tea"))
    team.press(team.posts()[-1], 0, OPERATOR)
    second = team.posts()[-1]
    assert texts(get("/tasks/T1"), "//*[@id='approvals']//*[contains(@class, 'badge')]") == [
        "Approved",
        "Waiting",
    ]
    assert "Needs approval" in part(get("/"), "work")
    team.say("yes", user=OPERATOR, reply_to=second)
    team.posts()
    waiting = get("/tasks/T1")
    assert texts(waiting, "//*[@id='approvals']//li")[1] == "shop_place_order Waiting"
    assert texts(waiting, "//ol//header/p").count("Builder asked to use shop_place_order") == 2
    team.say("too dear", user=OPERATOR, reply_to=second)
    posts, page = team.posts(), get("/tasks/T1")

    assert part(page, "approvals").endswith("Rejected")
    assert len(texts(page, "//*[@id='approvals']//bdi")) == 2
    assert {post.versions[0] for post in posts} == cards(page)
    assert all(words in part(page, "timeline") for words in ("ran write_file", "chose Approve", "too dear"))
    spent = team.store.spending.on(day_of(team.store.now(), "UTC"), Chat(id=GROUP))
    assert texts(page, "//*[@id='cost']//strong") == [money(spent.dollars)]
    assert set(texts(get("/tasks/T1?agent=brain"), "//ol//strong")) == {"Brain"}

    sent, made = map(get, html.fromstring(page.text).xpath("//*[@id='files']//@href"))
    assert (sent.content, made.content) == (b"no tea", b"<script>alert(1)</script>")
    assert made.headers["Content-Type"] == "application/octet-stream"
    assert made.headers["Content-Disposition"].startswith('attachment; filename="%E9%A1%B5%201.html"')


def test_a_debates_diff_and_minutes_are_there_after_its_task_has_expired(team, get):
    Seats(team).script["adjudicate"] = [{"score": 60, "verdict": "revise", "changes": ["Say when"]}]
    team.say("/debate make it exact", file=File("refunds.md", b"Refunds are paid soon."))
    team.say("approve", reply_to=team.posts()[-1])
    team.posts()
    assert texts(get("/tasks/T1"), "//del | //ins") == ["soon", "in 5 days"]
    assert texts(get("/tasks/T1"), f"//a[@href='/groups/{GROUP}/D0001']") == ["Decision D0001"]

    team.skip(40 * DAY)
    team.posts()
    get("/tasks/T1", 404)
    assert texts(get("/tasks"), "//*[@class='id']") == []
    page = get(f"/groups/{GROUP}/D0001")
    assert texts(page, "//del | //ins") == ["soon", "in 5 days"]
    minutes, first, _ = map(get, html.fromstring(page.text).xpath("//*[@id='files']//@href"))
    assert (b"Scores: 60" in minutes.content, first.content) == (True, b"Refunds are paid soon.")


def test_a_meeting_of_each_kind_has_a_page_with_its_cards(team, get):
    Seats(team)
    for topic, name in enumerate(("dispute", "explore", "review", "hearing"), 2):
        team.say(f"/{name} sell the bottle", topic=topic)
    posts, pages = team.posts(), texts(get("/tasks"), "//*[@class='id']")
    assert {post.versions[0] for post in posts} == set().union(
        *(cards(get(f"/tasks/{task}")) for task in pages)
    )


def test_a_council_a_trial_and_a_lesson_have_pages_too(team, get, script):  # noqa: F811
    team.say(f"/council {SUBJECT}")
    team.posts()
    team.say("/learn high: Never discount by more than 20%")
    team.posts()
    for agent in ("router", "brain", "builder"):
        team._answers[agent] = [TRIAL_ANSWER] * 12
    team.say(f"/trial {CASE}")
    posts = team.posts()

    pages = [get(f"/tasks/T{number}") for number in (1, 2, 3)]
    assert {post.versions[0] for post in posts} == set().union(*map(cards, pages))
    assert "Blind tally" in texts(get(f"/groups/{GROUP}/D0001"))[0]
    assert "Never discount" in part(get("/decisions"), "rules")
    assert texts(pages[1], "//h1") == ["T2 Never discount by more than 20%"]
    assert texts(get("/tasks?q=discount&kind=learn"), "//*[@class='id']") == ["T2"]


def test_a_diff_marks_single_words_and_characters_and_folds_the_rest():
    lines = compare("a\nb\n\n退款尽快到账 today\nc", "a\nb\n\n退款五天内到账 too\nc\nd")
    assert [line.kind for line in lines] == ["gap", "same", "removed", "added", "same", "added"]
    assert [text for text, changed in lines[3].parts if changed] == ["五天内", "too"]


def test_decisions_show_dissent_outcomes_due_reviews_and_records(team, get):
    chat, now = Chat(id=GROUP), team.store.now()
    plain = Decision(task="T1", meeting="review", question="Wait?", outcome="approve", action="Do", at=now)
    doubt = Position(seat="cro", label="CRO", text="The claim is banned")
    review = Review(result="lose", by=Person(id=1, name="Ann"), at=now, lesson="Ask first", right=("cro",))
    for decision in (
        plain.but(question="Sell tea?", dissent=(doubt,), review=review),
        plain.but(question="Open a shop?", review_at=now - DAY),
        *[plain.but(review_at=now + DAY)] * 20,
    ):
        with team.store.transaction() as tx:
            team.store.ledger.enter(tx, chat, decision)
            team.store.ledger.save_record(tx, chat, SeatRecord(seat="cro", label="CRO", right=3, wrong=1))

    page = get("/decisions")
    assert texts(page, "//*[@id='due']//*[@class='id']") == ["D0002"]
    assert "CRO Speaks first Right in 3 of 4" in part(page, "seats")
    older = get(html.fromstring(page.text).xpath("//*[@rel='next']/@href")[0])
    assert all(words in part(older, "ledger") for words in ("Dissent, CRO: The claim is banned", "Loss"))
    assert texts(get("/decisions?q=shop"), "//*[@class='id']") == ["D0002"]
    assert texts(get("/decisions?q=D0003"), "//*[@class='id']") == ["D0003"]
    assert texts(get("/decisions?q=D0099"), "//*[@class='id']") == []
    assert texts(get(f"/decisions?group={OTHER_GROUP}"), "//*[@class='id']") == []
    one = get(f"/groups/{GROUP}/D0001")
    assert part(one, "dissent") == "Dissent CRO The claim is banned Was right"
    assert "Ask first" in part(one, "outcome")


def test_a_moot_courts_judgment_never_falls_due(team, get):
    judgment = Decision(task="T1", meeting="trial", question="Who pays?", outcome="approve", action="Bolt")
    with team.store.transaction() as tx:
        team.store.ledger.enter(tx, Chat(id=GROUP), judgment)
    for path in ("/decisions", f"/groups/{GROUP}/D0001"):
        assert texts(get(path), "//main//*[contains(@class, 'badge')]") == ["Practice"]


def test_decisions_show_what_was_rejected_and_what_councils_are_worth(team, get):
    rejected = Decision(task="T1", meeting="hearing", question="Sell?", outcome="reject", action="Order 500")
    for decision in (rejected, council(result="win")):
        with team.store.transaction() as tx:
            team.store.ledger.enter(tx, Chat(id=GROUP), decision)

    page = get("/decisions")
    assert "Rejected: Order 500" in part(page, "ledger")
    assert all(words in part(page, "worth") for words in ("in 1 of 1", "$0.20", "Too few to tell"))


def test_a_decisions_page_leaves_out_no_part(team, get):
    def position(text):
        return (Position(seat=text, label="Seat", text=text),)

    parts = {name: f"its-{name}" for name in ("question", "action", "industry", "success", "go_back_if")}
    parts |= {name: (f"its-{name}",) for name in ("options", "assumptions", "grounds", "unsourced")}
    parts |= {name: position(f"its-{name}") for name in ("dissent", "positions")}
    parts |= {
        "decided_by": Person(id=1, name="its-decided_by"),
        "review": Review(result="win", by=Person(id=1, name="Ann"), at=0, lesson="its-review"),
        "tally": {"A": ("its-tally",)},
    }
    facts = {"task": "T9", "meeting": "council", "outcome": "approve", "topic": 77, "unanimous": True}
    facts["cost"] = Spend(dollars=0.37)
    assert Decision.model_fields.keys() - parts - facts.keys() == {"id", "at", "review_at", "language"}
    with team.store.transaction() as tx:
        team.store.ledger.enter(tx, Chat(id=GROUP), Decision(**parts, **facts))

    [shown] = texts(get(f"/groups/{GROUP}/D0001"))
    assert [name for name in parts if f"its-{name}" not in shown] == []
    assert all(words in shown for words in ("T9", "Council", "Topic 77", "Unanimous", "$0.37"))
    assert "Unsourced" in part(get("/decisions"), "ledger")


def test_rules_are_listed_by_precedence_with_their_standing(team, get):
    rule = Rule(text="Quote in euros", industry="general", renewed=team.store.now())
    confirmed = rule.but(standing=Standing.CONFIRMED, scope=Scope(layer=Layer.GENERAL))
    for each in (*[rule] * 18, confirmed.but(renewed=0), confirmed, confirmed.but(scope=ALWAYS, renewed=0)):
        with team.store.transaction() as tx:
            team.store.memory.add(tx, Chat(id=GROUP), each)

    always, general, candidate, *_ = texts(get("/decisions"), "//*[@id='rules']//li")
    assert always == "Quote in euros R0021 constitution"
    assert general.startswith("Quote in euros R0020 general until 20")
    assert candidate.endswith("R0001 candidate, 0 of 3 points")
    assert texts(get("/decisions?rules=20"), "//*[@id='rules']//li") == ["Quote in euros R0019 faded"]


def test_spend_adds_up_by_day_group_and_agent_against_the_budget(team, get):
    today = day_of(team.store.now(), "UTC")
    for back, group, agent, spend in (
        (0, GROUP, "brain", Spend(dollars=15)),
        (0, GROUP, "builder", Spend(dollars=5)),
        (6, OTHER_GROUP, "brain", Spend(dollars=2)),
        (7, OTHER_GROUP, "router", Spend(tokens=1234)),
    ):
        team.store.spending.book(today - timedelta(back), Chat(id=group), "order", agent, spend)

    week = get("/spend?days=7")
    assert texts(week, "//tr")[1:] == [
        f"{GROUP} $20.00 · 100% $20.00 $20.00",
        f"{OTHER_GROUP} $0.00 · 0% $2.00 $2.00",
    ]
    assert "By agent Brain $17.00 Builder $5.00" in texts(week)[0]
    assert texts(week, "//rect/title")[0] == f"{today - timedelta(6)} · Brain · $2.00"
    assert "Router 1,234" in texts(get("/spend"))[0]
    assert texts(get(f"/spend?group={GROUP}"), "//text[@class='budget']") == ["Daily budget per group $20.00"]
    assert f"{GROUP} has spent its budget" in part(get("/"), "figures")


def test_policy_follows_the_config_live_and_shows_no_secret(team, get):
    team.configure(agents={"router": {"group_policy": "allowlist", "groups": [GROUP]}})
    team.say("@router_bot hello", OTHER_GROUP)
    team.posts()
    team.configure(agents={"builder": {"group_policy": "disabled"}})

    page = get("/policy")
    listed, other = texts(page, "//tr")[1:]
    assert listed == f"{GROUP} May speak May speak Refused builder is disabled"
    assert other.count("Refused") == 3
    assert f"user ids: {OPERATOR}" in texts(page)[0]
    assert all(words in part(page, "refusals") for words in (str(OTHER_GROUP), "allowlist", "agents.router"))
    assert team.settings["agents"]["router"]["token"] not in page.text


def test_a_large_file_downloads_whole_and_a_full_store_shows(team, get):
    team.configure(limits={"storage": "1MB"})
    content = b"a row\n" * 100_000
    team.answers("brain", {"question": "Which?"})
    for _ in range(2):
        team.say("@router_bot read it", file=File("rows.csv", content))
        team.posts()
    response = get("/tasks/T1/file?path=rows.csv")
    assert (response.content, response.headers["Content-Length"]) == (content, "600000")
    assert "Storage full" in texts(get("/"))[0]
    assert "存储空间已满" in texts(get("/?lang=zh"))[0]


def test_now_shows_a_slow_event(team, get):
    team.store.watch.note_slow(SlowEvent(at=team.store.now(), kind="settled", seconds=2.5, task="T7"))
    assert "(settled, T7) held up all groups for 2.5 s" in part(get("/"), "figures")


def test_a_timeline_shows_a_check_which_no_model_called(team, get):
    team.configure(agents={"builder": {"tools": ["files"]}})
    team.answers("brain", {"checks": [{"what": "It exists", "command": "test -e plan.md"}]})
    team.say("@router_bot plan it")
    team.posts()
    assert "ran a check, which failed" in texts(get("/tasks/T1"))[0]


def test_a_number_is_found_with_or_without_its_commas(team, get):
    team.answers("brain", {}, {}, {"conclusions": ["It comes to 34,500 a year"]})
    for request in ("order 1,200 cups", "sell $1200 of tea", "take 1 of the 200"):
        team.say(f"@router_bot {request}")
        team.posts()
    decision = Decision(task="T1", meeting="review", question="Buy 1,200?", outcome="approve", action="Do")
    with team.store.transaction() as tx:
        team.store.ledger.enter(tx, Chat(id=GROUP), decision)
    for path, ids in {
        "/tasks?q=1200": ["T2", "T1"],
        "/tasks?q=1,200": ["T2", "T1"],
        "/tasks?q=34500": ["T3"],
        "/decisions?q=1200": ["D0001"],
    }.items():
        assert texts(get(path), "//main//section[not(@id='due')]//*[@class='id']") == ids, path


def test_a_debate_with_no_aim_has_a_link_and_is_found_by_its_task(team, get):
    Seats(team)
    team.say("/debate", file=File("refunds.md", b"Refunds are paid soon."))
    team.posts()
    for typed in ("", "T1", "%23t1", "Ｔ１"):
        assert texts(get(f"/decisions?q={typed}"), "//*[@id='ledger']//a") == ["Debate T1"]
    assert texts(get("/decisions?q=T11"), "//*[@id='ledger']//a") == []
    assert texts(get(f"/groups/{GROUP}/D0001"), "//h1") == ["D0001 Debate T1"]


def test_an_approval_stays_on_now_however_many_wait_after_it(team, orders, get):
    team.answers("builder", Calls(("shop_place_order", {"item": "tea"})))
    team.say("@router_bot restock")
    team.posts()
    team.answers("brain", *[{"question": "Which?"}] * 11)
    for n in range(11):
        team.say(f"/task plan {n}", user=100 + n)
    team.posts()
    listed = texts(get("/"), "//*[@id='work']//*[@class='id']")
    assert (listed[0], len(listed)) == ("T1", 11)
    assert "All 12" in part(get("/"), "work")


def states_on_policy(get):
    return texts(get("/policy"), "//tr[2]//*[contains(@class, 'badge')]")


def test_policy_shows_a_bot_that_was_kicked_or_muted_until_it_is_back(team, get):
    team.say("@router_bot hello there")
    team.posts()
    team.telegram.set_status("brain", GROUP, "kicked")
    team.telegram.set_status("builder", GROUP, "restricted", may_post=False)
    team.posts()
    assert states_on_policy(get) == ["May speak", "Not in the group", "Muted"]
    team.telegram.add_to_group("brain", GROUP)
    team.telegram.set_status("builder", GROUP, "restricted", may_post=True)
    team.posts()
    assert states_on_policy(get) == ["May speak"] * 3


@pytest.mark.parametrize(("status", "shown"), [("kicked", "Not in the group"), ("restricted", "Muted")])
def test_policy_learns_from_a_refused_post_what_the_bot_was_never_told(team, get, status, shown):
    for now, expected in (status, shown), ("member", "May speak"):
        team.telegram.bots["brain"].standing[GROUP] = standing(now, may_post=False)
        team.say("@router_bot plan it")
        team.posts()
        assert states_on_policy(get)[1] == expected
