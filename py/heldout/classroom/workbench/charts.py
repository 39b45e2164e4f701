"""A table's own features, drawn as the lessons draw theirs, from training rows only."""

from typing import Any

import numpy as np

from heldout import learn
from heldout.chart import (
    Axis,
    Bars,
    Dots,
    Line,
    Panel,
    Table,
    square_axes,
)
from heldout.classroom.workbench.prepare import is_number
from heldout.classroom.workbench.study import Study
from heldout.engine import View
from heldout.engine.words import count, percent
from heldout.learn.checks import Floats, Rows

DOTS, LISTED = 1000, 30


def short(value: float) -> str:
    """Four digits or so, at any size."""
    text = f"{value:,.0f}" if 1e4 <= abs(value) < 1e9 else f"{value + 0.0:,.4g}"
    return text.replace("-", "−")


def axis_around(label: str, values: Any) -> Axis:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.05 * (high - low) or 0.05 * abs(low) or 1
    return Axis(label[:40], low - margin, high + margin)


def drawable(study: Study) -> list[str]:
    """The features that can be an axis: numbers that vary among the training rows."""
    train = study.frame.iloc[study.split.train[:DOTS]]
    numbers = (name for name, column in study.problem.columns.items() if is_number(column))
    levels = {name: train[name].nunique() for name in numbers if train[name].dtype.kind != "M"}
    # One with only a few values makes a dull picture, so those come last.
    return sorted((name for name in levels if levels[name] > 1), key=lambda name: levels[name] < 15)


def complete(study: Study, *names: str) -> tuple[Rows, Floats]:
    rows = study.split.train[:DOTS]
    X = np.column_stack([study.problem.columns[name][rows] for name in names])
    whole = ~np.isnan(X).any(axis=1)
    if whole.sum() < 2:
        raise ValueError(f"Too few training rows have both “{names[0]}” and “{names[-1]}” to draw.")
    return rows[whole], X[whole]


def density(study: Study, name: str, share: float, lines: list[int]) -> View:
    rows = study.split.train[~np.isnan(study.problem.columns[name][study.split.train])]
    values = study.problem.columns[name][rows]
    start, second = axis_around("", values).tick_values(25)[:2]
    width = float(f"{second - start:.6g}")
    model = learn.HistogramDensity(
        width, min(start - width * (start > values.min()), values.min())
    ).fit(values)
    left, right, top = model.edges_[:-1], model.edges_[1:], model.density_
    rare = (model.counts_ > 0) & (model.counts_ < share * len(rows))
    flagged = rows[rare[model.bins(values)]]
    flagged = (
        flagged[np.lexsort((flagged, model.predict(study.problem.columns[name][flagged])))]
        if flagged.size
        else flagged
    )
    x = axis_around(name, model.edges_)
    marks = [
        Bars(left, right, top, role="train", name="Training rows"),
        Dots(
            (left + right)[rare] / 2,
            top[rare] + 0.04 * top.max(),
            "triangle",
            role="alert",
            key="Flagged bar",
            actual=Bars(left[rare], right[rare], top[rare]),
        ),
        Line(
            (x.low, x.high), share / width, role="alert", dashed=True, thin=True, name="Threshold"
        ),
    ]
    y = Axis("Density", 0, 1.1 * top.max())
    panel = Panel(
        x,
        y,
        marks,
        width=520,
        height=240,
        description=f"A histogram of {name}, with a threshold across it.",
    )
    listed = [
        (str(lines[row]), short(study.problem.columns[name][row])) for row in flagged[:LISTED]
    ]
    head, height = ("Line in the file", name), 270 * (len(listed) > 10)
    table = Table("Flagged rows, rarest first", head, listed, width=240, height=height)
    said = (
        f"Bars that hold under {percent(share, 1)} of the training "
        f"rows flag {count(len(flagged), 'row')}"
    )
    more = f", of which {LISTED} are listed" * (len(flagged) > LISTED)
    return View([panel, table] if listed else [panel], [], f"{said}{more}. Rare is not wrong.")


def scaling(study: Study, names: list[str]) -> View:
    _, X = complete(study, *names)
    units = {
        "Raw": np.ones(2),
        "Standardized": learn.StandardScaler().fit(X).scale_,
        "Min–max": learn.MinMaxScaler().fit(X).scale_,
    }
    panels = []
    for title, one in units.items():
        x, y = square_axes([name[:30] for name in names], X, one)
        dots = Dots(X[:, 0], X[:, 1], size=2.2, role="train", faint=True, name="Training rows")
        about = f"{y.label} against {x.label}, with distances in {title.lower()} units."
        panels.append(Panel(x, y, [dots], title=title, width=240, height=240, description=about))
    share = percent(X.var(axis=0)[0] / (X.var(axis=0).sum() or 1))
    return View(
        panels,
        [],
        f"Each panel shows distance as a model would see it. In "
        f"raw units “{names[0]}” would make up "
        f"{share} of the squared distance between rows. The "
        f"workbench standardizes, which makes it half.",
    )
