"""A card names its files. They are fetched from the store, and zipped, only when it is sent."""

import io
import zipfile

from protocol.card import File
from store.files import TaskFiles


def packed(file: File, files: TaskFiles) -> File:
    if file.blob:
        return file.but(content=files.get(file.blob))
    if not file.zipped:
        return file
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for part in file.zipped:
            zipped.writestr(part.name, packed(part, files).content)
    return file.but(content=archive.getvalue())
