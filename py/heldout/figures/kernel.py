"""The Gaussian kernel smoother beside k-NN, with the weights that each gives around a query."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout.chart import Axis, Dots, Line, Panel, Segments
from heldout.engine import Draw, Readout, Slider, View, figure
from heldout.engine.words import percent
from heldout.figures._countries import (
    GDP,
    LIFE,
    QUERY,
    TRAINING,
    fit_knn,
    name,
    nearest_first,
    query,
    scatter,
    score,
    split,
)
from heldout.learn import KernelSmoother
from heldout.learn.checks import Floats

DOLLARS = np.geomspace(GDP.low, GDP.high, 160)
GRID = np.log10(DOLLARS)
BANDWIDTHS = np.linspace(-4, 4, 65)  # distances from the query at which to draw the bell
# Ticks as wide as those of life expectancy, so that the two panels line up.
WEIGHT = Axis("Weight, before dividing by the total", 0, 1.08, (0, 1), "{:2}".format)
UPPER_GDP = GDP._replace(label="", name=GDP.label)


class Smoother(NamedTuple):
    model: KernelSmoother
    test_mse: float
    curve: Line


@lru_cache(maxsize=4)
def fit_kernel(h: float, draw: int) -> Smoother:
    train, held = split(draw, True)
    model = KernelSmoother(h).fit(train.x, train.life)
    answers = model.predict(np.concatenate([GRID, held.x]))
    curve = Line(DOLLARS, answers[: len(GRID)], role="prediction", key="Kernel")
    return Smoother(model, float(held.losses(answers[len(GRID) :]).mean()), curve)


def bell(bandwidths_away: Floats) -> Floats:
    return np.exp(-(bandwidths_away**2) / 2)


@figure(
    title="Weights that fade with distance",
    try_this="Set k to 5 and find the bandwidth whose curve is most like it. Then try k = 50.",
    controls=[
        Slider("h", "Bandwidth, h", 0.01, 2, 0.2, step=0.01, text="{:.2f}".format),
        Slider("k", "Neighbours, k", 1, TRAINING, 15),
        Draw(),
        QUERY,
    ],
)
def kernel(h: float, k: int, draw: int, gdp: int) -> View:
    (train, _), smoother = split(draw, True), fit_kernel(h, draw)
    shares = smoother.model.weights([math.log10(gdp)])[0]
    prediction, heaviest = float(shares @ train.life), int(shares.argmax())

    rule, knob = query(gdp)
    marks = [
        *scatter(draw, True),
        _steps(k, draw),
        smoother.curve,
        *rule,
        Dots(gdp, prediction, "diamond", 5.4, role="prediction", key="Prediction"),
    ]
    curves = "Countries by GDP per head and life expectancy, with a kernel curve and k-NN's steps."
    weights = "The weight of each training country: a bell for the kernel, and a box for k-NN."
    return View(
        [
            Panel(UPPER_GDP, LIFE, marks, height=270, handles=[knob], description=curves),
            Panel(
                GDP,
                WEIGHT,
                [*_bell(h, draw, gdp), _box(k, draw, gdp)],
                height=84,
                description=weights,
            ),
        ],
        [
            Readout(
                "prediction",
                "Kernel’s prediction",
                prediction,
                f"{prediction:.1f} years",
                role="prediction",
            ),
            score("test_mse", "Kernel’s held-out error", smoother.test_mse, "prediction"),
            score("knn_mse", "k-NN’s held-out error", fit_knn(k, draw, True).test_mse, "rival"),
        ],
        f"At ${gdp:,} a head, the kernel predicts {prediction:.1f} years. The nearest country, "
        f"{name(train.rows[heaviest])}, has {percent(shares.item(heaviest))} of the weight.",
    )


@lru_cache(maxsize=2)
def _steps(k: int, draw: int) -> Line:
    knn = fit_knn(k, draw, True)
    return Line(knn.dollars, knn.heights, steps=True, role="rival", dashed=True, key="k-NN")


@lru_cache(maxsize=2)
def _bell(h: float, draw: int, gdp: int) -> tuple[Segments, Line]:
    """A stem for each training country, as tall as its weight, under the bell that sets them."""
    train, _ = split(draw, True)
    heights = bell((train.x - math.log10(gdp)) / h)
    seen = heights > 0.005
    return (
        Segments(
            train.gdp[seen],
            0,
            train.gdp[seen],
            heights[seen],
            role="train",
            thin=True,
            name="Training countries",
        ),
        Line(gdp * 10 ** (h * BANDWIDTHS), bell(BANDWIDTHS), role="prediction", name="Kernel"),
    )


@lru_cache(maxsize=2)
def _box(k: int, draw: int, gdp: int) -> Line:
    """k-NN's weights: 1 as far as the k-th neighbour, on both sides, and 0 beyond."""
    (train, _), at = split(draw, True), math.log10(gdp)
    last = nearest_first(at, draw, True).item(k - 1)
    reach = 10 ** abs(train.x.item(last) - at)
    left, right = gdp / reach, gdp * reach
    return Line((left, left, right, right), (0, 1, 1, 0), role="rival", dashed=True, name="k-NN")
