"""k-NN's expected squared error at one point: three terms by formula, beside a simulation."""

from functools import lru_cache

import numpy as np

from heldout.chart import Axis, Dots, Handle, Label, Line, Mark, Panel, Role, Segments, Shapes
from heldout.engine import Choice, Draw, Readout, Slider, View, figure
from heldout.engine.words import signed
from heldout.figures._wave import FIRST, LAST, MOST_K, REFITS, World, biases, inputs, true_mean

X, Y = Axis("Input, x", 0.03, 0.97), Axis("Outcome, y", -1.6, 1.6, (-1, 0, 1))
MISS = Axis("Prediction at x₀ minus the truth, in 50 refits", -1.1, 1.1)
PILE = Axis("", -4, 53, (), grid=False, name="Refit")
K = Axis("Neighbours, k", 0.93, 107, (1, 2, 5, 10, 20, 50, 100), log=True)
GRID = np.linspace(FIRST, LAST, 91)
SIMULATED_KS = np.array([1, 2, 3, 5, 8, 13, 20, 30, 40, 50, 70, 100], np.intp)


@figure(
    title="Three sources of error",
    try_this="Find the best k at the crest of the wave. Then drag x₀ to 0.52, where the slope is "
    "steep but straight. Why can k be so much larger there?",
    controls=[
        Slider("k", "Neighbours, k", 1, MOST_K, 3),
        Slider("x0", "Query, x₀", FIRST, LAST, 0.26, step=0.01, text="{:.2f}".format),
        Slider("sigma", "Noise, σ", 0, 0.5, 0.1, step=0.01, text="{:.2f}".format),
        Slider("n", "Training points, n", 10, 200, 100),
        Choice("truth", "True mean", {"wave": "A wave", "constant": "Constant"}, "wave"),
        Draw("Sample", slow=True),
    ],
)
def bias_variance(k: int, x0: float, sigma: float, n: int, truth: str, draw: int) -> View:
    world, used = World(n, sigma, truth, draw), min(k, n)
    bias = biases(x0, n, truth).item(used - 1)
    noise, variance = sigma**2, sigma**2 / used
    total = noise + bias**2 + variance
    simulated = world.simulated_error(x0, used).item()
    cap = f"With only {n} points, k is capped at {n}. " if k > n else ""
    return View(
        [_fits(world, x0, used), _misses(world, x0, used, bias), _terms(world, x0, used)],
        [
            Readout("bias_squared", "Bias²", bias**2, f"{bias**2:.4f}", role="alert"),
            Readout("variance", "Variance, σ²/k", variance, f"{variance:.4f}", role="prediction"),
            Readout("noise", "Noise, σ²", noise, f"{noise:.4f}", role="muted"),
            Readout("total", "Their sum", total, f"{total:.4f}"),
            Readout("simulated", "Simulated error", simulated, f"{simulated:.4f}", role="heldout"),
        ],
        f"{cap}The formula expects a squared error of {total:.4f} at x₀, "
        f"and {REFITS:,} refits average {simulated:.4f}.",
    )


def _fits(world: World, x0: float, k: int) -> Panel:
    (x, y, outcomes, points), start = _points(world), int(world.first_neighbour(x0, k))
    near = slice(start, start + k)
    marks = [
        points,
        Dots(
            x[near],
            y[near],
            size=2.8,
            role="train",
            key="Neighbours",
            actual=Dots(x[near], outcomes[near]),
        ),
        *_curves(world, k),
        *_truth(world.truth),
        Segments(x0, Y.low, x0, Y.high, thin=True, guide=True),
    ]
    knob = Handle(x0, -1.35, "The query", f"{x0:.2f}", x_control="x0")
    words = "A true mean, noisy points around it, and k-NN fitted to several such samples."
    return Panel(X, Y, marks, height=210, handles=[knob], description=words)


