import re
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.styles import Font
from PIL import Image

from tests.documents.samples import read, refusal, saved, unzipped, zipped
from workers.documents import limits
from workers.documents.outline import shortened


def test_a_workbook_keeps_its_layout_and_the_meaning_of_its_values():
    book = Workbook()
    sheet = book.active
    sheet.title = "销量"
    sheet["A1"] = "Sales, by product"
    sheet.merge_cells("A1:C1")
    sheet.append([])
    sheet.append([42, date(2026, 1, 2), 0.075, 0.1 + 0.2, True, timedelta(hours=26)])
    sheet["A3"].number_format, sheet["C3"].number_format = "00000", "0%"
    sheet["D3"].comment = Comment("net", "")
    sheet["A3"].hyperlink = "https://example.com/42"
    sheet.add_chart(BarChart())
    sheet["XFD1048576"].number_format = "0"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    costs = book.create_sheet("Costs")
    costs["B2"], costs.sheet_state = "#N/A", "hidden"

    contents = read(saved(book), "sales.csv")

    assert contents.gaps == {"unread_charts": "1"}
    assert contents.text.splitlines() == [
        "## Sheet: 销量",
        "row,A,B,C,D,E,F",
        '1,"Sales, by product",,,,,',
        "3,00042,2026-01-02,7.5%,0.3,TRUE,26:00:00",
        "Merged cells: A1:C1",
        "Hidden rows: 3",
        "Hidden columns: B:B",
        "Comment on D3: net",
        "Link on A3: https://example.com/42",
        "",
        "## Sheet: Costs (hidden)",
        "row,B",
        "2,#N/A",
    ]


def test_a_number_that_is_no_date_does_not_spoil_an_xls():
    # As XLS packs a whole number.
    day, typed = ((number << 2 | 2).to_bytes(4, "little") for number in (46024, 20260102))
    content = Path(__file__).with_name("sales.xls").read_bytes().replace(day, typed)
    assert "4,00042,20260102,7.5%" in read(content).text


def test_an_xls_reads_as_an_xlsx_does():
    content = Path(__file__).with_name("sales.xls").read_bytes()  # saved by LibreOffice 7.4
    assert read(content).text.splitlines() == [
        "## Sheet: 销量",
        "row,A,B,C,D,E,F,G,H,I,J",
        '1,"Sales, by product",,,,,,,,,',
        "3,Article,Date,Margin,Price,Ok,Took,Total,At,Bad,Time",
        "4,00042,2026-01-02,7.5%,1234.5,TRUE,26:00:00,2469,2026-01-02 09:30:00,#DIV/0!,09:30:00",
        "5,绿茶,,,3,,,,,绿茶!,",
        "Merged cells: A1:C1",
        "Hidden rows: 5",
        "Hidden columns: B:B",
        "Comment on D4: net",
        "Link on A5: https://example.com/42",
        "",
        "## Sheet: Costs (hidden)",
        "row,B",
        "2,7",
    ]


def test_a_workbooks_tick_boxes_are_named():
    comment, box = (b"\x15\0\x12\0%c\0" % kind for kind in (25, 11))
    old = Path(__file__).with_name("sales.xls").read_bytes()
    assert read(old).gaps == {}
    control = {"xl/ctrlProps/ctrlProp1.xml": '<formControlPr objectType="CheckBox" checked="Checked"/>'}
    for content in (old.replace(comment, box), zipped(unzipped(saved(Workbook())) | control)):
        assert read(content).gaps == {"unread_controls": "1"}


