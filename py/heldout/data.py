"""The bundled data sets as numpy columns, and the course's fixed splits of them."""

import csv
from collections.abc import Callable
from functools import cache, wraps
from itertools import repeat
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import NDArray

from heldout.learn import split
from heldout.learn.checks import Rows
from heldout.paths import COURSE

Columns = dict[str, NDArray[Any]]
P = ParamSpec("P")

folder = COURSE / "data"  # the build of a teacher's course points this at that course's tables


def _remembered(read: Callable[P, Columns]) -> Callable[P, Columns]:
    """Read once, but give each caller a dictionary of its own, which it is free to change."""
    once: Any = cache(read)

    @wraps(read)
    def copy(*args: P.args, **kwargs: P.kwargs) -> Columns:
        return dict(once(*args, **kwargs))

    vars(copy)["cache_clear"] = once.cache_clear
    return copy


@_remembered
def load(name: str) -> Columns:
    """Read `data/NAME.csv`. The columns are shared between callers, so they are read-only."""
    path, kinds = folder / f"{name}.csv", folder / f"{name}.kinds"
    if not path.is_file():
        known = ", ".join(sorted(path.stem for path in folder.glob("*.csv")))
        raise FileNotFoundError(f"There is no table {name!r}. The tables are {known}.")
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    # A teacher's table comes with its columns' kinds, so that a code such as 007 stays text.
    known_kinds = kinds.read_text(encoding="utf-8").split() if kinds.exists() else repeat("")
    return dict(zip(header, map(_column, zip(*rows, strict=True), known_kinds), strict=True))


def _column(cells: tuple[str, ...], kind: str) -> NDArray[Any]:
    if kind == "text":
        return _read_only(np.array(cells))
    try:
        column = np.array([np.nan if cell == "NA" else float(cell) for cell in cells])
    except ValueError:
        column = np.array(cells)
    return _read_only(column)


def _rows(table: Columns, wanted: NDArray[np.bool_]) -> Columns:
    return {name: _read_only(column[wanted]) for name, column in table.items()}


def _read_only(column: NDArray[Any]) -> NDArray[Any]:
    column.flags.writeable = False
    return column


def cars() -> Columns:
    """The 392 cars of 1970–82, in file order."""
    return load("auto")


def split_cars(train: int, draw: int) -> tuple[Rows, Rows]:
    """The training and held-out rows of the cars."""
    return split(len(cars()["mpg"]), train, seed=6100 + draw)


@_remembered
def penguins() -> Columns:
    """The 342 penguins whose bill length and body mass were both measured."""
    birds = load("penguins")
    measured = ~np.isnan(birds["bill_length_mm"] + birds["body_mass_g"])
    return _rows(birds, measured)


def split_penguins(train: int, draw: int) -> tuple[Rows, Rows]:
    """The training and held-out rows of the penguins."""
    return split(len(penguins()["species"]), train, seed=3440 + draw)


@_remembered
def countries(year: int = 2007) -> Columns:
    """The 142 countries in one year. A row is the same country in every year."""
    table = load("gapminder")
    if year not in table["year"]:
        raise ValueError(f"The years are 1952, 1957 and so on up to 2007, not {year!r}.")
    return _rows(table, table["year"] == year)


def split_countries(draw: int) -> tuple[Rows, Rows]:
    """The 100 training countries, and the 42 that are held out."""
    return split(len(countries()["country"]), 100, seed=2007 + draw)


@_remembered
def mail(half: str) -> Columns:
    """Half "A" of the mails, for training, or half "B", which is held out."""
    table = load("spam")
    if half not in ("A", "B"):
        raise ValueError(f'The halves are "A" and "B", not {half!r}.')
    return _rows(table, table["half"] == half)
