"""Archives, mails, scans and files that no reader knows, and what an agent is told of each."""

import gzip
import tarfile
from email.message import EmailMessage
from io import BytesIO

import pytest
from PIL import Image

from passto.rehearsal.models_api import Calls
from passto.rehearsal.telegram import File
from tests.documents.samples import pdf, saved, zipped
from tests.team import RELAY
from workers import filing, pictures

PNG = saved(Image.new("RGB", (8, 8)), "PNG")


def sent(team, name, content, request="look at this"):
    """Brain's first prompt, and the Router's note on the file."""
    team.say(f"@router_bot {request}", file=File(name, content))
    note = " ".join(post.text for post in team.posts() if post.text.startswith("[Router]"))
    return team.calls("brain")[0].prompt, note


def workspace(team):
    return [line.rpartition(" (")[0] for line in team.calls("brain")[1].results[0].splitlines()]


def test_a_tar_is_unpacked_without_its_links_its_ways_out_or_its_secrets(team):
    token, file = team.telegram.bots["brain"].token, BytesIO()
    files = {"/a/.env": token, "a/__init__.py": "", "../up": "x", "a/.env/in": "x", "a/b.zip": "PK\3\4"}
    with tarfile.open(fileobj=file, mode="w") as tar:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            tar.addfile(entry, BytesIO(text.encode()))
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, "a/.env"
        tar.addfile(link)
    team.answers("brain", Calls(("list_files", {})))

    prompt, note = sent(team, "site.tar", file.getvalue())

    assert workspace(team) == ["site/a/.env", "site/a/__init__.py", "site/a/b.zip"]
    assert '<file name="site/a/.env">\n[secret]' in prompt
    assert "site.tar: ../up, a/.env/in, link: Links, and paths" in note
    assert "site/a/b.zip: It is damaged" in note
    assert "__init__" not in note


def test_a_mail_becomes_its_text_and_its_attachments_and_a_zip_in_it_a_folder(team):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@shop.example", "报价"
    mail.set_content("See the HTML.")
    mail.add_alternative("<p>每箱 <b>4711</b> 元</p>", subtype="html", charset="gbk", cte="base64")
    for name, content in [("a.png", PNG), ("a.png", PNG), ("terms.zip", zipped({"t/pay.txt": "30 days"}))]:
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    team.answers("brain", Calls(("list_files", {})))

    prompt, _ = sent(team, "offer.eml", mail.as_bytes())

    assert workspace(team) == ["offer/a-2.png", "offer/a.png", "offer/message.txt", "offer/terms/pay.txt"]
    assert all(words in prompt for words in ("Subject: 报价", "每箱 **4711** 元", "30 days"))
    assert team.calls("brain")[0].images == 2


def test_an_archives_many_files_are_only_named(team):
    team.answers("brain", Calls(("read_file", {"path": "src/7.py"})))
    prompt, _ = sent(team, "src.zip", zipped({f"{n}.py": f"value = {n}" for n in range(20)}))
    assert "Also in the workspace: src/0.py, " in prompt
    assert "value =" not in prompt
    assert team.calls("brain")[1].results == ["value = 7"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("clip.mp4", b"\0\0\0\x18ftypmp42" + bytes(600), "未读取内容（video/mp4）"),
        ("a.csv.gz", gzip.compress(b"a,b"), "未读取内容（text/csv, gzip）"),
        ("map.xmind", zipped({"content.json": "{}"}), "未读取内容（.xmind）"),
        ("big.zip", zipped({"a": "1", "b": "2", "c": "3"}), "解压后会超出"),
    ],
    ids=["a video", "a compressed table", "a program's own ZIP", "too many files"],
)
def test_any_other_file_is_kept_whole_for_the_shell(team, monkeypatch, name, content, said):
    monkeypatch.setattr(filing, "MOST_FILES", 2)
    prompt, note = sent(team, name, content, "看看这个文件")
    assert said in note
    assert f"{name} has {len(content)} bytes, and gave no text. You have no shell" in prompt
    assert "Programs in your shell can work on it" in team.calls("builder")[0].prompt


def test_a_long_table_shows_its_start_with_advice_that_fits_the_reader(team):
    prompt, _ = sent(team, "sales.csv", b"item,sold\n" + b"tea,3\n" * 5000 + b"last,1\n")
    assert "item,sold\n" + "tea,3\n" * 5 + "(5001 lines follow the first)" in prompt
    assert "last,1" not in prompt
    assert "You cannot run code" in prompt
    assert "compute on it with shell" in team.calls("builder")[0].prompt


def test_a_scan_is_shown_unasked_and_any_page_on_request(team, monkeypatch):
    monkeypatch.setattr(pictures, "MOST", 2)
    looks = [("read_file", {"path": "a.pdf", "page": page}) for page in (2, 3, 1)]
    team.answers("brain", Calls(*looks[:2]), Calls(looks[2]))
    sent(team, "a.pdf", pdf(b"10 10 50 50 re f", b"BT /F 12 Tf 20 100 Td (Hello) Tj ET"))

    first, second, third = team.calls("brain")
    assert [call.images for call in (first, second, third)] == [1, 2, 2]
    assert second.results == ["a.pdf, page 2 follows as a picture.", "a.pdf has the pages 1 to 2."]
    assert "not shown now" not in second.prompt
    assert "do not guess: a.pdf, page 1" in third.prompt


def test_an_agent_still_sees_a_picture_that_it_has_since_replaced(team):
    write = [
        Calls(("write_file", {"path": "a.pdf", "content": pdf(b"0 0 %d 9 re f" % n).decode()}))
        for n in (1, 2)
    ]
    look = Calls(("read_file", {"path": "a.pdf", "page": 1}))
    team.answers("builder", write[0], look, write[1], look)
    team.say("@router_bot draw it")
    assert team.heard() == RELAY
    assert [call.images for call in team.calls("builder")] == [0, 0, 1, 1, 2]
