"""Draws the simulated mails, and the contours of the two models that are fitted to them."""

import math

import numpy as np

from heldout.chart import Axis, Dots, Label, Mark, Role, Shapes
from heldout.learn import GaussianClasses, LogisticRegression
from heldout.learn.checks import Floats, Rows

LOW, HIGH = -2.8, 6.3
FREE = Axis("Score for “free”", LOW, HIGH, (-2, 0, 2, 4, 6), grid=False)
MEETING = Axis("Score for “meeting”", LOW, HIGH, (-2, 0, 2, 4, 6), grid=False)
ROLES: tuple[Role, Role] = ("a", "b")  # good mail, and spam
TURN = np.linspace(0, 2 * math.pi, 49)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])


def dots(X: Floats, y: Rows, invented: bool = False) -> list[Dots]:
    """Good mail and spam. The rare mail beyond the axes is drawn at their edge: see `strays`."""
    X = X.clip(LOW, HIGH)
    good, spam = X[y == 0].T, X[y == 1].T
    if invented:
        return [
            Dots(good[0], good[1], "ring", 3, key="Invented good mail"),
            Dots(spam[0], spam[1], "cross", 2.8, key="Invented spam"),
        ]
    return [
        Dots(good[0], good[1], "circle", 2.2, role="a", key="Good mail"),
        Dots(spam[0], spam[1], "triangle", 2.2, role="b", key="Spam"),
    ]


def strays(X: Floats) -> list[Label]:
    """A note beside each mail that is drawn at the edge, pointing to where it really is."""
    notes = []
    for x, y in X[((X < LOW) | (X > HIGH)).any(axis=1)].tolist():
        arrow = "→" if x > HIGH else "←" if x < LOW else "↑" if y > HIGH else "↓"
        x, y = np.clip((x, y), LOW, HIGH).tolist()
        dy = {"↑": 11, "↓": -11}.get(arrow, -10)
        if x > (LOW + HIGH) / 2:  # the words run towards the middle
            notes.append(Label(x, y, f"off the chart {arrow}", "end", 3, dy, role="alert"))
        else:
            notes.append(Label(x, y, f"{arrow} off the chart", "start", -3, dy, role="alert"))
    return notes


def ellipses(model: GaussianClasses) -> list[Mark]:
    """The contours that hold 50% and 95% of each class's distribution."""
    # In two dimensions, a standard normal has the share s within this radius.
    radii = [math.sqrt(-2 * math.log(1 - share)) for share in (0.5, 0.95)]
    roots, marks = np.linalg.cholesky(model.covariances_), list[Mark]()
    for mean, root, role, kind in zip(model.means_, roots, ROLES, ("good", "spam"), strict=True):
        name = f"p(x | {kind}): 50%, then 95%"
        rings = [mean + radius * CIRCLE @ root.T for radius in radii]
        marks += [Shapes([ring], role=role, faint=True, guide=True) for ring in rings]
        marks.append(
            Shapes(rings, filled=False, role=role, thin=True, dashed=role == "a", name=name)
        )
    return [
        *marks,
        Label(LOW, HIGH, "p(x | good)", dx=8, dy=14, role="a"),
        Label(HIGH, LOW, "p(x | spam)", "end", dx=-8, dy=-30, role="b"),
    ]


def bands(model: LogisticRegression) -> list[Mark]:
    """The straight lines on which P(spam | x) is 10%, 50% and 90%, and shading beyond them."""
    steepness = math.hypot(*model.coef_)
    uphill, middle = model.coef_ / steepness, np.full(2, (LOW + HIGH) / 2)
    along, far = np.array([-uphill[1], uphill[0]]), HIGH - LOW

    def point(p: float, slide: float) -> Floats:
        """A point whose probability is p: its log-odds are log(p / (1 − p))."""
        climb = math.log(p / (1 - p)) - model.intercept_ - model.coef_ @ middle
        return middle + uphill * climb / steepness + along * slide

    def line(p: float) -> Floats:
        return np.array([point(p, -far), point(p, far)])

    def shade(p: float, way: int, role: Role) -> Shapes:
        corners = np.vstack([line(p), line(p)[::-1] + way * far * uphill])
        return Shapes([corners], role=role, faint=True, guide=True)

    low, half, high = (
        point(p, slide).clip(LOW + 0.3, HIGH - 0.3).tolist()
        for p, slide in ((0.1, 3.9), (0.5, -4.2), (0.9, 3.9))
    )
    return [
        *(shade(p, -1, "a") for p in (0.5, 0.1)),
        *(shade(p, 1, "b") for p in (0.5, 0.9)),
        Shapes(
            [line(0.1), line(0.9)],
            filled=False,
            thin=True,
            dashed=True,
            name="P(spam | x) = 10%, then 90%",
        ),
        Shapes([line(0.5)], filled=False, thin=True, name="P(spam | x) = 50%"),
        Label(low[0], low[1], "10%", "end", dx=-4, dy=-4),
        Label(half[0], half[1], "50%", "middle"),
        Label(high[0], high[1], "90%", dx=2, dy=8),
        Label(LOW, HIGH, "P(spam | x)", dx=8, dy=14),
    ]
