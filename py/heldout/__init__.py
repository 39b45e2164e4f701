"""Held Out: a first course in machine learning that runs wholly in the browser."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from heldout import data, learn
    from heldout.classroom.tables import read_table
    from heldout.notebook import figure

__all__ = ["data", "figure", "learn", "read_table"]


def __getattr__(name: str) -> object:
    # On first use, so that a page or a cell loads only what it needs.
    if name in ("data", "learn"):
        return import_module(f"heldout.{name}")
    if name == "figure":
        return import_module("heldout.notebook").figure
    if name == "read_table":
        return import_module("heldout.classroom.tables").read_table
    raise AttributeError(f"module 'heldout' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__  # so that a notebook can complete the names that are not loaded yet
