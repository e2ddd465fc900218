"""A stand-in for Telegram."""

from passto.rehearsal.telegram.chats import Bot, Button, File, Message
from passto.rehearsal.telegram.faults import Call, ErrorPage, HangUp, Refusal, Restart
from passto.rehearsal.telegram.server import MEMBER, Telegram

__all__ = [
    "MEMBER",
    "Bot",
    "Button",
    "Call",
    "ErrorPage",
    "File",
    "HangUp",
    "Message",
    "Refusal",
    "Restart",
    "Telegram",
]
