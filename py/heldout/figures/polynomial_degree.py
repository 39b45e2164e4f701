"""Polynomials of every degree, scored on the cars that they learned from and on the rest."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Line, Mark, Panel
from heldout.engine import Choice, Draw, Readout, View, figure
from heldout.figures import _degrees
from heldout.figures._cars import HORSEPOWER, MPG, power_and_mpg
from heldout.figures._degrees import DEGREE_SLIDER, DEGREES, mpg_text
from heldout.learn import Interval, PolynomialRegression, rmse_intervals
from heldout.learn.checks import Rows

ERROR = Axis("Error (RMSE in mpg)", 0, 12, (0, 4, 8, 12))


class Fits(NamedTuple):
    """All that does not depend on the chosen degree. The first three hold one item per degree."""

    models: list[PolynomialRegression]
    train_rmse: list[float]
    held_rmse: list[Interval]
    cars: list[Mark]
    scores: list[Mark]


@lru_cache(maxsize=3)
def fits(n: int, draw: int) -> Fits:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    train, held = data.split_cars(n, draw)
    x, y = power[train], mpg[train]
    most = len(set(x.tolist())) - 1  # a higher degree could fit these cars no better
    models = [PolynomialRegression(min(degree, most)).fit(x, y) for degree in DEGREES]
    errors = np.array([model.predict(power) for model in models]) - mpg
    train_rmse = np.sqrt((errors[:, train] ** 2).mean(axis=1)).tolist()
    held_rmse = rmse_intervals(errors[:, held])
    scores = [
        Line(DEGREES, train_rmse, role="train", dashed=True, key="Training error"),
        *_degrees.score_marks(held_rmse, ERROR, "Held-out error, 95% interval"),
    ]
    return Fits(models, train_rmse, held_rmse, _cars(train, held), scores)


@figure(
    title="How much should the curve bend?",
    try_this="Set the degree to 9 and draw a few new splits. Do the same at degree 1. "
    "Which curve is wrong in the same way every time?",
    controls=[
        DEGREE_SLIDER,
        Choice("n", "Training cars, n", {30: "30", 50: "50", 200: "200"}, 50),
        Draw(),
    ],
)
def polynomial_degree(degree: int, n: int, draw: int) -> View:
    fitted = fits(n, draw)
    train, held = fitted.train_rmse[degree], fitted.held_rmse[degree]
    best = min(DEGREES, key=lambda other: fitted.held_rmse[other].estimate)
    marks = [*fitted.cars, _degrees.curve(fitted.models[degree], "Fit")]
    words = "Cars by horsepower and mpg, with the fitted polynomial."
    return View(
        [
            Panel(HORSEPOWER, MPG, marks, height=260, description=words),
            _degrees.score_panel(
                fitted.scores, ERROR, degree, "Training and held-out error for each degree."
            ),
        ],
        [
            Readout("train_rmse", "Training error", train, f"{train:.2f} mpg", role="train"),
            _degrees.score_readout("test_rmse", "Held-out error", held),
        ],
        f"Degree {degree} scores {train:.2f} mpg on its training cars and "
        f"{mpg_text(held.estimate)} held out. On this split, degree {best} does best.",
    )


def _cars(train: Rows, held: Rows) -> list[Mark]:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    return [
        Dots(power[held], mpg[held], "cross", 2.4, role="heldout", faint=True, key="Held out"),
        Dots(
            power[train],
            mpg[train],
            role="train",
            key="Training",
            tip=lambda i: power_and_mpg(train[i]),
        ),
    ]
