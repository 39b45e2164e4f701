"""What to predict from what, and which rows are kept apart."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from heldout import learn
from heldout.classroom.limits import LARGEST
from heldout.classroom.outcomes import Kind, check_magnitude, kind_of
from heldout.learn.checks import Rows

FOLDS, TEST_SHARE = 5, 0.2
FEWEST_ROWS, MOST_CLASSES = 15, 30


class Plan(NamedTuple):
    outcome: str
    features: Sequence[str]
    task: Kind | None = None  # by default, regression for a number with more than two values
    split: Literal["random", "group", "time"] = "random"
    by: str = ""  # the column that holds the group or the time
    seed: int = 0


class Split(NamedTuple):
    """Positions in the table. Training rows are shuffled, so that file order settles no ties."""

    train: Rows
    test: Rows
    folds: list[tuple[Rows, Rows]]  # rows to fit on and rows to check on, all of them training rows
    note: str


def checked(frame: pd.DataFrame, plan: Plan) -> Plan:
    """The plan with its task filled in, or a ValueError that says what is wrong with it."""
    if plan.split not in ("random", "group", "time"):
        raise ValueError(f"split must be “random”, “group” or “time”, not “{plan.split}”.")
    if isinstance(plan.features, str):
        raise ValueError(f"features must be a list of columns, as in [{plan.features!r}].")
    if plan.split != "random" and not plan.by:
        raise ValueError(f"To split by {plan.split}, say which column holds the {plan.split}.")
    for name in [plan.outcome, *plan.features, *[plan.by] * (plan.split != "random")]:
        if name not in frame:
            raise ValueError(f"The table has no column “{name}”.")
    if not plan.features:
        raise ValueError("Choose at least one feature.")
    if plan.outcome in plan.features:
        raise ValueError(f"“{plan.outcome}” is the outcome, so it cannot also be a feature.")
    if plan.split == "time" and frame[plan.by].dtype.kind not in "iufM":
        raise ValueError(f"“{plan.by}” holds text. A split by time needs dates or numbers.")
    outcome = frame[plan.outcome]
    task, distinct = plan.task or kind_of(outcome), outcome.nunique()
    if task not in ("regression", "classification"):
        raise ValueError(f"task must be “regression” or “classification”, not “{task}”.")
    if distinct < 2:
        raise ValueError(f"“{plan.outcome}” never varies, so there is nothing to predict.")
    if task == "regression" and outcome.dtype.kind not in "iufb":
        raise ValueError(f"“{plan.outcome}” does not hold numbers, which regression needs.")
    if task == "classification" and distinct > MOST_CLASSES:
        raise ValueError(
            f"“{plan.outcome}” has {distinct:,} different values, and classification here takes "
            f"at most {MOST_CLASSES}. If they are amounts, make the column a number."
        )
    check_magnitude(outcome, LARGEST)
    for name in plan.features:
        check_magnitude(frame[name], LARGEST**2)  # a feature is squared once, an outcome twice
    return plan._replace(task=task, features=list(dict.fromkeys(plan.features)))


def split_rows(frame: pd.DataFrame, plan: Plan, usable: Rows) -> Split:
    if len(usable) < FEWEST_ROWS:
        raise ValueError(
            f"Only {len(usable)} rows can be used. It takes at "
            f"least {FEWEST_ROWS} to hold some out "
            "and cross-validate on the rest."
        )
    rows = usable[learn.shuffle(len(usable), plan.seed)]
    if plan.split == "random":
        units, how = np.arange(len(rows)), f"at random (seed {plan.seed})"
    elif plan.split == "group":
        units, groups = pd.factorize(frame[plan.by].iloc[rows])
        units = learn.shuffle(len(groups), plan.seed)[units]
        how = f"as whole groups of “{plan.by}” (seed {plan.seed})"
    else:
        units = pd.factorize(frame[plan.by].iloc[rows], sort=True)[0]
        how = (
            f"as the latest by “{plan.by}”; each fold is checked on "
            f"rows later than its training rows"
        )
    if units.max() < 2:
        raise ValueError(f"“{plan.by}” needs at least 3 different values to split by.")
    cut = min(max(_unit_at(units, 1 - TEST_SHARE), 2), units.max())
    train, test, units = rows[units < cut], rows[units >= cut], units[units < cut]
    if len(test) < 2:
        raise ValueError(
            f"Splitting by “{plan.by}” leaves only one row to test on. Try another split."
        )
    folds = _later_folds(train, units) if plan.split == "time" else _dealt_folds(train, units)
    return Split(
        train, test, folds, f"{len(train):,} rows train. {len(test):,} are held out {how}."
    )


def _unit_at(units: Any, share: float) -> int:
    """The first unit after about this share of the rows. A unit is never cut in two."""
    before = np.bincount(units).cumsum()
    return int(abs(before - share * len(units)).argmin()) + 1


def _dealt_folds(train: Rows, units: Any) -> list[tuple[Rows, Rows]]:
    fold_of = units % FOLDS
    return [(train[fold_of != fold], train[fold_of == fold]) for fold in np.unique(fold_of)]


def _later_folds(train: Rows, units: Any) -> list[tuple[Rows, Rows]]:
    cuts = {min(_unit_at(units, step / (FOLDS + 1)), units.max()) for step in range(1, FOLDS + 1)}
    starts = sorted(cuts)
    return [
        (train[units < start], train[(units >= start) & (units < stop)])
        for start, stop in zip(starts, [*starts[1:], np.inf], strict=True)
    ]
