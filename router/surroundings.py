"""What goes with a request besides its words: files, the message that it replies to, and the recent talk."""

from config import policy
from protocol.chat import Chat, Said
from protocol.mail import Letter, Remark
from protocol.text import clip
from router.context import Context
from store.talk import AlbumPart

_REMARK = 500  # characters of one message of the talk


def overhear(cx: Context, said: Said, chat: Chat, at: float, *, is_talk: bool) -> None:
    """Keeps what a later request may point at, but only from people and chats that are admitted."""
    if not (said.album or is_talk):
        return
    config = cx.config
    if policy.refusal(config, config.router, chat, posting=True) or not policy.allows(
        config, chat, said.sender
    ):
        return
    if said.album and said.attachment:
        part = AlbumPart(attachment=said.attachment, caption=said.text)
        cx.store.talk.add_to_album(cx.tx, said.album, said.place.message, part)
        cx.store.forgetting.note_album(cx.tx, chat, said.attachment.account, said.album)
    if is_talk and said.text and policy.group(config, chat).context:
        cx.store.talk.note(
            cx.tx, chat, said.topic, Remark(by=said.sender.name, text=clip(said.text, _REMARK)), at
        )


def surrounded(cx: Context, letter: Letter, said: Said, chat: Chat, *, in_a_task: bool) -> Letter:
    letter = letter.but(
        attachments=(said.attachment,) if said.attachment else (), album=said.album, quoted=None, talk=()
    )
    if not policy.group(cx.config, chat).context:
        return letter
    quoted = said.reply_to
    if in_a_task:  # it has its own history, and needs only the words that were picked out
        return (
            letter.but(quoted=Remark(by=quoted.author.name, text=quoted.excerpt))
            if quoted and quoted.excerpt
            else letter
        )
    letter = letter.but(talk=cx.store.talk.recent(chat, said.topic, letter.at))
    if quoted and quoted.text:
        letter = letter.but(quoted=Remark(by=quoted.author.name, text=quoted.excerpt or quoted.text))
    if quoted and quoted.attachment:
        letter = letter.but(
            attachments=(*letter.attachments, quoted.attachment), album=said.album or quoted.album
        )
    return letter
