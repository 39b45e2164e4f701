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


class Neighbours(NamedTuple):
    """A fitted k-NN model, its held-out error, and its curve: a height from each dollar amount."""

    model: KNNRegressor
    test_mse: float
    dollars: Floats
    heights: Floats


@lru_cache(maxsize=16)
def fit_knn(k: int, draw: int, log: bool = True) -> Neighbours:
    train, held = split(draw, log)
    model = KNNRegressor(k).fit(train.x, train.life)
    # Moving right, the poorest neighbour gives way to the country k places on, half-way between
    # the two. Nothing changes in between, so one question for each step draws the exact curve.
    ordered = np.sort(train.x)
    low, high = np.log10((GDP.low, GDP.high)) if log else (GDP.low, GDP.high)
    edges = np.concatenate([[low], (ordered[:-k] + ordered[k:]) / 2, [high]])
    answers = model.predict(np.concatenate([held.x, (edges[:-1] + edges[1:]) / 2, [high]]))
    test_mse = float(held.losses(answers[: len(held.x)]).mean())
    return Neighbours(model, test_mse, 10**edges if log else edges, answers[len(held.x) :])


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
