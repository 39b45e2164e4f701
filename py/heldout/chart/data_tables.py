"""Panels' data as HTML tables, for those who cannot see a picture or want its numbers."""

from collections.abc import Sequence

from heldout.chart.panel import Panel
from heldout.chart.series import (
    CURVES,
    FIELDS,
    Row,
    Series,
    axis_name,
    categories_of,
    panel_name,
    series_of,
)
from heldout.chart.table import Table
from heldout.markup import Node

MOST_ROWS = 400
MOST_OF_A_CURVE = 40  # enough to follow its shape
KINDS = {"steps": "line in steps", "line": "line", "outline": "outline", "handle": ""}
WORDS = ("category", "details")


def data_tables(parts: Sequence[Panel | Table], most: int = MOST_ROWS) -> list[Node]:
    """Each panel's description, and a table for each new series. A `Table` is one already."""
    nodes, listed = [], list[Series]()
    for panel in (part for part in parts if isinstance(part, Panel)):
        about = [Node("b", {}, panel_name(panel)), Node("span", {}, f" {panel.description}")]
        found = series_of(panel)
        tables = [_table(panel, series, most) for series in found if series not in listed]
        if again := ", ".join(series.name for series in found if series in listed):
            about.append(Node("span", {}, f" As above: {again}."))
        listed += found
        nodes += [Node("p", {}, about), Node("div", {"class": "series"}, tables)]
    return nodes


def data_fold(parts: Sequence[Panel | Table]) -> list[Node]:
    """A fold that is filled from the start, for a chart that is drawn once. None for no panels."""
    tables = data_tables(parts, most=100)
    content = [Node("summary", {}, "Show the data"), Node("div", {"class": "tables"}, tables)]
    return [Node("details", {"class": "data"}, content)] if tables else []


def _table(panel: Panel, series: Series, most: int) -> Node:
    total = len(series.rows)
    shown = min(total, most, MOST_OF_A_CURVE if series.kind in CURVES else most)
    numbers = [round(step * (total - 1) / max(shown - 1, 1)) for step in range(shown)]
    fields = [field for field in FIELDS if any(field in row for row in series.rows)]

    kind = KINDS.get(series.kind, series.kind + "s" * (total > 1))
    size = f"{shown} of {total:,} rows, evenly spaced" if shown < total else ""
    note = "; ".join(filter(None, (kind, size)))
    caption = series.name + f" ({note})" * bool(note)

    head = [Node("th", {"scope": "col"}, "Row")] + [
        Node("th", {"scope": "col", **_aligned(field)}, _heading(panel, field)) for field in fields
    ]
    body = [_row(number + 1, series.rows[number], fields) for number in numbers]
    table = [
        Node("caption", {}, caption),
        Node("thead", {}, [Node("tr", {}, head)]),
        Node("tbody", {}, body),
    ]
    name = f"{series.name}, in {panel_name(panel)}"
    scroller = {"class": "scroller", "tabindex": "0", "role": "group", "aria-label": name}
    return Node("div", scroller, [Node("table", {}, table)])


def _aligned(field: str) -> dict[str, str]:
    return {"class": "words"} if field in WORDS else {}


def _heading(panel: Panel, field: str) -> str:
    way, _, end = field.partition("_")
    if way not in ("x", "y"):
        named = ", ".join(filter(None, map(axis_name, filter(categories_of, (panel.x, panel.y)))))
        return named if field == "category" and named else field.capitalize()
    label = (axis_name(panel.x) or "Across") if way == "x" else (axis_name(panel.y) or "Up")
    return f"{label}: {end}" if end else label


def _row(number: int, row: Row, fields: list[str]) -> Node:
    cells = [Node("td", _aligned(field), _text(row.get(field, ""))) for field in fields]
    return Node("tr", {}, [Node("th", {"scope": "row"}, f"{number:,}"), *cells])


def _text(value: str | float) -> str:
    if isinstance(value, str):
        return value
    text = f"{value:,.0f}" if 1e5 <= abs(value) < 1e12 else f"{value + 0.0:,.5g}"
    return text.replace("-", "−")
