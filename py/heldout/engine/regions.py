"""The parts of a figure's HTML that change with its controls.

The build writes these into the page, and the browser patches them, so the two cannot differ.
"""

from functools import lru_cache

from heldout.chart.marks import PathMark
from heldout.chart.panel import Item, Panel
from heldout.engine.controls import Control, Value
from heldout.engine.figure import Figure, Values
from heldout.engine.view import Readout, View
from heldout.markup import Node

BESIDE = 420  # pixels: a table up to this wide can stand beside a plot


def regions(figure: Figure, values: Values, view: View) -> dict[str, Node]:
    """Each region, under the class that finds it in the page."""
    sentence = {"class": "sentence", "id": f"{figure.id}-sentence", "aria-live": "polite"}
    return {
        "picture": picture(view),
        "controls": controls(figure, values),
        "readouts": Node("dl", {"class": "readouts"}, [_readout(r) for r in view.readouts]),
        "sentence": Node("p", sentence, view.sentence),
    }


def picture(view: View, pointed: Item | None = None) -> Node:
    parts = [
        part.node(index, pointed) if isinstance(part, Panel) else part.node()
        for index, part in enumerate(view.parts)
    ]
    parts.insert(key_place(view), _key(key_entries(view)))
    return Node("div", {"class": "picture"}, parts)


def key_place(view: View) -> int:
    """The key goes under the last plot, ahead of any full-width table that follows."""
    place = len(view.parts)
    while place and not isinstance(last := view.parts[place - 1], Panel) and last.width > BESIDE:
        place -= 1
    return place


def key_entries(view: View) -> tuple[tuple[str, str, str], ...]:
    """The words, CSS classes and sample path of each entry in the key."""
    entries = {
        mark.key: (mark.key, mark.classes(), mark.swatch())
        for part in view.parts
        if isinstance(part, Panel)
        for mark in part.marks
        if mark.key and isinstance(mark, PathMark)
    }
    return tuple(entries.values())


@lru_cache(maxsize=32)
def _key(entries: tuple[tuple[str, str, str], ...]) -> Node:
    items = []
    for words, classes, path in entries:
        sample = Node("path", {"class": classes, "d": path})
        swatch = Node("svg", {"viewBox": "0 0 220 140", "aria-hidden": "true"}, [sample])
        items.append(Node("li", {}, [swatch, Node("span", {}, words)]))
    return Node("ul", {"class": "key"}, items)


def controls(figure: Figure, values: Values) -> Node:
    inputs = [_control(figure.id, c, values[name]) for name, c in figure.controls.items()]
    return Node("div", {"class": "controls"}, inputs)


@lru_cache(maxsize=32)
def _control(figure_id: str, control: Control, value: Value) -> Node:
    return control.node(figure_id, value)


@lru_cache(maxsize=32)
def _readout(readout: Readout) -> Node:
    full = "" if readout.value is None else str(readout.value)
    # The sentence is announced on each change; the readouts would only talk over it.
    output = {"name": readout.name, "data-value": full, "aria-live": "off"}
    said = [Node("output", output, readout.text), Node("small", {}, readout.note)]
    label = Node("dt", {}, readout.label)
    return Node("div", {"class": f"readout {readout.role}"}, [label, Node("dd", {}, said)])
