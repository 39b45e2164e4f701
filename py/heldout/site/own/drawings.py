"""A teacher's figures, which join `heldout.figures` for the length of a build."""

import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from heldout import figures
from heldout.engine import Figure, View
from heldout.engine.regions import regions
from heldout.paths import PACKAGE
from heldout.site.errors import BuildError
from heldout.site.lessons.settings import read_text
from heldout.site.lessons.syntax import Place
from heldout.site.runtime.job import SITE_PACKAGES, JobError

IN_BROWSER = re.compile(rf'"/{SITE_PACKAGES}/heldout/figures/(\w+\.py)", line (\d+)')


@contextmanager
def joined(folder: Path) -> Iterator[None]:
    paths = sorted(folder.glob("[!.]*.py"))
    for path in paths:
        _check_file(path)
    figures.__path__.append(str(folder))
    importlib.invalidate_caches()
    try:
        _try_all(paths)
        yield
    except JobError as error:
        raise _traced(error, folder) from None
    finally:
        figures.__path__.remove(str(folder))
        for path in paths:
            sys.modules.pop(f"{figures.__name__}.{path.stem}", None)
            vars(figures).pop(path.stem, None)


def _check_file(path: Path) -> None:
    read_text(path)
    if not re.fullmatch(r"_?[a-z][a-z0-9_]*", path.stem):
        raise BuildError(f"{path}: name it with small letters, digits and _, as in my_figure.py.")
    if (PACKAGE / "figures" / path.name).exists() or hasattr(figures, path.stem):
        raise BuildError(f"{path}: this name is taken by the built-in figures. Choose another.")


def _try_all(paths: list[Path]) -> None:
    # Bytecode would litter the folder, and goes stale if a file is saved twice in a second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        for path in paths:
            _try(path)
    finally:
        sys.dont_write_bytecode = before


def _try(path: Path) -> None:
    with _located(Place(path, 1), ""):
        module = importlib.import_module(f"{figures.__name__}.{path.stem}")
    if path.stem.startswith("_"):
        return
    figure = getattr(module, path.stem, None)
    if not isinstance(figure, Figure):
        raise Place(path, 1).error(
            f"this file needs a function {path.stem} with @figure(…) above it. "
            "A file of shared code has a name that starts with _."
        )
    start = Place(path, inspect.unwrap(figure.draw).__code__.co_firstlineno)
    for values in figure.settings_to_try():
        with _located(start, f" (drawing it with {values})"):
            figure.check(values)  # a default or an end that its own control would not allow
            if not isinstance(view := figure.draw(**values), View):
                raise TypeError(f"a figure returns a View, not {type(view).__name__}")
            regions(figure, values, view)


@contextmanager
def _located(start: Place, when: str) -> Iterator[None]:
    """Report a failure at the last of the teacher's lines that it passed through."""
    try:
        yield
    except SyntaxError as error:
        raise Place(Path(error.filename or start.path), error.lineno or 1).error(
            error.msg
        ) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [Place(Path(frame.filename), frame.lineno or 1) for frame in frames]
        last = [start, *(place for place in places if place.path.parent == start.path.parent)][-1]
        raise last.error(f"{type(error).__name__}: {error}{when}") from None


def _traced(error: JobError, folder: Path) -> BuildError:
    """The same, for a figure that runs here but not in the browser's Python."""
    for name, line in reversed(IN_BROWSER.findall(str(error))):
        if (folder / name).exists():
            causes = re.findall(r"(?m)^[\w.]+(?:Error|Exception): .*", str(error))
            return Place(folder / name, int(line)).error(
                f"this fails in the browser. {' '.join(causes[-1:])}\nA figure can use numpy, "
                "heldout and the standard library, and reads its tables with data.load."
            )
    return error
