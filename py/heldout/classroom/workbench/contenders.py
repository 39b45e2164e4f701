"""The four models that the workbench compares, behind one interface.

Each answers with an array of (settings, rows, outputs). For regression there is one output; for
classification, each class's probability. `classes` is 0 for regression.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from heldout import learn
from heldout.learn.checks import Floats

MOST_K, MOST_CELLS = 50, 5_000_000
BANDWIDTHS = (0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0)  # in standard deviations

Answer = Callable[[Floats], Floats]


class Contender(NamedTuple):
    name: str
    fit: Callable[[Floats, Any, int, Sequence[float]], tuple[Answer, str]]  # with a note, or ""
    most_rows: int  # that it is trained on, so that it finishes in seconds in a browser
    setting: str = ""  # the name of what cross-validation chooses
    settings: Sequence[float] = (0,)
    uses_features: bool = True  # if not, a large table need not be encoded for it


def contenders(width: int, classes: int, fewest_rows: int) -> list[Contender]:
    """For features of this many columns, where no fold trains on fewer than `fewest_rows`."""
    fit_in_memory = MOST_CELLS // width
    fits = 8 * (classes if classes > 2 else 1) if classes else 1  # as Newton's steps, per class
    linear = min(fit_in_memory, _round(2e9 / (fits * (width + 1) ** 2)))
    searched = fit_in_memory if width == 1 else _round((2e9 / (width + 8)) ** 0.5)
    weighed = _round((2e8 / (width + 24 + 3 * classes)) ** 0.5)
    ks = range(1, min(MOST_K, fewest_rows) + 1)
    return [
        Contender("Baseline", _baseline, 10**9, uses_features=False),
        Contender("Logistic regression" if classes else "Least squares", _linear, linear),
        Contender("k-NN", _neighbours, min(searched, fit_in_memory), "k", ks),
        Contender("Kernel smoother", _kernel, weighed, "bandwidth", BANDWIDTHS),
    ]


def _round(rows: float) -> int:
    return max(int(float(f"{rows:.1g}")), 300)


def _outputs(answers: Floats, seen: Any, classes: int) -> Floats:
    """With a column for every class, though the training rows may have lacked some."""
    if not classes:
        return answers[..., None]
    full = np.zeros((*answers.shape[:-1], classes))
    full[..., seen] = answers
    return full


def _baseline(X: Floats, y: Any, classes: int, _: object) -> tuple[Answer, str]:
    """The mean outcome, or each class's share."""
    usual = np.bincount(y, minlength=classes) / len(y) if classes else [y.mean()]
    return lambda queries: np.tile(usual, (1, len(queries), 1)), ""


def _linear(X: Floats, y: Any, classes: int, _: object) -> tuple[Answer, str]:
    if not classes:
        line = learn.LeastSquares().fit(X, y)
        return lambda queries: line.predict(queries)[None, :, None], ""
    seen = np.unique(y)
    if len(seen) == 1:
        return _baseline(X, y, classes, _)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the note says it
        models = [learn.LogisticRegression().fit(X, y == each) for each in seen[len(seen) == 2 :]]

    def answer(queries: Floats) -> Floats:
        chances = [model.predict_proba(queries) for model in models]
        shares = (
            chances[0] if len(seen) == 2 else np.column_stack([c[:, 1] for c in chances]) + 1e-300
        )
        return _outputs(shares[None] / shares.sum(axis=1, keepdims=True), seen, classes)

    notes = ["Each class is fitted against the rest."] * (len(seen) > 2)
    if any(model.separable_ for model in models):
        notes.append("Some training rows can be separated perfectly, so the fit is penalised.")
    return answer, " ".join(notes)


def _neighbours(X: Floats, y: Any, classes: int, ks: Sequence[float]) -> tuple[Answer, str]:
    model = (learn.KNNClassifier if classes else learn.KNNRegressor)(int(max(ks))).fit(X, y)
    wanted, seen = np.array(ks, np.intp) - 1, np.unique(y)
    return lambda queries: _outputs(model.averages(queries)[wanted], seen, classes), ""


def _kernel(X: Floats, y: Any, classes: int, bandwidths: Sequence[float]) -> tuple[Answer, str]:
    model, seen = (
        (learn.KernelClassifier if classes else learn.KernelSmoother)().fit(X, y),
        np.unique(y),
    )
    return lambda queries: _outputs(model.averages(queries, bandwidths), seen, classes), ""
