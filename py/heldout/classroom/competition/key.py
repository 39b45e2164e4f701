"""The answer key: an id, an outcome and, as on Kaggle, an optional Usage."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from heldout.classroom.competition.faults import FaultyFile, fault, id_faults, listed
from heldout.classroom.competition.metrics import METRICS, Metric
from heldout.classroom.limits import LARGEST
from heldout.classroom.tables import Table, numbers, read_table
from heldout.classroom.tables.model import quoted
from heldout.classroom.tables.words import folded
from heldout.learn.checks import Floats, Rows

MOST_CLASSES = 20  # whole numbers with more values than this are not taken for labels
ASIDES = ("comment", "note", "remark")  # names of columns that are for the teacher alone
USAGES = ("public", "private", "ignored")
NO_VALUE = ("", "na", "n/a", "nan", "null", "#n/a", "?", ".", "-")


@dataclass
class Key:
    id_column: str
    outcome: str
    ids: list[str]  # of the rows that are scored
    ignored: set[str]
    labels: NDArray[np.object_]  # the outcomes as written
    values: Floats | None  # and as numbers, if they are
    parts: dict[str, Rows]  # "public" and "private", or only "all"

    def __post_init__(self) -> None:
        levels = set() if self.values is None else set(self.values.tolist())
        self.zero_one = bool(levels) and levels <= {0, 1}
        few = len(levels) <= min(MOST_CLASSES, len(self.ids) / 2)
        self.has_classes = self.zero_one or (few and all(v.is_integer() for v in levels))

    @property
    def metrics(self) -> list[Metric]:
        names = ["mse", "rmse", "mae"] * (self.values is not None)
        return [METRICS[name] for name in names + ["accuracy", "logloss"] * self.has_classes]


def find_column(table: Table, *names: str) -> str | None:
    """The column with the first of these names that there is, whatever its case."""
    columns = {folded(str(column)): str(column) for column in table.cells.columns}
    return next((columns[name] for name in map(folded, names) if name in columns), None)


def column_numbers(table: Table, column: str) -> Floats:
    """NaN wherever a cell is not a number that can be scored."""
    values = np.asarray(numbers(table.cells[column], table.decimal), dtype=float)
    return np.where(np.abs(values) <= LARGEST, values, np.nan)


def read_key(content: bytes) -> Key:
    table = read_table(content, as_text=True)
    id_column, outcome, usage_column = _columns(table)
    ids, labels = (table.cells[name].to_numpy(dtype=object) for name in (id_column, outcome))
    usage = np.array(
        table.cells[usage_column].str.lower().tolist() if usage_column else ["all"] * len(ids)
    )
    scored = usage != "ignored"
    values = column_numbers(table, outcome)

    def cells(column: str, wrong: NDArray[np.bool_]) -> list[str]:
        rows = np.flatnonzero(wrong)
        return [f"{quoted(table.cells[column].iat[r])} on line {table.lines[r]}" for r in rows]

    faults = id_faults(ids.tolist(), table.lines)
    if usage_column:
        unknown = cells(usage_column, ~np.isin(usage, USAGES))
        faults += fault("Usage must be Public, Private or Ignored, not", unknown)
    numeric = _is_numeric(labels[scored], values[scored])
    unusable = cells(outcome, scored & (np.isnan(values) if numeric else labels == ""))
    faults += fault("Missing or unreadable outcome(s)", unusable)
    if faults or not scored.any():
        raise FaultyFile(faults or ["It has no rows to score."])

    parts = {part: np.flatnonzero(usage[scored] == part) for part in ("public", "private")}
    if not all(len(rows) for rows in parts.values()):
        parts = {"all": np.arange(scored.sum())}
    return Key(
        id_column,
        outcome,
        ids[scored].tolist(),
        set(ids[~scored]),
        labels[scored],
        values[scored] if numeric else None,
        parts,
    )


def _is_numeric(labels: NDArray[np.object_], values: Floats) -> bool:
    """A stray word among measurements is a fault in the key. It does not make them labels."""
    unread = np.isnan(values)
    words = {label for label in labels[unread] if label.lower() not in NO_VALUE}
    different = len(set(values[~unread].tolist()))
    measured = different > MOST_CLASSES or different > len(values) / 2
    return different > 0 and (not words or (measured and unread.mean() < 0.5))


def _columns(table: Table) -> tuple[str, str, str | None]:
    names = [str(name) for name in table.cells.columns]
    usage = find_column(table, "usage")
    if usage and len(names) == 2 and not table.cells[usage].str.lower().isin(USAGES).all():
        usage = None  # it is the outcome
    rest = [name for name in names if name != usage]
    if len(rest) > 2:
        rest = [name for name in rest if name.lower().removesuffix("s") not in ASIDES]
    if len(rest) != 2:
        found = listed([quoted(name) for name in names])
        raise FaultyFile([f"It needs an id, one outcome and perhaps Usage, but has {found}."])
    ends_in_id = [name for name in rest if name.endswith(("Id", "ID", "_id"))]
    id_column = find_column(table, "id", *ends_in_id) or rest[0]
    rest.remove(id_column)
    return id_column, rest[0], usage