@lru_cache(maxsize=1)
def _points(world: World) -> tuple[np.ndarray, np.ndarray, np.ndarray, Dots]:
    """With loud noise a few outcomes are off the chart. They are drawn at its edge."""
    x, outcomes = inputs(world.n), world.outcomes()
    y = outcomes.clip(Y.low + 0.04, Y.high - 0.04)

    def tip(i: int) -> str:
        return f"y = {signed(outcomes[i], 2)}" + ("\noff the chart" if y[i] != outcomes[i] else "")

    return (
        x,
        y,
        outcomes,
        Dots(x, y, "ring", 2.2, role="train", faint=True, tip=tip, actual=Dots(x, outcomes)),
    )


@lru_cache(maxsize=1)
def _curves(world: World, k: int) -> list[Mark]:
    own, *others = world.predictions(GRID, k, sets=4).T
    refits = [np.column_stack([GRID, curve]) for curve in others]
    return [
        Shapes(refits, False, role="prediction", thin=True, faint=True, key="Refits"),
        Line(GRID, own, role="prediction", key="k-NN"),
    ]


@lru_cache(maxsize=2)
def _truth(truth: str) -> list[Mark]:
    return [Line(GRID, true_mean(GRID, truth), dashed=True, thin=True, key="True mean")]


def _misses(world: World, x0: float, k: int, bias: float) -> Panel:
    misses = world.predictions(x0, k, sets=50)[0] - true_mean(x0, world.truth)
    marks = [
        Dots(
            misses.clip(MISS.low, MISS.high),
            range(50),
            size=1.8,
            role="prediction",
            name="Refits",
            actual=Dots(misses, range(1, 51)),
        ),
        Segments(0, PILE.low, 0, PILE.high, dashed=True, thin=True, guide=True),
        Segments(
            bias,
            PILE.low,
            bias,
            PILE.high,
            role="alert",
            key="Average prediction",
            actual=Dots(bias, np.nan),
        ),
    ]
    words = "The refits' predictions: their centre is off by the bias, and they spread around it."
    return Panel(MISS, PILE, marks, height=40, description=words)


def _terms(world: World, x0: float, k: int) -> Panel:
    error, stack = _stack(world, x0)
    marks = [*stack, Segments(k, 0, k, error.high, thin=True, guide=True)]
    knob = Handle(k, 0.92 * error.high, "Neighbours", str(k), x_control="k", letter="k")
    words = "Noise, variance and squared bias, stacked for every k, with simulated errors on top."
    return Panel(K, error, marks, height=160, handles=[knob], description=words)


@lru_cache(maxsize=1)
def _stack(world: World, x0: float) -> tuple[Axis, list[Mark]]:
    # σ² spans too wide a range for one scale, so there are three.
    top = 0.04 if world.sigma <= 0.13 else 0.2 if world.sigma <= 0.29 else 0.6
    bias = biases(x0, world.n, world.truth)
    ks = np.arange(1.0, len(bias) + 1)
    noise = np.full(len(ks), world.sigma**2)
    steady = noise + noise / ks
    total = steady + bias**2
    tried = SIMULATED_KS[: SIMULATED_KS.searchsorted(world.n, "right")]
    simulated = world.simulated_error(x0, tried)
    shown = simulated <= top

    def band(low: np.ndarray, high: np.ndarray, role: Role, name: str, at: int) -> list[Mark]:
        heights = np.minimum(np.concatenate([high, low[::-1]]), 1.05 * top)
        edge = np.column_stack([np.concatenate([ks, ks[::-1]]), heights])
        floor, ceiling = low.item(at), min(high.item(at), top)
        words = name if ceiling - floor > 0.12 * top else ""  # only where there is room
        y = 0.65 * floor + 0.35 * ceiling
        label = Label(ks.item(at), y, words, "end" if at else "start", -4 if at else 8, role=role)
        return [Shapes([edge], role=role, name=name, actual=Line(ks, high - low)), label]

    return Axis("Expected squared error at x₀", 0, top), [
        *band(0 * noise, noise, "muted", "Noise", 0),
        *band(noise, steady, "prediction", "Variance", 0),
        *band(steady, total, "alert", "Bias²", -1),
        Dots(
            tried[shown],
            simulated[shown],
            "cross",
            3.4,
            role="heldout",
            key="Simulated",
            actual=Dots(tried, simulated),
        ),
    ]
