"""What the figures of life expectancy against GDP per head share: splits, k-NN's curve, axes."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Handle, Label, Mark, Role, Segments
from heldout.engine import Dragged, Readout
from heldout.learn import KNNRegressor
from heldout.learn.checks import Floats, Rows

GDP = Axis("GDP per head (dollars)", 230, 60_000, (300, 1000, 3000, 10_000, 30_000), log=True)
LIFE = Axis("Life expectancy (years)", 35, 90, (40, 50, 60, 70, 80))
QUERY = Dragged("gdp", "GDP per head of the query", 250, 50_000, 4000, step=10)
TRAINING = 100  # countries, and so the largest k


class Countries(NamedTuple):
    """One side of a split. `x` is what models measure distance in."""

    rows: Rows
    gdp: Floats
    x: Floats
    life: Floats

    def losses(self, predictions: Floats) -> Floats:
        """Each country's squared error."""
        return (predictions - self.life) ** 2


@lru_cache(maxsize=8)
def split(draw: int, log: bool = True) -> tuple[Countries, Countries]:
    """The training countries and the held-out ones."""
    gdp, life = data.countries()["gdpPercap"], data.countries()["lifeExp"]
    x = np.log10(gdp) if log else gdp
    train, held = (Countries(r, gdp[r], x[r], life[r]) for r in data.split_countries(draw))
    return train, held


@lru_cache(maxsize=4)
def every_k(draw: int, log: bool) -> KNNRegressor:
    """With all the countries as neighbours. One search then answers for each smaller k too."""
    train, _ = split(draw, log)
    return KNNRegressor(TRAINING).fit(train.x, train.life)


@lru_cache(maxsize=4)
def errors(draw: int, log: bool) -> tuple[list[float], list[float]]:
    """The training and the held-out MSE, for every k."""
    predict = every_k(draw, log).predict_every_k
    train, held = (side.losses(predict(side.x)).mean(axis=1).tolist() for side in split(draw, log))
    return train, held


@lru_cache(maxsize=4)
def nearest_first(x: float, draw: int, log: bool) -> Rows:
    return every_k(draw, log).neighbours([x])[0]


class Neighbours(NamedTuple):
    """k-NN's held-out error, and its curve: a height from each dollar amount."""

    test_mse: float
    dollars: Floats
    heights: Floats


@lru_cache(maxsize=16)
def fit_knn(k: int, draw: int, log: bool = True) -> Neighbours:
    train, _ = split(draw, log)
    # Moving right, the poorest neighbour gives way to the country k places on, half-way between
    # the two. Nothing changes in between, so a moving average is the exact curve.
    order = train.x.argsort()
    x, sums = train.x[order], np.concatenate([[0], train.life[order].cumsum()])
    turns, means = (x[:-k] + x[k:]) / 2, (sums[k:] - sums[:-k]) / k
    dollars = np.concatenate([[GDP.low], 10**turns if log else turns, [GDP.high]])
    return Neighbours(errors(draw, log)[1][k - 1], dollars, np.concatenate([means, means[-1:]]))


def name(row: int) -> str:
    return str(data.countries()["country"][row])


@lru_cache(maxsize=4)
def scatter(draw: int, faint: bool = False) -> tuple[Dots, Dots]:
    """The held-out countries, then the training ones."""
    train, held = split(draw, True)

    def tip(side: Countries, i: int) -> str:
        return f"{name(side.rows[i])}\n${side.gdp[i]:,.0f}, {side.life[i]:.1f} years"

    return (
        Dots(
            held.gdp,
            held.life,
            "cross",
            2.8,
            role="heldout",
            key="Held out",
            faint=True,
            tip=lambda i: tip(held, i) + "\nheld out",
        ),
        Dots(
            train.gdp,
            train.life,
            role="train",
            key="Training",
            faint=faint,
            tip=lambda i: tip(train, i) + "\nused for training",
        ),
    )


@lru_cache(maxsize=2)
def query(gdp: int) -> tuple[list[Mark], Handle]:
    """The rule that marks the query, and its knob. An arrow key moves it by 5%."""
    top, dollars = 87, f"${gdp:,}"
    label = (
        Label(gdp, top, f"Query: {dollars}", "end", dx=-15)
        if gdp > 3000
        else Label(gdp, top, f"Query: {dollars}", dx=15)
    )
    knob = Handle(
        gdp,
        top,
        QUERY.label,
        dollars,
        x_control=QUERY.name,
        nudge=lambda right, up: {QUERY.name: gdp * 1.05 ** (right + up)},
    )
    return [Segments(gdp, LIFE.low, gdp, top, dashed=True, thin=True, guide=True), label], knob


def score(name: str, label: str, mse: float, role: Role) -> Readout:
    return Readout(name, label, mse, f"{mse:.1f}", "years²", role)


def room_for(axis: Axis, low: float, high: float) -> Axis:
    """The axis as it is, unless a rare split gives a score that would fall off it."""
    return axis._replace(
        low=min(axis.low, 25 * math.floor(low / 25)), high=max(axis.high, 25 * math.ceil(high / 25))
    )
