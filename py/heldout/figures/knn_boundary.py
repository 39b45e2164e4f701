"""Where k-NN would name each penguin species, with and without scaling."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Dots, Mark, Panel, Shapes, filled_contour
from heldout.engine import Draw, Readout, Slider, View, figure
from heldout.engine.words import percent
from heldout.figures._penguins import BILL, MASS, SPECIES, bill_and_mass
from heldout.learn import KNNClassifier, StandardScaler, paired_interval, wilson_interval
from heldout.learn.checks import Floats, Labels, Rows

TRAIN, MOST_K = 240, 25
# Finer up than across, because the raw regions are thin bands of body mass.
BILLS, MASSES = np.linspace(BILL.low, BILL.high, 46), np.linspace(MASS.low, MASS.high, 81)


class Fit(NamedTuple):
    """Row k − 1 of each table is for k neighbours. Species are numbered as in SPECIES."""

    regions: Labels  # the species predicted at each place on the grid
    wrong: Labels  # whether each held-out penguin is given the wrong species


def features() -> Floats:
    birds = data.penguins()
    return np.column_stack([birds["bill_length_mm"], birds["body_mass_g"]])


@lru_cache(maxsize=4)
def fit(draw: int, scaled: bool) -> Fit:
    X, species = features(), np.unique(data.penguins()["species"], return_inverse=True)[1]
    train, held = data.split_penguins(TRAIN, draw)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(BILLS, MASSES)])
    if scaled:
        scaler = StandardScaler().fit(X[train])
        X, grid = scaler.transform(X), scaler.transform(grid)
    knn = KNNClassifier(MOST_K).fit(X[train], species[train])
    regions = knn.predict_every_k(grid).reshape(MOST_K, len(MASSES), len(BILLS))
    return Fit(regions, knn.predict_every_k(X[held]) != species[held])


@figure(
    title="The same neighbours rule, with and without scaling",
    try_this="Look for a k at which the raw panel does as well as the standardized one.",
    controls=[Slider("k", "Neighbours, k", 1, MOST_K, 5), Draw(slow=True)],
)
def knn_boundary(k: int, draw: int) -> View:
    raw, scaled = fit(draw, False), fit(draw, True)
    wrong_raw, wrong_scaled = raw.wrong[k - 1], scaled.wrong[k - 1]
    gap = paired_interval(wrong_raw, wrong_scaled)
    verdict = "more" if gap.excludes_zero else "no more"
    return View(
        [_panel("Raw", raw, k, draw), _panel("Standardized", scaled, k, draw)],
        [_accuracy("raw", wrong_raw), _accuracy("standardized", wrong_scaled)],
        f"Of {len(wrong_raw)} held-out penguins, k-NN gets {wrong_raw.sum()} wrong in raw units "
        f"and {wrong_scaled.sum()} in standardized ones. Bird by bird, "
        f"the gap is {verdict} than chance would explain.",
    )


def _accuracy(name: str, wrong: Labels) -> Readout:
    share, low, high = wilson_interval(int((~wrong).sum()), len(wrong))
    ends = f"95% interval {percent(low, 0)} to {percent(high, 0)}"
    return Readout(f"accuracy_{name}", f"Accuracy, {name}", share, percent(share), ends, "heldout")


def _panel(title: str, fitted: Fit, k: int, draw: int) -> Panel:
    regions = [
        Shapes(
            filled_contour(BILLS, MASSES, fitted.regions[k - 1] == number, 0.5),
            role=role,
            name=f"Predicts {species}",
        )
        for number, (species, (role, _)) in enumerate(SPECIES.items())
    ]
    missed = data.split_penguins(TRAIN, draw)[1][fitted.wrong[k - 1]]
    mistakes = Dots(
        features()[missed, 0],
        features()[missed, 1],
        "cross",
        3.4,
        key="Held-out penguin, misjudged",
        tip=lambda i: bill_and_mass(missed[i]) + "\nheld out, and misjudged",
    )
    description = f"{title}: the regions in which k-NN predicts each species."
    return Panel(
        BILL,
        MASS,
        [*regions, *_training(title, draw), mistakes],
        title=title,
        width=290,
        height=330,
        description=description,
    )


@lru_cache(maxsize=2)
def _training(title: str, draw: int) -> list[Mark]:
    train = data.split_penguins(TRAIN, draw)[0]
    return [_birds(name, train[data.penguins()["species"][train] == name]) for name in SPECIES]


def _birds(name: str, rows: Rows) -> Dots:
    role, shape = SPECIES[name]
    return Dots(
        features()[rows, 0],
        features()[rows, 1],
        shape,
        2.4,
        role=role,
        key=name,
        link=name,
        tip=lambda i: bill_and_mass(rows[i]),
    )
