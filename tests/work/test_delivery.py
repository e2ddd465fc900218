import io
import zipfile

import pytest

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File, Refusal
from protocol.core.asking import Effort
from protocol.relay.claims import missing_files
from protocol.relay.products import products
from protocol.relay.report import Report
from protocol.tools import Blob
from tests.relay.cases import opened
from tests.team import GROUP, OPERATOR, RELAY, Gate

BOM = b"\xef\xbb\xbf"
LETTER = "# 致客户\n\n" + "我们的报价是每件一百二十元。\n\n" * 400


def writes(*paths, content="text"):
    return Calls(*(("write_file", {"path": path, "content": content}) for path in paths))


def workspace_of(*paths):
    return {path: Blob(digest="0", size=1) for path in paths}


def names_in(post):
    return zipfile.ZipFile(io.BytesIO(post.file.content)).namelist()


def answer_to(team, command, **how):
    team.say(command, **how)
    return team.posts()[-1]


def test_a_long_draft_holds_only_the_work_and_the_summary_what_the_caption_cut(team):
    evidence = ["Our floor is 90. " + "It was agreed in May. " * 40 + "Never say so."]
    team.answers("builder", {"deliverable": LETTER, "evidence": evidence})
    team.say("@router_bot draft the offer")

    assert team.heard() == RELAY
    done, summary = team.posts()[4:]
    assert done.file == File("T1-builder.md", BOM + LETTER.strip().encode() + b"\n")
    assert "Never say so." not in done.text
    assert "Never say so." in summary.text
    assert b"Never say so." in answer_to(team, "/files T1 T1-builder-notes.txt").file.content


def test_unlisted_notes_and_data_do_not_take_a_drafts_place(team):
    team.answers("builder", writes("costs.csv", "notes.md", content="floor,90"), {"deliverable": LETTER})
    team.say("@router_bot draft the offer")
    assert [post.file.name for post in team.posts() if post.file] == ["T1-builder.md"]


def test_the_main_file_arrives_alone_the_next_with_the_summary_and_any_other_on_request(team):
    team.answers(
        "builder",
        writes("make.py", "out/报告.pdf", "deck.pptx", "chart.png", "src/a.py", "src/b.py"),
        {"files": ["/work/out/报告.pdf", "deck.pptx"], "deliverable": ""},
    )
    team.say("@router_bot a report and a deck")

    assert team.heard() == RELAY
    done, summary = team.posts()[4:]
    assert (done.file, summary.file) == (File("报告.pdf", b"text"), File("deck.pptx", b"text"))
    assert "Artifacts: 报告.pdf, deck.pptx.\n/files T1" in summary.text
    assert "1. chart.png · 1 KB\n2. deck.pptx" in answer_to(team, "/files", reply_to=done).text
    original = answer_to(team, "/files T1 1")
    assert (original.file.name, original.medium, original.text) == (
        "chart.png",
        "document",
        "[Router] T1 · chart.png",
    )
    assert answer_to(team, "/files T1 报告.PDF").file == done.file
    assert answer_to(team, "/files T1-builder-notes.txt").file.name == "T1-builder-notes.txt"
    assert names_in(answer_to(team, "/files T1 src/")) == ["src/a.py", "src/b.py"]
    assert names_in(answer_to(team, "/files T1 *.py")) == ["make.py", "src/a.py", "src/b.py"]
    assert names_in(answer_to(team, "/files T1 2，1 chart.png")) == ["chart.png", "deck.pptx"]
    assert "T1 has no file “1 99”" in answer_to(team, "/files T1 1 99").text
    assert "T1 has no file “nope.txt”" in answer_to(team, "/files T1 nope.txt").text
    assert "There is no task T2" in answer_to(team, "/files T2").text


def test_files_with_no_task_offers_the_latest(team):
    assert "no task here lately" in answer_to(team, "/files").text
    team.say("@router_bot plan it", user=OPERATOR)
    team.posts()
    assert "Which task? Write /files T1 for “plan it”." in answer_to(team, "/files").text


