import io
import re
import zipfile

import openpyxl
import pytest

from config.runtime.skills import shipped_skills
from tests.needs import need_sandbox
from workers.tools import programs

DATA = """
import pandas, PIL.Image
areas = pandas.Index(["北", "=1+1"], name="Area")
table = summary = orders = pandas.DataFrame({"Revenue": [3, 5]}, index=areas)
PIL.Image.new("RGB", (4, 3)).save("shop.png")
"""
CROWDED = """
for rows in (2, 12):
    days = pandas.date_range("2026-07-01", periods=rows, freq="MS")
    wide = pandas.DataFrame(12345, days.month, list("abcd"))
    finish(axes := wide.plot.bar(width=0.8), "bars.png")
    print(len(axes.texts), "labels")
finish(axes := wide.set_index(days).plot(title="销售额"), "lines.png")
print(axes.get_xticklabels()[0].get_text())
finish(axes := table.Revenue.plot.pie(autopct="%.0f%%"), "pie.png")
print(*(text.get_text() for text in axes.texts if text.get_color() == "white"))
"""
SIGNED = "张伟\n见 https://example.com/a，十月。\n\n- [ ] 确认"
TOO_LONG = """
try:
    deck.points("Too long", ["word " * 60] * 9)
except ValueError as error:
    print(error)
"""


@pytest.mark.timeout(900)  # it may wait for the sandbox's Python
def test_its_examples_run_as_they_are_written(builder):
    need_sandbox(builder.config)
    programs.prepare(builder.config.sandbox)
    manual = shipped_skills()["documents"].body
    *examples, video = re.findall(r"(?s)```python\n(.*?)```", manual)
    builder.attach("make.py", "".join((DATA, *examples, CROWDED, TOO_LONG, video)).encode())
    [report] = re.findall(r"(?s)```markdown\n(.*?)```", manual)
    builder.attach("report.md", f"{report}\n**结论：**从 $5 到 $7\n{SIGNED}".encode())
    builder.attach("emoji.md", "㈱ ✓ Done ✅".encode())
    builder.attach("lost.md", b"![A chart](lost.png)")

    make = "python /skills/documents/document.py"
    steps = f"python make.py; {make} report.md a.pdf; {make} report.md a.docx; {make} lost.md b.pdf"
    said = builder.refusal("shell", command=f"{steps}; {make} emoji.md c.pdf")

    assert said.startswith("8 labels\n0 labels\n1月\n2027\n38%\n")
    assert re.search(r"This does not fit.*\nThere is no ffmpeg.*\nThere is no picture lost.png.\n", said)
    assert "No font here has ✅." in said
    assert b"NotoSansCJKsc-Bold" in builder.file("a.pdf")
    assert "从 $5 到 $7\n张伟\n见" in builder.text("read_file", path="a.docx")
    assert re.search(rb"/URI ?\(https://example.com/a\)", builder.file("a.pdf"))
    assert "□ 确认" in builder.text("read_file", path="a.pdf")
    assert "ppt/slides/slide6.xml" in zipfile.ZipFile(io.BytesIO(builder.file("sales.pptx"))).namelist()
    name, revenue = openpyxl.load_workbook(io.BytesIO(builder.file("sales.xlsx")))["Summary"][3]
    assert (name.value, name.data_type, revenue.number_format) == ("=1+1", "s", "#,##0.00")
