"""A prediction contest for one: draw a curve, and then have it scored on hidden answers."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from heldout.chart import Dots, Handle, Label, Line, Mark, Panel, Role, Segments
from heldout.chart.panel import Point
from heldout.engine import Choice, Dragged, Readout, View, figure
from heldout.figures._countries import GDP, LIFE, name, scatter, split
from heldout.learn import LeastSquares
from heldout.learn.checks import Floats

# The curve is straight between knots, and GDP doubles from each knot to the next.
KNOTS = {f"at{250 * 2**step}": 250 * 2**step for step in range(9)}
LOG_KNOTS = np.log10(list(KNOTS.values()))
FLOOR = 31.5  # where the crosses wait while their answers are hidden
ACROSS, UP = GDP._replace(low=200, high=80_000), LIFE._replace(low=30)  # room for knots and FLOOR
ROLES: dict[str, Role] = {"test_mse": "heldout", "train_mse": "train"}
SCORES = {
    "test_mse": "You, on the crosses",
    "train_mse": "You, on the dots",
    "line_mse": "A line, on the crosses",
    "mean_mse": "The mean, on the crosses",
}


@cache
def rivals() -> list[float]:
    """The test errors of two simple rules to beat: a straight line, and the training mean."""
    train, held = split(0, True)
    guesses = LeastSquares().fit(train.x, train.life).predict(held.x), train.life.mean()
    return [float(held.losses(guess).mean()) for guess in guesses]


@figure(
    title="Predict life expectancy from GDP",
    try_this="Draw a curve through the dots from left to right, or move its knobs. "
    "Reveal the answers only when you are content.",
    controls=[
        Choice("answers", "The 42 answers", {"hidden": "Hidden", "revealed": "Revealed"}, "hidden"),
        *(
            Dragged(knot, f"Prediction at ${gdp:,}", UP.low, UP.high, 60, step=0.5)
            for knot, gdp in KNOTS.items()
        ),
    ],
)
def first_task(answers: str, **knots: float) -> View:
    heights = [knots[knot] for knot in KNOTS]
    if answers == "hidden":
        return View(
            [_panel(heights, None)],
            [Readout(key, label, None, "?") for key, label in SCORES.items()],
            "Your curve makes a prediction for each of the 42 crosses. "
            "Their life expectancies are hidden, and so is your score.",
        )

    train, held = split(0, True)
    fitted, predicted = (np.interp(side.x, LOG_KNOTS, heights) for side in (train, held))
    losses = held.losses(predicted)
    test, worst = float(losses.mean()), losses.argmax()
    errors = test, float(train.losses(fitted).mean()), *rivals()
    return View(
        [_panel(heights, predicted)],
        list(map(_score, SCORES, errors)),
        f"Your mean squared error on the crosses is {test:.1f}. Your worst miss is "
        f"{name(held.rows[worst])}, by {math.sqrt(losses[worst]):.1f} years. "
        "Change the curve now, and the score is no longer a fair test.",
    )


def stroke(start: Point, end: Point) -> dict[str, float]:
    """Knots that the pen crosses take its height there, and one just ahead comes to meet it."""
    (x0, y0), (x1, y1) = ((math.log2(gdp / 250), life) for gdp, life in (start, end))
    names, moved = list(KNOTS), {}
    near = min(max(round(x1), 0), len(names) - 1)
    if (near - x1) * (x1 - x0) >= 0:  # a knot that the pen has left behind stays put
        moved[names[near]] = y1
    for step, knot in enumerate(names):
        if x0 != x1 and min(x0, x1) <= step <= max(x0, x1):
            moved[knot] = y0 + (y1 - y0) * (step - x0) / (x1 - x0)
    return moved


def _panel(heights: list[float], predicted: Floats | None) -> Panel:
    held = split(0, True)[1]
    misses = ((), (), (), ()) if predicted is None else (held.gdp, held.life, held.gdp, predicted)
    marks = [
        Segments(*misses, role="heldout", thin=True, name="Misses"),
        *_countries(revealed=predicted is not None),
        Line(list(KNOTS.values()), heights, role="prediction", key="Your curve"),
    ]
    return Panel(
        ACROSS,
        UP,
        marks,
        width=560,
        height=420,
        handles=list(map(_handle, KNOTS, heights)),
        sketch=stroke,
        description="Countries in 2007 by GDP per head and life expectancy, with your curve.",
    )


@lru_cache(maxsize=2)
def _countries(revealed: bool) -> list[Mark]:
    (crosses, dots), held = scatter(0), split(0, True)[1]
    crosses = replace(crosses, size=3.4, faint=False, key="Countries to predict")
    if not revealed:
        crosses = replace(
            crosses,
            y=FLOOR,
            actual=Dots(held.gdp, np.nan),
            tip=lambda i: f"{name(held.rows[i])}\n${held.gdp[i]:,.0f}",
        )
    note = "" if revealed else "Answers hidden"
    return [
        replace(dots, key="Known countries"),
        crosses,
        Label(ACROSS.high, FLOOR, note, "end", dy=-16, role="heldout"),
    ]


@lru_cache(maxsize=32)
def _handle(knot: str, height: float) -> Handle:
    label = f"Prediction at {KNOTS[knot]:,} dollars"
    return Handle(
        KNOTS[knot], height, label, f"{height:g} years", y_control=knot, role="prediction"
    )


def _score(key: str, mse: float) -> Readout:
    role = ROLES.get(key, "muted")
    return Readout(key, SCORES[key], mse, f"{mse:.1f}", f"root: {math.sqrt(mse):.1f} years", role)
