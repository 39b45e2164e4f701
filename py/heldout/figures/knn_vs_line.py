"""A line and k-NN, fitted on the same cars and scored on the rest."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Label, Line, Mark, Panel, Ranges, Role
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.figures._cars import HORSEPOWER, MPG, power_and_mpg
from heldout.learn import (
    Interval,
    KNNRegressor,
    LeastSquares,
    paired_intervals,
    rmse_interval,
    rmse_intervals,
)
from heldout.learn.checks import Floats

MOST_K = 50
# Horsepower comes in whole numbers, so k-NN's answer can only change at a multiple of a half.
STEPS = np.arange(44, 232.5, 0.5)
ERROR = Axis("Held-out error (RMSE in mpg), with its 95% interval", 3, 12)
MODELS = Axis("", -0.6, 1.6, (0, 1), lambda row: ("Line", "k-NN")[int(row)], grid=False)


class Fit(NamedTuple):
    """All that does not depend on k. Row k − 1 of each k-NN table is for k neighbours."""

    knn_curves: Floats
    knn_rmse: list[Interval]
    gaps: list[Interval]  # k-NN’s squared error less the line’s
    line_rmse: Interval
    backdrop: list[Mark]
    line_bar: Ranges


@lru_cache(maxsize=4)
def fit(n: int, draw: int) -> Fit:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    train, held = data.split_cars(n, draw)
    line = LeastSquares().fit(power[train], mpg[train])
    knn = KNNRegressor(k=min(n, MOST_K)).fit(power[train], mpg[train])
    line_errors = line.predict(power[held]) - mpg[held]
    line_rmse = rmse_interval(line_errors)
    powers, which = np.unique(power[held], return_inverse=True)  # ask about each only once
    knn_errors = knn.predict_every_k(powers)[:, which] - mpg[held]
    backdrop = [
        Dots(
            power[held],
            mpg[held],
            "cross",
            2.6,
            role="heldout",
            key="Held-out cars",
            faint=True,
            tip=lambda i: power_and_mpg(held[i]) + "\nheld out",
        ),
        Dots(
            power[train],
            mpg[train],
            role="train",
            key="Training cars",
            tip=lambda i: power_and_mpg(train[i]) + "\nused for training",
        ),
        Line(STEPS[[0, -1]], line.predict(STEPS[[0, -1]]), role="rival", dashed=True, name="Line"),
        Label(190, max(line.predict([190])[0], 5), "Line", "end", dy=17, role="rival"),
    ]
    return Fit(
        knn.predict_every_k(STEPS + 0.25),
        rmse_intervals(knn_errors),
        paired_intervals(knn_errors**2, line_errors**2),
        line_rmse,
        backdrop,
        _error_bar(line_rmse, 0, "rival"),
    )


@figure(
    title="A line against nearest neighbours",
    try_this="Find the k with the smallest held-out error. Then train on only 20 cars: "
    "is that k still a good one?",
    controls=[
        Choice("n", "Training cars, n", {20: "20", 50: "50", 200: "200"}, 200),
        Slider("k", "Neighbours, k", 1, MOST_K, 10),
        Draw(),
    ],
)
def knn_vs_line(n: int, k: int, draw: int) -> View:
    fitted, used = fit(n, draw), min(k, n)
    curve, knn_rmse = fitted.knn_curves[used - 1], fitted.knn_rmse[used - 1]
    curves = [
        *fitted.backdrop,
        Line(STEPS, curve, steps=True, role="prediction", name="k-NN"),
        _knn_label(round(curve.item(-1) / 3)),
    ]
    bars = [fitted.line_bar, _error_bar(knn_rmse, 1, "prediction")]
    return View(
        [
            Panel(
                HORSEPOWER,
                MPG,
                curves,
                height=290,
                description="Cars by horsepower and mpg, "
                "with a falling straight line and the k-NN step curve.",
            ),
            Panel(ERROR, MODELS, bars, height=46, description="Each model's held-out error."),
        ],
        [
            _score("knn_rmse", "k-NN’s error", knn_rmse, "prediction"),
            _score("line_rmse", "The line’s error", fitted.line_rmse, "rival"),
            Readout("knn_stored", "k-NN keeps", 2 * n, f"{2 * n} numbers", "the line keeps 2"),
        ],
        _verdict(n, k, len(data.cars()["mpg"]) - n, fitted.gaps[used - 1]),
    )


@lru_cache(maxsize=1)
def _knn_label(level: int) -> Label:
    """Above the curve's right end. It moves in strides, so that it does not tremble with k."""
    return Label(232, 3 * level + 4, "k-NN", "end", dy=-10, role="prediction")


def _error_bar(rmse: Interval, row: int, role: Role) -> Ranges:
    return Ranges(rmse.estimate, row, rmse.low, rmse.high, role=role, name="Held-out error")


def _score(name: str, label: str, rmse: Interval, role: Role) -> Readout:
    ends = f"{rmse.low:.2f} to {rmse.high:.2f}"
    return Readout(name, label, rmse.estimate, f"{rmse.estimate:.2f} mpg", ends, role)


def _verdict(n: int, k: int, held: int, gap: Interval) -> str:
    cap = f"There are only {n} training cars, so k is capped at {n}. " if k > n else ""
    ahead = "k-NN" if gap.estimate < 0 else "the line"
    margin = "more" if gap.excludes_zero else "no more"
    return (
        f"{cap}Car by car, {ahead} is ahead on the {held} held-out cars, "
        f"by {margin} than chance would explain."
    )
