"""Turn what code prints, returns and plots into blocks of output."""

import base64
import io
import re
import sys
from collections.abc import Callable
from typing import Any

from heldout.cells.output import Block

MOST_TEXT, MOST_LINES, MOST_BLOCKS = 20_000, 500, 20
GIVE_UP = 100  # times a limit: output that far past it is taken to be endless
ROWS, COLUMNS = 20, 20  # of a table


class EndlessOutput(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it through."""


class Screen(io.TextIOBase):
    """Stands in for standard output, and passes blocks on as they come, up to its limits."""

    def __init__(self, emit: Callable[[Block], None]) -> None:
        self._emit, self._pending = emit, ""
        self._characters = self._lines = self._blocks = 0
        self._full = False

    def write(self, text: str) -> int:
        room, lines = MOST_TEXT - self._characters, MOST_LINES - self._lines
        self._characters += len(text)
        self._lines += text.count("\n")
        if not self._full:
            self._pending += "\n".join(text[:room].split("\n")[: lines + 1])
            if "\n" in text:
                self.flush()
        self._check(max(self._characters / MOST_TEXT, self._lines / MOST_LINES))
        return len(text)

    def flush(self) -> None:
        if self._pending:
            # Half a surrogate pair, say, would not survive the way to the page.
            self._emit(("text", self._pending.encode(errors="replace").decode()))
            self._pending = ""

    def show(self, make: Callable[[], Block]) -> None:
        self.flush()
        self._blocks += 1
        self._check(self._blocks / MOST_BLOCKS)
        if not self._full:
            self._emit(make())

    def _check(self, used: float) -> None:
        if used > 1 and not self._full:
            self.flush()
            self._full = True
            limits = f"{MOST_LINES} lines, {MOST_TEXT:,} characters or {MOST_BLOCKS} plots"
            self._emit(("error", f"The output is cut off here: a cell shows at most {limits}."))
        if used > GIVE_UP:
            raise EndlessOutput


def display(value: Any, screen: Screen) -> None:
    """Show the value of a cell's last line, as a notebook would."""
    pandas, notebook = sys.modules.get("pandas"), sys.modules.get("heldout.notebook")
    if pandas and isinstance(value, pandas.DataFrame):
        screen.show(lambda: _table(value))
    elif notebook and isinstance(value, notebook.Snapshot):
        screen.show(lambda: _figure(value.svg(), value.sentence))
        screen.write(value.sentence + "\n")
    elif value is not None and not _is_part_of_a_plot(value):
        screen.write(f"{value!r}\n")


def _is_part_of_a_plot(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return type(first).__module__.startswith("matplotlib.")


def _table(frame: Any) -> Block:
    def text(cell: Any) -> str:
        if isinstance(cell, tuple):
            return " ".join(map(text, cell))
        return f"{cell:.7g}" if isinstance(cell, float) else str(cell)[:200]

    corner = frame.iloc[:ROWS, :COLUMNS]
    head = [text(tuple(name or "" for name in frame.index.names)), *map(text, corner.columns)]
    rows = [list(map(text, row)) for row in corner.itertuples(name=None)]
    size = "{:,} rows × {:,} columns".format
    note = f"The first {size(*corner.shape)} of {size(*frame.shape)}"
    return "table", [head, *rows], note if corner.shape != frame.shape else ""


def _figure(svg: str, alt: str) -> Block:
    size = re.findall(r'(?:width|height)="(\d+)"', svg)[:2]
    return "image", "svg", base64.b64encode(svg.encode()).decode(), size, alt, []
