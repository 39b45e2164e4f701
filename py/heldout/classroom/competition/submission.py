"""Read one submission, join it to the key on id, and work out its loss on every row."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from heldout.classroom.competition.faults import (
    LONGEST,
    FaultyFile,
    fault,
    id_faults,
    listed,
)
from heldout.classroom.competition.key import Key, column_numbers, find_column
from heldout.classroom.tables import Table, read_table
from heldout.classroom.tables.model import quoted
from heldout.classroom.tables.words import folded
from heldout.learn.checks import Floats

LEAST_PROBABILITY = 1e-15  # so that one confident mistake costs much, but not infinitely much
ROUNDING = 0.02  # how far from 1 a row's probabilities may add up


class Submission:
    """Raises ValueError, with every fault in its message, unless the file can be scored."""

    def __init__(self, content: bytes, key: Key) -> None:
        self.losses: dict[str, Floats] = {}
        self.notes: list[str] = []
        self._key, self._table = key, read_table(content, as_text=True)
        id_column, self._prediction, self._probability_columns = _columns(self._table, key)
        self._ids: list[str] = self._table.cells[id_column].tolist()
        self._counted = np.array([id_ not in key.ignored for id_ in self._ids], dtype=bool)
        row_of = {id_: row for row, id_ in enumerate(self._ids)}

        self._faults = id_faults(self._ids, self._table.lines) + _join_faults(row_of, key)
        predictions = self._labels() if key.values is None else self._numbers(self._prediction)
        probabilities = self._probabilities() if self._probability_columns else None
        if self._faults:
            # A row that the reader left out, such as one with a stray comma, explains a missing id.
            left_out = [note for note in self._table.notes if note.startswith("Left out line")]
            raise FaultyFile(self._faults + [n[:200] for n in left_out if "empty" not in n])

        order = np.array([row_of[id_] for id_ in key.ids])
        if key.values is None:
            self.losses["wrong"] = (predictions[order] != key.labels).astype(float)
        else:
            self._score_numbers(predictions[order], key.values)
        if probabilities is not None:
            self._score_probabilities(probabilities[order])
        if find_column(self._table, "usage") and key.outcome.casefold() != "usage":
            self.notes.append("It has a Usage column, as an answer key does.")

    def _cells(self, column: str, wrong: NDArray[np.bool_]) -> list[str]:
        rows, cells = np.flatnonzero(wrong & self._counted), self._table.cells[column]
        return [
            f"{quoted(cell) if cell else 'an empty cell'} for id {self._ids[row][:LONGEST]} "
            f"(line {self._table.lines[row]})"
            for row, cell in zip(rows, cells.iloc[rows] if len(rows) else (), strict=True)
        ]

    def _numbers(self, column: str) -> Floats:
        values = column_numbers(self._table, column)
        unread = self._cells(column, np.isnan(values))
        self._faults += fault(f"Not a usable number in {quoted(column)}", unread)
        return values

    def _labels(self) -> NDArray[np.object_]:
        """The predictions, spelt as the key spells them: R writes TRUE where Python writes True."""
        cells = self._table.cells[self._prediction].to_numpy(dtype=object)
        self._faults += fault("No prediction", self._cells(self._prediction, cells == ""))
        known, given = set(self._key.labels), set(cells[self._counted]) - {""}
        spelling = {label: _spelt(label, known) for label in given}
        # A rare label may be among the training rows only, so a strange one is merely wrong.
        strange = sorted(quoted(label) for label in given if spelling[label] not in known)
        if len(strange) == len(given) > 1:
            labels = listed(sorted(map(quoted, known)))
            self._faults += fault(f"No prediction is one of the labels ({labels})", strange)
        self.notes += fault("Counted as wrong, since the key has no such label(s)", strange)
        return np.array([spelling.get(cell, cell) for cell in cells], dtype=object)

    def _probabilities(self) -> Floats | None:
        """A column for each label. With two labels, one column is enough."""
        given = np.column_stack([self._numbers(column) for column in self._probability_columns])
        for column, values in zip(self._probability_columns, given.T, strict=True):
            outside = self._cells(column, (values < 0) | (values > 1))
            self._faults += fault(f"Not between 0 and 1 in {quoted(column)}", outside)
        key = self._key
        truths = key.labels.tolist() if key.values is None else key.values.tolist()
        known = set(truths)
        named = [self._label_of(column, known) for column in self._probability_columns]
        absent = sorted(known - set(named))
        if len(named) == 1 and len(absent) <= 1 and len(known | set(named)) <= 2:
            given, named, absent = np.hstack([given, 1 - given]), named + absent, []
        columns = [f"p_{label:g}" if key.values is not None else f"p_{label}" for label in absent]
        totals = given.sum(axis=1)
        wrong = np.flatnonzero((np.abs(totals - 1) > ROUNDING) & self._counted)
        if absent and (len(wrong) or not known & set(named)):
            self._faults += fault("Missing probability column(s)", columns)
            return None
        # The rest add up to 1. A rare label may be among the test rows only, where nobody saw it.
        self.notes += fault("Counted as 0, since it has no such column(s)", columns)
        given, named = np.pad(given, [(0, 0), (0, len(absent))]), named + absent
        sums = [f"{totals[row]:.4g} for id {self._ids[row][:LONGEST]}" for row in wrong]
        self._faults += fault("Probabilities must add up to 1, not", sums)
        self._true_column = np.array([named.index(truth) for truth in truths])
        return given

    def _label_of(self, column: str, known: set[str]) -> str | float:
        if self._key.values is None:
            return _spelt(column[2:], known)
        try:
            return float(column[2:])
        except ValueError:
            return column

    def _score_numbers(self, predictions: Floats, truths: Floats) -> None:
        errors = predictions - truths
        self.losses |= {"squared": errors**2, "absolute": np.abs(errors)}
        if self._key.zero_one:
            self.losses["wrong"] = ((predictions >= 0.5) != truths).astype(float)
            if ((predictions >= 0) & (predictions <= 1)).all():
                self.losses["surprise"] = _surprise(1 - np.abs(errors))
        elif self._key.has_classes and (predictions == predictions.round()).all():
            self.losses["wrong"] = (errors != 0).astype(float)

    def _score_probabilities(self, given: Floats) -> None:
        to_truth = given[np.arange(len(given)), self._true_column]
        self.losses["surprise"] = _surprise(to_truth / given.sum(axis=1))


def _surprise(probability_of_truth: Floats) -> Floats:
    return np.abs(np.log(np.maximum(probability_of_truth, LEAST_PROBABILITY)))


def _spelt(label: str, known: set[str]) -> str:
    """Whatever its case and spacing: in a heading, a label loses its line breaks."""
    alike = [] if label in known else [k for k in known if folded(k) == folded(label)]
    return alike[0] if len(alike) == 1 else label


def _join_faults(given: Iterable[str], key: Key) -> list[str]:
    have, allowed = set(given), {*key.ids, *key.ignored, ""}
    missing = [id_[:LONGEST] for id_ in key.ids if id_ not in have]
    unknown = [id_[:LONGEST] for id_ in given if id_ not in allowed]
    faults = fault("Missing id(s)", missing) + fault("Id(s) not in the key", unknown)
    if {id_ + ".0" for id_ in missing} & set(unknown):
        faults.append("Ids are text, so 7.0 is not 7: write them as whole numbers.")
    elif len(missing) == len(key.ids) and unknown:
        faults.append("No id matches: is it for another competition?")
    elif {id_.lstrip("0") for id_ in missing} & set(unknown):
        faults.append("Ids are text, so 007 is not 7: a spreadsheet may have dropped the zeros.")
    return faults


def _columns(table: Table, key: Key) -> tuple[str, str, list[str]]:
    """The id, the prediction and any probabilities."""
    names = [str(name) for name in table.cells.columns]
    id_column = find_column(table, key.id_column, "id")
    prediction = find_column(table, "prediction", key.outcome)
    rest = [name for name in names if name not in (id_column, prediction)]
    probabilities = [name for name in rest if key.has_classes and name.lower().startswith("p_")]
    rest = [name for name in rest if name not in probabilities]
    if len(rest) == 1 and prediction is None:
        prediction = rest[0]
    if id_column is None or prediction is None:
        found = listed([quoted(name) for name in names])
        wanted = f"{quoted(key.id_column)} and “prediction”"
        raise FaultyFile([f"It needs the columns {wanted}, but has {found}."])
    return id_column, prediction, probabilities
