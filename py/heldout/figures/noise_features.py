"""k-NN and least squares on horsepower, as columns of pure noise are added beside it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Handle, Label, Line, Mark, Panel, Ranges, Role, Segments
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.engine.words import count
from heldout.figures._cars import HORSEPOWER, MPG, power_and_mpg
from heldout.learn import (
    Interval,
    KNNRegressor,
    LeastSquares,
    StandardScaler,
    paired_interval,
    randomness,
    rmse_interval,
)
from heldout.learn.checks import Rows

TRAIN, K = 200, 10
EXTRAS = (0, 1, 2, 5, 10, 20, 50, 100)
STEPS = tuple(range(len(EXTRAS)))
ADDED = Axis("Useless columns added", -0.4, 7.4, STEPS, lambda i: str(EXTRAS[int(i)]), grid=False)
ERROR = Axis("Held-out error (RMSE in mpg)", 1.8, 10, (4, 6, 8, 10))


class Trial(NamedTuple):
    neighbours: Rows  # for each held-out car
    knn: Interval
    line: Interval
    gap: Interval  # k-NN’s squared error less that of least squares


@lru_cache(maxsize=1)
def trials(draw: int) -> tuple[Rows, Rows, dict[int, Trial]]:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    train, held = data.split_cars(TRAIN, draw)
    useless = randomness(draw).standard_normal((len(mpg), EXTRAS[-1]))
    # Every column gets the spread of horsepower, and so an equal say in the distance.
    # Horsepower itself stays in whole numbers, so that rounding cannot break its ties.
    useless = StandardScaler().fit(useless[train]).transform(useless) * power[train].std(ddof=1)
    table = np.column_stack([power, useless])
    results = {}
    for extra in EXTRAS:
        known, new = table[train, : 1 + extra], table[held, : 1 + extra]
        neighbours = train[KNNRegressor(K).fit(known, mpg[train]).neighbours(new)]
        knn = mpg[neighbours].mean(axis=1) - mpg[held]
        line = LeastSquares().fit(known, mpg[train]).predict(new) - mpg[held]
        gap = paired_interval(knn**2, line**2)
        results[extra] = Trial(neighbours, rmse_interval(knn), rmse_interval(line), gap)
    return train, held, results


@figure(
    title="Columns that know nothing",
    try_this="Add useless columns a step at a time, and watch the ten neighbours. "
    "When do they stop resembling the query?",
    controls=[
        Choice("extra", "Useless columns", {extra: str(extra) for extra in EXTRAS}, 0),
        Slider("query", "Car nearest to", 45, 230, 150, step=5, text="{} hp".format),
        Draw(slow=True),
    ],
)
def noise_features(extra: int, query: int, draw: int) -> View:
    (_, held, results), power = trials(draw), data.cars()["horsepower"]
    trial, asked = results[extra], int(abs(power[held] - query).argmin())
    near = trial.neighbours[asked]
    spread = float(abs(power[near] - power[held[asked]]).mean())
    ahead = "k-NN" if trial.gap.estimate < 0 else "least squares"
    margin = "more" if trial.gap.excludes_zero else "no more"
    return View(
        [_neighbours(int(held[asked]), near, query, draw), _errors(extra, draw)],
        [
            _score("knn_rmse", f"k-NN’s error, k = {K}", trial.knn, "prediction"),
            _score("line_rmse", "Least squares’ error", trial.line, "rival"),
            Readout("spread", "Query to its neighbours", spread, f"{spread:.0f} hp", "on average"),
        ],
        f"With {count(extra, 'useless column')}, {ahead} is ahead on the {len(held)} held-out "
        f"cars, by {margin} than chance would explain.",
    )


def _score(name: str, label: str, score: Interval, role: Role) -> Readout:
    rmse, low, high = score
    return Readout(name, label, rmse, f"{rmse:.2f} mpg", f"{low:.2f} to {high:.2f}", role)


def _neighbours(car: int, near: Rows, query: int, draw: int) -> Panel:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    x, y = power[near], mpg[near]
    marks = [
        _backdrop(draw)[0],
        Segments(power.item(car), mpg.item(car), x, y, role="train", thin=True, guide=True),
        Dots(x, y, size=4, role="train", key="Neighbours", tip=lambda i: power_and_mpg(near[i])),
        Dots(power.item(car), mpg.item(car), "diamond", 4.5, role="heldout", key="Held-out query"),
    ]
    knob = Handle(query, 3.5, "The query", f"{query} horsepower", x_control="query", role="heldout")
    words = "A held-out car, joined to its ten nearest training cars."
    return Panel(HORSEPOWER, MPG, marks, height=230, handles=[knob], description=words)


def _errors(extra: int, draw: int) -> Panel:
    step = EXTRAS.index(extra)

    def at(place: float) -> dict[str, int]:
        return {"extra": EXTRAS[min(max(round(place), 0), STEPS[-1])]}

    knob = Handle(
        step,
        2.3,
        "Useless columns",
        str(extra),
        x_control="extra",
        drag=lambda x, _: at(x),
        nudge=lambda right, up: at(step + right + up),
    )
    cursor = Segments(
        step, ERROR.low, step, ERROR.high, role="muted", thin=True, dashed=True, guide=True
    )
    words = "Each model's held-out error, with its 95% interval, as useless columns are added."
    marks = [cursor, *_backdrop(draw)[1:]]
    return Panel(ADDED, ERROR, marks, height=200, handles=[knob], description=words)


@lru_cache(maxsize=1)
def _backdrop(draw: int) -> list[Mark]:
    """The training cars, and then the marks of the error panel."""
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    train, held, results = trials(draw)
    blind = rmse_interval(mpg[train].mean() - mpg[held]).estimate
    knn = np.array([trial.knn for trial in results.values()]).T
    line = np.array([trial.line for trial in results.values()]).T
    left, right = np.array(STEPS) - 0.07, np.array(STEPS) + 0.07
    return [
        Dots(power[train], mpg[train], size=2.4, role="train", faint=True, key="Training cars"),
        Line((ADDED.low, ADDED.high), blind, role="muted", thin=True, name="Always guess the mean"),
        Label(0, blind, "Always guess the mean", dx=6, dy=-10, role="muted"),
        Line(right, line[0], role="rival", dashed=True, guide=True),
        Ranges(right, line[0], line[1], line[2], True, role="rival", name="Least squares"),
        Line(left, knn[0], role="prediction", guide=True),
        Ranges(left, knn[0], knn[1], knn[2], True, role="prediction", name="k-NN"),
        Label(4, knn[2, 4], "k-NN", "middle", dy=-9, role="prediction"),
        Label(4, line[1, 4], "Least squares", "middle", dy=10, role="rival"),
    ]
