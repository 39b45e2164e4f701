"""From a table's columns to numbers that a model can use. All of it is fitted on training rows."""

from typing import Any

import numpy as np
import pandas as pd

from heldout import learn
from heldout.learn.checks import Floats, Rows

MOST_CATEGORIES = 30  # for one feature: rarer ones get no column
Columns = dict[str, Any]  # each an array: floats with NaN for missing, or categories' numbers


def as_columns(frame: pd.DataFrame) -> Columns:
    """Dates become days. Categories are only numbered, which teaches a model nothing."""
    return {name: _column(frame[name]) for name in frame}


def _column(values: pd.Series) -> Any:
    if values.dtype.kind == "M":
        # In the column's own unit: nanoseconds reach only from 1677 to 2262.
        start = pd.Timestamp(0, tz=values.dt.tz).as_unit(values.dt.unit)
        values = (values - start) / np.timedelta64(1, "D")
    if values.dtype.kind in "iufb":
        numbers = values.to_numpy(float, na_value=np.nan)
        return np.where(np.isfinite(numbers), numbers, np.nan)
    return pd.factorize(values, use_na_sentinel=False)[0]  # "missing" is a category too


def is_number(column: Any) -> bool:
    return column.dtype.kind == "f"


def prepared_width(columns: Columns, train: Rows) -> int:
    """How many columns a Preparation would give, without the work of fitting one."""
    return sum(1 if is_number(c) else len(_commonest(c[train])) for c in columns.values())


def _commonest(codes: Rows) -> Rows:
    seen, first, counts = np.unique(codes, return_index=True, return_counts=True)
    return seen[np.lexsort((first, -counts))[:MOST_CATEGORIES]]


class Preparation:
    """A number has its gaps filled with the median, and is standardized. A category is one-hot."""

    def __init__(self, columns: Columns, train: Rows) -> None:
        self._columns = columns
        self._steps = {
            name: _Number(column[train]) if is_number(column) else _Category(column[train])
            for name, column in columns.items()
        }
        self.widths = {name: step.width for name, step in self._steps.items()}

    def __call__(self, rows: Rows) -> Floats:
        return np.hstack([step(self._columns[name][rows]) for name, step in self._steps.items()])

    def uncoded(self, rows: Rows) -> dict[str, int]:
        """For each categorical feature, how many of the rows get all zeros, as new or rare."""
        return {
            name: step.uncoded(self._columns[name][rows])
            for name, step in self._steps.items()
            if isinstance(step, _Category)
        }


class _Number:
    width = 1

    def __init__(self, values: Floats) -> None:
        known = values[~np.isnan(values)]
        self._median = np.median(known) if known.size else 0.0
        self._scaler = learn.StandardScaler().fit(self._filled(values))
        self._varies = known.size > 0 and np.ptp(known) > 0

    def _filled(self, values: Floats) -> Floats:
        return np.where(np.isnan(values), self._median, values)

    def __call__(self, values: Floats) -> Floats:
        return self._scaler.transform(self._filled(values)) * self._varies


class _Category:
    def __init__(self, codes: Rows) -> None:
        commonest = _commonest(codes)
        self._encoder, self.width = learn.OneHotEncoder().fit(commonest), len(commonest)

    def __call__(self, codes: Rows) -> Floats:
        return self._encoder.transform(codes, warn=False)  # `uncoded` reports them

    def uncoded(self, codes: Rows) -> int:
        return int(self._encoder.unseen(codes).sum())
