"""Turns a file into text, a picture or the files that it holds."""

from workers.documents.contents import Contents, Unreadable, listed
from workers.documents.limits import LARGEST
from workers.documents.reader import read, survey, unpack

__all__ = ["LARGEST", "Contents", "Unreadable", "listed", "read", "survey", "unpack"]
