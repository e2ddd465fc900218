import io

import pytest
from PIL import Image

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File, Refusal
from tests.team import GROUP, OTHER_GROUP, RELAY, STRANGER

SALES = File("sales.csv", "产品;销量\n茶;3\n".encode("utf-16"))


def picture():
    png = io.BytesIO()
    Image.new("RGB", (8, 8)).save(png, "PNG")
    return File("shelf.png", png.getvalue())


def test_a_short_file_is_in_both_prompts_and_a_long_one_is_read_through_a_tool(team):
    team.answers("brain", Calls(("search_files", {"text": "needle"})))
    team.say("", file=File("log.txt", b"hay\n" * 5000 + b"a needle\n"), album="a")
    team.say("", file=picture(), photo=True, album="a")
    team.say("@router_bot find the weakest", file=SALES, album="a")

    assert team.heard() == RELAY
    first, second = team.calls("brain")
    assert "茶;3" in first.prompt
    assert "log.txt has 20009 characters" in first.prompt
    assert "needle" not in first.prompt
    assert first.images == 1
    assert "a needle" in second.results[0]
    assert "茶;3" in team.calls("builder")[0].prompt


def test_an_album_that_answers_a_card_is_one_reply_whichever_part_has_the_caption(team):
    team.answers("brain", {"question": "Which figures?"}, {"ready_for_build": False})
    team.say("@router_bot plan it")
    done = team.posts()[1]
    team.say("", file=File("a.txt", b"first part"), album="b", reply_to=done)
    team.say("use these two", file=File("a.txt", b"second part"), album="b", reply_to=done)

    assert team.heard() == RELAY[:3] * 2
    assert all(
        words in team.calls("brain")[1].prompt
        for words in ("first part", "second part", "use these two", "a-2.txt")
    )


def test_a_file_that_cannot_be_read_is_named_with_its_cause(team):
    def refuse(call):
        if call.method == "download":
            raise Refusal(404, "Not Found")

    team.say("@router_bot read this", file=File("deck.pdf", b"%PDF-1.7 and then nothing"))
    ack, notice, *_ = team.posts()
    assert "ACK" in ack.text
    assert "deck.pdf" in notice.text
    assert "damaged" in notice.text
    assert "could not be read, and the members know: deck.pdf" in team.calls("brain")[0].prompt

    team.telegram.before = refuse
    team.say("@router_bot read this", OTHER_GROUP, file=SALES)
    assert "sales.csv" in team.posts(OTHER_GROUP)[1].text


@pytest.mark.parametrize("folder", [None, "of another machine", "."])
def test_a_server_of_ones_own_hands_files_over_only_through_a_shared_folder(team, tmp_path, folder):
    team.telegram.host_yourself(folder and tmp_path / folder)
    team.say("@router_bot read this", file=SALES)
    said = team.posts()[1].text
    assert ("run it with --local" in said) == (folder != ".")
    assert ("could not be read" in team.calls("brain")[0].prompt) == (folder != ".")


def test_what_was_not_read_of_a_file_is_said_quietly_in_the_groups_language(team):
    team.say("@router_bot 看看这张表", file=File("a.csv", "产品;销量\n绿茶;3\n".encode("gbk")))
    notice = team.posts()[1]
    assert "a.csv：文件编码是推测的（GBK）" in notice.text
    assert notice.silent
    prompt = team.calls("brain")[0].prompt
    assert "open a.csv with the encoding gb18030" in prompt
    assert "Note on a.csv: Its encoding was guessed as GBK" in prompt


def test_a_name_cannot_leave_the_workspace_and_a_secret_in_a_file_is_not_kept(team):
    token = team.telegram.bots["brain"].token
    team.say("@router_bot check it", file=File("../../etc/.env", f"TOKEN={token}\n".encode()))
    team.posts()
    assert '<file name="env">\nTOKEN=[secret]' in team.calls("brain")[0].prompt
    assert [team.redis.lrange(blob, 0, -1) for blob in team.redis.keys("passto:blob:*")] == [
        [b"TOKEN=[secret]\n"]
    ]


def test_a_request_gets_the_message_that_it_replies_to_and_the_recent_talk(team):
    team.configure(groups={GROUP: {"allow_from": [41, 42]}})
    team.say("an old remark")
    team.posts()
    team.skip(3 * 3600)
    team.say("we should launch in March")
    team.say("talk in another topic", topic=7)
    team.say("talk of a stranger", user=STRANGER)
    idea = team.say("two regions first", file=SALES)
    team.say("@router_bot turn that into a plan", reply_to=idea)

    assert team.heard() == RELAY
    prompt = team.calls("brain")[0].prompt
    assert "Member 42: we should launch in March" in prompt
    assert '<replied_to by="Member 42">\ntwo regions first' in prompt
    assert "茶;3" in prompt
    assert not any(words in prompt for words in ("old remark", "another topic", "stranger"))


def test_with_context_off_no_talk_is_kept_or_shown(team):
    team.configure(groups={GROUP: {"context": False}})
    idea = team.say("we should launch in March")
    team.say("@router_bot turn that into a plan", reply_to=idea)
    assert team.heard() == RELAY
    assert "March" not in team.calls("brain")[0].prompt
    assert not team.redis.keys("passto:talk:*")


def test_full_storage_evicts_finished_tasks_first_and_else_says_so(team):
    team.configure(limits={"storage": "30KB"})
    team.say("@router_bot one", file=File("a.txt", b"a" * 20_000))
    team.posts()
    team.say("@router_bot two", file=File("b.txt", b"b" * 20_000))
    assert team.heard() == RELAY * 2
    team.wait(lambda: team.store.tasks.get("T1") is None)
    assert team.redis.keys("passto:files:*") == [b"passto:files:T2"]

    team.say("@router_bot three", OTHER_GROUP, file=File("c.txt", b"c" * 40_000))
    assert "no room" in team.posts(OTHER_GROUP)[1].text


def test_a_file_sent_just_before_goes_with_its_senders_next_request_only(team):
    team.say("", file=File("old.txt", b"long ago"))
    team.posts()
    team.skip(6 * 60)
    team.say("", file=SALES)
    team.say("", file=File("other.txt", b"someone else's"), user=STRANGER)
    team.say("@router_bot analyse the file above")
    team.posts()
    team.say("@router_bot and now something new")
    assert team.heard() == RELAY * 2
    first, second = (call.prompt for call in team.calls("brain"))
    assert "茶;3" in first
    assert not any(words in first for words in ("long ago", "someone else"))
    assert "茶;3" not in second
