"""k-nearest neighbours: keep the training rows, and answer from those closest to the query."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from heldout.learn.checks import (
    Floats,
    Labels,
    Model,
    Rows,
    as_classes,
    as_features,
    as_numbers,
    whole_number,
)
from heldout.learn.distance import distance_blocks
from heldout.learn.search import nearest_rows

Ties = Literal["first", "share"]


class _Neighbours(Model):
    """Averages something over the neighbours: an outcome, or a 0/1 vote for each class.

    With ties="first", the earlier of two equally distant training rows is the nearer.
    With ties="share", rows tied for the last places split those places equally.
    """

    def __init__(self, k: int = 5, ties: Ties = "first") -> None:
        if ties not in ("first", "share"):
            raise ValueError(f'ties must be "first" or "share", not {ties!r}.')
        self.k, self.ties = whole_number(k, "k"), ties

    def _keep(self, X: Floats, targets: Floats) -> None:
        if self.k > len(X):
            raise ValueError(f"k is {self.k}, but there are only {len(X)} training rows.")
        self.X_, self.targets_, self.n_features_ = X, targets, X.shape[1]

    def neighbours(self, X: ArrayLike) -> Rows:
        """The k nearest training rows to each query, nearest first."""
        return nearest_rows(self._inputs(X), self.X_, self.k)

    def weights(self, X: ArrayLike) -> Floats:
        """How much each training row (a column) counts in the answer to each query (a row)."""
        blocks = distance_blocks(self._inputs(X), self.X_)
        return np.vstack([self._places(squared, self.k) for squared in blocks]) / self.k

    def _places(self, squared: Floats, k: int) -> Floats:
        """Hand out k places: one to each row inside the k-th distance, the rest to those on it."""
        edge = np.partition(squared, k - 1, axis=1)[:, k - 1 : k]
        inside, tied = squared < edge, squared == edge
        left = k - inside.sum(axis=1, keepdims=True)
        if self.ties == "share":
            return inside + tied * left / tied.sum(axis=1, keepdims=True)
        return inside + tied * (tied.cumsum(axis=1) <= left).astype(float)

    def _shared_average(self, X: ArrayLike, k: int) -> Floats:
        blocks = distance_blocks(self._inputs(X), self.X_)
        return np.concatenate([self._places(squared, k) @ self.targets_ for squared in blocks]) / k

    def _average(self, X: ArrayLike) -> Floats:
        if self.ties == "share":
            return self._shared_average(X, self.k)
        rows = self.neighbours(X)
        return self.targets_[rows.T].sum(axis=0) / self.k

    def averages(self, X: ArrayLike) -> Floats:
        """The averages of the nearest 1, 2, … k. One search and a running sum give them all."""
        if self.ties == "share":
            return np.stack([self._shared_average(X, k) for k in range(1, self.k + 1)])
        rows = self.neighbours(X)
        sums = self.targets_[rows.T].cumsum(axis=0)
        return (sums.T / np.arange(1, self.k + 1)).T


class KNNRegressor(_Neighbours):
    """Predicts the mean outcome of the k nearest training rows."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Training is only remembering."""
        X = as_features(X)
        self._keep(X, as_numbers(y, rows=len(X)))
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._average(X)

    def predict_every_k(self, X: ArrayLike) -> Floats:
        """Row j holds the predictions with j + 1 neighbours, up to this model's k."""
        return self.averages(X)


class KNNClassifier(_Neighbours):
    """Predicts the commonest class among the k nearest. A level vote goes to the first class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember each row, with a vote of 1 for its own class and 0 for the others."""
        X = as_features(X)
        classes, codes = as_classes(y, rows=len(X))
        self._keep(X, (codes[:, None] == np.arange(len(classes))).astype(float))
        self.classes_ = classes
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the vote, in the order of `classes_`."""
        return self._average(X)

    def predict(self, X: ArrayLike) -> Labels:
        won = winners(self.predict_proba(X))
        return self.classes_[won]

    def predict_every_k(self, X: ArrayLike) -> Labels:
        """Row j holds the predictions with j + 1 neighbours, up to this model's k."""
        won = winners(self.averages(X))
        return self.classes_[won]


def winners(shares: Floats) -> Rows:
    """The place of the largest share along the last axis, or of the first among equals."""
    # Rounded, so that the order in which shared votes were added up cannot break a level vote.
    return shares.round(12).argmax(axis=-1)