def test_files_are_given_while_the_task_works(team):
    team.answers("builder", writes("early.txt"), gate := Gate())
    team.say("@router_bot plan it")
    team.wait(gate.reached.is_set)
    team.say("/files T1 early.txt")
    team.wait(lambda: any(post.file == File("early.txt", b"text") for post in team.telegram.posts()))
    gate.open()


def test_a_video_is_a_video_unless_the_group_forbids_that(team):
    def refuse(call):
        if call[:2] == ("builder", "sendVideo"):
            raise Refusal(400, "Bad Request: not enough rights to send videos to the chat")

    team.telegram.before = refuse
    team.answers("brain", writes("draft.mp4"))
    team.answers("builder", writes("film.mp4"), {"deliverable": LETTER})
    team.say("@router_bot film it")

    assert team.heard() == RELAY
    _, brain, _, _, builder, summary = team.posts()
    assert (brain.medium, builder.medium, builder.file.name) == ("video", "document", "film.mp4")
    assert summary.file.name == "T1-builder.md"


def test_a_table_opens_right_in_excel_and_a_folders_files_stay_as_they_are(team):
    team.answers(
        "builder", writes("表.csv", "app/表.csv", "app/a.py", content="茶,3"), {"files": ["表.csv", "app"]}
    )
    team.say("@router_bot list them")
    done, summary = team.posts()[4:]
    assert done.file.content == BOM + "茶,3".encode()
    assert zipfile.ZipFile(io.BytesIO(summary.file.content)).read("app/表.csv") == "茶,3".encode()


def test_in_single_voice_the_summary_carries_the_main_file_of_an_earlier_agent(team):
    team.configure(groups={GROUP: {"voice": "single"}})
    team.answers("brain", writes("plan.md"), {"files": ["plan.md"]})
    team.answers("builder", writes("scratch.py"))
    team.say("@router_bot plan it")
    (summary,) = team.posts()
    assert summary.file.name == "plan.md"
    assert "/files T1" in summary.text


@pytest.mark.parametrize(
    ("made", "said", "sent"),
    [
        ("make.py chart.png report.pdf notes.txt", "I ran make.py.", "report.pdf"),
        ("draft.pdf final.pdf deck.pptx", "See deck.pptx and final.pdf.", "final.pdf deck.pptx"),
        ("add.py try.py", "The program is add.py.", "add.py"),
        ("sum.py", "The sum is 4.", ""),
    ],
)
def test_a_report_that_lists_no_file_gets_the_likeliest(made, said, sent):
    workspace = workspace_of(*made.split())
    assert [file.name for file in products(Report(conclusions=[said]), workspace, workspace)] == sent.split()


@pytest.mark.parametrize(
    ("said", "missing"),
    [
        ("I saved xhs.mp4.", "xhs.mp4"),
        ("I saved the model as out/chair.blend", "chair.blend"),
        ("已保存为 chair.blend，字幕见 a.srt", "a.srt chair.blend"),
        ("See final_report.pdf and port.pdf", "final_report.pdf port.pdf"),
        ("报告见report.pdf，另有 site.tar.gz 和 Q3 sales.v2.xlsx", ""),
        ("It is rendered with Node.js, saved on example.com, by pandas.read_csv in v1.2", ""),
        ("It will be saved as chair.blend", ""),
    ],
)
def test_a_claim_of_any_file_is_held_against_the_workspace(said, missing):
    effort = Effort(workspace_of("out/report.pdf", "site.tar.gz", "Q3 sales.v2.xlsx"))
    builder = opened().terms.team.find("builder")
    assert missing_files(Report(conclusions=[said]), builder, effort) == tuple(missing.split())


def test_a_listed_file_that_does_not_exist_goes_back(team):
    team.answers("builder", {"files": ["xhs"]}, writes("xhs/a.txt"), {"files": ["xhs"]})
    team.say("@router_bot film it")
    assert team.posts()[4].file.name == "a.txt"
    assert "xhs: no such file" in team.calls("builder")[1].prompt
