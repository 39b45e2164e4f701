"""The share of spam in six groups of mail, and the labels that a cutoff makes of those shares."""

from functools import cache, lru_cache

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Dots, Handle, Label, Line, Mark, Panel, Ranges, Role, Table
from heldout.engine import Choice, Readout, Slider, View, figure
from heldout.engine.words import percent
from heldout.learn import GroupShares, wilson_interval
from heldout.learn.checks import Rows

GROUPS = np.arange(6)
COSTS = {"equal": (1, 1), "alarm": (3, 1), "miss": (1, 3)}  # of a false alarm, and of a miss
COST_WORDS = {"equal": "Both cost 1", "alarm": "False alarm costs 3", "miss": "Miss costs 3"}


@cache
def shares(half: str) -> GroupShares:
    """Groups 0 to 2 have "george" and 3 to 5 do not; within each three, "you" rises."""
    mail = data.mail(half)
    group = 3 * (mail["george"] == 0) + (mail["you"] > 0) + (mail["you"] > 2)
    return GroupShares().fit(group, mail["spam"])


def confusion(labels: Rows) -> tuple[int, int, int, int]:
    """Half B's spam caught and missed, then its good mail flagged and passed."""
    spam = shares("B").counts_
    good = shares("B").sizes_ - spam
    caught, alarms = int(spam @ labels), int(good @ labels)
    return caught, int(spam.sum()) - caught, alarms, int(good.sum()) - alarms


def cost_per_100(labels: Rows, costs: str) -> float:
    _, missed, alarms, _ = counts = confusion(labels)
    return 100 * (COSTS[costs][0] * alarms + COSTS[costs][1] * missed) / sum(counts)


@figure(
    title="Six probabilities, one cutoff",
    try_this="Drag the cutoff from 0.50 to 0.49. Hundreds of labels change: does the accuracy? "
    "Then make one mistake dearer, and find the cheapest cutoff.",
    controls=[
        Slider("cutoff", "Cutoff", 0, 1, 0.5, step=0.01, text="{:.2f}".format),
        Choice("costs", "Price of mistakes", COST_WORDS, "equal"),
    ],
)
def spam_groups(cutoff: float, costs: str) -> View:
    labels = shares("A").predict(GROUPS, cutoff)
    caught, missed, alarms, passed = counts = confusion(labels)
    accuracy, low, high = wilson_interval(caught + passed, sum(counts))
    cost, ends = cost_per_100(labels, costs), f"({100 * low:.1f}–{high:.1%})"
    return View(
        [_groups(cutoff, labels), _costs(cutoff, cost, costs), _confusion(counts)],
        [
            Readout(
                "accuracy", "Accuracy (95% interval)", accuracy, percent(accuracy), ends, "heldout"
            ),
            Readout("false_alarms", "False alarms", alarms, f"{alarms:,}", "good, flagged"),
            Readout("misses", "Misses", missed, f"{missed:,}", "spam, let through"),
            Readout("cost", "Cost per 100 mails", cost, f"{cost:.1f}"),
        ],
        f"A cutoff of {cutoff:.2f} labels {labels.sum()} of the 6 groups as spam. On half B that "
        f"catches {caught} of {caught + missed} spam mails, and flags {alarms:,} of "
        f"{alarms + passed:,} good ones.",
    )


YOU = ("0", "0–2%", "> 2%")
PLACES = (1.0, 2.0, 3.0, 4.4, 5.4, 6.4)
GROUP = Axis(
    "“you”, as a share of the mail’s words",
    0.4,
    7.3,
    PLACES,
    lambda place: YOU[PLACES.index(place) % 3],
    name="Group",
    categories=tuple(f"{has} “george”, “you” {you}" for has in ("With", "Without") for you in YOU),
    grid=False,
)
SHARE = Axis("Share that is spam", -0.17, 1.22, (0, 0.25, 0.5, 0.75, 1))
CUTOFF = Axis("Cutoff", -0.03, 1.03, (0, 0.25, 0.5, 0.75, 1))
COST = Axis("Cost per 100 mails of half B", 0, 175, (0, 50, 100, 150))


def _details(group: int) -> str:
    a, b = shares("A"), shares("B")
    share, low, high = a.intervals()[group]
    return (
        f"Half A: {a.counts_[group]} of {a.sizes_[group]}, or {share:.3f}\n"
        f"95% interval {low:.3f} to {high:.3f}\n"
        f"Half B: {b.counts_[group]} of {b.sizes_[group]}, or {b.shares_[group]:.3f}"
    )


@cache
def _estimates() -> list[Mark]:
    share, low, high = np.transpose(shares("A").intervals())
    x = np.array(PLACES)
    return [
        Bars(x - 0.36, x + 0.36, share, role="train", tip=_details, name="Half A"),
        Ranges(x, share, low, high, True, role="train", key="Half A, with 95% interval"),
        Dots(x + 0.22, shares("B").shares_, "ring", role="heldout", key="Half B, held out"),
        Label(PLACES[1], 1.17, "With “george”", "middle"),
        Label(PLACES[4], 1.17, "Without “george”", "middle"),
    ]


@lru_cache(maxsize=12)
def _verdict(place: float, spam: int) -> Label:
    word = "spam" if spam else "good"
    role: Role = "alert" if spam else "muted"
    return Label(
        place, -0.1, word, "middle", role=role, name="Labels", actual=Label(place, np.nan, word)
    )


def _groups(cutoff: float, labels: Rows) -> Panel:
    marks = [
        *_estimates(),
        Line((GROUP.low, GROUP.high), cutoff, role="alert", dashed=True, thin=True, guide=True),
        Label(GROUP.low, cutoff, "Cutoff", dx=2, dy=-13 if cutoff < 0.9 else 11, role="alert"),
        *map(_verdict, PLACES, labels.tolist()),
    ]
    knob = Handle(7.15, cutoff, "Cutoff", f"{cutoff:.2f}", y_control="cutoff", role="alert")
    about = "Each group’s share of spam and its label, with the cutoff drawn across."
    return Panel(GROUP, SHARE, marks, width=780, height=290, handles=[knob], description=about)


@lru_cache(maxsize=3)
def _cost_curve(costs: str) -> Line:
    # The labels change only where the cutoff passes a group's share.
    steps = sorted({0.0, *shares("A").shares_.tolist(), 1.0})
    heights = [cost_per_100(shares("A").predict(GROUPS, step), costs) for step in steps]
    return Line(steps, heights, steps=True, role="heldout", name="Cost")


def _costs(cutoff: float, cost: float, costs: str) -> Panel:
    reading = f"{cutoff:.2f}, costing {cost:.1f}"
    knob = Handle(cutoff, cost, "Cutoff, by cost", reading, x_control="cutoff", role="alert")
    about = "The cost of the mistakes on half B, at every cutoff."
    curve = [_cost_curve(costs)]
    return Panel(CUTOFF, COST, curve, width=390, height=120, handles=[knob], description=about)


@lru_cache(maxsize=8)
def _confusion(counts: tuple[int, ...]) -> Table:
    caught, missed, alarms, passed = (f"{number:,}" for number in counts)
    rows = [("Is spam", caught, missed), ("Is good", alarms, passed)]
    head = ("Half B", "Called spam", "Called good")
    return Table("Confusion counts", head, rows, width=280, lit={(0, 2), (1, 1)})
