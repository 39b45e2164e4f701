"""k-NN on the countries: its step curve, and the neighbours behind any one answer."""

import math
from functools import cache, lru_cache

from heldout import data
from heldout.chart import Bars, Dots, Line, Panel, Table
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.figures._countries import (
    GDP,
    LIFE,
    QUERY,
    TRAINING,
    errors,
    fit_knn,
    nearest_first,
    query,
    scatter,
    score,
    split,
)


@figure(
    title="Ask the neighbours",
    try_this="Set k to 40 and drag the query to the poorest countries. "
    "On which side are its neighbours, and which way does the curve miss?",
    controls=[
        Slider("k", "Neighbours, k", 1, TRAINING, 7),
        Choice("distance", "Measure distance in", {"log": "log GDP", "raw": "dollars"}, "log"),
        Draw(),
        QUERY,
    ],
)
def gapminder_knn(k: int, distance: str, draw: int, gdp: int) -> View:
    log = distance == "log"
    (train, _), knn = split(draw, log), fit_knn(k, draw, log)
    near = nearest_first(math.log10(gdp) if log else gdp, draw, log)[:k]
    dollars, years = train.gdp[near], train.life[near]
    prediction = float(years.mean())

    low, high = float(dollars.min()), float(dollars.max())
    rule, knob = query(gdp)
    marks = [
        Bars(
            min(low, gdp), max(high, gdp), LIFE.high, LIFE.low, role="muted", faint=True, guide=True
        ),
        *scatter(draw, True),
        _curve(k, draw, log),
        *rule,
        Dots(dollars, years, size=4.2, role="train", key="Neighbours"),
        Dots(gdp, prediction, "diamond", 5.4, role="prediction", key="Prediction"),
    ]
    description = "Countries by GDP per head and life expectancy, with the k-NN step curve."
    source = (
        f"copies its one neighbour, at ${low:,.0f},"
        if k == 1
        else f"averages {k} countries, from ${low:,.0f} to ${high:,.0f},"
    )
    rows, poorer = train.rows[near], dollars < gdp
    return View(
        [
            Panel(GDP, LIFE, marks, height=300, handles=[knob], description=description),
            _names(rows[poorer].tolist(), rows[~poorer].tolist()),
        ],
        [
            Readout(
                "prediction", "Prediction", prediction, f"{prediction:.1f} years", role="prediction"
            ),
            score("train_mse", "Training error", errors(draw, log)[0][k - 1], "train"),
            score("test_mse", "Held-out error", knn.test_mse, "heldout"),
        ],
        f"At ${gdp:,} a head, k-NN {source} and predicts {prediction:.1f} years.",
    )


@lru_cache(maxsize=2)
def _curve(k: int, draw: int, log: bool) -> Line:
    knn = fit_knn(k, draw, log)
    return Line(knn.dollars, knn.heights, steps=True, role="prediction", key="k-NN")


@cache
def _entries() -> list[str]:
    names, life = data.countries()["country"], data.countries()["lifeExp"]
    return [f"{name} {years:.1f}" for name, years in zip(names, life, strict=True)]


def _names(poorer: list[int], richer: list[int]) -> Table:
    entries = _entries()
    rows = [
        (f"{len(side)} {word}", " · ".join([entries[row] for row in side]))
        for word, side in (("poorer", poorer), ("richer", richer))
    ]
    head = ("Neighbours", "Life expectancy, nearest country first")
    return Table("", head, rows, height=116, words=(0, 1))
