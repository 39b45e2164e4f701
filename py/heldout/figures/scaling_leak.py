"""A scaler fitted on the training cars, beside one that has also seen the held-out cars."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Mark, Panel
from heldout.engine import Draw, Readout, Slider, View, figure
from heldout.engine.words import count
from heldout.figures._cars import POUNDS, SECONDS, weight_and_time
from heldout.learn import KNNRegressor, MinMaxScaler, rmse_interval
from heldout.learn.checks import Floats, Rows

TRAIN, K = 20, 3
WEIGHT, TIME = Axis(POUNDS, 1300, 8500, (2000, 4000, 6000, 8000)), Axis(SECONDS, 6.5, 26.5)


class Fit(NamedTuple):
    scaler: MinMaxScaler
    predictions: Floats  # of mpg, for the held-out cars other than the altered one


@lru_cache(maxsize=2)
def roles(draw: int) -> tuple[Rows, int, Rows]:
    """The training cars, the heaviest held-out car (which the reader alters), and the rest."""
    train, held = data.split_cars(TRAIN, draw)
    altered = int(held[data.cars()["weight"][held].argmax()])
    return train, altered, held[held != altered]


def features(draw: int, extra: int) -> Floats:
    X = np.column_stack([data.cars()["weight"], data.cars()["acceleration"]])
    X[roles(draw)[1], 0] += extra
    return X


@lru_cache(maxsize=8)
def fit(draw: int, extra: int, leaky: bool) -> Fit:
    X, (train, _, others) = features(draw, extra), roles(draw)
    scaler = MinMaxScaler().fit(X if leaky else X[train])
    knn = KNNRegressor(K).fit(scaler.transform(X[train]), data.cars()["mpg"][train])
    return Fit(scaler, knn.predict(scaler.transform(X[others])))


@lru_cache(maxsize=2)
def count_outside(draw: int) -> int:
    scaled = fit(draw, 0, False).scaler.transform(features(draw, 0)[roles(draw)[2]])
    return int(((scaled < 0) | (scaled > 1)).any(axis=1).sum())


@figure(
    title="Which rows set the scale?",
    try_this="Drag the marked held-out car to the right, as if its weight had been mistyped. "
    "Which model notices?",
    controls=[
        Slider("extra", "Add to one held-out car", 0, 3000, 0, step=50, text="{:,} lb".format),
        Draw(),
    ],
)
def scaling_leak(extra: int, draw: int) -> View:
    X, (_, _, others) = features(draw, extra), roles(draw)
    honest, leaky = fit(draw, extra, False), fit(draw, extra, True)
    outside = count_outside(draw)
    moved_honest = abs(honest.predictions - fit(draw, 0, False).predictions) > 1e-9
    moved_leaky = abs(leaky.predictions - fit(draw, 0, True).predictions) > 1e-9

    sentence = (
        f"{outside} of the other {len(others)} held-out cars fall outside the honest 0-to-1 box."
    )
    if extra:
        sentence += (
            f" Altering one car changes {count(moved_leaky.sum(), 'leaky prediction')} "
            f"and {count(moved_honest.sum(), 'honest one')}."
        )
    return View(
        [
            _panel("Honest: fitted on training cars", honest, others[moved_honest], X, draw),
            _panel("Leaky: fitted on all cars", leaky, others[moved_leaky], X, draw),
        ],
        [
            Readout(
                "outside", "Outside the honest box", outside, count(outside, "car"), role="heldout"
            ),
            Readout(
                "moved_leaky",
                "Leaky predictions changed",
                int(moved_leaky.sum()),
                str(moved_leaky.sum()),
                f"honest ones: {moved_honest.sum()}",
                "alert",
            ),
            _score("honest", honest, others),
            _score("leaky", leaky, others),
        ],
        sentence,
    )


def _score(name: str, fitted: Fit, others: Rows) -> Readout:
    rmse, low, high = rmse_interval(fitted.predictions - data.cars()["mpg"][others])
    return Readout(
        f"rmse_{name}",
        f"Error (RMSE), {name}",
        rmse,
        f"{rmse:.2f} mpg",
        f"{low:.2f} to {high:.2f}",
        "heldout",
    )


def _panel(title: str, fitted: Fit, moved: Rows, X: Floats, draw: int) -> Panel:
    (left, bottom), (right, top) = fitted.scaler.inverse_transform([[0, 0], [1, 1]])
    altered = roles(draw)[1]
    true_weight, (weight, time) = data.cars()["weight"][altered], X[altered].tolist()
    marks = [
        Bars(left, right, top, bottom, role="muted", key="Scaled to between 0 and 1"),
        *_cars(title, draw),
        Dots(X[moved, 0], X[moved, 1], "diamond", 2.6, role="alert", key="Prediction changed"),
    ]
    knob = Handle(
        weight,
        time,
        "A held-out car’s weight",
        f"{weight:,.0f} pounds",
        x_control="extra",
        drag=lambda x, _: {"extra": x - true_weight},
        role="heldout",
    )
    description = f"{title}. The cars, and the box that the scaler maps to 0 and 1."
    return Panel(
        WEIGHT,
        TIME,
        marks,
        title=title,
        width=305,
        height=310,
        handles=[knob],
        description=description,
    )


@lru_cache(maxsize=2)
def _cars(title: str, draw: int) -> list[Mark]:
    X, (train, _, others) = features(draw, 0), roles(draw)
    return [
        Dots(
            X[others, 0],
            X[others, 1],
            "cross",
            2.2,
            role="heldout",
            faint=True,
            key="Held-out cars",
            link="held",
            tip=lambda i: weight_and_time(others[i]),
        ),
        Dots(
            X[train, 0],
            X[train, 1],
            role="train",
            key="Training cars",
            link="train",
            tip=lambda i: weight_and_time(train[i]),
        ),
    ]
