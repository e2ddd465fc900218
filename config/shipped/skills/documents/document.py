"""Markdown to PDF or Word: python document.py report.md report.pdf"""

import re
import subprocess
import sys
from pathlib import Path

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from look import ACCENT, GREY, INK, RULE, TINT, WHITE, is_chinese, refuse_emoji, with_our_theme

HERE = Path(__file__).parent
# As people write it: $5, 3~5 and @name are text, an address keeps its lines,
# and a list or a heading needs no empty line before it.
MARKDOWN = (
    "markdown+hard_line_breaks+lists_without_preceding_blankline+autolink_bare_uris"
    "-blank_before_header-tex_math_dollars-raw_tex-subscript-superscript-citations-fancy_lists"
)
# Size, colour, whether it is bold, and the points before and after.
STYLES = {
    "Normal": (10.5, INK, False, 0, 6),
    "Body Text": (10.5, INK, False, 4, 8),
    "Compact": (10, INK, False, 3, 3),
    "Block Text": (10.5, INK, False, 10, 10),
    "Title": (23, ACCENT, True, 0, 6),
    "Subtitle": (11, GREY, False, 0, 2),
    "Author": (10.5, GREY, False, 0, 2),
    "Date": (10.5, GREY, False, 0, 12),
    "Heading 1": (14, ACCENT, True, 18, 6),
    "Heading 2": (12, INK, True, 14, 4),
    "Heading 3": (11, INK, True, 10, 4),
    "Image Caption": (9, GREY, False, 2, 10),
    "Table Caption": (9, GREY, False, 6, 4),
}


def convert(source: Path, target: Path) -> None:
    text = source.read_text("utf-8-sig")
    options = [f"--from={MARKDOWN}", f"--lua-filter={HERE}/filters.lua", f"--resource-path=.:{source.parent}"]
    if not re.search("(?m)^lang:", text):
        options.append(f"--metadata=lang:{'zh-CN' if is_chinese(text) else 'en'}")
    if target.suffix == ".pdf":
        refuse_emoji(text)
        options += ["--pdf-engine=typst", f"--template={HERE}/report.typ"]
    # Its warnings are of words such as "Abstract" that it cannot translate, and never prints.
    if status := subprocess.run(["pandoc", "--quiet", source, "-o", target, *options]).returncode:
        sys.exit(status)
    if target.suffix == ".docx":
        _restyle(target)


def _restyle(path: Path) -> None:
    document = docx.Document(path)
    theme = next(part for part in document.part.package.iter_parts() if "theme" in part.partname)
    theme._blob = with_our_theme(theme.blob)
    styles = {style.name: style for style in document.styles}
    for name, (size, colour, bold, before, after) in STYLES.items():
        font, paragraph = styles[name].font, styles[name].paragraph_format
        font.size, font.color.rgb, font.bold, font.italic = (
            Pt(size),
            RGBColor.from_string(colour),
            bold,
            False,
        )
        paragraph.space_before, paragraph.space_after, paragraph.alignment = Pt(before), Pt(after), 0
    box = styles["Block Text"].element.pPr
    border = _xml(f'<w:pBdr><w:left w:val="single" w:sz="24" w:space="8" w:color="{ACCENT}"/></w:pBdr>')
    for element in (border, _shade(TINT)):
        box.find(qn("w:spacing")).addprevious(element)
    styles["Block Text"].paragraph_format.left_indent = Pt(11)
    styles["Block Text"].paragraph_format.right_indent = 0
    _set_page(document)
    for table in document.tables:
        _rule(table)
    document.save(path)


def _set_page(document: docx.document.Document) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(24)
    page.header_distance = page.footer_distance = Mm(12)
    page.gutter = 0
    footer = page.footer.paragraphs[0]
    footer.alignment = 1
    footer._p.append(_xml('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))


def _rule(table: docx.table.Table) -> None:
    for n, row in enumerate(table.rows):
        for cell in row.cells:
            line = f'<w:tcBorders><w:bottom w:val="single" w:sz="4" w:color="{RULE}"/></w:tcBorders>'
            cell._tc.get_or_add_tcPr().extend([_xml(line), _shade(WHITE if n else ACCENT)])
    for run in (run for cell in table.rows[0].cells for each in cell.paragraphs for run in each.runs):
        run.bold, run.font.color.rgb = True, RGBColor.from_string(WHITE)


def _shade(colour: str) -> object:
    return _xml(f'<w:shd w:val="clear" w:color="auto" w:fill="{colour}"/>')


def _xml(text: str) -> object:
    return parse_xml(re.sub(r"^<[\w:]+", rf"\g<0> {nsdecls('w')}", text))


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].endswith((".pdf", ".docx")):
        sys.exit("Give a Markdown file, and then a name that ends in .pdf or .docx.")
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
