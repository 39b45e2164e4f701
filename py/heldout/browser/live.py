"""One figure in the page: its values, and redrawing it when they change."""

import asyncio
from collections.abc import Callable, Mapping
from itertools import cycle, islice
from typing import Any

from pyscript import window

from heldout import figures
from heldout.browser import location
from heldout.browser.patch import Region
from heldout.browser.scope import Scope, report, say
from heldout.chart.panel import Item
from heldout.engine import Draw, Values, View, address
from heldout.engine.regions import controls, picture, regions
from heldout.markup import changes

REHEARSALS = 30


class LiveFigure:
    """Takes over a figure that the build drew."""

    def __init__(self, element: Any, scope: Scope) -> None:
        self.element, self.scope, self.prefix = element, scope, element.dataset.prefix
        self.figure = figures.load(element.dataset.figure)
        self.view = View((), (), "")
        self.pointed: Item | None = None
        self.watchers: list[Callable[[], None]] = []  # called after each redraw
        self._state = "static"
        self._waiting = False

        moved = {field.name: field.value for field in _moved_inputs(element)}
        self.values = address.read(self.figure, window.location.search, self.prefix)
        self.values |= self.figure.read(moved)
        self._regions = {
            name: Region(element.querySelector(f".{name}"))
            for name in ("picture", "readouts", "sentence")
        }
        # The inputs are patched, not replaced, since the reader may be holding one.
        built = controls(self.figure, self.figure.defaults)
        self._regions["controls"] = Region(element.querySelector(".controls"), built)
        self._set_inputs(self.values)
        self.draw()
        location.follow(self)
        scope.run(self._rehearse())
        if moved:
            location.keep_in_address(self)

    async def _rehearse(self) -> None:
        """Python is slow the first few times through its code, so go through it before the reader
        does, showing nothing. This also fits the models behind each option."""
        start, shown = self.values, None
        quick = [c for c in self.figure.controls.values() if not (c.slow or isinstance(c, Draw))]
        trials = [start | {c.name: value} for c in quick for value in c.extremes()]
        for values in [*islice(cycle(trials), REHEARSALS), start]:
            await asyncio.sleep(0.002)
            if self.values is not start or self._state != "live":
                return
            drawn = regions(self.figure, values, self.figure.draw(**values))["picture"]
            changes(shown or drawn, drawn)
            shown = drawn

    def _set_inputs(self, values: Values) -> None:
        for name, value in values.items():
            for field in self.element.querySelectorAll(f'input[name="{name}"]'):
                if field.type == "radio":
                    field.checked = field.value == str(value)
                else:
                    field.value = str(value)

    def set(self, given: Mapping[str, Any], *, from_input: bool = False) -> None:
        """Change some controls, and redraw."""
        changed = {n: v for n, v in self.figure.read(given).items() if v != self.values[n]}
        if not changed:
            return
        self.values = self.values | changed
        if not from_input:
            self._set_inputs(changed)
        location.keep_in_address(self)
        if self._waiting:
            return
        if any(self.figure.controls[name].slow for name in changed):
            self._enter("busy")
            self._regions["controls"].show(controls(self.figure, self.values))
            self._waiting = True
            self.scope.run(self._draw_after_paint())
        else:
            self.draw()

    async def _draw_after_paint(self) -> None:
        await asyncio.sleep(0.04)
        self._waiting = False
        self.draw()

    def draw(self) -> None:
        self.pointed = None
        try:
            self.view = self.figure.draw(**self.values)
            drawn = regions(self.figure, self.values, self.view)
        except Exception as error:
            self._regions["controls"].show(controls(self.figure, self.values))
            self._state = "error"
            report(self.element, error)
            return
        for name, node in drawn.items():
            self._regions[name].show(node)
        self._enter("live")
        for watcher in self.watchers[:]:
            watcher()

    def point_at(self, item: Item | None) -> None:
        if item != self.pointed and self._state == "live":
            self.pointed = item
            self._regions["picture"].show(picture(self.view, item))

    def _enter(self, state: str) -> None:
        if state != self._state:
            self._state = self.element.dataset.state = state
            self.element.removeAttribute("data-stale")
            say(self.element, "")


def _moved_inputs(element: Any) -> Any:
    """The inputs that boot.js saw the reader change before Python started."""
    return element.querySelectorAll("[data-moved]:not([type=radio]), [data-moved]:checked")


def current_values(element: Any) -> dict[str, str]:
    """A figure's values as its inputs have them, once it has read the address."""
    element.dispatchEvent(window.Event.new("heldout:wake"))
    fields = element.querySelectorAll("input:not([type=radio]), input:checked")
    return {field.name: field.value for field in fields}
