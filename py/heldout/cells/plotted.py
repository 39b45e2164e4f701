"""What a matplotlib figure shows, in words and in tables, for those who cannot see it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer

from heldout.cells.output import Block

MOST_SERIES, MOST_ROWS = 8, 25


class Series(NamedTuple):
    kind: str
    label: str
    points: Any  # one finite (x, y) in each row

    @property
    def name(self) -> str:
        n = len(self.points)
        kind = self.kind if self.kind.endswith("line") else f"{n:,} {self.kind}{'s' * (n > 1)}"
        # matplotlib begins the labels that it makes up with an underscore.
        return f"{self.label} ({kind})" if self.label[:1] not in ("_", "") else kind


def account(figure: Any) -> tuple[str, list[Block]]:
    """The picture's alternative text, and a table for each series."""
    said, tables = [], list[Block]()
    for axes in (each for each in figure.axes if each.get_label() != "<colorbar>"):
        names = axes.get_xlabel() or "x", axes.get_ylabel() or "y"
        title = f" “{axes.get_title()}”" * bool(axes.get_title())
        said.append(f"Plot{title} of {names[1]} against {names[0]}.")
        found = [series for series in _series(axes) if len(series.points)]
        room = MOST_SERIES - len(tables)
        for series in found[:room]:
            said.append(f"{series.name}: {_outline(series, axes)}.")
            tables.append(_table(series, axes, names))
        if found[room:]:
            said.append(f"{len(found[room:])} more series.")
    return " ".join(said) or "An empty plot.", tables


def _series(axes: Any) -> Iterator[Series]:
    def series(kind: str, label: object, points: Any) -> Series:
        points = np.ma.filled(np.ma.asarray(points, dtype=float), np.nan).reshape(-1, 2)
        return Series(kind, str(label or ""), points[np.isfinite(points).all(axis=1)])

    for bars in axes.containers:
        if isinstance(bars, BarContainer) and len(bars):
            boxes = np.array([(b.get_center(), (b.get_width(), b.get_height())) for b in bars])
            points, along = boxes[:, 0], int(bars.orientation != "horizontal")
            points[:, along] = boxes[:, 1, along]
            label = str(bars.get_label())
            if label.startswith("_"):  # a histogram's is on its first bar
                label = bars[0].get_label()
            yield series("bar" if along else "horizontal bar", label, points)
    for dots in axes.collections:
        if isinstance(dots, PathCollection) and dots.get_offset_transform() is axes.transData:
            yield series("point", dots.get_label(), dots.get_offsets())
    for line in axes.lines:
        transform = line.get_transform()
        if transform is axes.get_xaxis_transform():
            ends = [(line.get_xydata()[0, 0], y) for y in axes.get_ylim()]
            yield series("vertical line", line.get_label(), ends)
        elif transform is axes.get_yaxis_transform():
            ends = [(x, line.get_xydata()[0, 1]) for x in axes.get_xlim()]
            yield series("horizontal line", line.get_label(), ends)
        elif transform is axes.transData:
            kind = "point" if line.get_linestyle() == "None" else "line"
            yield series(kind, line.get_label(), line.get_xydata())


def _value(axis: Any, value: float) -> str:
    """Categories and dates are kept as numbers, and only their axis knows the words."""
    if axis.get_converter() is None:
        return f"{value:,.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:.4g}"
    return str(axis.get_major_formatter().format_data_short(value))


def _outline(series: Series, axes: Any) -> str:
    def at(point: Any) -> str:
        return f"({_value(axes.xaxis, point[0])}, {_value(axes.yaxis, point[1])})"

    points = series.points
    if len(points) == 1:
        return f"at {at(points[0])}"
    if series.kind == "point":
        return f"spread between {at(points.min(axis=0))} and {at(points.max(axis=0))}"
    peak = points[:, int(series.kind != "horizontal bar")].argmax()
    greatest = f", greatest at {at(points[peak])}" * bool(0 < peak < len(points) - 1)
    return f"from {at(points[0])} to {at(points[-1])}{greatest}"


def _table(series: Series, axes: Any, names: tuple[str, str]) -> Block:
    total = len(series.points)
    shown = series.points[np.linspace(0, total - 1, min(total, MOST_ROWS)).round().astype(int)]
    rows = [[_value(axes.xaxis, x), _value(axes.yaxis, y)] for x, y in shown]
    some = f": {len(rows)} of {total:,} rows, evenly spaced" * (len(rows) < total)
    return "table", [list(names), *rows], series.name + some
