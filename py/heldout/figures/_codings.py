"""Draws a coding of the cars: its matrix, its distances, and the errors of a model that uses it."""

import math

import numpy as np

from heldout import data
from heldout.chart import Axis, Dots, Label, Line, Panel, Ranges, Table
from heldout.figures._cars import car_name
from heldout.learn import Interval, squared_distances
from heldout.learn.checks import Floats, Labels, Rows

ORIGINS = ("America", "Europe", "Japan")  # 1, 2 and 3 in the file
ACTUAL, PREDICTED = Axis("Actual mpg", 0, 55), Axis("Predicted mpg", -12, 55)
RMSE = Axis("RMSE in mpg, with 95% intervals", 0, 12)
LINES = ("…with no name", "Held out", "Training")
LINE = Axis("", -0.6, 2.6, (0, 1, 2), lambda row: LINES[int(row)], grid=False)
DIAGONAL = Line((0, 55), (0, 55), role="muted", thin=True, dashed=True, guide=True)


def examples(train: Rows, held: Rows, number: Rows) -> list[int]:
    """A training car of each origin, then held-out cars with a known name and a new one (0)."""
    origin, known = data.cars()["origin"], held[number[held] > 0][0]
    twin_first = train[np.argsort(number[train] != number[known], kind="stable")]
    one_each = [twin_first[origin[twin_first] == code][0] for code in (1, 2, 3)]
    return [*one_each, known, held[number[held] == 0][0]]


def _short(name: str) -> str:
    """Short enough to leave a phone some room for the columns."""
    return name if len(name) <= 18 else name[:17].rstrip() + "…"


def matrix(rows: list[int], origins: Floats, origin: str, names: Floats, name: str) -> Table:
    """The five examples. Name columns that are zero in all five are folded into one."""
    used = np.flatnonzero(names.any(axis=0))
    head = ["Origin"] if origin == "integer" else list(ORIGINS[origin == "dummy" :])
    first = 2 if name == "dummy" else 1  # names are numbered in alphabetical order
    head += ["Name"] if name == "integer" else [f"Name {column + first}" for column in used]
    cells = np.hstack([origins, names[:, used]])
    lines = [[f"{value:.0f}" for value in row] for row in cells.tolist()]
    if folded := names.shape[1] - len(used):
        head, lines = [*head, f"{folded} more"], [[*line, "0 … 0"] for line in lines]
    cars = [_short(data.cars()["name"][row]) + " *" * (row in rows[-2:]) for row in rows]
    return Table(
        "Five rows of the matrix, after its six numeric columns",
        ["Car (* held out)", *(words.replace(" ", "\N{NO-BREAK SPACE}") for words in head)],
        [[car, *line] for car, line in zip(cars, lines, strict=True)],
        width=900,
        lit={(row, column + 1) for row, column in np.argwhere(cells).tolist()},
    )


def distances(codes: Floats) -> Panel:
    """The three origins, laid flat with their coded distances kept."""
    apart = np.sqrt(squared_distances(codes, codes))
    left, right, base = apart[0, 1], apart[1, 2], apart[0, 2]
    across = (left**2 - right**2) / (2 * base)
    up = math.sqrt(max(left**2 - (across + base / 2) ** 2, 0))
    x, y = (-base / 2, across, base / 2), (0, up, 0)
    under = f"{base:.3g}" if up else f"{base:.3g} from end to end"
    marks = [
        Line((*x, x[0]), (*y, 0), role="muted", guide=True),
        Dots(x, y, size=5, guide=True),
        *(
            Label(x[i], y[i], ORIGINS[i], "middle", dy=-16 if i == 1 else 17, name="Origins")
            for i in range(3)
        ),
        Label((x[0] + across) / 2, up / 2, f"{left:.3g}", "end", -6, -11, role="muted"),
        Label((x[2] + across) / 2, up / 2, f"{right:.3g}", "start", 6, -11, role="muted"),
        Label(0, 0, under, "middle", dy=13 if up else 40, role="muted"),
    ]
    return Panel(
        Axis("", -1.45, 1.45, ()),
        Axis("", -0.7, 1.5, ()),
        marks,
        title="Distances between origins",
        width=290,
        height=220,
        description=f"Europe is {left:.3g} from America and {right:.3g} from Japan, "
        f"and those two are {base:.3g} apart.",
    )


def predictions(predicted: Floats, train: Rows, held: Rows, new: Labels) -> Panel:
    mpg = data.cars()["mpg"]
    drawn = predicted.clip(PREDICTED.low, PREDICTED.high)
    wild, held = np.flatnonzero(drawn != predicted), held[drawn[held] == predicted[held]]
    train = train[drawn[train] == predicted[train]]

    def words(row: int) -> str:
        name = " (new name)" if new[row] else ""
        return f"{car_name(row)}{name}\n{mpg[row]:g} mpg, predicted {predicted[row]:.1f}"

    marks = [
        DIAGONAL,
        Dots(
            mpg[held],
            drawn[held],
            "cross",
            2.4,
            role="heldout",
            faint=True,
            key="Held-out car",
            tip=lambda i: words(held[i]),
        ),
        Dots(
            mpg[train],
            drawn[train],
            size=1.8,
            role="train",
            key="Training car",
            tip=lambda i: words(train[i]),
        ),
        Dots(
            mpg[wild],
            drawn[wild],
            "diamond",
            4.5,
            role="alert",
            key="Off the chart, drawn at its edge" if len(wild) else "",
            tip=lambda i: f"{words(wild[i])}\nOff the chart",
            name="Off the chart",
            actual=Dots(mpg[wild], predicted[wild]),
        ),
    ]
    about = "Predicted against actual mpg. A perfect prediction lies on the diagonal."
    return Panel(ACTUAL, PREDICTED, marks, width=380, height=205, description=about)


def errors(training: float, test: Interval, nameless: Interval) -> Panel:
    beyond = f"to {test.high:.1f}, off the chart →" if test.high > RMSE.high else ""
    marks = [
        Dots(training, 2, size=4, role="train", name="Training error"),
        Ranges(
            min(test.estimate, RMSE.high),
            1,
            test.low,
            test.high,
            role="heldout",
            name="Held-out error",
            actual=Ranges(test.estimate, 1, test.low, test.high),
        ),
        Ranges(
            nameless.estimate,
            0,
            nameless.low,
            nameless.high,
            role="muted",
            name="Held-out error, with no name",
        ),
        Label(RMSE.high, 1, beyond, "end", dy=-13, role="alert"),
    ]
    about = "Training and held-out RMSE, and held-out RMSE with the name left out."
    return Panel(RMSE, LINE, marks, width=600, height=60, description=about)
