"""Turns a file into text, a picture or the files that it holds."""

from workers.documents.contents import Contents, Unreadable, listed
from workers.documents.limits import LARGEST
from workers.documents.reader import encoded_words, is_packed, read, survey, unpack

__all__ = [
    "LARGEST",
    "Contents",
    "Unreadable",
    "encoded_words",
    "is_packed",
    "listed",
    "read",
    "survey",
    "unpack",
]
