"""How the models were tuned, and what they were given."""

import numpy as np
import pandas as pd

from heldout.chart import (
    Axis,
    Dots,
    Line,
    Mark,
    Panel,
    Table,
)
from heldout.classroom.workbench.charts import axis_around
from heldout.classroom.workbench.study import Study
from heldout.engine import View
from heldout.engine.words import count


def tuning(study: Study) -> View:
    panels, said = [], []
    for fitted in (result.fitted for result in study.results if result.fitted.curve.size):
        what, settings = fitted.contender.setting, np.array(fitted.contender.settings, float)
        errors = fitted.curve if study.problem.classes else np.sqrt(fitted.curve)
        ticks = (1, 2, 5, 10, 20, 50) if what == "k" else (0.05, 0.2, 1, 5)
        marks: list[Mark] = [
            Line(settings, errors, role="heldout", name="Cross-validated error"),
            Dots(fitted.setting, errors[settings == fitted.setting], "ring", 5, key="Chosen"),
        ]
        x = Axis(what, ticks[0] * 0.9, ticks[-1] * 1.1, ticks, log=True)
        y = axis_around("Share wrong" if study.problem.classes else "RMSE", errors)
        about = f"Cross-validated error for each {what}."
        panels.append(
            Panel(
                x, y, marks, title=fitted.contender.name, width=380, height=220, description=about
            )
        )
        said.append(f"{what} = {fitted.setting:g}")
    folds = len(study.split.folds)
    return View(
        panels,
        [],
        f"Cross-validation on the training rows, in {folds} folds, chose {' and '.join(said)}.",
    )


def encoding(study: Study) -> View:
    prepare = study.results[0].fitted.prepare
    uncoded, train = prepare.uncoded(study.split.test), study.frame.iloc[study.split.train]
    rows = [
        (
            name,
            _treatment(train[name], name in uncoded, width),
            str(width),
            f"{train[name].isna().sum():,}",
            f"{uncoded[name]:,}" if name in uncoded else "",
        )
        for name, width in prepare.widths.items()
    ]
    head = ("Feature", "Treated as", "Columns", "Missing in training", "Test rows coded all zeros")
    table = Table("", head, rows, words=(0, 1), height=260 * (len(rows) > 10))
    total = count(sum(prepare.widths.values()), "column")
    return View(
        [table],
        [],
        f"Encoding turns {count(len(rows), 'feature')} into {total}. "
        f"A missing number gets the training "
        "median. A missing category is a category of its own, and a new or rare one is all zeros.",
    )


def _treatment(values: pd.Series, categorical: bool, width: int) -> str:
    if not categorical:
        return "days, standardized" if values.dtype.kind == "M" else "a number, standardized"
    distinct = values.nunique(dropna=False)
    return f"one-hot: the commonest {width} of {distinct:,}" if distinct > width else "one-hot"
