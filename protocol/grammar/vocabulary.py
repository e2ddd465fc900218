"""The words that members type, and what a short reply means by them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from protocol.grammar.text import EDGE, any_of, squeezed

_MORE = re.compile(r"[\w`]")
_DOUBT = re.compile("[?؟❓🤔🤷]")
_STOP = re.compile(r"[:,，。!]|\.(?!\d)")


class Vocabulary:
    """Lists of words, by their keys under `typed` in the locale files."""

    def __init__(self, lists: Iterable[tuple[str, Iterable[str]]]) -> None:
        self.lists: Mapping[str, set[str]] = defaultdict(set)
        for key, words in lists:
            self.lists[key].update(words)
        self._yes = self["yes"] | self["agreement"]
        self._answer = _any_word(self._yes | self["no"] | self["courtesies"])
        self._acknowledgement = _any_word(self["agreement"] | self["receipts"] | self["courtesies"])

    def __getitem__(self, key: str) -> set[str]:
        return self.lists.get(key, set())

    def meanings(self, group: str) -> dict[str, str]:
        """For each word under that key, the key below it."""
        pairs = ((key.partition("."), words) for key, words in self.lists.items())
        return {word: meaning for (head, _, meaning), words in pairs if head == group for word in words}

    def acknowledges(self, text: str) -> bool:
        """Whether it holds nothing but thanks, agreement, emoji and punctuation."""
        return not _MORE.search(self._acknowledgement.sub(" ", squeezed(text)))

    def asks_for_something(self, text: str) -> bool:
        """Whether it opens as a request does, or is a question."""
        plain = squeezed(text)
        return plain.endswith("?") or bool(_any_word(self["requests"]).match(plain))

    def yes_or_no(self, text: str) -> bool | None:
        """None for an answer that says more than that, or both, or asks back."""
        plain = squeezed(text)
        if _DOUBT.search(plain) or _MORE.search(self._answer.sub(" ", plain)):
            return None
        answers = {
            word in self._yes for word in self._answer.findall(plain) if word not in self["courtesies"]
        }
        return answers.pop() if len(answers) == 1 else None

    def choice_in(self, text: str, choices: tuple[str, ...]) -> str | None:
        """The button that a reply stands for: by its name, a word for it, its number, or a plain yes or no.

        Only `more` and `reject` may go on, as in `more: what about returns?`. `approve, but…` is no answer.
        """
        word, _, rest = _STOP.sub("\n", squeezed(text), count=1).partition("\n")
        word, stands_alone = word.strip(), self.acknowledges(rest) and not _DOUBT.search(rest)
        for number, choice in enumerate(choices, 1):
            if stands_alone and word == str(number):
                return choice
            if word in (choice, *self[f"choice.{choice}"]) and (stands_alone or choice in ("more", "reject")):
                return choice
        meant = {True: "approve", False: "reject", None: None}[self.yes_or_no(text)]
        return meant if meant in choices else None


def _any_word(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"{EDGE}{any_of(words)}{EDGE}")