def strict(content):
    usual = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/(?=main|relationships)"
    parts = unzipped(content).items()
    return zipped({name: re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", xml) for name, xml in parts})


def test_chinese_dates_escapes_and_strokes_read_right_in_a_strict_workbook_too():
    book = Workbook()
    price = CellRichText(TextBlock(InlineFont(strike=True), "90"), "75")
    book.active.append([date(2026, 1, 2), "a_x000D_\nb", 90, price])
    book.active["C1"].font = Font(strike=True)
    parts = unzipped(saved(book))
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace(b'<xf numFmtId="164"', b'<xf numFmtId="31"')
    for content in (zipped(parts), strict(zipped(parts))):
        assert read(content).text.endswith('\n1,2026-01-02,"a\nb",~~90~~,~~90~~75\n')


def test_each_sheet_has_an_outline():
    book = Workbook()
    for row in [("Item", "Sold"), *(("tea", n) for n in range(50))]:
        book.active.append(row)
    book.create_sheet("Notes")["C2"] = "none"
    outline = shortened(read(saved(book)), 100).outline.splitlines()
    assert outline[:4] == ["## Sheet: Sheet", "row,A,B", "1,Item,Sold", "2,tea,0"]
    assert outline[8:12] == ["(50 lines follow the first)", "## Sheet: Notes", "row,C", "2,none"]


def test_ticks_choices_and_strokes_are_read_in_a_strict_document_too():
    document = docx.Document()
    field = '<w:fldChar w:fldCharType="begin"><w:ffData>%s</w:ffData></w:fldChar>'
    for run in (
        field % "<w:checkBox><w:checked/></w:checkBox>",
        field % '<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>',
        field % '<w:ddList><w:result w:val="1"/><w:listEntry w:val="A"/><w:listEntry w:val="B"/></w:ddList>',
        '<w:sym w:font="Wingdings 2" w:char="0052"/>',
        '<w:sym w:font="Webdings" w:char="F021"/>',
        '<w:rPr><w:strike w:val="0"/></w:rPr><w:t>75</w:t>',
    ):
        document.add_paragraph()._p.append(parse_xml(f"<w:r {nsdecls('w')}>{run}</w:r>"))
    paragraph = document.add_paragraph()
    paragraph.add_run("9").font.strike = paragraph.add_run("0").font.strike = True
    paragraph.add_run(" 10")
    paragraph.add_run("6").font.superscript = True
    for content in (saved(document), strict(saved(document))):
        contents = read(content)
        assert contents.text.split("\n\n") == [*"☒☐", "[Drop-down: B]", *"☑�", "75", "~~90~~ 10<sup>6</sup>"]
        assert contents.gaps == {"unread_symbols": "1"}


def test_a_formula_gives_its_stored_value_or_is_named():
    book = Workbook()
    book.active.append([2, "=A1*2", "=A1*3", "=T(A1)"])
    parts = unzipped(saved(book))
    sheet = parts["xl/worksheets/sheet1.xml"].replace(b"A1*2</f><v></v>", b"A1*2</f><v>4</v>")
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(b'r="D1"', b'r="D1" t="str"')

    contents = read(zipped(parts))

    assert "\n1,2,4,=A1*3\n" in contents.text
    assert contents.gaps == {"formulas_with_no_value": "Sheet!C1"}


def test_a_document_is_read_in_order_with_its_margins():
    document = docx.Document()
    document.add_heading("Plan", 2)
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Wide"
    table.cell(0, 2).text = "a|b"
    table.cell(1, 1).text = "two\nlines"
    paragraph = document.add_paragraph("Pay in ")
    for change in (
        "<w:del {}><w:r><w:delText>60</w:delText><w:tab/></w:r></w:del>",
        "<w:ins {}><w:r><w:t>30</w:t></w:r></w:ins>",
        "<w:sdt {}><w:sdtContent><w:r><w:t> days</w:t></w:r></w:sdtContent></w:sdt>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_comment(paragraph.add_run("."), "Too soon?")
    document.add_picture(BytesIO(saved(Image.new("RGB", (4, 4)), "PNG")))
    document.sections[0].footer.paragraphs[0].text = "Draft"

    contents = read(saved(document))

    assert contents.text.split("\n\n") == [
        "## Plan",
        "| Wide |  | a\\|b |\n|  | two<br>lines |  |",
        "Pay in 30 days.[Comment 0]",
        "[Comment 0]: Too soon?",
        "[Footer]: Draft",
    ]
    assert contents.gaps == {"unread_pictures": "1"}


def test_archives_that_cannot_be_read_are_refused_with_their_cause():
    blank = saved(Workbook())
    assert refusal(blank) == "empty"
    assert refusal(blank[:-200]) == "damaged"
    assert refusal(zipped(unzipped(blank) | {"xl/workbook.xml": "<workbook"})) == "not_understood"
    assert refusal(zipped(unzipped(blank) | {"xl/pad": bytes(limits.UNPACKED)})) == "unpacks_too_large"


def test_list_items_have_the_numbers_that_word_shows():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for depth, (style, label) in enumerate([("upperRoman", "%1."), ("lowerLetter", "%1.%2)")])
    )
    rules = document.part.numbering_part.element
    rules.append(parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="99">{levels}</w:abstractNum>'))
    clauses, annex = rules.add_num(99), rules.add_num(99)
    annex.add_lvlOverride(0).add_startOverride(1)
    for numbers, depth in [(clauses, 0), (clauses, 1), (clauses, 1), (clauses, 0), (clauses, 1), (annex, 0)]:
        item = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
        item.get_or_add_numId().val, item.get_or_add_ilvl().val = numbers.numId, depth
    document.add_paragraph("x", "List Bullet")
    for number, body in [(97, '<w:numStyleLink w:val="S"/>'), (98, f'<w:styleLink w:val="S"/>{levels}')]:
        rules.append(
            parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{number}">{body}</w:abstractNum>')
        )
    styled = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
    styled.get_or_add_numId().val = rules.add_num(97).numId

    assert read(saved(document)).text.split()[::2] == ["I.", "I.a)", "I.b)", "II.", "II.a)", "I.", "-", "I."]
