"""What can be drawn in a panel. Each mark is one SVG element, however many points it has."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from heldout.chart.scales import DETAIL, Frame
from heldout.markup import Node

# A role is a colour that keeps one meaning throughout the course; static/chart.css sets them.
Role = Literal["train", "heldout", "prediction", "rival", "alert", "ink", "muted", "a", "b", "c"]
Shape = Literal["circle", "ring", "square", "diamond", "triangle", "cross"]

SHAPES: dict[Shape, tuple[str, tuple[float, ...]]] = {  # a path around the pen, at radius 1
    "circle": ("m%d 0a%d %d 0 1 0 %d 0a%d %d 0 1 0 %d 0", (-1, 1, 1, 2, 1, 1, -2)),
    "square": ("m%d %dh%dv%dh%dz", (-0.9, -0.9, 1.8, 1.8, -1.8)),
    "diamond": ("m0 %dl%d %d %d %d %d %dz", (-1.3, 1.3, 1.3, -1.3, 1.3, -1.3, -1.3)),
    "triangle": ("m0 %dl%d %dh%dz", (-1.3, 1.2, 2.1, -2.4)),
    "cross": ("m%d %dl%d %dm0 %dl%d %d", (-1, -1, 2, 2, -2, -2, 2)),
}
SHAPES["ring"] = SHAPES["circle"]


@cache
def symbol(shape: Shape, size: float) -> str:
    """The path of a shape around the pen."""
    path, lengths = SHAPES[shape]
    return path % tuple(round(length * size * DETAIL) for length in lengths)


def _each(template: str, *columns: list[float]) -> str:
    """Fill the template in once per row. A column of one value is repeated."""
    lengths = set(map(len, columns))
    rows = max(lengths) if min(lengths) else 0
    flat = [0.0] * (rows * len(columns))
    for index, column in enumerate(columns):
        flat[index :: len(columns)] = column * rows if len(column) == 1 else column
    # One `%` over them all is many times quicker than a loop, and it refuses a NaN.
    return template * rows % tuple(flat)


def _curve(frame: Frame, x: ArrayLike, y: ArrayLike) -> str:
    points = _each("%d %d ", frame.across(x), frame.up(y))
    return points and "M" + points


@dataclass(eq=False, repr=False)
class Mark:
    """What every mark has. A mark remembers its drawing, so make a new one to change it."""

    _: KW_ONLY
    role: Role = "ink"
    key: str = ""  # its entry in the key under the picture
    faint: bool = False
    name: str = ""  # what its data are called in tables and CSV, if not by its key
    guide: bool = False  # it only guides the eye, so it has no data
    actual: Mark | None = None  # its data, where what is drawn had to be moved to fit

    _drawn = None  # type: tuple[Frame, Node] | None

    def node(self, frame: Frame) -> Node:
        if self._drawn is None or self._drawn[0] != frame:
            self._drawn = frame, self._draw(frame)
        return self._drawn[1]

    def _draw(self, frame: Frame) -> Node:
        raise NotImplementedError


@dataclass(eq=False, repr=False)
class PathMark(Mark):
    """A mark that grows and shrinks with its panel."""

    def classes(self) -> str:
        return f"{self._kind()} {self.role}{' faint' if self.faint else ''}"

    def _draw(self, frame: Frame) -> Node:
        return Node("path", {"class": self.classes(), "d": self._path(frame)})

    def _kind(self) -> str:
        raise NotImplementedError

    def _path(self, frame: Frame) -> str:
        raise NotImplementedError

    def swatch(self) -> str:
        """A sample for the key, as a path in a box of 220 by 140."""
        return "M40 15h140v110H40z"


@dataclass(eq=False, repr=False, kw_only=True)
class Pointable(PathMark):
    """A mark whose items show details under the pointer or the keyboard's focus."""

    tip: Callable[[int], str] | None = None
    link: str = ""  # marks with one link hold the same items, and light up together
    # What a click on an item does: from its number and the controls' values to new values.
    pick: Callable[[int, Mapping[str, Any]], Mapping[str, Any]] | None = None

    def spots(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Where each item's details point to, in data units."""
        raise NotImplementedError

    def gaps(self, frame: Frame, left: float, top: float) -> NDArray[Any]:
        """Each item's distance in pixels from a place in the panel."""
        x, y = frame.pixels(*self.spots())
        return np.hypot(x - left, y - top)


@dataclass(eq=False, repr=False)
class Dots(Pointable):
    """A symbol at each point. `size` is its radius in pixels."""

    x: ArrayLike
    y: ArrayLike
    shape: Shape = "circle"
    size: float = 3.2

    def _kind(self) -> str:
        return "outline" if self.shape in ("ring", "cross") else "dots"

    def _path(self, frame: Frame) -> str:
        return _each(
            "M%d %d" + symbol(self.shape, self.size), frame.across(self.x), frame.up(self.y)
        )

    def swatch(self) -> str:
        return "M110 70" + symbol(self.shape, 4)

    def spots(self) -> tuple[NDArray[Any], NDArray[Any]]:
        x, y = np.broadcast_arrays(np.atleast_1d(self.x), np.atleast_1d(self.y))
        return x, y


@dataclass(eq=False, repr=False)
class Bars(Pointable):
    """Rectangles from `left` to `right`, and from `bottom` up to `top`."""

    left: ArrayLike
    right: ArrayLike
    top: ArrayLike
    bottom: ArrayLike = 0
    solid: bool = False

    def _sides(self) -> Sequence[NDArray[Any]]:
        return np.broadcast_arrays(np.atleast_1d(self.left), self.right, self.top, self.bottom)

    def _kind(self) -> str:
        return "bars solid" if self.solid else "bars"

    def _path(self, frame: Frame) -> str:
        left, right = frame.across(self.left), frame.across(self.right)
        return _each(
            "M%d %dH%dV%dH%dz", left, frame.up(self.bottom), right, frame.up(self.top), left
        )

    def spots(self) -> tuple[NDArray[Any], NDArray[Any]]:
        left, right, top, _ = self._sides()
        return (left + right) / 2, top

    def gaps(self, frame: Frame, left: float, top: float) -> NDArray[Any]:
        x0, x1, y1, y0 = self._sides()
        (x0, y0), (x1, y1) = frame.pixels(x0, y0), frame.pixels(x1, y1)
        across = np.maximum(abs(left - (x0 + x1) / 2) - abs(x1 - x0) / 2, 0)
        down = np.maximum(abs(top - (y0 + y1) / 2) - abs(y1 - y0) / 2, 0)
        return np.hypot(across, down)


@dataclass(eq=False, repr=False, kw_only=True)
class Stroke(PathMark):
    """A mark drawn with a pen, which is as thick on a phone as on a wide screen."""

    dashed: bool = False
    thin: bool = False

    def _kind(self) -> str:
        return "line" + " dashed" * self.dashed + " thin" * self.thin

    def swatch(self) -> str:
        return "M0 70h220"


@dataclass(eq=False, repr=False)
class Line(Stroke):
    """A curve through the points. With `steps`, each y holds from its own x to the next."""

    x: ArrayLike
    y: ArrayLike
    steps: bool = False

    def _path(self, frame: Frame) -> str:
        if not self.steps:
            return _curve(frame, self.x, self.y)
        x, y = np.asarray(self.x), np.asarray(self.y)
        turns = (y[1:] != y[:-1]).nonzero()[0] + 1
        (left, right), (start,) = frame.across((x.item(0), x.item(-1))), frame.up(y.item(0))
        steps = _each("H%dV%d", frame.across(x[turns]), frame.up(y[turns]))
        return f"M{int(left)} {int(start)}{steps}H{int(right)}"


@dataclass(eq=False, repr=False)
class Segments(Stroke):
    """Straight lines, each from (x0, y0) to (x1, y1): rules, links and error bars."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike

    def _path(self, frame: Frame) -> str:
        start, end = (
            (frame.across(self.x0), frame.up(self.y0)),
            (frame.across(self.x1), frame.up(self.y1)),
        )
        return _each("M%d %dL%d %d", *start, *end)


@dataclass(eq=False, repr=False)
class Ranges(PathMark):
    """Estimates with their intervals: a diamond at (x, y), on a bar from `low` to `high`."""

    x: ArrayLike
    y: ArrayLike
    low: ArrayLike
    high: ArrayLike
    upright: bool = False  # whether the bar runs along y

    def _kind(self) -> str:
        return "range"

    def _path(self, frame: Frame) -> str:
        x, y = frame.across(self.x), frame.up(self.y)
        diamond = "M%d %d" + symbol("diamond", 3)
        if self.upright:
            return _each("M%d %dV%d" + diamond, x, frame.up(self.low), frame.up(self.high), x, y)
        return _each(
            "M%d %dH%d" + diamond, frame.across(self.low), y, frame.across(self.high), x, y
        )

    def swatch(self) -> str:
        return "M0 70h220M110 70" + symbol("diamond", 3)


@dataclass(eq=False, repr=False)
class Shapes(Stroke):
    """Many outlines, each an array of (x, y) rows: filled regions, or a bundle of curves."""

    outlines: Sequence[NDArray[Any]]
    filled: bool = True

    def _kind(self) -> str:
        return "region" if self.filled else super()._kind()

    def _path(self, frame: Frame) -> str:
        return "".join([_curve(frame, outline[:, 0], outline[:, 1]) for outline in self.outlines])

    def swatch(self) -> str:
        return PathMark.swatch(self) if self.filled else super().swatch()


@dataclass(eq=False, repr=False)
class Label(Mark):
    """Words at a point, moved by (dx, dy) pixels. They keep their size as the panel shrinks."""

    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"] = "start"
    dx: float = 0
    dy: float = 0

    def _draw(self, frame: Frame) -> Node:
        x, y = frame.percent(self.x, self.y)
        place = {"x": x, "y": y, "dx": str(self.dx), "dy": str(self.dy + 4)}
        return Node("text", {"class": f"label {self.role} {self.anchor}", **place}, self.text)
