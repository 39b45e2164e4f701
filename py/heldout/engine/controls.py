"""Controls. One declaration gives the input, the check on an address, and the tests' extremes."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from heldout.markup import Node

Value = int | float | str


def _number(given: object) -> float | None:
    try:
        number = float(str(given))
    except ValueError:
        return None
    return None if math.isnan(number) else number


class Control(ABC):
    """One setting of a figure. A `slow` one shows the figure as busy while it is redrawn."""

    def __init__(self, name: str, label: str, default: Value, slow: bool = False) -> None:
        self.name, self.label, self.default, self.slow = name, label, default, slow

    @abstractmethod
    def read(self, given: object) -> Value | None:
        """The allowed value nearest to what was given, or None if that cannot be read."""

    @abstractmethod
    def extremes(self) -> tuple[Value, ...]:
        """The values at which a figure is most likely to break."""

    @abstractmethod
    def allowed(self) -> str:
        """The allowed values, in words."""

    def said(self, value: Value) -> str:
        """A value, in words."""
        return str(value)

    @abstractmethod
    def node(self, figure_id: str, value: Value) -> Node:
        """The label, the value in words, and the native input, which starts at the default."""

    def _input(self, figure_id: str, kind: str, value: Value, **more: str) -> Node:
        own = {"id": f"{figure_id}.{self.name}", "type": kind, "name": self.name}
        return Node("input", {**own, "value": str(value), **more})


class Slider(Control):
    """A number from `low` to `high` in equal steps: a whole number if the step is one."""

    def __init__(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        default: float,
        *,
        step: float = 1,
        text: Callable[[Any], str] = str,
        slow: bool = False,
    ) -> None:
        super().__init__(name, label, default, slow)
        self.low, self.high, self.step, self.text = low, high, step, text
        self._limits = {"min": str(low), "max": str(high), "step": str(step)}

    def read(self, given: object) -> float | None:
        number = _number(given)
        if number is None:
            return None
        steps = round((min(max(number, self.low), self.high) - self.low) / self.step)
        steps = min(steps, int((self.high - self.low) / self.step + 1e-9))  # never past the end
        return round(self.low + steps * self.step, 10)

    def extremes(self) -> tuple[Value, ...]:
        return self.low, self.high

    def allowed(self) -> str:
        return f"from {self.low} to {self.high} in steps of {self.step}"

    def said(self, value: Value) -> str:
        return self.text(value)

    def node(self, figure_id: str, value: Value) -> Node:
        text = self.text(value)
        label, slider = self._labelled(figure_id, "range")
        if self.text is not str:
            slider = Node("input", {**slider.attributes, "aria-valuetext": text})
        reading = Node("span", {"class": "reading", "aria-hidden": "true"}, text)
        return Node("div", {"class": "control slider"}, [label, reading, slider])

    @cache  # noqa: B019 (controls last as long as their modules)
    def _labelled(self, figure_id: str, kind: str) -> tuple[Node, Node]:
        field = self._input(figure_id, kind, self.default, **self._limits)
        return Node("label", {"for": field.attributes["id"]}, self.label), field


class Dragged(Slider):
    """A number that a handle in the picture sets, by pointer or keyboard. No slider is shown."""

    def node(self, figure_id: str, value: Value) -> Node:
        return self._hidden(figure_id)

    @cache  # noqa: B019
    def _hidden(self, figure_id: str) -> Node:
        return self._input(figure_id, "range", self.default, hidden="", **self._limits)


class Draw(Slider):
    """Which random split or sample is shown. The same number always gives the same one."""

    def __init__(self, label: str = "Split", *, slow: bool = False) -> None:
        # The top is the largest whole number that a browser's input holds exactly.
        super().__init__("draw", label, 0, 2**53 - 1, 0, slow=slow)

    def node(self, figure_id: str, value: Value) -> Node:
        label, field = self._labelled(figure_id, "number")
        action = {"type": "button", "data-action": "next-draw"}
        button = Node("button", action, f"New {self.label.lower()}")
        return Node("div", {"class": "control draw"}, [label, field, button])


class Choice(Control):
    """One of a few options, given as {value: its words}."""

    def __init__(
        self,
        name: str,
        label: str,
        options: Mapping[Any, str],
        default: Value,
        *,
        slow: bool = False,
    ) -> None:
        super().__init__(name, label, default, slow)
        self.options = options

    def read(self, given: object) -> Value | None:
        if isinstance(self.default, str):
            word = str(given).strip().lower()
            return next((option for option in self.options if option.lower() == word), None)
        number = _number(given)
        if number is None:
            return None
        within = min(max(number, min(self.options)), max(self.options))
        return min(self.options, key=lambda option: abs(option - within))

    def extremes(self) -> tuple[Value, ...]:
        return tuple(self.options)

    def allowed(self) -> str:
        return "one of " + ", ".join(map(repr, self.options))

    def said(self, value: Value) -> str:
        return self.options[value]

    def node(self, figure_id: str, value: Value) -> Node:
        options = []
        for option, words in self.options.items():
            state = {"checked": ""} if option == self.default else {}
            radio = self._input(
                figure_id, "radio", option, id=f"{figure_id}.{self.name}.{option}", **state
            )
            options.append(Node("label", {}, [radio, Node("span", {}, words)]))
        row = Node("div", {"class": "options"}, options)
        return Node("fieldset", {"class": "control"}, [Node("legend", {}, self.label), row])
