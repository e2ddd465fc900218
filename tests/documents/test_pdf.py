from io import BytesIO

from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Link, Text
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from tests.documents.samples import pdf, read, refusal, saved

HELLO = b"BT /F 12 Tf 20 100 Td (Hello) Tj ET"
DRAWING = b"10 10 50 50 re f"


def written(writer):
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def locked(password):
    writer = PdfWriter(clone_from=BytesIO(pdf(HELLO)))
    writer.encrypt(user_password=password, owner_password="owner")
    return written(writer)


def test_pages_keep_their_numbers_and_one_with_no_text_is_named():
    contents = read(b"junk" + pdf(HELLO, DRAWING, b"", HELLO), "report.PDF")
    assert contents.text == "## Page 1\nHello\n\n## Page 4\nHello\n"
    assert contents.gaps == {"pages_with_no_text": "2"}


def test_comments_and_filled_fields_are_read():
    writer = PdfWriter(clone_from=BytesIO(pdf(HELLO)))
    writer.add_annotation(0, Text(rect=(0, 0, 9, 9), text="太贵"))
    field = {
        "/Subtype": NameObject("/Widget"),
        "/T": TextStringObject("City"),
        "/V": TextStringObject("Oslo"),
    }
    writer.add_annotation(0, DictionaryObject({NameObject(key): value for key, value in field.items()}))
    link = writer.add_annotation(0, Link(rect=(0, 0, 9, 9), url="https://example.com"))
    link[NameObject("/Contents")] = TextStringObject("Hello")
    writer.add_attachment("invoice.xml", b"<a/>")
    contents = read(written(writer))
    assert contents.text == "## Page 1\nHello\n[Comment]: 太贵\n[Field City]: Oslo\n"
    assert contents.gaps == {"unread_embedded_files": "invoice.xml"}


def test_only_a_password_to_open_it_stops_the_reading():
    assert "Hello" in read(locked("")).text
    assert refusal(locked("secret")) == "encrypted"


def test_a_pdf_with_no_text_is_refused_with_its_cause():
    assert refusal(saved(Image.new("RGB", (50, 50)), "PDF")) == "scanned"
    assert refusal(pdf(b"")) == "empty"
    assert refusal(pdf(HELLO)[:40]) == "damaged"
