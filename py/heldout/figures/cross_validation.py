"""Cross-validation of polynomials on the cars, with a bootstrap of the resulting errors."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Label, Mark, Panel
from heldout.engine import Choice, Dragged, Draw, Readout, View, figure
from heldout.figures import _degrees
from heldout.figures._cars import HORSEPOWER, MPG
from heldout.figures._degrees import DEGREE_SLIDER, DEGREES, mpg_text
from heldout.figures._folds import bootstrap_rmse, held_out_losses, resample
from heldout.learn import Interval, PolynomialRegression, assign_folds
from heldout.learn.checks import Floats, Rows

FOLDS = (2, 5, 10)
ERROR = Axis("Cross-validated error (RMSE in mpg)", 3, 8.6, (4, 6, 8))
STRIP = Axis("", 0, 1, (), grid=False, name="RMSE in mpg")


class Scores(NamedTuple):
    fold_of: Rows  # for each car
    by_fold: Floats  # RMSE: a row for each fold, a column for each degree
    overall: list[Interval]
    marks: list[Mark]


@lru_cache(maxsize=1)
def scores(draw: int) -> dict[int, Scores]:
    """For every number of folds at once, since they share the bootstrap's resamples."""
    power, mpg, seed = data.cars()["horsepower"], data.cars()["mpg"], 6100 + draw
    counts, key, scored = resample(len(mpg), seed), "Error, with 95% bootstrap interval", {}
    for folds in FOLDS:
        fold_of = assign_folds(len(mpg), folds, seed)
        losses = held_out_losses(power, mpg, fold_of, DEGREES[-1])
        by_fold = np.sqrt([losses[:, fold_of == fold].mean(axis=1) for fold in range(folds)])
        # Only the losses are resampled. No model is fitted again, so its luck is left out.
        overall = bootstrap_rmse(losses, counts)
        scored[folds] = Scores(fold_of, by_fold, overall, _degrees.score_marks(overall, ERROR, key))
    return scored


@figure(
    title="Every car takes a turn",
    try_this="Drag the knob along the folds. Do the folds differ more or less than "
    "degrees 2 to 10 do?",
    controls=[
        DEGREE_SLIDER,
        Choice("folds", "Folds", {folds: str(folds) for folds in FOLDS}, 5),
        Dragged("fold", "Fold set aside", 1, 10, 1),
        Draw("Shuffle", slow=True),
    ],
)
def cross_validation(degree: int, folds: int, fold: int, draw: int) -> View:
    scored, fold = scores(draw)[folds], min(fold, folds)
    power, mpg, held = data.cars()["horsepower"], data.cars()["mpg"], scored.fold_of == fold - 1
    model = PolynomialRegression(degree).fit(power[~held], mpg[~held])
    each, overall = scored.by_fold[:, degree].tolist(), scored.overall[degree]
    best = min(DEGREES, key=lambda other: scored.overall[other].estimate)
    marks = [*_cars(folds, fold, draw), _degrees.curve(model, "Fit")]
    words = "The cars of one fold, and a polynomial fitted to all the others."
    return View(
        [
            _strip(each, fold),
            Panel(HORSEPOWER, MPG, marks, height=205, description=words),
            _degrees.score_panel(scored.marks, ERROR, degree, "The error for each degree."),
        ],
        [
            Readout(
                "fold_rmse",
                f"Error on fold {fold} of {folds}",
                each[fold - 1],
                f"{mpg_text(each[fold - 1])} mpg",
                f"{held.sum()} cars",
            ),
            _degrees.score_readout("cv_rmse", "Error on all folds", overall),
        ],
        f"At degree {degree} the folds score from {mpg_text(min(each))} to {mpg_text(max(each))} "
        f"mpg, and {mpg_text(overall.estimate)} together. Degree {best} scores lowest, with "
        f"{scored.overall[best].estimate:.2f}.",
    )


@lru_cache(maxsize=10)
def _cars(folds: int, fold: int, draw: int) -> list[Mark]:
    power, mpg = data.cars()["horsepower"], data.cars()["mpg"]
    held = scores(draw)[folds].fold_of == fold - 1
    return [
        Dots(power[~held], mpg[~held], size=2.4, role="train", faint=True, key="Training folds"),
        Dots(power[held], mpg[held], "cross", 3, role="heldout", key="Fold set aside"),
    ]


def _fold_error(fold: int, error: float) -> Label:
    text = f"{error:.{int(error < 10)}f}"
    return Label(fold, 0.3, text, "middle", name="Folds", actual=Dots(fold, error))


def _strip(each: list[float], fold: int) -> Panel:
    numbers = range(1, len(each) + 1)
    others = np.array([number for number in numbers if number != fold])
    marks = [
        Bars(
            others - 0.47,
            others + 0.47,
            0.62,
            role="train",
            tip=lambda i: f"Fold {others[i]}\nClick to set it aside",
            pick=lambda i, _: {"fold": int(others[i])},
            guide=True,
        ),
        Bars(fold - 0.47, fold + 0.47, 0.62, role="heldout", guide=True),
        *map(_fold_error, numbers, each),
    ]
    knob = Handle(
        fold,
        0.76,
        "The fold set aside",
        f"Fold {fold} of {len(each)}",
        x_control="fold",
        nudge=lambda right, up: {"fold": min(fold + right + up, len(each))},
        role="heldout",
    )
    return Panel(
        Axis("", 0.5, len(each) + 0.5, (), grid=False, name="Fold"),
        STRIP,
        marks,
        title="The folds, and the error on each (mpg)",
        height=46,
        handles=[knob],
        description="One block for each fold, with its error when it is set aside.",
    )
