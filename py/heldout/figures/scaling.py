"""The same cars in three sets of units, and what each set makes of one distance."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Handle, Line, Panel, square_axes
from heldout.chart.handles import Side
from heldout.engine import Choice, Readout, Slider, View, figure
from heldout.engine.words import percent
from heldout.figures._cars import SECONDS, car_name, weight_and_time
from heldout.learn import MinMaxScaler, StandardScaler, distance_shares, nearest, squared_distances
from heldout.learn.checks import Floats

POUNDS_IN = {"pounds": 1, "tons": 2000}
SIDE = 256


class Scale(NamedTuple):
    """One way to measure the cars: the numbers that distance sees, and axes to match."""

    name: str
    title: str
    seen: Floats
    x: Axis
    y: Axis
    cloud: Dots


@lru_cache(maxsize=2)
def scales(unit: str) -> list[Scale]:
    cars = data.cars()
    raw = np.column_stack([cars["weight"] / POUNDS_IN[unit], cars["acceleration"]])
    standard, minmax = StandardScaler().fit(raw), MinMaxScaler().fit(raw)
    labels = f"Weight ({unit})", SECONDS
    ways = [
        ("raw", "Raw", raw, np.ones(2)),
        ("standardized", "Standardized", standard.transform(raw), standard.scale_),
        ("minmax", "Min–max", minmax.transform(raw), minmax.scale_),
    ]
    return [
        Scale(name, title, seen, *square_axes(labels, raw, one), _cloud(raw))
        for name, title, seen, one in ways
    ]


@figure(
    title="One pair of cars, three rulers",
    try_this="Switch from pounds to tons. Which panels change? Then drag A and B to other cars, "
    "or click on two.",
    controls=[
        Slider("a", "Car A", 0, 391, 0, text=car_name),
        Slider("b", "Car B", 0, 391, 1, text=car_name),
        Choice("unit", "Weight in", {"pounds": "Pounds", "tons": "US tons"}, "pounds"),
    ],
    wide=True,
)
def scaling(a: int, b: int, unit: str) -> View:
    raw = scales(unit)[0].seen
    panels, readouts = [], []
    for scale in scales(unit):
        shares = distance_shares(scale.seen[a], scale.seen[b])
        share = None if shares is None else float(shares[0])
        text = "no share" if share is None else percent(share)
        readouts.append(
            Readout(f"share_{scale.name}", f"Weight’s share, {scale.title.lower()}", share, text)
        )
        panels.append(_panel(scale, raw, a, b))
    weight, time = abs(raw[a] - raw[b])
    if readouts[0].value is None:
        sentence = "A and B are at distance zero, so neither feature has a share of it."
    else:
        sentence = (
            f"A and B differ by {_amount(weight, unit)} and {_amount(time, 'seconds')}. "
            f"Weight makes up {readouts[0].text} of their raw squared distance, "
            f"and {readouts[1].text} of the standardized one."
        )
    return View(panels, readouts, sentence)


def _amount(gap: float, units: str) -> str:
    text = f"{gap:,.4g}"
    return f"{text} {units.removesuffix('s') if text == '1' else units}"


def _cloud(raw: Floats) -> Dots:
    return Dots(
        raw[:, 0],
        raw[:, 1],
        size=2.4,
        role="train",
        faint=True,
        tip=weight_and_time,
        link="cars",
        pick=lambda row, now: {"a": now["b"], "b": row},
        name="Cars",
    )


def _panel(scale: Scale, raw: Floats, a: int, b: int) -> Panel:
    (xa, ya), (xb, yb) = raw[[a, b]].tolist()
    marks = [
        scale.cloud,
        Line((xa, xb, xb), (ya, ya, yb), thin=True, dashed=True, guide=True),
        Line((xa, xb), (ya, yb), role="alert", guide=True),
        Dots((xa, xb), (ya, yb), role="alert", guide=True),
    ]
    handles = [_handle(scale, raw, "a", a, "above"), _handle(scale, raw, "b", b, "below")]
    description = f"{scale.title}: the cars by weight and time to 60 mph, with A and B joined."
    return Panel(
        scale.x,
        scale.y,
        marks,
        title=scale.title,
        width=SIDE,
        height=SIDE,
        handles=handles,
        description=description,
    )


def _handle(scale: Scale, raw: Floats, name: str, row: int, side: Side) -> Handle:
    def to_nearest_car(x: float, y: float) -> dict[str, int]:
        drawn = np.column_stack([scale.x.fraction(raw[:, 0]), scale.y.fraction(raw[:, 1])])
        pointer = [[scale.x.fraction(x), scale.y.fraction(y)]]
        return {name: int(nearest(squared_distances(pointer, drawn), 1)[0, 0])}

    def to_next_car(right: int, up: int) -> dict[str, int]:
        order = raw[:, 0 if right else 1].argsort(kind="stable").tolist()
        return {name: order[min(max(order.index(row) + right + up, 0), len(order) - 1)]}

    x, y = raw[row].tolist()
    return Handle(
        x,
        y,
        f"Car {name.upper()}",
        weight_and_time(row),
        x_control=name,
        y_control=name,
        drag=to_nearest_car,
        nudge=to_next_car,
        letter=name.upper(),
        side=side,
        role="alert",
    )
