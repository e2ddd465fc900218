"""What goes with a request besides its words: files, the message that it replies to, and the recent talk."""

from config.runtime import policy
from protocol.chat import Chat, Said
from protocol.mail import Letter, Remark
from protocol.text import clip
from protocol.units import MINUTE
from router.context import Context
from store.talk import AlbumPart

_JUST_BEFORE, _MOST_FILES = 5 * MINUTE, 10
_FOLLOWING = 15  # seconds after a request in which its sender's files and forwards belong to it
_TALK = ("voice", "video_note")  # are no file that a later request could mean
_REMARK, _REMARKS = 500, 20  # characters of one message of plain talk, and how many go with a request


def overhear(cx: Context, said: Said, chat: Chat, at: float, *, is_talk: bool) -> None:
    """Keeps what a later request may point at, but only from people and chats that are admitted."""
    if not (said.album or is_talk):
        return
    config = cx.config
    if policy.refusal(config, config.router, chat, posting=True) or not policy.allows(
        config, chat, said.sender
    ):
        return
    talk, keeps_talk = cx.store.talk, is_talk and policy.group(config, chat).context
    if said.attachment and said.medium not in _TALK:
        part = AlbumPart(
            attachment=said.attachment,
            caption=f"↪ {said.author}: {said.text}" if said.forwarded and said.text else said.text,
            at=at,
        )
        is_loose = keeps_talk and not (said.album and cx.store.chats.taken_for(album_identity(said)))
        for album in filter(None, (said.album, _just_sent(said) if is_loose else None)):
            talk.add_to_album(cx.tx, album, said.place.message, part)
            cx.store.forgetting.note_album(cx.tx, chat, said.attachment.account, album)
    if keeps_talk and (in_words(said) or (said.forwarded and said.attachment)):
        remark, is_material = remark_of(said), said.forwarded or said.may_be_split
        width = config.limits.request_length if is_material else _REMARK
        talk.note(cx.tx, chat, said.topic, remark.but(text=clip(remark.text, width)), at)


def in_words(said: Said) -> str:
    return "\n".join(filter(None, (said.text, said.described)))


def remark_of(said: Said) -> Remark:
    if said.forwarded:
        text = f"{in_words(said)}\n[{said.attachment.name}]".strip() if said.attachment else in_words(said)
        return Remark(by=said.author or "?", text=text, forwarded_by=said.sender.name)
    return Remark(by=said.sender.name, text=in_words(said))


def note_request(cx: Context, said: Said, task: str) -> None:
    cx.store.talk.note_request(cx.tx, _just_sent(said), task, said.date, 0)


def forget_request(cx: Context, said: Said) -> None:
    """What follows a message that was not taken is meant for that, and not for the task before it."""
    note_request(cx, said, "")


def last_asked(cx: Context, said: Said) -> str:
    """The task that its sender last wrote to in this topic, if that was lately."""
    return cx.store.talk.last_request(_just_sent(said))[0]


def request_before(cx: Context, said: Said) -> str | None:
    """The task that its sender wrote to a moment ago. Apps send a comment first, and then the forwards."""
    task, date, _ = cx.store.talk.last_request(_just_sent(said))
    return task if 0 <= said.date - date <= _FOLLOWING else None


def fits_the_request(cx: Context, said: Said) -> bool:
    """Counts its words towards all that has followed its sender's last request."""
    task, date, length = cx.store.talk.last_request(_just_sent(said))
    length += len(in_words(said))
    cx.store.talk.note_request(cx.tx, _just_sent(said), task, date, length)
    return length <= cx.config.limits.request_length


def _recent_talk(cx: Context, chat: Chat, topic: int | None, now: float) -> tuple[Remark, ...]:
    """The newest forwards and pastes stay whole, as far as one request's length goes."""
    kept, plain, left = list[Remark](), 0, cx.config.limits.request_length
    for remark in reversed(cx.store.talk.recent(chat, topic, now)):
        if (remark.forwarded_by or len(remark.text) > _REMARK) and len(remark.text) <= left:
            kept.append(remark)
            left -= len(remark.text)
        elif (plain := plain + 1) <= _REMARKS:
            kept.append(remark.but(text=clip(remark.text, _REMARK)))
    return tuple(reversed(kept))


def surrounded(cx: Context, letter: Letter, said: Said, chat: Chat, *, in_a_task: bool) -> Letter:
    letter = letter.but(attachments=(said.attachment,) if said.attachment else (), album=said.album)
    if not policy.group(cx.config, chat).context:
        return letter
    quoted = said.reply_to
    if in_a_task:  # it has its own history, and needs only the words that were picked out
        picked = Remark(by=quoted.author.name, text=quoted.excerpt) if quoted and quoted.excerpt else None
        return letter.but(quoted=picked)
    letter = letter.but(talk=_recent_talk(cx, chat, said.topic, letter.at))
    if quoted and quoted.text:
        letter = letter.but(quoted=Remark(by=quoted.author.name, text=quoted.excerpt or quoted.text))
    if quoted and quoted.attachment:
        letter = letter.but(
            attachments=(*letter.attachments, quoted.attachment), album=said.album or quoted.album
        )
    return _with_files_just_sent(cx, letter, said)


def forget_files_just_sent(cx: Context, said: Said) -> None:
    """They go with one request only. So do the parts of an album that came before its caption."""
    cx.store.talk.drop_album(cx.tx, said.place.account, _just_sent(said))


def _with_files_just_sent(cx: Context, letter: Letter, said: Said) -> Letter:
    """On a phone people send the file first, and then say what to do with it."""
    account, album = said.place.account, _just_sent(said)
    parts = cx.store.talk.album(account, album)
    recent = tuple(part.attachment for part in parts[-_MOST_FILES:] if part.at >= letter.at - _JUST_BEFORE)
    points_elsewhere = letter.quoted and not (said.reply_to and said.reply_to.author.is_bot)
    return letter if letter.attachments or points_elsewhere else letter.but(attachments=recent)


def album_identity(said: Said) -> str:
    return f"{said.place.chat}:album:{said.album}"


def _just_sent(said: Said) -> str:
    """One member's files in one topic are kept as an album of their own."""
    return f"{said.place.chat}:{said.topic or 0}:{said.sender.id}"
