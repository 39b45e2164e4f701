"""The numbers behind a panel's marks, in the units of its axes. CSV and HTML tables share them."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from heldout.chart.marks import Bars, Dots, Label, Line, Mark, Ranges, Role, Segments, Shapes
from heldout.chart.panel import Panel
from heldout.chart.scales import Axis

Row = dict[str, Any]

FIELDS = ("part", "category", "x", "x_from", "x_to", "y", "y_from", "y_to", "details")
CURVES = ("line", "steps", "outline")  # the kinds whose rows are points along a path
ROLES: dict[Role, str] = {
    "train": "Training",
    "heldout": "Held out",
    "prediction": "Prediction",
    "rival": "Second model",
    "alert": "Flagged",
    "a": "Class A",
    "b": "Class B",
    "c": "Class C",
}


class Series(NamedTuple):
    """Each row has some of the FIELDS. `part` numbers the curves, where there are several."""

    name: str
    kind: str
    rows: list[Row]


def axis_name(axis: Axis) -> str:
    return axis.name or axis.label


def panel_name(panel: Panel) -> str:
    axes = " against ".join(filter(None, map(axis_name, (panel.y, panel.x))))
    return panel.title or axes or panel.description


def series_of(panel: Panel) -> list[Series]:
    """Marks of one name and kind make one series."""
    found: dict[tuple[str, str], list[list[Row]]] = {}
    for name, kind, rows in _parts(panel):
        if rows:
            found.setdefault((name, kind), []).append(rows)
    categories = {"x": categories_of(panel.x), "y": categories_of(panel.y)}
    series = []
    for (name, kind), parts in found.items():
        numbered = kind in CURVES and len(parts) > 1
        rows = [
            _named(row, categories) | ({"part": number} if numbered else {})
            for number, part in enumerate(parts, 1)
            for row in part
        ]
        series.append(Series(name, kind, rows))
    return series


def _parts(panel: Panel) -> Iterator[tuple[str, str, list[Row]]]:
    for mark in panel.marks:
        if mark.guide or (isinstance(mark, Label) and not mark.name):
            continue
        for kind, columns in _columns(mark.actual or mark):
            arrays = np.broadcast_arrays(*map(np.atleast_1d, columns.values()))
            values = zip(*(array.ravel().tolist() for array in arrays), strict=True)
            # NaN, which alone differs from itself, stands for a number that there is not.
            rows = [{c: v for c, v in zip(columns, row, strict=True) if v == v} for row in values]
            if tip := getattr(mark, "tip", None):
                for number, row in enumerate(rows):
                    row["details"] = tip(number).replace("\n", "; ")
            yield mark.name or mark.key or ROLES.get(mark.role, kind.capitalize()), kind, rows
    for handle in panel.handles:
        # A knob that slides one way stands wherever there is room for it the other way.
        ways = {"x": handle.x_control, "y": handle.y_control}
        place = {
            way: float(getattr(handle, way)) for way in ways if ways[way] or not any(ways.values())
        }
        yield "Handles", "handle", [place | {"details": f"{handle.name}: {handle.reading}"}]


def _columns(mark: Mark) -> list[tuple[str, dict[str, Any]]]:
    match mark:
        case Dots():
            return [("point", {"x": mark.x, "y": mark.y})]
        case Line():
            return [("steps" if mark.steps else "line", {"x": mark.x, "y": mark.y})]
        case Bars():
            across = {"x_from": mark.left, "x_to": mark.right}
            return [("bar", across | {"y_from": mark.bottom, "y_to": mark.top})]
        case Segments():
            across = {"x_from": mark.x0, "x_to": mark.x1}
            return [("segment", across | {"y_from": mark.y0, "y_to": mark.y1})]
        case Ranges():
            way = "y" if mark.upright else "x"
            ends = {f"{way}_from": mark.low, f"{way}_to": mark.high}
            return [("interval", {"x": mark.x, "y": mark.y} | ends)]
        case Shapes():
            kind = "outline" if mark.filled else "line"
            return [(kind, {"x": points[:, 0], "y": points[:, 1]}) for points in mark.outlines]
        case Label():
            return [("label", {"x": mark.x, "y": mark.y, "details": mark.text})]
    raise TypeError(f"There is no way to list the data of a {type(mark).__name__}.")


def categories_of(axis: Axis) -> dict[float, str]:
    """What the ticks stand for, if they are only places for things that are not those numbers."""
    ticks = axis.ticks or ()
    names = dict(zip(ticks, axis.categories or map(axis.text, ticks), strict=True))
    return {} if all(_says(name, tick) for tick, name in names.items()) else names


def _says(text: str, value: float) -> bool:
    """Whether a label is the number, perhaps rounded, with a unit, or in per cent or thousands."""
    digits = "".join(c for c in text.replace("−", "-") if c in "0123456789.-")
    try:
        number = float(digits)
    except ValueError:
        return False
    if text.strip()[0].isalpha():  # such as "Group 1"
        return False
    return any(math.isclose(number, value * unit, rel_tol=0.02) for unit in (1, 100, 1e-3, 1e-6))


def _named(row: Row, categories: dict[str, dict[float, str]]) -> Row:
    """The row with each place along an axis of categories replaced by the nearest one's name."""
    said = []
    for way, names in categories.items():
        if names and (places := [row.pop(field) for field in list(row) if field[0] == way]):
            nearest = (min((abs(tick - at), tick) for tick in names)[1] for at in places)
            said.append(" to ".join(dict.fromkeys(names[tick] for tick in nearest)))
    return row | {"category": ", ".join(said)} if said else row
