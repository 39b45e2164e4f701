"""Distances among standard normal points as features are added, beside what theory promises."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from heldout.chart import Axis, Bars, Handle, Label, Line, Mark, Panel, Table
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.engine.words import count, percent
from heldout.learn import HistogramDensity, randomness, squared_distances
from heldout.learn.checks import Floats

N, BIN = 100, 0.05
DS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
SCALED = Axis("Squared distance ÷ 2d", 0, 3, grid=False)
HEIGHT = Axis(f"Pairs among {N} points", 0, 0.46, (0, 0.2, 0.4), "{:.0%}".format)
FEATURES = Axis("Features, d", 0.85, 1180, log=True)
RATIO = Axis("Nearest ÷ farthest distance, on average", -0.1, 1, (0, 0.5, 1))


class Cloud(NamedTuple):
    """The same points, seen through their first d features. Distances are squared, over 2d."""

    pairs: Floats
    worst_miss: Floats  # for each point, the largest gap between 1 and a distance from it
    ratio: float  # of the plain distances to a point's nearest and farthest, averaged


@lru_cache(maxsize=1)
def simulate(draw: int) -> dict[int, Cloud]:
    points, squared, clouds = randomness(draw).standard_normal((N, DS[-1])), np.zeros((N, N)), {}
    others, once = ~np.eye(N, dtype=bool), np.triu_indices(N, 1)
    for done, d in pairwise((0, *DS)):
        squared += squared_distances(points[:, done:d], points[:, done:d])
        scaled = squared / (2 * d)
        rows = scaled[others].reshape(N, N - 1)
        ratio = np.sqrt(rows.min(axis=1) / rows.max(axis=1)).mean()
        clouds[d] = Cloud(scaled[once], abs(rows - 1).max(axis=1), float(ratio))
    return clouds


def guarantee(distances: int, d: int, epsilon: float) -> float:
    """By Chebyshev and the union bound, the least chance that all lie within ε of 1."""
    return max(0.0, round(1 - 2 * distances / (d * epsilon**2), 12))


@figure(
    title="All about equally far",
    try_this="Add features until every distance is inside the band. "
    "How many more does the proof need before it promises anything about all 99?",
    controls=[
        Choice("d", "Features, d", {d: f"{d:,}" for d in DS}, 10),
        Slider("epsilon", "Tolerance, ε", 0.05, 1, 0.5, step=0.01, text="{:.2f}".format),
        Draw("Sample", slow=True),
    ],
)
def distance_concentration(d: int, epsilon: float, draw: int) -> View:
    cloud = simulate(draw)[d]
    mean, variance = float(cloud.pairs.mean()), float(cloud.pairs.var())
    one = float((abs(cloud.pairs - 1) < epsilon).mean())
    every = float((cloud.worst_miss < epsilon).mean())
    rows = [
        ("One distance", percent(one), _promise(guarantee(1, d, epsilon))),
        (f"All {N - 1} from a point", percent(every, 0), _promise(guarantee(N - 1, d, epsilon))),
    ]
    return View(
        [
            _distances(d, epsilon, draw),
            _ratios(d, draw),
            Table("", ("Within ε of 1", "Observed", "The bound"), rows),
        ],
        [
            Readout("mean", "Mean", mean, f"{mean:.2f}", "formula: 1", "train"),
            Readout(
                "variance", "Variance", variance, f"{variance:#.2g}", f"formula: {2 / d:g}", "train"
            ),
            Readout("within", "Pairs within ε of 1", one, percent(one)),
            Readout("ratio", "Nearest ÷ farthest", cloud.ratio, f"{cloud.ratio:.2f}", role="train"),
        ],
        f"With {count(d, 'feature')}, a point’s nearest neighbour is on average "
        f"{percent(cloud.ratio, 0)} as far away as its farthest.",
    )


def _promise(chance: float) -> str:
    # Rounded down, so that it never promises more than was proved.
    return f"≥ {math.floor(round(1000 * chance, 6)) / 10:.1f}%" if chance else "says nothing"


def _distances(d: int, epsilon: float, draw: int) -> Panel:
    band = Bars(
        1 - epsilon, 1 + epsilon, HEIGHT.high, role="muted", faint=True, key="Within ε", guide=True
    )
    knob = Handle(
        1 + epsilon,
        0.42,
        "Tolerance",
        f"{epsilon:.2f}",
        x_control="epsilon",
        drag=lambda x, _: {"epsilon": abs(x - 1)},
        letter="ε",
    )
    words = "A histogram of scaled squared distances, which narrows around 1 as d grows."
    marks = [band, *_histogram(d, draw)]
    return Panel(SCALED, HEIGHT, marks, height=230, handles=[knob], description=words)


@lru_cache(maxsize=len(DS))
def _histogram(d: int, draw: int) -> list[Mark]:
    pairs = simulate(draw)[d].pairs
    on = pairs[pairs < SCALED.high]
    bars = HistogramDensity(BIN, 0).fit(on)
    beyond = f"{percent(1 - len(on) / len(pairs))} lie beyond →" if len(on) < len(pairs) else ""
    shares = bars.counts_ / len(pairs)
    return [
        Bars(bars.edges_[:-1], bars.edges_[1:], shares, role="train", solid=True, key="Simulated"),
        _theory(d),
        Label(SCALED.high, 0.09, beyond, "end", role="muted"),
    ]


@lru_cache(maxsize=len(DS))
def _theory(d: int) -> Line:
    """A mean of d squared standard normals has a gamma density, with shape and rate d/2."""
    x, half = np.arange(0.02, SCALED.high, 0.015), d / 2
    log_density = half * math.log(half) - math.lgamma(half) + (half - 1) * np.log(x) - half * x
    return Line(x, BIN * np.exp(log_density), thin=True, key="Exact distribution")


def _ratios(d: int, draw: int) -> Panel:
    knob = Handle(
        d,
        simulate(draw)[d].ratio,
        "Features",
        str(d),
        x_control="d",
        nudge=lambda right, up: {"d": DS[min(max(DS.index(d) + right + up, 0), len(DS) - 1)]},
        role="train",
    )
    words = "The ratio of the nearest to the farthest distance, which climbs towards 1."
    return Panel(FEATURES, RATIO, [_climb(draw)], height=115, handles=[knob], description=words)


@lru_cache(maxsize=1)
def _climb(draw: int) -> Line:
    return Line(
        DS, [cloud.ratio for cloud in simulate(draw).values()], role="train", name="Simulated ratio"
    )
