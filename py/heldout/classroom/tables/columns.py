"""Give each column its type, using evidence from the whole file."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from heldout.classroom.tables import days, numerals, words
from heldout.classroom.tables.model import Mark, Order, TableError, Type, on_lines, quoted
from heldout.classroom.tables.numerals import Form
from heldout.classroom.tables.packed import JOIN, unpack

ORDERS: tuple[Order, Order] = ("day first", "month first")
MISSING_SHAPES = frozenset(numerals.shapes(JOIN.join(words.MISSING)))  # #DIV/0! has a digit


@dataclass
class Column:
    name: str
    packed: str
    forced: bool
    type: Type = "text"
    forms: dict[str, Form] = field(default_factory=dict)  # by shape, if it is mostly numbers
    stray: str | None = None  # the shape of the first cell that keeps it from being numbers
    orders: set[Order] = field(default_factory=set)  # those that some date in it needs
    doubtful_date: str | None = None

    @property
    def marks(self) -> set[Mark]:
        return numerals.marks_shown(self.forms.values())


def survey(name: str, packed: str, forced: Type | None) -> Column:
    """Find a column's type, and what it shows of the file's habits."""
    column = Column(name, packed, forced is not None, forced or "text")
    counts = Counter(numerals.shapes(packed))
    present = {shape: n for shape, n in counts.items() if shape.lower() not in MISSING_SHAPES}
    if forced != "date":
        forms = {shape: form for shape in present if (form := numerals.form(shape))}
        if forced == "number" or sum(map(present.__getitem__, forms)) * 2 > sum(present.values()):
            column.forms = forms
            column.stray = next((s for s in present if s not in forms or forms[s].code), None)
            if not forced and column.stray is None:
                column.type = "number"
    if forced == "date" or (not forced and present and not column.forms):
        _survey_dates(column)
    return column


def _survey_dates(column: Column) -> None:
    orders: set[Order] = set()
    doubtful = None
    for cell in dict.fromkeys(unpack(column.packed)):
        day_first, month_first = days.readings(cell)
        if day_first and month_first:
            if day_first != month_first:
                doubtful = doubtful or cell
        elif day_first or month_first:
            orders.add(ORDERS[day_first is None])
        elif not column.forced and not words.is_missing(cell):
            return
    column.type, column.orders, column.doubtful_date = "date", orders, doubtful


def file_mark(columns: list[Column], commas_separate: bool) -> Mark | None:
    shown = {mark for column in columns for mark in column.marks}
    if not shown and commas_separate:
        return "." if any(f.doubtful for c in columns for f in c.forms.values()) else None
    return shown.pop() if len(shown) == 1 else None


def file_order(columns: list[Column]) -> Order | None:
    shown = {order for column in columns for order in column.orders}
    return shown.pop() if len(shown) == 1 else None


def as_numbers(
    column: Column, asked: Mark | None, usual: Mark | None, lines: list[int], notes: list[str]
) -> pd.Series:
    name, shown = quoted(column.name), column.marks
    mark = next(iter(shown)) if len(shown) == 1 else asked or (None if shown else usual)
    if mark is None and (shape := next((s for s, f in column.forms.items() if f.doubtful), None)):
        row = numerals.shapes(column.packed).index(shape)
        cell = unpack(column.packed)[row]
        one, other = (f"{numerals.convert(cell, mark)[0]:g}" for mark in numerals.MARKS)
        raise TableError(
            f"On line {lines[row]}, {quoted(cell)} in {name} could be {one} or {other}. "
            "Choose the decimal mark: point or comma.",
            {"decimal": list(numerals.MARKS)},
        )
    if len(shown) == 2:
        notes.append(f"{name} mixes decimal points and decimal commas: read both.")
    elif asked and shown - {asked}:
        notes.append(f"Read {name} with {quoted(str(mark))} as its decimal mark, as it must be.")
    if units := sorted({form.unit for form in column.forms.values()} - {""}):
        notes.append(f"In {name}, took off {', '.join(map(quoted, units))} and kept the figures.")
    values = numerals.convert(column.packed, mark)
    series = pd.Series(values, copy=False)
    _note_missing(column, series, lines, notes)
    dated = re.search(r"(?i)(?<![a-z])(?:date|day)(?![a-z])", column.name)
    if dated and (series.dropna().between(20_000, 60_000).all() and series.notna().any()):
        notes.append(f"{name} may hold a spreadsheet’s day numbers. If so, make its type date.")
    whole = all(_is_whole(shape, form, mark) for shape, form in column.forms.items())
    if whole and np.all((values == np.rint(values)) & (abs(values) < 2.0**53)):
        return series.astype("int64")
    return series


def _is_whole(shape: str, form: Form, mark: Mark | None) -> bool:
    used = mark if form.doubtful else form.marks[0]
    return str(used) not in shape[form.digits]


def as_dates(
    column: Column, asked: Order | None, usual: Order | None, lines: list[int], notes: list[str]
) -> pd.Series:
    name, shown, doubtful = quoted(column.name), column.orders, column.doubtful_date
    cells = unpack(column.packed)
    order = next(iter(shown)) if len(shown) == 1 else asked or (None if shown else usual)
    if order is None and doubtful:
        if shown or not re.match(r"\d+\.", doubtful):
            raise TableError(
                f"On line {lines[cells.index(doubtful)]}, {quoted(doubtful)} in {name} could "
                "have the day or the month first. Choose which, or write dates as 2024-01-31.",
                {"dates": list(ORDERS)},
            )
        order = "day first"  # wherever dates are written with dots
    if len(shown) == 2:
        notes.append(f"{name} mixes dates with the day first and the month first.")
    if order and (shown or doubtful):
        notes.append(f"Read the dates in {name} {order}.")
    if re.search(r"(?:^|\0)\d\d?[-/. ]\w+[-/. ]\d\d(?![\d:])", column.packed):
        notes.append(f"In {name}, read two-digit years as 1969 to 2068.")
    if re.search(r":\d\d(?:\.\d+)? ?[-+]\d\d", column.packed):
        notes.append(f"In {name}, changed times with an offset to UTC.")
    found = {}
    for cell in set(cells):
        day_first, month_first = days.readings(cell)
        day = (order == "month first" and month_first) or day_first or month_first
        found[cell] = day or days.from_number(cell)
    series = pd.Series(list(map(found.__getitem__, cells)), dtype="datetime64[us]")
    _note_missing(column, series, lines, notes)
    return series


def as_words(column: Column, lines: list[int], notes: list[str]) -> pd.Series:
    cells = unpack(column.packed)
    if column.forced:
        return pd.Series([cell or None for cell in cells], dtype="str")
    if column.stray is not None:
        row = numerals.shapes(column.packed).index(column.stray)
        fault = "is a code" if column.stray in column.forms else "is not a number"
        notes.append(
            f"Read {quoted(column.name)} as text, because {quoted(cells[row])} on line "
            f"{lines[row]} {fault}. Change its type if it holds numbers."
        )
    elif column.packed.strip(JOIN):
        _note_broken_dates(column.name, cells, lines, notes)
    return words.tidy(column.name, cells, notes)


def _note_broken_dates(name: str, cells: list[str], lines: list[int], notes: list[str]) -> None:
    if sum(map(days.is_date, cells[:10])) * 2 > len(cells[:10]):
        row = next(i for i, c in enumerate(cells) if not (words.is_missing(c) or days.is_date(c)))
        notes.append(
            f"Read {quoted(name)} as text, because {quoted(cells[row])} on line {lines[row]} "
            "is not a date. Change its type if it holds dates."
        )


def _note_missing(column: Column, series: pd.Series, lines: list[int], notes: list[str]) -> None:
    rows = np.flatnonzero(series.isna()).tolist()
    cells = unpack(column.packed) if rows else []
    name = quoted(column.name)
    if markers := sorted(filter(words.is_missing, {cells[row] for row in rows} - {""})):
        notes.append(f"In {name}, read {', '.join(map(quoted, markers))} as missing.")
    if lost := [row for row in rows if not words.is_missing(cells[row])]:
        more = f" and {len(lost) - 10:,} more" if len(lost) > 10 else ""
        notes.append(
            f"In {name}, cells such as {quoted(cells[lost[0]])} are not {column.type}s and are "
            f"missing: {on_lines([lines[row] for row in lost[:10]])}{more}."
        )


def as_written(columns: Mapping[str, str]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(unpack(columns[name]), dtype="str") for name in columns})
