"""Training and held-out error for every k at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout.chart import Axis, Dots, Handle, Label, Line, Mark, Panel, Segments
from heldout.engine import Draw, Readout, Slider, View, figure
from heldout.figures._countries import TRAINING, errors, room_for, score
from heldout.learn.checks import Floats

KS = np.arange(1, TRAINING + 1)
NEIGHBOURS = Axis("Neighbours, k", 0.93, 107, (1, 2, 5, 10, 20, 50, 100), log=True)
ERROR = Axis("Mean squared error (years²)", 0, 200)


class Scores(NamedTuple):
    """Entry k − 1 is the error with k neighbours."""

    train: Floats
    test: Floats
    best_k: int


@lru_cache(maxsize=4)
def scores(draw: int) -> Scores:
    train, test = map(np.array, errors(draw, True))
    return Scores(train, test, int(test.argmin()) + 1)


@figure(
    title="The score for every k",
    try_this="Take ten new splits. Where is the training error lowest each time? "
    "And the held-out error?",
    controls=[Slider("k", "Neighbours, k", 1, TRAINING, 5), Draw()],
)
def score_by_k(k: int, draw: int) -> View:
    train, test, best_k = scores(draw)
    train_mse, test_mse, lowest = train.item(k - 1), test.item(k - 1), test.item(best_k - 1)
    axis, curves = _curves(draw)
    top = 0.96 * axis.high
    marks = [
        Segments(k, 0, k, top, dashed=True, thin=True, guide=True),
        *curves,
        Dots(k, train_mse, size=4.2, role="train", name="Training, at this k"),
        Dots(k, test_mse, "square", 4.2, role="heldout", name="Held out, at this k"),
    ]
    panel = Panel(
        NEIGHBOURS,
        axis,
        marks,
        handles=[Handle(k, top, "Neighbours", f"k = {k}", x_control="k", letter="k")],
        description="Training error and held-out error against k, on a logarithmic scale.",
    )
    return View(
        [panel],
        [
            score("train_mse", "Training error", train_mse, "train"),
            score("test_mse", "Held-out error", test_mse, "heldout"),
            Readout("best_k", "Lowest held-out error", best_k, f"k = {best_k}", f"{lowest:.1f}"),
        ],
        f"With k = {k}, training error is {train_mse:.1f} and held-out error is {test_mse:.1f}. "
        f"On this split, held-out error is lowest at k = {best_k}.",
    )


@lru_cache(maxsize=2)
def _curves(draw: int) -> tuple[Axis, list[Mark]]:
    train, test, best_k = scores(draw)
    # Each label stands clear of both curves, for as far as its words reach.
    over = float(max(test[:4].max(), train[:4].max()))
    under = float(min(test[1:6].min(), train[1:6].min()))
    return room_for(ERROR, 0, max(test.max(), train.max(), over + 20)), [
        Line(KS, train, role="train", dashed=True),
        Line(KS, test, role="heldout"),
        Dots(best_k, test.item(best_k - 1), "ring", 7, key="Lowest held-out error"),
        Label(1, over, "Held out", dx=8, dy=-12, role="heldout"),
        Label(2, under, "Training", dx=4, dy=12, role="train"),
    ]
