"""From data to positions in a panel, and back."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

DETAIL = 10  # drawing units per pixel: whole numbers are precise enough, and quick to write out


def plain(value: float) -> str:
    """A tick's label: 1,500, 0.25 or −3."""
    return f"{value + 0.0:,.10g}".replace("-", "−")


class Axis(NamedTuple):
    """One direction of a panel. Give it fixed ends, so that it holds still while a slider moves."""

    label: str
    low: float
    high: float
    ticks: tuple[float, ...] | None = None  # round numbers if None
    text: Callable[[float], str] = plain
    log: bool = False
    grid: bool = True
    name: str = ""  # what tables and CSV call it, if it shows no label
    categories: tuple[str, ...] = ()  # what each tick stands for, where its label says only part

    def fraction(self, value: Any) -> Any:
        """How far along the axis a number or an array lies: 0 at the low end, 1 at the high."""
        if self.log:
            return np.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def stretched(self, values: Any, length: float) -> list[float]:
        """Positions along this axis when it is drawn at a length."""
        if isinstance(values, np.ndarray):
            return (self.fraction(values.ravel()) * length).tolist()
        # A call into numpy costs more than a few numbers do.
        many = values if isinstance(values, (tuple, list, range)) else (values,)
        return [self.fraction(value) * length for value in many]

    def value(self, fraction: float) -> float:
        if self.log:
            return self.low * (self.high / self.low) ** fraction
        return self.low + fraction * (self.high - self.low)

    def tick_values(self, most: int) -> tuple[float, ...]:
        """The given ticks, or at most `most` round numbers between the ends."""
        if self.ticks is not None:
            return self.ticks
        low, high = sorted((self.low, self.high))
        if self.log:
            powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
            return tuple(10.0**power for power in powers)
        size = 10.0 ** math.floor(math.log10((high - low) / most))
        step = next(size * m for m in (1, 2, 5, 10) if (high - low) / (size * m) < most)
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        return tuple(round(count * step, 12) for count in range(first, last + 1))


def square_axes(labels: Sequence[str], points: Any, one: Any) -> tuple[Axis, Axis]:
    """Axes around some (x, y) rows, on which `one[0]` across is as long as `one[1]` up."""
    low, high = points.min(axis=0), points.max(axis=0)
    half = 0.56 * (((high - low) / one).max() or 1) * one
    # Centred on the points, unless that would go far below zero where none of them does.
    start = np.maximum((low + high) / 2 - half, np.where(low < 0, -np.inf, -0.2 * half))
    (x0, y0), (x1, y1) = start.tolist(), (start + 2 * half).tolist()
    return Axis(labels[0], x0, x1), Axis(labels[1], y0, y1)


class Frame(NamedTuple):
    """Two axes over an area, whose size is in pixels on a wide screen."""

    x: Axis
    y: Axis
    width: int
    height: int

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Distances from the top left corner."""
        return self.x.fraction(x) * self.width, (1 - self.y.fraction(y)) * self.height

    def data(self, left: float, top: float) -> tuple[float, float]:
        """The point at a place in pixels, or the nearest one inside the frame."""
        across, up = left / self.width, 1 - top / self.height
        return self.x.value(min(max(across, 0), 1)), self.y.value(min(max(up, 0), 1))

    def percent(self, x: float, y: float) -> tuple[str, str]:
        """The position as CSS, which holds at any size."""
        return f"{self.x.fraction(x):.2%}", f"{1 - self.y.fraction(y):.2%}"

    def across(self, x: Any) -> list[float]:
        """A number, or many, in drawing units."""
        return self.x.stretched(x, self.width * DETAIL)

    def up(self, y: Any) -> list[float]:
        """Likewise, but negative: SVG counts downwards, and the origin is at the foot."""
        return self.y.stretched(y, -self.height * DETAIL)
