"""The workbench's inputs. A value is JSON, so that any column's name comes back exactly."""

import json
from collections.abc import Iterable, Mapping

from heldout.classroom.forms import items, labelled, options
from heldout.markup import Node


def select(
    name: str, label: str, labels: Mapping[str, str], chosen: str, *, shown: bool = True
) -> Node:
    short = {json.dumps(value): words[:60] for value, words in labels.items()}
    field = Node("select", {"name": name, "aria-label": label}, options(short, json.dumps(chosen)))
    return labelled(label, field) if shown else field


def button(action: str, words: str) -> Node:
    return Node("button", {"type": "button", "data-action": action}, words)


def notes(sentences: Iterable[str], kind: str = "remarks") -> Node:
    return Node("ul", {"class": kind}, items(sentences))
