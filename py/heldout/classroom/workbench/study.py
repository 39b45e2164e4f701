"""The whole comparison: split, tune on the training rows, and score once on the rest."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from heldout import learn
from heldout.classroom.jobs import Say
from heldout.classroom.workbench.plan import Plan, Split, checked, split_rows
from heldout.classroom.workbench.prepare import as_columns
from heldout.classroom.workbench.problem import Fitted, Problem
from heldout.classroom.workbench.suspects import suspects
from heldout.engine.words import count
from heldout.learn import Interval
from heldout.learn.checks import Floats
from heldout.learn.neighbours import winners


class Result(NamedTuple):
    fitted: Fitted
    answers: Floats  # for the test rows
    losses: Floats
    score: Interval  # RMSE, or accuracy

    @property
    def name(self) -> str:
        return self.fitted.contender.name


@dataclass
class Study:
    plan: Plan
    frame: pd.DataFrame
    problem: Problem
    labels: Any  # the classes, by their numbers
    split: Split
    results: list[Result]
    notes: list[str]
    warnings: list[str]

    @property
    def metric(self) -> str:
        return "accuracy" if self.problem.classes else "rmse"

    @property
    def leader(self) -> Result:
        return min(self.results, key=lambda result: result.losses.mean())

    def gap(self, result: Result) -> Interval:
        """Its extra loss over the leader's, row by row: squared error, or share wrong."""
        return learn.paired_interval(result.losses, self.leader.losses)

    def scores(self) -> pd.DataFrame:
        """Each model's test score and its gap to the leader, with their 95% intervals."""
        names = ["setting", self.metric, "low", "high", "gap", "gap_low", "gap_high"]
        rows = {
            r.name: [r.fitted.setting or math.nan, *r.score, *self.gap(r)] for r in self.results
        }
        return pd.DataFrame.from_dict(rows, orient="index", columns=names)

    def predictions(self) -> pd.DataFrame:
        """The test rows' outcomes and each model's predictions, under the table's own index."""
        outcome = self.frame[self.plan.outcome].iloc[self.split.test]
        made = {result.name: self.as_outcomes(result.answers) for result in self.results}
        return pd.DataFrame({"actual": outcome, **made}).sort_index()

    def as_outcomes(self, answers: Floats) -> Any:
        return self.labels[winners(answers)] if self.problem.classes else answers[:, 0]

    def predict_new(self, model: str, new: pd.DataFrame) -> Floats:
        """Refit a model at its chosen setting on every labelled row, and answer for new rows."""
        models = {result.name: result.fitted for result in self.results}
        if model not in models:
            raise ValueError(f"There is no model “{model}”. The models are {', '.join(models)}.")
        fitted, features = models[model], list(self.plan.features)
        for name in features:
            if name not in new:
                raise ValueError(f"The new rows have no column “{name}”.")
            # One word among numbers would make a category of every number.
            if self.frame[name].dtype.kind in "iuf" and new[name].dtype.kind not in "iuf":
                raise ValueError(f"“{name}” must hold numbers in the new rows too.")
        both = as_columns(pd.concat([self.frame[features], new[features]], ignore_index=True))
        problem = Problem(both, self.problem.y, self.problem.classes, self.problem.say)
        labelled = np.concatenate([self.split.train, self.split.test])
        labelled = labelled[learn.shuffle(len(labelled), self.plan.seed)]
        refitted = problem.fit(fitted.contender, fitted.setting, labelled)
        return problem.answers(refitted, np.arange(len(new)) + len(self.frame))


def compare(frame: pd.DataFrame, plan: Plan, say: Say = lambda _: None) -> Study:
    plan, notes = checked(frame, plan), []
    if plan.task == "classification":
        y, found = pd.factorize(frame[plan.outcome], sort=True)
        labels, known = np.asarray(found), y >= 0
    else:
        y, labels = as_columns(frame[[plan.outcome]])[plan.outcome], np.empty(0)
        known = ~np.isnan(y)
    if lacking := int((~known).sum()):
        notes.append(f"Left out {count(lacking, 'row')} with no “{plan.outcome}”.")
    if plan.split != "random" and (lacking := int((known & frame[plan.by].isna()).sum())):
        notes.append(f"Left out {count(lacking, 'row')} with no “{plan.by}”.")
        known &= frame[plan.by].notna().to_numpy()
    split = split_rows(frame, plan, np.flatnonzero(known))
    problem = Problem(as_columns(frame[list(plan.features)]), y, len(labels), say)

    # Every choice is made before a test row is touched.
    warnings = suspects(frame, plan, split)
    models = [problem.tuned(contender, split) for contender in problem.contenders(split)]
    results = [_score(problem, fitted, split) for fitted in models]

    notes.append(split.note)
    for fitted in models:
        sample = f"Trained on a sample of {fitted.rows:,} rows (seed {plan.seed}), for speed."
        if words := " ".join(
            filter(None, [sample * (fitted.rows < len(split.train)), fitted.note])
        ):
            notes.append(f"{fitted.contender.name}: {words}")
    return Study(plan, frame, problem, labels, split, results, notes, warnings)


def _score(problem: Problem, fitted: Fitted, split: Split) -> Result:
    answers = problem.answers(fitted, split.test)
    losses = problem.losses(answers, split.test)
    if problem.classes:
        score = learn.wilson_interval(int((losses == 0).sum()), len(losses))
    else:
        score = learn.rmse_interval(np.sqrt(losses))
    return Result(fitted, answers, losses, score)
