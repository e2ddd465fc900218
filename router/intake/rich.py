"""A rich message as Markdown. A type that is not known here loses its style and keeps its words."""

import re
from collections.abc import Iterable

from router.intake.loose import Loose
from router.intake.people import Ours
from router.intake.typed import code, code_block, joined, link, mention

_DEEPEST = 48  # Telegram allows 16 levels. Below these only words are kept, so time and stack stay bounded.
_WIDEST = 50  # columns that one cell may span
_MEDIA = {
    "animation": "animation",
    "audio": "audio",
    "document": "document",
    "map": "location",
    "photo": "photo",
    "video": "video",
    "voice_note": "voice",
}
_EMPHASES = {"bold": "**", "italic": "*"}
_MARKS = {"strikethrough": ("~~", "~~"), "subscript": ("_{", "}"), "superscript": ("^{", "}")}
_NOT_WORDS = re.compile(r"type|v?align|style|language|callback_data|\w+_(?:id|type|format)")


class Rich:
    """`markdown` has the words. `media` has each picture, file and map, as a message that holds only it."""

    def __init__(self, message: Loose, ours: Ours) -> None:
        self._ours = ours
        self.media: list[Loose] = []
        self.is_whole = True  # unless a block of an unknown type has no words
        self.markdown = self._blocks(message["blocks"], 0)

    def _blocks(self, blocks: Loose, depth: int) -> str:
        return _paragraphs(self._block(block, depth + 1) for block in blocks)

    def _block(self, block: Loose, depth: int) -> str:
        if depth > _DEEPEST or not block.fields:
            return _words_in(block)
        match kind := block["type"].text:
            case "heading":
                return f"{'#' * min(max(block['size'].number, 1), 6)} {self._inline(block['text'], depth)}"
            case "pre":
                return code_block(self._inline(block["text"], depth), block["language"].text)
            case "mathematical_expression":
                return f"$${block['expression'].text}$$"
            case "divider":
                return "---"
            case "anchor":
                return ""
            case "list":
                return "\n".join(self._item(item, depth) for item in block["items"])
            case "table":
                return _paragraphs(
                    [self._inline(block["caption"], depth), self._table(block["cells"], depth)]
                )
            case "blockquote" | "expandable_blockquote" | "pullquote":
                return "> " + self._parts(block, depth).replace("\n", "\n> ")
            case "buttons":
                return " | ".join(self._button(button, depth) for button in block["buttons"])
            case _ if field := _MEDIA.get(kind):
                self.media.append(Loose({field: (block[kind] or block[field]).value}))
                return self._block(block["caption"], depth + 1)
        words = self._parts(block, depth)
        self.is_whole &= bool(words or not kind or block["text"] or block["blocks"])
        return words

    def _parts(self, block: Loose, depth: int) -> str:
        """All that a paragraph, a caption, a collage or a block of next year holds."""
        first = ("summary", "text", "blocks", "caption", "credit")
        return _paragraphs(
            [
                self._inline(block["summary"], depth),
                self._inline(block["text"], depth),
                self._blocks(block["blocks"], depth),
                self._block(block["caption"], depth + 1),
                _words_in(Loose({field: block[field].value for field in block.fields if field not in first})),
                (credit := self._inline(block["credit"], depth)) and f"— {credit}",
            ]
        )

    def _item(self, item: Loose, depth: int) -> str:
        label = item["label"].text
        marker = label if any(map(str.isalnum, label)) else "-"
        box = ("[x] " if item["is_checked"] else "[ ] ") if item["has_checkbox"] else ""
        body = self._blocks(item["blocks"], depth).replace("\n", "\n  ")
        return f"{marker} {box}{body}"

    def _table(self, cells: Loose, depth: int) -> str:
        rows = [[column for cell in row for column in self._cell(cell, depth)] for row in cells]
        if rows:
            rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _cell(self, cell: Loose, depth: int) -> list[str]:
        words = self._inline(cell["text"], depth).replace("|", "\\|").replace("\n", " ")
        return [words] + [""] * (min(cell["colspan"].number, _WIDEST) - 1)

    def _button(self, button: Loose, depth: int) -> str:
        return link(self._inline(button["text"], depth + 1), button["url"].text)

    def _inline(self, span: Loose, depth: int) -> str:
        if depth > _DEEPEST or isinstance(span.value, str):
            return _words_in(span)
        if not span.fields:
            return joined(self._inline(part, depth + 1) for part in span)
        words = self._inline(span["text"], depth + 1)
        match kind := span["type"].text:
            case "mathematical_expression":
                return f"${span['expression'].text}$"
            case "button":
                return self._button(span["button"], depth)
            case "anchor":
                return ""
            case _ if not span["text"]:
                return _words_in(span)
            case _ if not words.strip():
                return words
            case "code":
                return code(words)
            case "url":
                return link(words, span["url"].text)
            case "email_address" | "phone_number":
                return link(words, span[kind].text)
            case "text_mention":
                return mention(words, span["user"], self._ours)
            # Stars before a name or a command would hide it from the grammar.
            case _ if (stars := _EMPHASES.get(kind)) and not words.lstrip().startswith(("@", "/")):
                return f"{stars}{words}{stars}"
            case _ if marks := _MARKS.get(kind):
                return words.join(marks)
        return words


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def _words_in(anything: Loose) -> str:
    found, stack = [], [anything]
    while stack:
        part = stack.pop()
        found.append(part.text)
        inner = [part[field] for field in part.fields if not _NOT_WORDS.fullmatch(field)]
        stack += reversed(inner or list(part))
    return " ".join(filter(None, found))
