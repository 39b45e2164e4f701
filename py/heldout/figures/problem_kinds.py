"""The same penguins posed as four problems. Each gives a rule, which answers for a new bird."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Handle, Label, Line, Mark, Panel, Shapes
from heldout.engine import Choice, Dragged, Draw, Readout, Slider, View, figure
from heldout.engine.words import percent
from heldout.figures._penguin_map import measurements, named, regions, unnamed
from heldout.figures._penguins import BILL, MASS, SPECIES
from heldout.learn import (
    GaussianClasses,
    KMeans,
    LeastSquares,
    StandardScaler,
    shuffle,
    squared_distances,
)
from heldout.learn.checks import Floats

KINDS = {
    "regression": "Regression",
    "classification": "Classification",
    "clustering": "Clustering",
    "few": "Few labels",
}
# For each number of groups, a start from which k-means soon reaches the best result of ten starts.
SEEDS = {2: 77, 3: 12, 4: 94, 5: 185, 6: 184}


class Problem(NamedTuple):
    """A fitted rule: its picture, its answer for a bill and a mass, and how it can be checked."""

    marks: list[Mark]
    answer: Callable[[float, float], float | str]
    given: int  # how many outcomes it learned from
    check: Readout
    summary: str
    rival: float | None = None  # the share that a few labels get right with no other help


@cache
def regression() -> Problem:
    bill, mass = measurements().T
    model, ends = LeastSquares().fit(bill, mass), np.array([BILL.low, BILL.high])
    miss = float(abs(model.predict(bill) - mass).mean())
    return Problem(
        [
            unnamed("Penguins", "train"),
            Line(ends, model.predict(ends), role="prediction", key="Prediction"),
        ],
        lambda bill, _: model.predict([bill]).item(),
        len(mass),
        Readout("score", "Checked on outcomes", miss, f"{miss:.0f} g", "the average miss"),
        "Bill length is the feature, and body mass is the outcome.",
    )


@cache
def classification() -> Problem:
    X, species = measurements(), data.penguins()["species"]
    model = GaussianClasses(shared=True).fit(X, species)
    areas = regions(lambda grid: model.log_density(grid) + np.log(model.priors_))
    dots = [named(name, np.flatnonzero(species == name), 2.8) for name in SPECIES]
    return Problem(
        [*map(_shade, areas, model.classes_), *dots],
        lambda bill, mass: model.predict([[bill, mass]]).item(),
        len(X),
        _right(int((model.predict(X) == species).sum()), len(X)),
        "Both measurements are features, and the species is the outcome.",
    )


@cache
def scaled() -> tuple[StandardScaler, Floats]:
    """The birds on a scale where a difference in grams does not swamp one in millimetres."""
    scaler = StandardScaler().fit(measurements())
    return scaler, scaler.transform(measurements())


@lru_cache(maxsize=5)
def clusters(groups: int) -> tuple[StandardScaler, Floats, KMeans, list[Floats]]:
    scaler, X = scaled()
    model = KMeans(groups, starts=1, seed=SEEDS[groups]).fit(X)
    areas = regions(lambda grid: -squared_distances(scaler.transform(grid), model.centres_))
    return scaler, X, model, areas


@lru_cache(maxsize=5)
def clustering(groups: int) -> Problem:
    scaler, _, model, areas = clusters(groups)
    centres = scaler.inverse_transform(model.centres_).tolist()
    return Problem(
        [
            unnamed("Penguins"),
            Shapes(areas, filled=False, thin=True, name="Borders of the groups"),
            *(Label(x, y, f"Group {i + 1}", "middle") for i, (x, y) in enumerate(centres)),
        ],
        lambda bill, mass: f"Group {model.predict(scaler.transform([[bill, mass]])).item() + 1}",
        0,
        Readout("score", "Checked on outcomes", None, "No outcomes"),
        f"There is no outcome. Asked for {groups} groups, k-means finds {groups}.",
    )


@lru_cache(maxsize=4)
def few_labels(groups: int, labels: int, draw: int) -> Problem:
    """Group all the birds, then name each group after the labelled bird nearest to its centre."""
    (scaler, X, model, _), species = clusters(groups), data.penguins()["species"]
    order = shuffle(len(X), 3440 + draw)
    chosen = {name: order[species[order] == name][:labels] for name in SPECIES}
    known = np.concatenate(list(chosen.values()))
    names = species[known][squared_distances(model.centres_, X[known]).argmin(axis=1)]
    # The rival ignores the unlabelled birds: each just copies the nearest labelled one.
    copied = species[known][squared_distances(X, X[known]).argmin(axis=1)]
    right, rival = (
        int(np.delete(guess == species, known).sum()) for guess in (names[model.labels_], copied)
    )
    return Problem(
        [
            *(_group_shade(groups, i, name) for i, name in enumerate(names.tolist())),
            unnamed("No label"),
            *(named(name, rows, 6.5) for name, rows in chosen.items()),
        ],
        lambda bill, mass: names[model.predict(scaler.transform([[bill, mass]]))].item(),
        len(known),
        _right(right, len(X) - len(known)),
        f"{len(known)} labelled birds lend their names to {groups} groups.",
        rival / (len(X) - len(known)),
    )


@figure(
    title="One table, four problems",
    try_this="Drag the new penguin, marked “?”, across the plot in each problem. "
    "Does the answer slide or jump?",
    controls=[
        Choice("kind", "Problem", KINDS, "regression"),
        Slider("groups", "Groups, if clustered", 2, 6, 3),
        Slider("labels", "Few labels: per species", 1, 10, 1),
        Draw("Pick"),
        Dragged("bill", "Bill length", BILL.low, BILL.high, 54, step=0.5),
        Dragged("mass", "Body mass", MASS.low, MASS.high, 4800, step=50),
    ],
)
def problem_kinds(kind: str, groups: int, labels: int, draw: int, bill: float, mass: float) -> View:
    if kind == "few":
        problem = few_labels(groups, labels, draw)
    elif kind == "clustering":
        problem = clustering(groups)
    else:
        problem = regression() if kind == "regression" else classification()

    answer = problem.answer(bill, mass)
    if isinstance(answer, str):
        value, text, bird = None, answer, f"{bill:g} mm and {mass:,.0f} g"
        knob = Handle(bill, mass, "New penguin", bird, x_control="bill", y_control="mass")
    else:  # its mass is what is being predicted, so the new bird rides along the line
        value, text, bird = answer, f"{answer:,.0f} g", f"{bill:g} mm"
        knob = Handle(bill, answer, "New penguin", bird, x_control="bill")
    knob.letter = "?"
    about = f"Penguins by bill length and body mass. {problem.summary}"
    return View(
        [
            Panel(
                BILL, MASS, problem.marks, width=560, height=430, handles=[knob], description=about
            )
        ],
        [
            Readout("answer", "The new penguin", value, text, role="prediction"),
            Readout("given", "Outcomes given", problem.given, f"{problem.given} of 342"),
            problem.check,
            _rival(problem.rival),
        ],
        f"{problem.summary} For a new bird measuring {bird}, the answer is {text}.",
    )


def _shade(area: Floats, species: str) -> Shapes:
    return Shapes([area], role=SPECIES[species][0], faint=True, name=f"Predicts {species}")


@lru_cache(maxsize=32)
def _group_shade(groups: int, group: int, species: str) -> Shapes:
    return _shade(clusters(groups)[-1][group], species)


def _right(right: int, birds: int) -> Readout:
    share, note = right / birds, f"{right} of {birds} right"
    return Readout("score", "Checked on outcomes", share, percent(share), note)


def _rival(share: float | None) -> Readout:
    text, note = ("–", "only with few labels") if share is None else (percent(share), "right")
    return Readout("labels_alone", "From the few labels alone", share, text, note, "muted")
