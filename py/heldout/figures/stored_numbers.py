"""One k-NN prediction in close-up: which cars answer, and what happens when some are tied."""

from functools import lru_cache

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Label, Line, Panel
from heldout.engine import Choice, Readout, Slider, View, figure
from heldout.engine.words import count
from heldout.figures._cars import HORSEPOWER, MPG, power_and_mpg
from heldout.learn import KNNRegressor
from heldout.learn.neighbours import Ties

K = 5
KNOB = 4.5  # mpg: below every car, so that the handle and its label hide none
KEPT = Axis("Numbers kept", 0, 860)
MODELS = Axis("", -0.6, 1.6, (0, 1), lambda row: ("Line", "k-NN")[int(row)], grid=False)


@figure(
    title="Five neighbours, and the ties among them",
    try_this="With all 392 cars and a query of 100 hp, read the file backwards. "
    "Then share the ties, and change the order again.",
    controls=[
        Choice("n", "Cars, from the top of the file", {20: "20", 100: "100", 392: "392"}, 20),
        Slider("query", "Query", 46, 230, 100, text="{} hp".format),
        Choice(
            "order",
            "Read those cars",
            {"forwards": "Forwards", "backwards": "Backwards"},
            "forwards",
        ),
        Choice("ties", "Tied cars", {"first": "First wins", "share": "Share"}, "first"),
    ],
)
def stored_numbers(n: int, query: int, order: str, ties: Ties) -> View:
    rows = np.arange(n) if order == "forwards" else np.arange(n)[::-1]
    power, mpg = data.cars()["horsepower"][rows], data.cars()["mpg"][rows]
    knn = KNNRegressor(K, ties).fit(power, mpg)
    weights, prediction = knn.weights([query])[0], float(knn.predict([query])[0])

    gaps, used = abs(power - query), weights > 0
    tied = gaps == gaps[used].max()
    places = K - int((used & ~tied).sum())
    left_out = tied & ~used
    marks = [
        Line(query, (MPG.low, MPG.high), thin=True, dashed=True, guide=True),
        _stored_cars(n),
        Dots(power[left_out], mpg[left_out], "ring", 5.5, role="alert", key="Tied, but left out"),
        Dots(
            power[used],
            mpg[used],
            size=4.6,
            role="train",
            key="Neighbours",
            tip=lambda i: f"{power_and_mpg(rows[used][i])}\n{weights[used][i]:.1%} of the answer",
        ),
        Line((query - 9, query + 9), prediction, role="prediction", actual=Dots(query, prediction)),
        Label(
            query,
            KNOB,
            f"Predicts {prediction:.1f} mpg",
            "start" if query < 140 else "end",
            dx=15 if query < 140 else -15,
            role="prediction",
        ),
    ]
    knob = Handle(query, KNOB, "Query", f"{query} horsepower", x_control="query")
    return View(
        [
            Panel(
                HORSEPOWER,
                MPG,
                marks,
                height=290,
                handles=[knob],
                description="The stored cars, with those nearest the query picked out.",
            ),
            _kept(n),
        ],
        [
            Readout(
                "prediction",
                "k-NN predicts",
                prediction,
                f"{prediction:.1f} mpg",
                role="prediction",
            ),
            Readout("knn_stored", "k-NN keeps", 2 * n, f"{2 * n} numbers", "the line keeps 2"),
        ],
        _sentence(query, int(tied.sum()), places, ties),
    )


@lru_cache(maxsize=3)
def _stored_cars(n: int) -> Dots:
    power, mpg = data.cars()["horsepower"][:n], data.cars()["mpg"][:n]
    return Dots(
        power, mpg, size=2.8, role="train", faint=True, key="Stored cars", tip=power_and_mpg
    )


def _kept(n: int) -> Panel:
    marks = [
        Bars(0, 2, 0.3, -0.3, role="rival", solid=True, name="Numbers kept"),
        Bars(0, 2 * n, 1.3, 0.7, role="prediction", solid=True, name="Numbers kept"),
        Label(2, 0, "2", dx=5, role="rival"),
        Label(2 * n, 1, str(2 * n), dx=5, role="prediction"),
    ]
    return Panel(KEPT, MODELS, marks, height=46, description="How many numbers each model keeps.")


def _sentence(query: int, tied: int, places: int, ties: Ties) -> str:
    if tied == places:
        return f"Exactly {K} cars are nearest to {query} hp, so their order makes no difference."
    contest = f"Near {query} hp, {tied} cars are tied for {places} of the {K} places."
    if ties == "share":
        return f"{contest} They share equally, so their order makes no difference."
    return f"{contest} Those read first get in, which leaves {count(tied - places, 'car')} out."
