"""One module per figure: `knn-vs-line` is the function `knn_vs_line` in `knn_vs_line.py`.

Modules whose names begin with an underscore hold what several figures share.
"""

from importlib import import_module
from pathlib import Path

from heldout.engine import Figure


def ids() -> list[str]:
    """The build of a teacher's course adds that course's folder of figures to `__path__`."""
    files = (path for folder in __path__ for path in Path(folder).glob("[a-z]*.py"))
    return sorted(path.stem.replace("_", "-") for path in files)


def load(figure_id: str) -> Figure:
    """Import one figure, and only that one."""
    name = figure_id.replace("-", "_")
    return getattr(import_module(f"{__name__}.{name}"), name)
