import gzip
from pathlib import Path

import pytest

from tests.documents.samples import read, refusal, zipped
from workers.documents import limits

HERE = Path(__file__).parent
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "table")
)
SPACES = "http://schemas.openxmlformats.org"
RELATION = f"{SPACES}/officeDocument/2006/relationships"


def open_document(kind, body, manifest=""):
    xml = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "content.xml": f"<office:document-content {OPEN_DOCUMENT}>{xml}</office:document-content>",
        }
    )


def links(kind, *targets):
    rows = "".join(f'<Relationship Id="{to}" Type="{RELATION}/{kind}" Target="{to}"/>' for to in targets)
    return f'<Relationships xmlns="{SPACES}/package/2006/relationships">{rows}</Relationships>'


def test_slides_have_their_numbers_in_the_decks_order():
    spaces = f'xmlns="{SPACES}/presentationml/2006/main" xmlns:a="{SPACES}/drawingml/2006/main"'
    shape = (
        "<cSld><spTree><sp><txBody><a:p><a:r><a:t>%s</a:t></a:r></a:p></txBody></sp><pic /></spTree></cSld>"
    )
    powers = "".join(f'</a:t></a:r><a:r><a:rPr baseline="{rise}"/><a:t>6' for rise in (0, 30000))
    order = '<sldIdLst><sldId r:id="slides/b.xml"/><sldId r:id="slides/a.xml"/></sldIdLst>'
    deck = {
        "_rels/.rels": links("officeDocument", "ppt/presentation.xml"),
        "ppt/presentation.xml": f'<presentation {spaces} xmlns:r="{RELATION}">{order}</presentation>',
        "ppt/_rels/presentation.xml.rels": links("slide", "slides/a.xml", "slides/b.xml"),
        "ppt/slides/a.xml": f'<sld {spaces} show="0">{shape % "Costs"}</sld>',
        "ppt/slides/b.xml": f"<sld {spaces}>{shape % f'1{powers}'}</sld>",
    }
    contents = read(zipped(deck))
    assert contents.text.strip().split("\n\n") == ["## Slide 1", "16⁶", "## Slide 2 (hidden)", "Costs"]
    assert contents.gaps == {"unread_pictures": "2"}


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("DOC", gzip.decompress((HERE / "terms.doc.gz").read_bytes())),  # saved by LibreOffice 7.4
        ("RTF", rb"{\rtf1\ansi Pay in {\deleted 60}30 days\par}"),
    ],
    ids=["DOC", "RTF"],
)
def test_a_tracked_deletion_does_not_read_as_valid(kind, content):
    contents = read(content)
    assert contents.text == "Pay in ~~60~~30 days\n"
    assert contents.gaps == {"main_text_only": kind}


def test_a_comment_in_an_odt_stands_apart_from_the_text():
    comment = "<office:annotation><text:p>5 is better</text:p></office:annotation>"
    text = read(open_document("text", f"<text:p>Pay in 3{comment}days</text:p>")).text
    assert text.replace("\\", "") == "Pay in 3 [Comment: 5 is better] days\n"
    assert refusal(open_document("text", "", "<encryption-data/>")) == "encrypted"


def test_a_mail_that_notepad_saved_is_still_decoded():
    mail = "Subject: Offer\nContent-Transfer-Encoding: base64\n\nNDcxMQ=="
    assert read(mail.encode("utf-8-sig"), "offer.eml").text == "Subject: Offer\n\n4711"


def test_a_price_that_a_mail_strikes_out_by_a_style_does_not_read_as_valid():
    body = '<p>价 <span style="text-decoration: line-through">9<font>0</font> 元</span> 75</p>'
    mail = f"MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n\n{body}"
    assert read(mail.encode(), "offer.eml").text.strip() == "价 ~~90 元~~ 75"


def test_an_ods_gives_its_values_and_names_what_it_lacks():
    cell = '<table:table-cell office:value-type="percentage" office:value="0.075"/>'
    sheet = f'<table:table table:name="A"><table:table-row>{cell}</table:table-row></table:table>'
    contents = read(open_document("spreadsheet", sheet))
    assert (contents.text, contents.gaps) == ("## Sheet: A\nrow,A\n1,0.075\n", {"values_only": "ODS"})


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zips_names_are_read_as_windows_and_macos_write_them(encoding):
    name = "报价单.txt".encode(encoding)
    archive = zipped({"#" * len(name): "x", "__MACOSX/._x": "", ".DS_Store": ""})
    assert read(archive.replace(b"#" * len(name), name)).members == [["报价单.txt", 1]]


def test_an_archive_past_a_limit_is_not_unpacked_and_one_compressed_file_is_no_archive():
    for parts in ({"a": bytes(limits.LARGEST + 1)}, dict.fromkeys(map(str, range(limits.MEMBERS + 1)), "")):
        assert read(zipped(parts)).gaps == {"not_unpacked": ""}
    assert refusal(gzip.compress(b"a,b\n" * 200)) == "unknown_kind"
