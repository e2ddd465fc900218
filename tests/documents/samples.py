"""Small files, made as the programs that people use would make them."""

import asyncio
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from workers import documents


def read(content, name="file"):
    return asyncio.run(documents.read(name, content))


def refusal(content, name="file"):
    with pytest.raises(documents.Unreadable) as refused:
        read(content, name)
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
