"""Axes, marks and panels, drawn as SVG. Nothing here knows any statistics."""

from heldout.chart.contours import contour_lines, filled_contour
from heldout.chart.handles import Handle
from heldout.chart.marks import Bars, Dots, Label, Line, Mark, Ranges, Role, Segments, Shape, Shapes
from heldout.chart.panel import Panel
from heldout.chart.scales import Axis, square_axes
from heldout.chart.table import Table

__all__ = [
    "Axis",
    "Bars",
    "Dots",
    "Handle",
    "Label",
    "Line",
    "Mark",
    "Panel",
    "Ranges",
    "Role",
    "Segments",
    "Shape",
    "Shapes",
    "Table",
    "contour_lines",
    "filled_contour",
    "square_axes",
]
