"""A histogram of horsepower: area as probability, and low bars as a sign of rare cars."""

from functools import lru_cache
from typing import Any

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Label, Line, Panel, Table
from heldout.engine import Readout, Slider, View, figure
from heldout.engine.words import count, percent
from heldout.figures._cars import car_name
from heldout.learn import HistogramDensity, share_interval

START = 40
POWER = Axis("Horsepower", 32, 283, tuple(range(40, 281, 40)), grid=False)
DENSITY = Axis("Density (share of cars per hp)", 0, 0.0225)
ENOUGH = 10  # cars on each side of a range before its normal interval can be trusted


@lru_cache(maxsize=4)
def histogram(width: int) -> HistogramDensity:
    return HistogramDensity(width, START).fit(data.cars()["horsepower"])


def chosen_bars(model: HistogramDensity, low: float, high: float) -> slice:
    """The run of whole bars, at least one, that comes closest to a range."""
    first, last = sorted(int(abs(model.edges_ - end).argmin()) for end in (low, high))
    first = min(first, len(model.counts_) - 1)
    return slice(first, max(last, first + 1))


@figure(
    title="How common is each horsepower?",
    try_this="Leave the threshold alone and narrow the bars to 5 hp. Are the same cars flagged?",
    controls=[
        Slider("width", "Bar width", 5, 50, 20, text="{} hp".format),
        Slider("threshold", "Flag below", 0, 0.01, 0.001, step=0.0001, text="{:.4f}".format),
        Slider("low", "From about", START, 280, 80, text="{} hp".format),
        Slider("high", "To about", START, 280, 120, text="{} hp".format),
    ],
)
def density(width: int, threshold: float, low: int, high: int) -> View:
    model, power = histogram(width), data.cars()["horsepower"]
    flagged = int((model.predict(power) < threshold).sum())
    rare = np.flatnonzero((model.density_ < threshold) & (model.counts_ > 0))
    chosen = chosen_bars(model, low, high)
    inside = int(model.counts_[chosen].sum())
    area = share_interval(inside, len(power))
    total = float(model.density_.sum() * width)

    trusted = min(inside, len(power) - inside) >= ENOUGH
    interval = f"95% interval {area.low:.3f} to {area.high:.3f}"
    span = f"{model.edges_[chosen.start]:.0f} to {model.edges_[chosen.stop]:.0f} hp"
    return View(
        [_panel(model, threshold, rare, chosen, low <= high), _list(width, tuple(rare.tolist()))],
        [
            Readout("flagged", "Flagged", flagged, count(flagged, "car"), role="alert"),
            Readout(
                "area",
                f"Area, {span}",
                area.estimate,
                f"{area.estimate:.3f}",
                interval if trusted else "no normal interval here",
                "train",
            ),
            Readout("total_area", "Area of all bars", total, f"{total:.3f}"),
        ],
        f"The bars from {span} hold {inside} of the {len(power)} cars, "
        f"or {percent(area.estimate)}. "
        f"The bars lower than {threshold:.4f} hold {count(flagged, 'car')}.",
    )


def _panel(
    model: HistogramDensity, threshold: float, rare: Any, chosen: slice, in_order: bool
) -> Panel:
    left, right, top = model.edges_[:-1], model.edges_[1:], model.density_
    ends = float(left[chosen][0]), float(right[chosen][-1])
    marks = [
        Bars(ends[0], ends[1], DENSITY.high, role="muted", faint=True, guide=True),
        Bars(
            left,
            right,
            top,
            role="train",
            tip=lambda i: (
                f"{left[i]:.0f} to {right[i]:.0f} hp\n"
                f"{count(model.counts_[i], 'car')}, density {top[i]:.4f}"
            ),
            name="Histogram",
        ),
        Bars(
            left[chosen], right[chosen], top[chosen], role="train", solid=True, key="Chosen range"
        ),
        Bars(left[rare], right[rare], top[rare], role="alert", name="Flagged bars"),
        Dots(
            (left + right)[rare] / 2,
            top[rare] + 0.001,
            "triangle",
            role="alert",
            key="Flagged bar",
            guide=True,
        ),
        Line((POWER.low, POWER.high), threshold, role="alert", dashed=True, thin=True, guide=True),
        Label(276, threshold, "Threshold", "end", dx=12, dy=-21, role="alert"),
    ]
    names = ("low", "high") if in_order else ("high", "low")
    handles = [
        Handle(
            276, threshold, "Threshold", f"{threshold:.4f}", y_control="threshold", role="alert"
        ),
        *(_range_end(name, ends[names.index(name)], model.width) for name in ("low", "high")),
    ]
    return Panel(
        POWER,
        DENSITY,
        marks,
        height=270,
        handles=handles,
        description="A histogram of horsepower, with a threshold across it.",
    )


def _range_end(name: str, at: float, width: float) -> Handle:
    label = "Start of the range" if name == "low" else "End of the range"
    return Handle(
        at,
        0.0213,
        label,
        f"{at:.0f} horsepower",
        x_control=name,
        role="train",
        nudge=lambda right, up: {name: at + (right + up) * width},
    )


@lru_cache(maxsize=4)
def _list(width: int, rare: tuple[int, ...]) -> Table:
    model = histogram(width)
    bins, edges = model.bins(data.cars()["horsepower"]), model.edges_
    rows = [
        (
            f"{edges[bar]:.0f}–{edges[bar + 1]:.0f} hp",
            ", ".join(map(car_name, np.flatnonzero(bins == bar).tolist())),
        )
        for bar in rare
    ]
    head = ("Flagged bar", "Its cars")
    return Table("", head, rows or [("No bar", "")], height=128, words=(0, 1))
