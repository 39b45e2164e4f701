"""A small, a middling and a large k. The scores stay hidden until the reader has picked one."""

from dataclasses import replace
from functools import lru_cache

from heldout.chart import Dots, Label, Line, Panel
from heldout.engine import Choice, Draw, Readout, View, figure
from heldout.figures._countries import GDP, LIFE, fit_knn, scatter

KS = {"small": 1, "middling": 15, "large": 80}
NOT_YET = "not yet"


@figure(
    title="Which curve will predict best?",
    try_this="Pick a curve. Then take a few new splits: which one changes its shape the most?",
    controls=[
        Choice(
            "pick",
            "Your pick for k",
            {NOT_YET: NOT_YET} | {size: str(k) for size, k in KS.items()},
            NOT_YET,
        ),
        Draw(),
    ],
    wide=True,
)
def three_ks(pick: str, draw: int) -> View:
    shown = pick != NOT_YET
    errors = {size: fit_knn(k, draw, True).test_mse for size, k in KS.items()}
    return View(
        [_panel(k, draw, shown, size == pick) for size, k in KS.items()],
        [_score(size, errors[size] if shown else None) for size in KS],
        _verdict(pick, errors)
        if shown
        else "All three learned from the same 100 countries. Which will best predict the other 42?",
    )


def _verdict(pick: str, errors: dict[str, float]) -> str:
    best = min(errors, key=errors.__getitem__)
    yours = f"Your pick, k = {KS[pick]}, has a held-out error of {errors[pick]:.1f}"
    if pick == best:
        return f"{yours}, the lowest of the three on this split."
    return f"{yours}. On this split k = {KS[best]} does best, with {errors[best]:.1f}."


def _score(size: str, mse: float | None) -> Readout:
    text, note = ("?", "pick first") if mse is None else (f"{mse:.1f}", "years²")
    return Readout(f"{size}_mse", f"Held-out error, k = {KS[size]}", mse, text, note, "heldout")


@lru_cache(maxsize=2)
def _dots(draw: int, shown: bool) -> tuple[Dots, Dots]:
    """Smaller dots, drawn once for all three panels. The held-out ones wait for the pick."""
    held, train = (replace(dots, size=2.2, tip=None) for dots in scatter(draw))
    return held if shown else replace(held, x=(), y=(), key=""), train


@lru_cache(maxsize=12)
def _panel(k: int, draw: int, shown: bool, picked: bool) -> Panel:
    knn = fit_knn(k, draw, True)
    error = f"Held-out error {knn.test_mse:.1f}" if shown else ""
    return Panel(
        GDP._replace(ticks=(300, 3000, 30_000)),  # all five would collide on a projector
        LIFE,
        [
            *_dots(draw, shown),
            Line(knn.dollars, knn.heights, steps=True, role="prediction", thin=k == 1, name="k-NN"),
            Label(GDP.low, 86, error, dx=4, role="heldout"),
        ],
        title=f"k = {k}" + " (your pick)" * picked,
        width=270,
        height=220,
        description=f"The k-NN curve with k = {k}, over the training countries.",
    )
