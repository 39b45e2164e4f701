"""The inputs and lists that the tools share."""

from collections.abc import Iterable, Mapping

from heldout.markup import Node


def options(labels: Mapping[str, str], chosen: str) -> list[Node]:
    return [
        Node("option", {"value": value} | ({"selected": ""} if value == chosen else {}), label)
        for value, label in labels.items()
    ]


def labelled(words: str, field: Node) -> Node:
    return Node("label", {}, [Node("span", {}, words), field])


def checkbox(name: str, value: str, words: str, remark: str, ticked: bool) -> Node:
    state = {"checked": ""} if ticked else {}
    box = Node("input", {"type": "checkbox", "name": name, "value": value, **state})
    aside = [Node("small", {}, remark)] if remark else []
    return Node("label", {}, [box, Node("span", {}, words), *aside])


def items(sentences: Iterable[str]) -> list[Node]:
    return [Node("li", {}, sentence) for sentence in sentences]
