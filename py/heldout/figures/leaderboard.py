"""Seven rules ranked on the same held-out countries, and how far to trust the ranking."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from heldout.chart import Axis, Label, Mark, Panel, Ranges, Role, Segments
from heldout.engine import Choice, Draw, Readout, View, figure
from heldout.engine.words import signed
from heldout.figures._countries import room_for, split
from heldout.learn import (
    Interval,
    KernelSmoother,
    KNNRegressor,
    LeastSquares,
    paired_intervals,
)
from heldout.learn.checks import Floats
from heldout.learn.intervals import Z

KS, BANDWIDTH = (1, 5, 15, 40), 0.2
RULES = ("the mean", "the line", *(f"k = {k}" for k in KS), "the kernel")
SCORE = Axis("Held-out error (years²)", 0, 300)
GAP = Axis("Extra error (years²)", -75, 225)


class Board(NamedTuple):
    """The rules in order of held-out error, lowest first."""

    names: tuple[str, ...]
    losses: Floats  # a row for each rule, and a column for each held-out country
    scores: list[Interval]


@lru_cache(maxsize=4)
def board(draw: int) -> Board:
    train, held = split(draw, True)
    every_k = KNNRegressor(max(KS)).fit(train.x, train.life).predict_every_k(held.x)
    predictions = [
        np.full(len(held.x), train.life.mean()),
        LeastSquares().fit(train.x, train.life).predict(held.x),
        *(every_k[k - 1] for k in KS),
        KernelSmoother(BANDWIDTH).fit(train.x, train.life).predict(held.x),
    ]
    losses = held.losses(np.array(predictions))
    order = losses.mean(axis=1).argsort(kind="stable")
    # A score is its gap to a rule that never misses. That gives all seven bars in one go.
    scores = paired_intervals(losses[order], np.zeros(len(held.x)))
    return Board(tuple(RULES[rule] for rule in order), losses[order], scores)


@figure(
    title="A leaderboard with error bars",
    try_this="Take ten new splits. How many rules get a turn in first place? And in last?",
    controls=[
        Choice("against", "Compare with", {"leader": "the leader", "line": "the line"}, "leader"),
        Draw(),
    ],
)
def leaderboard(against: str, draw: int) -> View:
    names, losses, scores = board(draw)
    base = 0 if against == "leader" else names.index("the line")
    gaps = paired_intervals(losses, losses[base])
    clear = sum(gap.excludes_zero for gap in gaps)

    best, lead = scores[0], scores[1].estimate - scores[0].estimate
    standard_error = (best.high - best.estimate) / Z
    return View(
        [_scores(draw), _gaps(names, gaps, base)],
        [
            Readout(
                "best_mse",
                f"First: {names[0]}",
                best.estimate,
                f"{best.estimate:.1f}",
                "years²",
                "heldout",
            ),
            Readout(
                "standard_error",
                "Its standard error",
                standard_error,
                f"{standard_error:.1f}",
                "years²",
            ),
            Readout("lead", f"Its lead over {names[1]}", lead, f"{lead:.2f}", "years²"),
        ],
        f"On this split {names[0]} comes first. Compared with {names[base]} country by country, "
        f"{clear or 'none'} of the other 6 {'has a bar' if clear < 2 else 'have bars'} "
        "clear of zero.",
    )


@lru_cache(maxsize=2)
def _scores(draw: int) -> Panel:
    names, _, scores = board(draw)
    axis = room_for(SCORE, 0, max(score.high for score in scores) + 40)
    marks = [
        _bars(dict(enumerate(scores)), "heldout"),
        *_numbers(axis, [f"{score.estimate:.1f}" for score in scores]),
    ]
    return _panel(axis, names, marks, "Each score, ± 1.96 standard errors")


def _gaps(names: tuple[str, ...], gaps: list[Interval], base: int) -> Panel:
    axis = room_for(GAP, min(gap.low for gap in gaps), max(gap.high for gap in gaps) + 40)
    others = {row: gap for row, gap in enumerate(gaps) if row != base}
    marks = [
        Segments(0, -0.5, 0, len(names) - 0.4, dashed=True, thin=True, guide=True),
        _bars({r: g for r, g in others.items() if not g.excludes_zero}, "muted", "Reaches zero"),
        _bars({r: g for r, g in others.items() if g.excludes_zero}, "alert", "Clear of zero"),
        *_numbers(axis, [signed(gap.estimate, plus=True) for gap in gaps]),
    ]
    return _panel(axis, names, marks, f"Paired differences from {names[base]}")


def _bars(rows: dict[int, Interval], role: Role, key: str = "") -> Ranges:
    estimate, low, high = ([bar[part] for bar in rows.values()] for part in range(3))
    return Ranges(estimate, list(rows), low, high, role=role, key=key)


def _numbers(axis: Axis, texts: list[str]) -> list[Label]:
    return [Label(axis.high, row, text, "end", role="muted") for row, text in enumerate(texts)]


@lru_cache(maxsize=4)
def _ranks(names: tuple[str, ...]) -> Axis:
    """Runs downwards, so that the leader is on top."""
    rows, words = tuple(range(len(names))), [n.removeprefix("the ") for n in names]
    return Axis("", len(names) - 0.4, -0.5, rows, lambda row: words[int(row)], grid=False)


def _panel(axis: Axis, names: tuple[str, ...], marks: list[Mark], title: str) -> Panel:
    description = f"{title}. From first to last: {', '.join(names)}."
    return Panel(axis, _ranks(names), marks, title=title, height=120, description=description)
