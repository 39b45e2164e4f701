"""A figure at one setting, for notebooks, scripts and the numbers in lessons."""

from os import PathLike
from pathlib import Path
from typing import Any

from heldout import figures
from heldout.chart.to_svg import to_svg
from heldout.classroom.spreadsheet import as_csv
from heldout.engine import Figure, Values
from heldout.engine.regions import regions
from heldout.engine.standalone import sheet_of
from heldout.engine.tidy import tidy_rows
from heldout.paths import COURSE


class Snapshot:
    """Shows itself in a notebook. `readouts` holds its numbers, and `sentence` its result."""

    def __init__(self, figure: Figure, values: Values) -> None:
        self._figure, self.values, self.view = figure, values, figure.draw(**values)
        self.readouts = {readout.name: readout.value for readout in self.view.readouts}
        self.sentence = self.view.sentence

    def __repr__(self) -> str:
        return f"<figure {self._figure.id} {self.values}: {self.sentence}>"

    def _repr_html_(self) -> str:
        parts = regions(self._figure, self.values, self.view)
        shown = parts["picture"].html() + parts["sentence"].html()
        return f'<style>{_style()}</style><div class="chart">{shown}</div>'

    def svg(self) -> str:
        """The picture alone: its plots, tables and key."""
        return to_svg(sheet_of(self._figure, self.values, self.view, _style(), bare=True))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure as SVG, PNG or PDF, or its data as CSV, as the name's ending says."""
        path = Path(path)
        kind = path.suffix.lower().removeprefix(".")
        if kind not in ("svg", "png", "pdf", "csv"):
            raise ValueError(f"The name must end in .svg, .png, .pdf or .csv: {path.name}")
        path.write_bytes(self._file(kind))

    def _file(self, kind: str) -> bytes:
        if kind == "csv":
            return as_csv(tidy_rows(self._figure, self.values, self.view)).encode()
        sheet = sheet_of(self._figure, self.values, self.view, _style())
        if kind == "svg":
            return to_svg(sheet).encode()
        from heldout.chart.to_matplotlib import to_matplotlib

        return to_matplotlib(sheet, kind)


def _style() -> str:
    return (COURSE / "static" / "chart.css").read_text(encoding="utf-8")


def figure(figure_id: str, /, **controls: Any) -> Snapshot:
    """One of the course's figures, as in `figure("density", width=10)`."""
    if figure_id not in figures.ids():
        known = ", ".join(figures.ids())
        raise ValueError(f"There is no figure {figure_id!r}. The figures are {known}.")
    chosen = figures.load(figure_id)
    return Snapshot(chosen, chosen.check(controls))
