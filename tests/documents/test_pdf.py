from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Link, Text
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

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
    assert contents.gaps == {"pages_shown_as_pictures": "2"}


@pytest.mark.parametrize("turn", [b"1 0 0 1 0 0", b"0 1 -1 0 200 0", b"0 -1 1 0 0 200"])
def test_a_figure_stays_under_its_heading(turn):
    cells = [(10, 150, b"Item"), (10, 135, b"Rent for May"), (10, 120, b"Refund")]  # column by column
    cells += [(90, 150, b"Debit"), (90, 135, b"900"), (150, 150, b"Credit"), (150, 120, b"75")]
    page = turn + b" cm " + b"".join(b"BT /F 9 Tf %d %d Td (%s) Tj ET " % cell for cell in cells)
    _, head, rent, refund = read(pdf(page)).text.splitlines()
    assert (rent.split("  ")[0], rent.index("900")) == ("Rent for May", head.index("Debit"))
    assert (refund.split()[0], refund.index("75")) == ("Refund", head.index("Credit"))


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
    corners = ArrayObject(map(NumberObject, (18, 112, 60, 112, 18, 96, 60, 96)))
    stroke = {"/Subtype": NameObject("/StrikeOut"), "/QuadPoints": corners}
    writer.add_annotation(0, DictionaryObject({NameObject(key): value for key, value in stroke.items()}))
    writer.add_attachment("invoice.xml", b"<a/>")
    contents = read(written(writer))
    assert contents.text == "## Page 1\nHello\n[Comment]: 太贵\n[Field City]: Oslo\n[Struck out]: Hello\n"
    assert contents.gaps == {"unread_embedded_files": "invoice.xml"}


def test_a_group_of_buttons_gives_its_choice_once():
    writer = PdfWriter(clone_from=BytesIO(pdf(HELLO)))

    def entries(**values):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    group = entries(FT=NameObject("/Btn"), Ff=NumberObject(1 << 15), T=TextStringObject("Ship by"))
    group |= entries(V=NameObject("/Sea"), Kids=ArrayObject())
    parent = writer._add_object(group)
    for choice, state in (("Air", "/Off"), ("Sea", "/Sea")):
        looks = entries(N=entries(**{choice: entries()}))
        button = entries(Subtype=NameObject("/Widget"), Parent=parent, AP=looks, AS=NameObject(state))
        group["/Kids"].append(writer.add_annotation(0, button).indirect_reference)
    writer.root_object[NameObject("/AcroForm")] = entries(Fields=ArrayObject([parent]))
    assert read(written(writer)).text == "## Page 1\nHello\n[Field Ship by]: Sea\n"


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (b"50.5 103 13.5 .6 re f", "Price ~~90~~ 75"),
        (b"20 103.5 m 57 103.5 l S", "~~Price 9~~0 75"),
        (b"50.5 98.5 13.5 .6 re f", "Price 90 75"),
        (b"0 103.5 m 200 103.5 l S", "Price 90 75"),
    ],
    ids=["as Word draws it", "as a line", "underlined", "on a chart's grid"],
)
def test_a_line_through_words_strikes_them_out(line, text):
    assert read(pdf(b"BT /F 12 Tf 20 100 Td (Price 90 75) Tj ET " + line)).text == f"## Page 1\n{text}\n"


def test_only_a_password_to_open_it_stops_the_reading():
    assert "Hello" in read(locked("")).text
    assert refusal(locked("secret")) == "encrypted"


def test_the_first_pages_of_a_scan_are_shown_and_the_others_named():
    page = Image.new("RGB", (50, 50))
    contents = read(saved(page, "PDF", save_all=True, append_images=[page] * 7))
    assert contents.scans == [1, 2, 3, 4, 5, 6]
    assert contents.gaps["pages_with_no_text"] == "7, 8"


def test_a_scanners_stamp_does_not_pass_for_the_pages_text():
    scan = b"q 200 0 0 200 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "
    assert read(pdf(scan + HELLO)).scans == [1]


def test_a_pdf_that_is_blank_or_cut_short_is_refused_with_its_cause():
    assert refusal(pdf(b"")) == "empty"
    assert refusal(pdf(HELLO)[:40]) == "damaged"


def test_a_raised_digit_is_no_part_of_the_figure_before_it():
    page = b"BT /F 12 Tf 20 100 Td (1,200) Tj /F 8 Tf 4 Ts (12) Tj /F 12 Tf 0 Ts (, 75) Tj ET"
    slanting = b"BT /F 12 Tf .99 .1 -.1 .99 20 100 Tm (12345678) Tj ET"
    assert read(pdf(page, slanting)).text == "## Page 1\n1,200¹², 75\n\n## Page 2\n12345678\n"
