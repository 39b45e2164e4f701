"""Least squares through five points that can be moved, and what it says far away from them."""

from functools import lru_cache
from typing import Literal

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Label, Line, Mark, Panel, Role, Segments
from heldout.engine import Dragged, Readout, Slider, View, figure
from heldout.engine.words import count, signed
from heldout.learn import PolynomialRegression

PLACES = "abcde"
QUERIES = {"at_0_1": 0.1, "at_0_9": 0.9}
CURVES = ("constant", "line", "parabola", "cubic", "quartic")
GRID = np.linspace(0, 1, 201)
ROUNDING = 1e-7  # a gap this small comes from the arithmetic, not from the fit
INCOME = Axis("Income", 0, 1, (0, 0.1, 0.3, 0.5, 0.7, 0.9), grid=False)
RATE = Axis("Crime rate", -0.55, 1.2, (-0.5, 0, 0.5, 1))


def possible(rate: float) -> bool:
    return -ROUNDING <= rate <= 1 + ROUNDING


def coordinates(letter: str, column: str) -> list[Dragged]:
    """One control for each place, starting at its value in the file."""
    return [
        Dragged(
            f"{place}{letter}",
            f"{column.replace('_', ' ').capitalize()} of {place.upper()}",
            0,
            1,
            start,
            step=0.01,
        )
        for place, start in zip(PLACES, data.load("crime")[column].tolist(), strict=True)
    ]


@figure(
    title="Curves through five neighbourhoods",
    try_this="At degree 1, move C a little and watch the prediction at 0.9. "
    "Then do the same at degree 4.",
    controls=[
        Slider("degree", "Degree", 1, 4, 1, text=lambda degree: f"{degree}, a {CURVES[degree]}"),
        *coordinates("x", "income"),
        *coordinates("y", "crime_rate"),
    ],
)
def five_points(degree: int, **points: float) -> View:
    x, y = (np.array([points[place + letter] for place in PLACES]) for letter in "xy")
    # It takes d + 1 different incomes to pin down a polynomial of degree d.
    used = min(degree, len(set(x.tolist())) - 1)
    model = PolynomialRegression(used).fit(x, y)
    answers = model.predict(np.concatenate([x, list(QUERIES.values()), GRID]))
    fitted, rates, curve = answers[:5], answers[5:7].tolist(), answers[7:]
    error = float(np.mean((y - fitted) ** 2))

    knobs = [_handle(p, points[p + "x"], points[p + "y"]) for p in PLACES]
    marks = [
        *BACKDROP,
        Segments(x, y, x, fitted, role="train", thin=True, name="Residuals"),
        # Cut off far outside the panel, since a browser cannot draw to a height of millions.
        Line(
            GRID,
            curve.clip(-50, 50),
            role="prediction",
            key="Least-squares fit",
            actual=Line(GRID, curve),
        ),
        *_prediction(0.1, rates[0], knobs),
        *_prediction(0.9, rates[1], knobs),
    ]
    panel = Panel(
        INCOME,
        RATE,
        marks,
        width=560,
        height=410,
        handles=knobs,
        description="Five neighbourhoods by income and crime rate, with a fitted curve.",
    )
    return View(
        [panel],
        [
            Readout("train_mse", "Training error", error, _miss(error), "mean square", "train"),
            *map(_readout, QUERIES, rates),
        ],
        _cap(degree, used) + _verdict(used, error, rates),
    )


BACKDROP = [
    Bars(
        0,
        1,
        (0, RATE.high),
        (RATE.low, 1),
        role="alert",
        faint=True,
        key="Impossible rates",
        guide=True,
    ),
    Segments(
        (0.1, 0.9),
        RATE.low,
        (0.1, 0.9),
        RATE.high,
        role="muted",
        dashed=True,
        thin=True,
        guide=True,
    ),
]


@lru_cache(maxsize=16)
def _handle(place: str, x: float, y: float) -> Handle:
    return Handle(
        x,
        y,
        f"Neighbourhood {place.upper()}",
        f"income {x:.2f}, crime rate {y:.2f}",
        x_control=place + "x",
        y_control=place + "y",
        letter=place.upper(),
        role="train",
    )


def _prediction(income: float, rate: float, knobs: list[Handle]) -> list[Mark]:
    """A diamond and its value. Off the chart there is no diamond, only an arrow at the edge."""
    edge = min(max(rate, RATE.low), RATE.high)
    arrow = "▲ " if rate > edge else "▼ " if rate < edge else ""
    role: Role = "prediction" if possible(rate) else "alert"
    words = arrow + _rate(rate)
    anchor: Literal["start", "middle", "end"] = "middle"
    if len(words) > 7:  # a long label would run off the side
        anchor = "end" if income > 0.5 else "start"
    # The label goes on the side away from the nearest knob, where the chart has room for it.
    rises = [knob.y - edge for knob in knobs if abs(knob.x - income) < 0.11]
    below = edge > 1 or (edge > -0.3 and 0 < min(rises, key=abs, default=0) < 0.3)
    return [
        Dots(
            income,
            () if arrow else rate,
            "diamond",
            4.5,
            role=role,
            name="Predictions",
            actual=Dots(income, rate),
        ),
        Label(income, edge, words, anchor, dy=17 if below else -17, role=role),
    ]


def _rate(rate: float) -> str:
    """Rounded, but never so far that an impossible rate would pass for 0 or 1."""
    decimals = 2 if abs(rate) < 1000 else 0
    while possible(round(rate, decimals)) != possible(rate):
        decimals += 1
    return signed(rate, decimals)


def _miss(error: float) -> str:
    return "0" if error < ROUNDING**2 else f"{error:.4f}" if error >= 0.0001 else "< 0.0001"


def _readout(name: str, rate: float) -> Readout:
    label = f"Prediction at {QUERIES[name]}"
    if possible(rate):
        return Readout(name, label, rate, _rate(rate), role="prediction")
    return Readout(name, label, rate, _rate(rate), "impossible", "alert")


def _cap(degree: int, used: int) -> str:
    incomes = count(used + 1, "distinct income")
    return f"With only {incomes}, the degree is capped at {used}. " if used < degree else ""


def _verdict(used: int, error: float, rates: list[float]) -> str:
    fit = "passes through" if error < ROUNDING**2 else "cannot pass through"
    said = [
        f"{_rate(rate)} at income {income}"
        + ("" if RATE.low <= rate <= RATE.high else " (off the chart)")
        for income, rate in zip(QUERIES.values(), rates, strict=True)
    ]
    sense = ("Neither rate is", "Only one of these is", "Both rates are")[sum(map(possible, rates))]
    return (
        f"The best {CURVES[used]} {fit} all five points. "
        f"It predicts {said[0]} and {said[1]}. {sense} possible."
    )
