import io
import zipfile

import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File, Refusal
from tests.needs import need_sandbox
from tests.team import RELAY, Gate

CHART = """python - <<'END'
import pandas, matplotlib.pyplot as plt
weakest = pandas.read_csv('sales.csv').groupby('product').units.sum().nsmallest(3)
print(weakest.to_dict())
weakest.plot.bar(title='最弱的产品'); plt.savefig('chart.png')
END"""


def write(path, content="text"):
    return "write_file", {"path": path, "content": content}


def unzipped(post):
    with zipfile.ZipFile(io.BytesIO(post.file.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.processes
@pytest.mark.timeout(600)
def test_a_spreadsheet_becomes_computed_figures_and_a_chart(team):
    team.answers(
        "builder", Calls(("shell", {"command": CHART})), lambda call: {"deliverable": call.results[0]}
    )
    sales = b"product,units\ntea,5\ncup,2\npot,9\ntea,1\njar,4\n"
    team.say("@router_bot the three weakest products, with a chart", file=File("sales.csv", sales))

    need_sandbox(team.live.current)
    assert team.heard() == RELAY
    ack, done = team.posts()[3:5]
    assert "{'cup': 2, 'jar': 4, 'tea': 6}" in done.text
    assert done.is_photo
    assert done.file.content.startswith(b"\x89PNG")
    assert "ended with 0" in done.text
    assert ack.versions[1].endswith("Now: shell python (a script)")
    assert ack.text == ack.versions[0]


@pytest.mark.processes
@pytest.mark.timeout(600)
def test_builder_writes_a_program_runs_its_tests_and_delivers_it(team):
    test = "from add import add\ndef test_add(): assert add(1, 2) == 3\n"
    run = ("shell", {"command": "python -m pytest -q"})
    team.answers(
        "builder",
        Calls(write("add.py", "def add(a, b): return a - b\n"), write("test_add.py", test), run),
        Calls(("edit_file", {"path": "add.py", "old": "a - b", "new": "a + b"}), run),
        {"files": ["add.py", "test_add.py"]},
    )
    team.say("@router_bot write an adder")

    need_sandbox(team.live.current)
    assert team.heard() == RELAY
    done = team.posts()[4]
    assert "1 passed" in team.calls("builder")[-1].results[-1]
    assert done.file == File("add.py", b"def add(a, b): return a + b\n")
    assert "pytest -q ended with 1\n• python -m pytest -q ended with 0" in done.text


def test_the_workspace_passes_on_and_each_done_carries_only_its_own_files(team):
    team.answers("brain", Calls(write("plan.md", "the plan")))
    team.answers("builder", Calls(("read_file", {"path": "plan.md"}), write("a.txt"), write("out/b.png")))
    team.say("@router_bot plan it")

    assert team.heard() == RELAY
    _, brain, _, _, builder, summary = team.posts()
    assert brain.file == File("plan.md", b"the plan")
    assert "the plan" in team.calls("builder")[1].results[0]
    assert (builder.file.name, builder.is_photo, summary.file) == ("b.png", True, None)


def test_a_report_that_names_a_missing_file_goes_back_once_and_is_flagged_if_it_insists(team):
    claim = {"conclusions": ["The figures are in totals.csv."]}
    team.answers("builder", claim, Calls(write("totals.csv")), claim, claim, claim)
    team.say("@router_bot add them up")
    mended = team.posts()[4]
    _, repair, last = team.calls("builder")
    assert "totals.csv: no such file" in repair.prompt
    assert last.prompt.startswith(repair.prompt)
    assert mended.file.name == "totals.csv"
    assert "Named, but" not in mended.text

    team.say("@router_bot add them up again")
    assert "Named, but not among the task’s files: totals.csv" in team.posts()[10].text


def test_the_loop_has_a_bound(team):
    team.configure(limits={"tool_turns": 2})
    team.answers("brain", *[Calls(("list_files", {}))] * 2)
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    assert [call.must_answer for call in team.calls("brain")] == [False, False, True]
    assert "used all your turns" in team.calls("brain")[2].prompt


def test_a_restart_repeats_no_finished_turn(team):
    slow = Gate()
    team.answers("brain", Calls(write("plan.md")), slow)
    team.say("@router_bot plan it")
    team.wait(slow.reached.is_set)
    team.stop()
    team.start()
    assert team.heard() == RELAY
    assert [len(call.results) for call in team.calls("brain")] == [0, 1, 1]


def test_a_request_with_the_default_tools_stays_under_10_kb(team):
    team.say("@router_bot plan it")
    team.posts()
    assert {"read_file", "fetch"} <= set(team.calls("builder")[0].tools)
    assert all(int(call.headers["content-length"]) < 10_000 for call in team.model.calls)


def test_a_tool_that_was_not_offered_is_not_run(team):
    team.configure(agents={"brain": {"tools": ["fetch"]}})
    team.answers("brain", Calls(write("plan.md")))
    team.say("@router_bot plan it")
    assert team.posts()[1].file is None
    assert team.calls("brain")[1].results == ["Not run: you have no such tool."]


def test_an_empty_file_is_zipped_and_a_file_that_telegram_refuses_is_named(team):
    def refuse(call):
        if call[:2] == ("builder", "sendDocument"):
            raise Refusal(400, "Bad Request: not enough rights to send documents to the chat")

    team.telegram.before = refuse
    team.answers("brain", Calls(write("__init__.py", "")), {"files": ["__init__.py"]})
    team.answers("builder", Calls(write("a.txt")))
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    assert unzipped(team.posts()[1])["__init__.py"] == b""
    assert "did not take the file a.txt (Not enough rights" in team.posts()[4].text


def test_a_repair_is_no_part_of_a_tools_result_which_a_model_is_told_not_to_obey(team):
    claim = {"conclusions": ["The figures are in totals.csv."]}
    team.answers("builder", Calls(write("a.txt")), claim)
    team.say("@router_bot add them up")
    assert team.heard() == RELAY
    _, before, repair = team.calls("builder")
    assert repair.results == before.results
    assert "totals.csv: no such file" in repair.prompt


def test_the_repair_of_a_bad_answer_may_call_no_tool(team):
    team.answers("brain", "no report")
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    assert [call.must_answer for call in team.calls("brain")] == [False, True]


def test_one_empty_answer_leaves_the_tools_for_the_work_that_is_left(team):
    team.answers("builder", "", Calls(("write_file", {"path": "plan.txt", "content": "Launch."})), "")
    team.say("@router_bot plan it")
    assert team.heard() == RELAY
    assert team.posts()[4].file.name == "plan.txt"
    assert [call.must_answer for call in team.calls("builder")] == [False, False, False, True]
