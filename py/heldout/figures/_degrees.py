"""What the two figures of polynomials share: the fitted curve, and error against degree."""

from collections.abc import Sequence

import numpy as np

from heldout.chart import Axis, Dots, Handle, Line, Mark, Panel, Ranges, Segments
from heldout.engine import Readout, Slider
from heldout.figures._cars import MPG
from heldout.learn import Interval, PolynomialRegression

DEGREES = range(11)
DEGREE = Axis("Degree of the polynomial", -0.4, 10.4, tuple(DEGREES), grid=False)
DEGREE_SLIDER = Slider("degree", "Degree", 0, DEGREES[-1], 1)
POWERS = np.linspace(46, 230, 139)


def curve(model: PolynomialRegression, key: str) -> Line:
    # A wild fit reaches millions of mpg, which is further than a browser can draw.
    mpg = model.predict(POWERS)
    drawn = mpg.clip(MPG.low - 500, MPG.high + 500)
    return Line(POWERS, drawn, role="prediction", key=key, actual=Line(POWERS, mpg))


def score_marks(scores: Sequence[Interval], error: Axis, key: str) -> list[Mark]:
    """Each degree's score with its interval. One that is off the chart becomes an arrowhead."""
    (rmse, low, high), degrees = np.array(scores).T, np.array(DEGREES)
    on, edge = rmse <= error.high, error.value(0.97)
    ends = np.minimum(high[on], error.high)
    return [
        Ranges(
            degrees[on],
            rmse[on],
            low[on],
            ends,
            True,
            role="heldout",
            key=key,
            actual=Ranges(degrees, rmse, low, high, True),
        ),
        Dots(
            degrees[~on],
            np.full((~on).sum(), edge),
            "triangle",
            4,
            role="heldout",
            tip=lambda i: f"Off the chart\n{rmse[~on][i]:,.1f} mpg",
            guide=True,
        ),
    ]


def score_panel(marks: Sequence[Mark], error: Axis, degree: int, description: str) -> Panel:
    cursor = Segments(
        degree, error.low, degree, error.high, role="muted", thin=True, dashed=True, guide=True
    )
    knob = Handle(degree, error.value(0.07), "Degree", str(degree), x_control="degree")
    return Panel(
        DEGREE, error, [cursor, *marks], height=165, handles=[knob], description=description
    )


def mpg_text(value: float) -> str:
    return f"{value:.2f}" if value < 100 else f"{value:,.0f}"


def score_readout(name: str, label: str, rmse: Interval) -> Readout:
    ends = f"{mpg_text(rmse.low)} to {mpg_text(rmse.high)}" if rmse.high < 1000 else ""
    if rmse.low == 0:  # a few huge misses swamp the rest, and the normal interval breaks down
        ends = "no reliable interval"
    return Readout(name, label, rmse.estimate, f"{mpg_text(rmse.estimate)} mpg", ends, "heldout")
