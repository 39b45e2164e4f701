"""Run a cell, and say in the student's own terms what went wrong."""

import ast
import linecache
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from typing import Any, Literal, NoReturn

from heldout.cells.checking import check
from heldout.cells.display import EndlessOutput, Screen, display
from heldout.cells.output import Block

FILE = "your code"
# After "exhausted" the interpreter must be replaced, since it never gives memory back.
# So too after "broken", which is no fault of the code.
Status = Literal["done", "failed", "exhausted", "broken", "right", "wrong"]

if sys.platform == "emscripten":
    os.environ["MPLBACKEND"] = "module://heldout.cells.backend"


class DownloadError(BaseException):
    """A library did not arrive. Not an Exception, or an optional import could swallow it."""


def run(code: str, checker: str, emit: Callable[[Block], None]) -> tuple[Status, str]:
    """Run the code from a clean slate, then the exercise's checker if there is one."""
    names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
    screen = Screen(emit)
    try:
        with chdir("."), _showing_on(screen):
            display(_execute(code, names), screen)
            if "heldout.cells.backend" in sys.modules:
                sys.modules["heldout.cells.backend"].show()
            if not checker:
                return "done", ""
            right, why = check(names, checker, seed=code)
            return "right" if right else "wrong", why
    except SystemExit:
        return ("wrong", "The code exits before it can be checked.") if checker else ("done", "")
    except EndlessOutput:
        return "failed", "The code was stopped, because its output seemed to have no end."
    except MemoryError as error:
        names.clear()
        traceback.clear_frames(error.__traceback__)
        return "exhausted", "The code ran out of memory. A cell can use about 1 GB."
    except DownloadError as error:
        return "broken", str(error)
    except BaseException as error:
        emit(("error", _trimmed(error)))
        return "failed", f"The code stopped with an error: {type(error).__name__}."


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() does not work in a cell. Write the value into the code instead.")


@contextmanager
def _showing_on(screen: Screen) -> Iterator[None]:
    def warn(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        screen.write(f"{category.__name__}: {message}\n")

    stream: Any = screen
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings():
        warnings.showwarning = warn
        try:
            yield
        finally:
            screen.flush()
            _reset_libraries()


def _reset_libraries() -> None:
    """Imports outlive a cell, so put back the settings that students commonly change."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
        pyplot.rcParams.update(pyplot.matplotlib.rcParamsOrig)
    if numpy := sys.modules.get("numpy"):
        numpy.set_printoptions(precision=8, suppress=False, threshold=1000, linewidth=75)
    if pandas := sys.modules.get("pandas"):
        pandas.reset_option("^display")
    if logging := sys.modules.get("logging"):
        logging.root.handlers.clear()


def _execute(code: str, names: dict[str, Any]) -> Any:
    """Returns the value of the last line, if that is an expression with no `;` after it."""
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
    tree = ast.parse(code, FILE)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or code.rstrip().endswith(";"):
        exec(compile(tree, FILE, "exec"), names)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), FILE, "exec"), names)
    return eval(compile(ast.Expression(last.value), FILE, "eval"), names)


def _trimmed(error: BaseException) -> str:
    """The traceback, with only the student's own lines in it."""
    report = traceback.TracebackException.from_exception(error)
    own = traceback.StackSummary.from_list([f for f in report.stack if f.filename == FILE])
    text = "".join([*own.format(), *report.format_exception_only()])
    text = text.replace(f'  File "{FILE}", line', "Line").replace(", in <module>", "")
    return text if len(text) < 4000 else f"{text[:2000]}\n…\n{text[-2000:]}"
