"""How wide a cube must be to hold a share of uniform inputs: the formula, and a simulation."""

from functools import lru_cache
from itertools import combinations, product

import numpy as np

from heldout.chart import Axis, Dots, Handle, Label, Line, Mark, Panel, Segments, Table
from heldout.engine import Draw, Readout, Slider, View, figure
from heldout.engine.words import count, percent
from heldout.learn import randomness
from heldout.learn.checks import Floats

MOST_D, POINTS, DRAWN = 100, 4000, 300
LANDMARKS = (1, 2, 3, 10, 100)
SHARE = Axis("Share of the points to hold, r", 0, 1, (0, 0.25, 0.5, 0.75, 1), "{:.0%}".format)
EDGE = Axis("Edge of the cube", 0, 1.1, (0, 0.25, 0.5, 0.75, 1))
PAGE = Axis("", -0.02, 1.02, (), grid=False)
ALONG = np.linspace(0, 1, 41)
TRIED = np.arange(1, 10) / 10


def edge(d: int, r: float) -> float:
    """A cube's volume is its edge to the power d, and its volume is its share of the points."""
    return r ** (1 / d)


@lru_cache(maxsize=1)
def simulate(draw: int) -> tuple[Floats, Floats]:
    """Uniform points (columns), and in row d − 1 the edge of the smallest central cube that
    reaches each of them when there are d features."""
    points = randomness(draw).random_sample((MOST_D, POINTS))
    return points[:3, :DRAWN], np.maximum.accumulate(2 * abs(points - 0.5), axis=0)


@figure(
    title="How big is a neighbourhood?",
    try_this="Hold 10% of the points, and step from 1 feature up to 10. "
    "How much of the picture does the cube cover, and how many points does it hold?",
    controls=[
        Slider("d", "Features, d", 1, MOST_D, 2),
        Slider("r", "Share to hold, r", 0.01, 1, 0.1, step=0.01, text="{:.0%}".format),
        Draw("Sample", slow=True),
    ],
)
def edge_length(d: int, r: float, draw: int) -> View:
    length, (points, reach) = edge(d, r), simulate(draw)
    inside = reach[d - 1] <= length
    share = float(inside.mean())
    rows = [(str(m), *(f"{edge(m, s):.2f}" for s in (0.01, 0.1, r))) for m in LANDMARKS]
    head = ("Features", "Edge for 1%", "Edge for 10%", f"For r = {r:.0%}")
    lit = [(LANDMARKS.index(d), 3)] if d in LANDMARKS else []
    return View(
        [
            _cube(d, length, points, inside[:DRAWN], draw),
            _curves(d, r, draw),
            Table("", head, rows, lit=lit),
        ],
        [
            Readout("edge", "Edge, by formula", length, _short_of_one(length)),
            Readout(
                "inside",
                "Simulated points inside",
                share,
                percent(share),
                f"of {POINTS:,}",
                "train",
            ),
        ],
        f"With {count(d, 'feature')}, a cube that holds {r:.0%} of the points spans "
        f"{percent(length, 0)} of the range of {'each' if d > 1 else 'that'} feature.",
    )


def _short_of_one(length: float) -> str:
    return f"{length:.4f}" if 0.999 < length < 1 else f"{length:.3f}"


def _curves(d: int, r: float, draw: int) -> Panel:
    knob = Handle(r, edge(d, r), "Share to hold", f"{r:.0%}", x_control="r")
    return Panel(
        SHARE,
        EDGE,
        [*_landmarks(), *_chosen(d, draw)],
        width=340,
        height=250,
        handles=[knob],
        description="The edge against the share held. More features push the curve towards 1.",
    )


def _curve(d: int) -> tuple[Floats, Floats]:
    # Even steps in the edge draw the steep start, and even steps in the share the long top.
    shares = np.sort(np.concatenate([ALONG**d, ALONG[1:-1]]))
    return shares, shares ** (1 / d)


@lru_cache(maxsize=1)
def _landmarks() -> list[Mark]:
    marks: list[Mark] = [
        Line(*_curve(d), role="muted", thin=True, name=f"Formula, d = {d}") for d in LANDMARKS
    ]
    marks += [Label(0.25, edge(d, 0.25), f"d = {d}", dy=9, role="muted") for d in (1, 2, 10)]
    return [
        *marks,
        Label(0.18, edge(3, 0.18), "d = 3", "end", dy=-7, role="muted"),
        Label(0.25, 1, "d = 100", dy=-9, role="muted"),
    ]


@lru_cache(maxsize=1)
def _chosen(d: int, draw: int) -> list[Mark]:
    needed = np.sort(simulate(draw)[1][d - 1])[(TRIED * POINTS).round().astype(np.intp) - 1]
    return [
        Line(*_curve(d), key="Formula"),
        Dots(TRIED, needed, "cross", 3.4, role="train", key="Simulated edge"),
    ]


def _cube(d: int, length: float, points: Floats, inside: np.ndarray, draw: int) -> Panel:
    shown = d if d <= 3 else 2
    marks = [
        *_backdrop(shown, draw),
        Dots(*_flat(points[:shown, inside]), size=2.8, role="train", key="Inside the cube"),
        Segments(*_edges(shown, length), name="Edges of the cube"),
    ]
    return Panel(
        PAGE,
        PAGE,
        marks,
        title=f"{DRAWN} points, " + (count(d, "feature") if d <= 3 else f"2 of {d} features"),
        width=270,
        height=270,
        description="Random points, and the central cube that holds the chosen share of them.",
    )


@lru_cache(maxsize=3)
def _backdrop(shown: int, draw: int) -> list[Mark]:
    x, y = _flat(simulate(draw)[0][:shown])
    return [
        Segments(*_edges(shown, 1), role="muted", thin=True, guide=True),
        Dots(x, y, "ring", 1.7, role="muted", faint=True, key="Outside", name="All points"),
    ]


def _flat(points: Floats) -> tuple[Floats, Floats]:
    """Where points of 1, 2 or 3 features (rows) go on the page."""
    if len(points) == 3:
        return 0.72 * points[0] + 0.28 * points[2], 0.8 * points[1] + 0.2 * points[2]
    return points[0], points[1] if len(points) == 2 else np.full_like(points[0], 0.5)


def _edges(shown: int, length: float) -> tuple[Floats, Floats, Floats, Floats]:
    starts, ends = 0.5 + length * _unit_edges(shown)
    if shown == 1:  # a bracket, since a plain line would be lost among the points
        low, high = starts.item(), ends.item()
        x, y = np.array([low, high, high, low, low]), np.array([0.46, 0.46, 0.54, 0.54, 0.46])
        return x[:-1], y[:-1], x[1:], y[1:]
    return (*_flat(starts), *_flat(ends))


@lru_cache(maxsize=3)
def _unit_edges(shown: int) -> Floats:
    """The two ends of each edge of a cube around 0: corners that differ in just one feature."""
    pairs = np.array(list(combinations(product((-0.5, 0.5), repeat=shown), 2)))
    return pairs[abs(pairs[:, 0] - pairs[:, 1]).sum(axis=1) == 1].transpose(1, 2, 0)
