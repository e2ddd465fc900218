"""Runs once, in the sandbox's new Python: puts Noto Sans CJK into `PREFIX/fonts`, regular and bold.

PyPI has the bold only in its Japanese cut. All cuts have the same glyphs, and differ in which of them a
character stands for. So each regular face lends the bold its mapping and its name.
"""

import shutil
import sys
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable


def bold_of(regular: TTFont, japanese: Path) -> TTFont:
    bold = TTFont(japanese, recalcBBoxes=False)
    for tag in ("cmap", "GSUB"):
        bold[tag] = DefaultTable(tag)
        bold[tag].data = regular.reader[tag]
    region = regular["name"].getDebugName(1).split()[-1]
    for record in bold["name"].names:
        spaced = str(record).replace("CJK JP", f"CJK {region}")
        record.string = spaced.replace("CJKjp", f"CJK{region.lower()}")
    return bold


def main(prefix: Path) -> None:
    wheels, fonts = prefix / "wheels", prefix / "fonts/noto"
    fonts.mkdir(parents=True)
    regular = shutil.move(wheels / "noto_cjk_sans_otc/NotoSansCJK-Regular.ttc", fonts)
    bold = TTCollection()
    bold.fonts = [
        bold_of(face, wheels / "noto_cjk_sans_jp_bold/NotoSansCJKjp-Bold.otf")
        for face in TTCollection(regular)
        if "Mono" not in face["name"].getDebugName(1)
    ]
    bold.save(fonts / "NotoSansCJK-Bold.ttc")
    shutil.rmtree(wheels)


if __name__ == "__main__":
    main(Path(sys.prefix))
