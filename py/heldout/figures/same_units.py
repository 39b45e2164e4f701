"""One rule, scored on new rows twice: from countries that it has met, and from others."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Label, Line, Panel, Role, Shape
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.learn import KNNRegressor
from heldout.learn.checks import Floats, Rows

MOST_K = 10
COLUMNS = {"both": ("gdpPercap", "pop"), "gdp": ("gdpPercap",)}
ACTUAL = Axis("Actual in 1997 (years)", 33, 85, (40, 50, 60, 70, 80))
PREDICTED = ACTUAL._replace(label="Predicted life expectancy (years)")
ERROR = Axis("Mean squared error in 1997", 0, 160, (0, 50, 100, 150))
GROUPS = Axis("", -0.6, 1.6, (0, 1), lambda row: ("New", "Met")[int(row)], grid=False)


class Fit(NamedTuple):
    """All that does not depend on k. Each table has a column for every country."""

    met: Rows
    new: Rows
    copied: Rows  # row j holds the country that is the (j + 1)-th most similar
    predicted: Floats  # row k − 1 holds the mean of the k most similar


@lru_cache(maxsize=4)
def inputs(features: str, year: int) -> Floats:
    return np.log10(np.column_stack([data.countries(year)[name] for name in COLUMNS[features]]))


@lru_cache(maxsize=4)
def fit(features: str, draw: int) -> Fit:
    met, new = data.split_countries(draw)
    life = data.countries(2002)["lifeExp"]
    model = KNNRegressor(MOST_K).fit(inputs(features, 2002)[met], life[met])
    asked = inputs(features, 1997)
    return Fit(met, new, met[model.neighbours(asked)].T, model.predict_every_k(asked))


@figure(
    title="Copy the most similar country",
    try_this="Point at dots on the diagonal to see which country each one copied. "
    "Then judge similarity by GDP alone.",
    controls=[
        Choice("features", "Similar in", {"both": "GDP and population", "gdp": "GDP"}, "both"),
        Slider("k", "Countries to average", 1, MOST_K, 1),
        Draw(),
    ],
)
def same_units(features: str, k: int, draw: int) -> View:
    fitted = fit(features, draw)
    losses = (data.countries(1997)["lifeExp"] - fitted.predicted[k - 1]) ** 2
    met, new = float(losses[fitted.met].mean()), float(losses[fitted.new].mean())
    selves = int((fitted.copied[:k, fitted.met] == fitted.met).sum())

    copy = "copy their own row from 2002" if k == 1 else "have their own 2002 row in the average"
    return View(
        [
            _scatter("The 100 countries it met", fitted, fitted.met, k, "train", "circle"),
            _scatter("The 42 new countries", fitted, fitted.new, k, "heldout", "cross"),
            _bars(met, new),
        ],
        [
            Readout("seen_mse", "Error on countries it met", met, f"{met:.1f}", role="train"),
            Readout("unseen_mse", "Error on new countries", new, f"{new:.1f}", role="heldout"),
            Readout("own_row", "Found their own row", selves, f"{selves} of 100"),
        ],
        f"The rule scores {met:.1f} on the countries that it met, and {new:.1f} on new ones. "
        f"Of the 100 that it met, {selves} {copy}; no new country can.",
    )


DIAGONAL = Line((33, 85), (33, 85), role="muted", dashed=True, thin=True, guide=True)
ON_DIAGONAL = Label(35, 35, "Exactly right", dx=14, dy=-1, role="muted")


def _scatter(title: str, fitted: Fit, rows: Rows, k: int, role: Role, shape: Shape) -> Panel:
    names, actual = data.countries(1997)["country"], data.countries(1997)["lifeExp"][rows]
    predicted = fitted.predicted[k - 1, rows]

    def tip(i: int) -> str:
        sources = ("itself" if row == rows[i] else names[row] for row in fitted.copied[:k, rows[i]])
        return (
            f"{names[rows[i]]}\npredicted {predicted[i]:.1f}, actual {actual[i]:.1f}\n"
            f"copied from {'; '.join(sources)}"
        )

    return Panel(
        ACTUAL,
        PREDICTED,
        [DIAGONAL, ON_DIAGONAL, Dots(actual, predicted, shape, role=role, tip=tip)],
        title=title,
        width=290,
        height=270,
        description=f"{title}: predicted against actual life expectancy in 1997.",
    )


def _bars(met: float, new: float) -> Panel:
    marks = [*_bar(met, 1, "train"), *_bar(new, 0, "heldout")]
    return Panel(ERROR, GROUPS, marks, height=52, description="The error on each set of countries.")


def _bar(mse: float, row: int, role: Role) -> tuple[Bars, Label]:
    return (
        Bars(0, mse, row + 0.32, row - 0.32, role=role, solid=True, name="Error"),
        Label(min(mse, 0.9 * ERROR.high), row, f"{mse:.1f}", dx=6, role=role),
    )
