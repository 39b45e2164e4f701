"""All of a view's numbers as one tidy table, which is what its CSV file holds."""

from collections.abc import Iterator

from heldout.chart import Panel, Table
from heldout.chart.series import FIELDS, Row, axis_name, panel_name, series_of
from heldout.engine.figure import Figure, Values
from heldout.engine.view import View

COLUMNS = ("panel", "series", "kind", "x_axis", "y_axis", *FIELDS[:-1], "value", FIELDS[-1])


def tidy_rows(figure: Figure, values: Values, view: View) -> list[list[str | float]]:
    """A header, then a row for each point, bar, cell of a table, readout and setting."""
    rows: list[Row] = []
    for number, part in enumerate(view.parts, 1):
        rows += _panel(number, part) if isinstance(part, Panel) else _table(number, part)
    for readout in view.readouts:
        details = "; ".join(filter(None, (f"{readout.label}: {readout.text}", readout.note)))
        value = "" if readout.value is None else readout.value
        rows.append(_single("readout", readout.name, value, details))
    for name, control in figure.controls.items():
        details = f"{control.label}: {control.said(values[name])}"
        rows.append(_single("setting", name, values[name], details))
    return [list(COLUMNS), *([row.get(column, "") for column in COLUMNS] for row in rows)]


def _single(kind: str, name: str, value: str | float, details: str) -> Row:
    where = {"panel": f"{kind.capitalize()}s", "series": name, "kind": kind}
    return where | {"value": value, "details": details}


def _panel(number: int, panel: Panel) -> Iterator[Row]:
    name = f"{number}. {panel_name(panel)}"
    where = {"panel": name, "x_axis": axis_name(panel.x), "y_axis": axis_name(panel.y)}
    for series in series_of(panel):
        for row in series.rows:
            yield where | {"series": series.name, "kind": series.kind} | row


def _table(number: int, table: Table) -> Iterator[Row]:
    """A table holds text, so its cells are as they are shown."""
    where = {"panel": f"{number}. {table.title or table.head[0]}", "kind": "cell"}
    for heading, *cells in table.rows:
        for column, text in zip(table.head[1:], cells, strict=False):
            yield where | {"series": column, "category": heading, "details": text}
