"""Turns a file that a member sent into text or a picture for a model."""

from workers.documents.contents import Contents, Unreadable
from workers.documents.limits import LARGEST
from workers.documents.reader import read, survey

__all__ = ["LARGEST", "Contents", "Unreadable", "read", "survey"]
