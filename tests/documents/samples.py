"""Small files, made as the programs that people use would make them."""

import asyncio
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from config.runtime.wording import words_in
from protocol.team import ENGLISH
from workers import documents


def read(content, name="file"):
    contents = asyncio.run(documents.read(name, content))
    assert {f"gap.{gap}" for gap in contents.gaps} <= words_in(ENGLISH).phrases.keys()
    return contents


def refusal(content, name="file"):
    with pytest.raises(documents.Unreadable) as refused:
        read(content, name)
    assert {f"{kind}.{refused.value.reason}" for kind in ("unreadable", "gap")} & words_in(
        ENGLISH
    ).phrases.keys()
    return refused.value.reason


def saved(thing, *arguments, **options):
    file = BytesIO()
    thing.save(file, *arguments, **options)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    archive = ZipFile(BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def pdf(*pages):
    """Each page is given by its drawing operators. /F is a font."""
    kids = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages))]
    for page in pages:
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents %d 0 R" % (len(objects) + 2)
            + b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(page), page),
        ]
    file, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(file))
    return file + index + trailer
