"""“Show the code”: watch a figure run, and quote the functions that were called."""

import ast
import inspect
import sys
from collections import defaultdict
from pathlib import Path
from types import FrameType

import pygments
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from heldout import figures
from heldout.engine import Figure
from heldout.paths import PACKAGE

LEFT_OUT = PACKAGE / "learn" / "checks.py"


def highlight(code: str) -> str:
    return pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def functions_run(figure: Figure) -> dict[str, str]:
    """The source of what runs at a figure's extremes, by file, with the figure's own first."""
    own = Path(inspect.getfile(inspect.unwrap(figure.draw)))
    called = _trace(figure)
    sources = {own: own.read_text(encoding="utf-8-sig")}
    for part in (*map(Path, figures.__path__), PACKAGE / "learn", PACKAGE / "data.py"):
        for path in sorted(called):
            if path.is_relative_to(part) and path not in (own, LEFT_OUT):
                sources[path] = _quote(path.read_text(encoding="utf-8-sig"), called[path])
    return {_name(path): code for path, code in sources.items() if code}


def _name(path: Path) -> str:
    if path.is_relative_to(PACKAGE):
        return path.relative_to(PACKAGE.parent).as_posix()
    return f"figures/{path.name}"  # in a teacher's own course


def _trace(figure: Figure) -> dict[Path, set[str]]:
    # A remembered result would hide the functions behind it.
    for name, module in list(sys.modules.items()):
        if name.startswith(("heldout.figures", "heldout.data")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    called: dict[str, set[str]] = defaultdict(set)

    def note(frame: FrameType, event: str, argument: object) -> None:
        called[frame.f_code.co_filename].add(frame.f_code.co_qualname)

    before = sys.gettrace()
    sys.settrace(note)
    try:
        for values in figure.settings_to_try():
            figure.draw(**values)
    finally:
        sys.settrace(before)
    return {Path(file): names for file, names in called.items()}


def _quote(source: str, called: set[str]) -> str:
    """The called functions and methods, word for word, with the constants beside them."""
    lines = source.splitlines()

    def text(node: ast.stmt) -> str:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        return "\n".join(lines[first - 1 : node.end_lineno])

    pieces = []
    for node in ast.parse(source).body:
        constant = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper()
        if constant or (isinstance(node, ast.FunctionDef) and node.name in called):
            pieces.append(text(node))
        elif isinstance(node, ast.ClassDef):
            methods = [m for m in node.body if f"{node.name}.{getattr(m, 'name', '')}" in called]
            if methods:
                head = "\n".join(lines[node.lineno - 1 : node.body[0].end_lineno])
                pieces.append("\n\n".join([head, *map(text, methods)]))
    return "\n\n\n".join(pieces)
