"""Euclidean distance, and who is nearest by it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from heldout.learn.checks import Floats, Rows, as_features, as_numbers, whole_number

BLOCK = 2**16  # distances held at one time: few enough to stay in the processor's cache


def squared_distances(queries: ArrayLike, points: ArrayLike) -> Floats:
    """The squared distance from each query (a row) to each point (a column)."""
    queries, points = as_features(queries, "queries"), as_features(points, "points")
    if queries.shape[1] != points.shape[1]:
        raise ValueError(
            f"The queries have {queries.shape[1]} feature(s) and the points {points.shape[1]}."
        )
    return np.vstack(list(distance_blocks(queries, points)))


def distance_blocks(queries: Floats, points: Floats) -> Iterator[Floats]:
    """Squared distances for a few queries at a time, so that memory stays small."""
    step = max(1, BLOCK // len(points))
    for start in range(0, len(queries), step):
        block = queries[start : start + step]
        # One feature at a time: equal gaps then give exactly equal distances, so ties stay ties.
        total = np.zeros((len(block), len(points)))
        for query_column, point_column in zip(block.T, points.T, strict=True):
            total += (query_column[:, None] - point_column) ** 2
        yield total


def nearest(squared: ArrayLike, k: int) -> Rows:
    """The columns of the k smallest distances in each row, nearest first. Ties go to the left."""
    squared = np.asarray(squared, dtype=float)
    if squared.ndim != 2 or not squared.size:
        raise ValueError("squared must be a table, with a row of distances for each query.")
    if whole_number(k, "k") > squared.shape[1]:
        raise ValueError(f"k is {k}, but there are only {squared.shape[1]} points.")
    # Sort only those within the k-th distance: k of them, or a few more where there are ties.
    edge = np.partition(squared, k - 1, axis=1)[:, k - 1 : k]
    if np.isnan(edge).any():
        raise ValueError(f"A row of squared has fewer than {k} distances that are not missing.")
    row, column = np.divmod(np.flatnonzero(squared <= edge), squared.shape[1])
    return best_of(row, column, squared[row, column], k)


def best_of(query: Rows, point: Rows, squared: Floats, k: int) -> Rows:
    """From pairs sorted by query and then by point, each query's k nearest points in order."""
    counts = np.bincount(query)
    firsts = counts.cumsum() - counts
    table = np.full((len(counts), counts.max()), np.inf)
    table[query, np.arange(len(query)) - firsts[query]] = squared
    return point[firsts[:, None] + table.argsort(axis=1, kind="stable")[:, :k]]


def distance_shares(a: ArrayLike, b: ArrayLike) -> Floats | None:
    """Each feature's share of the squared distance between two points; None if they coincide."""
    a = as_numbers(a, "a")
    squares = (a - as_numbers(b, "b", rows=len(a))) ** 2
    return squares / squares.sum() if squares.any() else None
