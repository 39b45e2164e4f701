"""A joint distribution as a table and as areas. P(x) can change while P(y | x) stays put."""

from collections.abc import Callable
from functools import cache

import numpy as np

from heldout import data
from heldout.chart import Axis, Bars, Handle, Label, Line, Panel, Table
from heldout.engine import Readout, Slider, View, figure
from heldout.learn import GroupShares
from heldout.learn.checks import Floats

MAILS, WITH_FREE = 2301, 640  # in half A


@cache
def conditional() -> Floats:
    """P(y | x) in half A. The rows are spam and good; the columns, with "free" and without."""
    mail = data.mail("A")
    model = GroupShares().fit(mail["free"] > 0, mail["spam"])
    good, spam = model.predict_proba([True, False]).T
    return np.array([spam, good])


@figure(
    title="One table, many mailboxes",
    try_this="Drag the divider until most mails have “free”. Which readouts move, and which "
    "cannot?",
    controls=[Slider("free", "Mails with “free”", 240, 2060, WITH_FREE, text="{:,}".format)],
)
def joint_table(free: int) -> View:
    p_free = free / MAILS
    joint = conditional() * (p_free, 1 - p_free)  # P(x, y) = P(y | x) P(x)
    p_spam = float(joint[0].sum())
    given_free, given_none = (joint[0] / joint.sum(axis=0)).tolist()
    free_given_spam = float(joint[0, 0]) / p_spam

    whose = "the real half A" if free == WITH_FREE else "this imagined mailbox"
    results = [
        ("has_free", "P(free)", p_free),
        ("spam_given_free", "P(spam | free)", given_free),
        ("spam_given_none", "P(spam | no free)", given_none),
        ("spam", "P(spam)", p_spam),
        ("free_given_spam", "P(free | spam)", free_given_spam),
    ]
    return View(
        [
            _table("Counts", (joint * MAILS).round(), "{:,.0f}".format),
            _table("Joint distribution, P(x, y)", joint, "{:.3f}".format),
            _areas(free, p_spam),
        ],
        [Readout(name, label, value, f"{value:.3f}") for name, label, value in results],
        f"In {whose}, {p_free:.0%} of mails have “free” and {p_spam:.0%} are spam. "
        f"Of the mails with “free”, {given_free:.0%} are spam.",
    )


QUARTERS = (0, 0.25, 0.5, 0.75, 1)
WIDTH = Axis("Share of all mails, P(x)", 0, 1, QUARTERS, grid=False)
HEIGHT = Axis("Share of the column, P(y | x)", 0, 1.14, QUARTERS, grid=False)
HEADINGS = Label(0, 1.07, "Has “free”"), Label(1, 1.07, "No “free”", "end")


def _table(title: str, cells: Floats, text: Callable[[float], str]) -> Table:
    """The four cells, with their sums in the margins."""
    (a, b), (c, d) = cells.tolist()
    rows = {"Spam": (a, b), "Good": (c, d), "Sum": (a + c, b + d)}
    lines = [(name, text(x), text(y), text(x + y)) for name, (x, y) in rows.items()]
    head = ("Mail", "Has “free”", "No “free”", "Sum")
    return Table(title, head, lines, width=320, lit={(0, 1), (0, 2), (1, 1), (1, 2)})


def _areas(free: int, p_spam: float) -> Panel:
    edge, (first, second) = free / MAILS, conditional()[0].tolist()
    left, right = (0, edge), (edge, 1)
    marks = [
        Bars(left, right, (first, second), role="b", solid=True, key="Spam"),
        Bars(left, right, 1, (first, second), role="a", key="Good mail"),
        Line((edge, edge), (0, 1), guide=True),
        Line((0, 1), p_spam, dashed=True, thin=True, key="P(spam), over both columns"),
        Label(edge / 2, first, f"{first:.2f}", "middle", dy=-10),
        Label((edge + 1) / 2, second, f"{second:.2f}", "middle", dy=12),
        *HEADINGS,
    ]
    divider = Handle(
        edge,
        0.5,
        "Divider",
        f"{free:,} mails with “free”",
        x_control="free",
        drag=lambda x, y: {"free": x * MAILS},
        nudge=lambda right, up: {"free": free + 20 * (right + up)},
    )
    about = "Four rectangles, each with an area equal to its cell of the joint distribution."
    return Panel(WIDTH, HEIGHT, marks, height=270, handles=[divider], description=about)
