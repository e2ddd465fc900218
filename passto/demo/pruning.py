"""Cuts parts out of a config's YAML before it is read, so that their variables need not be set."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from config.loading.document import folded


def without(root: Node, paths: Iterable[str]) -> Node:
    """A path is keys with dots between them, of which * is any."""
    for path in paths:
        root = _changed(root, path.split("."), lambda _: None)
    return root


def first_entry_only(root: Node, section: str) -> Node:
    """Its key stays as it is written, with any variable in it."""

    def first(node: Node) -> Node:
        if not (isinstance(node, MappingNode) and node.value):
            return node
        key, value = node.value[0]
        if isinstance(key, ScalarNode):
            key = ScalarNode(key.tag, key.value.replace("${", "$${"), key.start_mark)
        return MappingNode(node.tag, [(key, value)], node.start_mark)

    return _changed(root, [section], first)


def _changed(node: Node, path: Sequence[str], change: Callable[[Node], Node | None]) -> Node:
    """A copy, as an alias may share the node with a part that stays."""

    def entries() -> Iterator[tuple[Node, Node]]:
        for key, value in node.value:
            if key.value == "<<":
                yield key, _changed(value, path, change)
            elif path[0] != "*" and folded(str(key.value)) != folded(path[0]):
                yield key, value
            elif kept := _changed(value, path[1:], change) if path[1:] else change(value):
                yield key, kept

    if isinstance(node, SequenceNode):  # of the mappings that << merges
        return SequenceNode(node.tag, [_changed(each, path, change) for each in node.value], node.start_mark)
    return MappingNode(node.tag, list(entries()), node.start_mark) if isinstance(node, MappingNode) else node
