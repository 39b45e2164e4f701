"""Fit and tune one contender on prepared rows. Nothing here knows which rows are the test rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from heldout.classroom.jobs import Say
from heldout.classroom.workbench.contenders import Answer, Contender, contenders
from heldout.classroom.workbench.plan import Split
from heldout.classroom.workbench.prepare import Columns, Preparation, prepared_width
from heldout.learn.checks import Floats, Rows
from heldout.learn.neighbours import winners

CELLS = 1_000_000  # of features or answers, held at one time


class Fitted(NamedTuple):
    contender: Contender
    setting: float
    curve: Floats  # the cross-validated loss at each setting; empty if there is nothing to choose
    rows: int
    note: str
    prepare: Preparation
    answer: Answer


@dataclass
class Problem:
    columns: Columns
    y: Any  # amounts, or classes' numbers
    classes: int  # 0 for regression
    say: Say

    def contenders(self, split: Split) -> list[Contender]:
        width = prepared_width(self.columns, split.train)
        return contenders(width, self.classes, min(len(fit) for fit, _ in split.folds))

    def losses(self, answers: Floats, rows: Rows) -> Floats:
        """Squared error, or 1 for a wrong class."""
        if self.classes:
            return (winners(answers) != self.y[rows]).astype(float)
        return (answers[..., 0] - self.y[rows]) ** 2

    def tuned(self, contender: Contender, split: Split) -> Fitted:
        """Choose the setting by cross-validation, then fit on the training rows."""
        curve = self._cross_validate(contender, split) if contender.setting else np.empty(0)
        # Among equals, the last: the larger k or bandwidth is the steadier.
        best = np.flatnonzero(curve <= curve.min() * (1 + 1e-12))[-1] if curve.size else 0
        return self.fit(contender, contender.settings[best], split.train)._replace(curve=curve)

    def fit(self, contender: Contender, setting: float, train: Rows) -> Fitted:
        self.say(f"{contender.name}: fitting…")
        rows = train[: contender.most_rows]
        prepare, answer, note = self._fit(contender, [setting], rows)
        return Fitted(contender, setting, np.empty(0), len(rows), note, prepare, answer)

    def _fit(
        self, contender: Contender, settings: Sequence[float], rows: Rows
    ) -> tuple[Preparation, Answer, str]:
        prepare = Preparation(self.columns, rows)
        X = prepare(rows if contender.uses_features else rows[:1])
        return prepare, *contender.fit(X, self.y[rows], self.classes, settings)

    def _cross_validate(self, contender: Contender, split: Split) -> Floats:
        sample, total, checked = split.train[: contender.most_rows], 0.0, 0
        for number, fold in enumerate(split.folds, 1):
            self.say(f"{contender.name}: fold {number} of {len(split.folds)}…")
            fit, check = (_within(rows, sample) for rows in fold)
            prepare, answer, _ = self._fit(contender, contender.settings, fit)
            for rows in self._runs(check, prepare, len(contender.settings)):
                total = total + self.losses(answer(prepare(rows)), rows).sum(axis=1)
            checked += len(check)
        return np.asarray(total) / checked

    def answers(self, fitted: Fitted, rows: Rows) -> Floats:
        """One row of outputs for each of the rows."""
        parts: list[Floats] = []
        for run in self._runs(rows, fitted.prepare, int(fitted.setting) + 1):
            self.say(
                f"{fitted.contender.name}: predicted {sum(map(len, parts)):,} of {len(rows):,}…"
            )
            parts.append(fitted.answer(fitted.prepare(run))[0])
        return np.vstack(parts)

    def _runs(self, rows: Rows, prepare: Preparation, depth: int) -> Iterator[Rows]:
        step = max(1, CELLS // max(sum(prepare.widths.values()), depth * max(self.classes, 1)))
        return (rows[start : start + step] for start in range(0, len(rows), step))


def _within(rows: Rows, sample: Rows) -> Rows:
    """Those of a fold's rows that are in the sample, but at least the first 50 of them."""
    return rows[: max(int(np.isin(rows, sample).sum()), 50)]  # both are in one shuffled order
