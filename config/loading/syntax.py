"""Text to YAML nodes, within limits. PyYAML's own errors quote the file, so none is passed on."""

import re
from typing import Any

import yaml
from yaml.composer import Composer

from config.loading.mistakes import ConfigError
from config.shipped import shipped

MAX_DEPTH = 20
MAX_VALUES = 50_000
MAX_CHARACTERS = 1_000_000

_TOO_DEEP = f"The config nests more than {MAX_DEPTH} levels deep. Flatten it."


class _Refused(Exception):
    """Its arguments are a line, counted from 0, and what is wrong with it."""


class _BoundedComposer(Composer, yaml.CSafeLoader):
    """Counts an alias as all that it stands for, so that nothing after it needs a limit."""

    def __init__(self, text: str) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)
        self._depth = self._values = self._characters = 0

    def compose_node(self, parent: Any, index: Any) -> yaml.Node:
        event: Any = self.peek_event()
        line = event.start_mark.line
        if getattr(event, "tag", None) and not event.tag.endswith((":str", ":int", ":float", ":bool")):
            raise _Refused(line, "YAML tags are not read. Put a value that starts with ! in quotes.")
        if isinstance(event, yaml.AliasEvent) and event.anchor in self.anchors:
            self._count_all(self.anchors[event.anchor], self._depth, line)
        else:
            self._count(getattr(event, "value", ""), self._depth, line)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def _count_all(self, node: yaml.Node, depth: int, line: int) -> None:
        if node.end_mark is None:
            raise _Refused(line, "This alias is inside its own anchor. Remove it.")
        if isinstance(node, yaml.ScalarNode):
            self._count(node.value, depth, line)
            return
        self._count("", depth, line)
        for entry in node.value:
            for child in entry if isinstance(entry, tuple) else [entry]:
                self._count_all(child, depth + 1, line)

    def _count(self, text: str, depth: int, line: int) -> None:
        self._values += 1
        self._characters += len(text)
        if depth > MAX_DEPTH:
            raise _Refused(line, _TOO_DEEP)
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise _Refused(line, f"With its aliases written out, the config passes {limit}. Use fewer.")


def parse(name: str, text: str, start: str) -> yaml.MappingNode:
    """The file's one document. `start` says how to begin a file that has no settings."""
    try:
        if isinstance(root := _document(text), yaml.MappingNode):
            return root
        line, fix = 0, f"The file has no key: value settings. {start}"
    except _Refused as refused:
        line, fix = refused.args
    except yaml.MarkedYAMLError as error:
        line, fix = _explain(error, text.split("\n"))
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n")
        fix = "This line has a control character. Type the line again."
    raise ConfigError(f"{name}:{line + 1}: {fix}")


def _document(text: str) -> yaml.Node | None:
    composer, document = _BoundedComposer(text), None
    while composer.check_node():
        node = composer.get_node()
        if node and node.value:
            if document:
                raise _Refused(node.start_mark.line, "A second document starts here. Remove the --- above.")
            document = node
    return document


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str]:
    # A quote, a bracket or a key that is left open shows only lines later.
    left_open = re.search("quoted scalar|simple key|flow (seq|map)", error.context or "")
    mark = error.context_mark if left_open else error.problem_mark
    line = min(mark.line if mark else 0, len(lines) - 1)
    if line and re.match(r"\s*[\w-]+:[\u00a0\u3000]", lines[line - 1]):  # read as text, until the next key
        line -= 1
    if error.problem == "exceeded maximum nesting depth":  # libyaml reads ahead of our own count
        return line, _TOO_DEEP
    if error.problem == "second occurrence":
        return line, "This &anchor is defined twice. Rename one."
    fixes = shipped("fixes.yaml")["syntax"]
    fix = next(fix for pattern, fix in fixes.items() if re.search(pattern, lines[line][:500]))
    return line, f"This is not valid YAML. {fix}"
