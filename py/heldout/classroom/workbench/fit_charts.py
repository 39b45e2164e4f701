"""Fitted curves and boundaries, for one or two of a table's features."""

import numpy as np

from heldout import learn
from heldout.chart import (
    Dots,
    Line,
    Panel,
    Role,
    Shape,
    Shapes,
    filled_contour,
)
from heldout.classroom.workbench.charts import DOTS, axis_around, complete
from heldout.classroom.workbench.contenders import Contender
from heldout.classroom.workbench.plan import Split
from heldout.classroom.workbench.problem import Problem
from heldout.classroom.workbench.study import Study
from heldout.engine import View
from heldout.learn.checks import Floats
from heldout.learn.neighbours import winners

ROLES: tuple[Role, ...] = ("a", "b", "c", "alert", "ink", "muted")
SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond", "cross", "ring")


def _fits(study: Study, names: list[str], places: Floats) -> dict[str, Floats]:
    """Each model's answers at some places, when it is given only these features."""
    size, split = len(study.frame), study.split
    columns = {
        name: np.append(study.problem.columns[name], places[:, i]) for i, name in enumerate(names)
    }
    problem = Problem(columns, study.problem.y, study.problem.classes, study.problem.say)

    def fitted(contender: Contender, split: Split) -> Floats:
        model = problem.tuned(contender._replace(most_rows=DOTS), split)
        return problem.answers(model, np.arange(len(places)) + size)

    return {contender.name: fitted(contender, split) for contender in problem.contenders(split)[1:]}


def _refitted(study: Study, names: list[str]) -> str:
    rows = min(DOTS, len(study.split.train))
    return (
        f"Each model is tuned and fitted again for this picture, on {rows:,} "
        f"training rows and “{'” and “'.join(names)}” alone."
    )


def curves(study: Study, name: str) -> View:
    rows, X = complete(study, name)
    x, y = axis_around(name, X), axis_around(study.plan.outcome, study.problem.y[rows])
    grid = np.linspace(x.low, x.high, 300)
    (linear, line), (_, steps), (_, smooth) = _fits(study, [name], grid[:, None]).items()
    marks = [
        Dots(
            X[:, 0], study.problem.y[rows], size=2.6, role="train", faint=True, key="Training rows"
        ),
        Line(grid, line[:, 0], role="rival", dashed=True, key=linear),
        Line(grid, steps[:, 0], steps=True, role="prediction", key="k-NN"),
        Line(grid, smooth[:, 0], thin=True, key="Kernel smoother"),
    ]
    panel = Panel(x, y, marks, description=f"{y.label} against {name}, with three fitted curves.")
    return View([panel], [], _refitted(study, [name]))


def boundaries(study: Study, names: list[str]) -> View:
    """With one feature, each class has a band to itself."""
    rows, X = complete(study, *names)
    y, x_axis = study.problem.y[rows], axis_around(names[0], X[:, 0])
    up = X[:, 1] if len(names) == 2 else y + learn.randomness(0).uniform(-0.3, 0.3, len(y))
    y_axis = (
        axis_around(names[1], up) if len(names) == 2 else axis_around("", up)._replace(ticks=())
    )
    across, heights = (
        np.linspace(x_axis.low, x_axis.high, 60),
        np.linspace(y_axis.low, y_axis.high, 60),
    )
    grid = np.column_stack([part.ravel() for part in np.meshgrid(across, heights)])
    order = np.argsort(-np.bincount(y, minlength=study.problem.classes), kind="stable")
    if len(order) <= len(ROLES):
        order.sort()  # by name, which gives the penguins the colours that they have in lessons
    look = np.minimum(order.argsort(), len(ROLES) - 1)  # the rarest classes share the last look
    keys = [str(label)[:30] for label in study.labels[order[: len(ROLES)]]]
    keys[-1] = "Other classes" if len(order) > len(ROLES) else keys[-1]
    dots = [
        Dots(X[look[y] == i, 0], up[look[y] == i], SHAPES[i], 2.2, role=ROLES[i], key=key)
        for i, key in enumerate(keys)
    ]
    panels = []
    for model, answers in _fits(study, names, grid).items():
        said = look[winners(answers)].reshape(len(heights), -1)
        regions = [
            Shapes(
                filled_contour(across, heights, said == i, 0.5),
                role=ROLES[i],
                name=f"Predicts {key}",
            )
            for i, key in enumerate(keys)
        ]
        about = f"Where {model} predicts each class."
        panels.append(
            Panel(
                x_axis,
                y_axis,
                [*regions, *dots],
                title=model,
                width=250,
                height=250,
                description=about,
            )
        )
    return View(panels, [], _refitted(study, names))
