"""A picture for paper: outlines and words, each with its place and colour settled.

`to_svg` and `to_matplotlib` only write a sheet out, so their files cannot differ in layout.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from heldout.chart.scales import DETAIL

Box = tuple[float, float, float, float]  # left, top, width and height, in pixels


class Paint(NamedTuple):
    fill: str = "none"
    fill_opacity: float = 1
    stroke: str = "none"
    stroke_opacity: float = 1
    width: float = 1
    dashes: tuple[float, ...] = ()
    cap: str = "butt"
    rule: str = "nonzero"


def paint_of(style: Mapping[str, str]) -> Paint:
    return Paint(
        style.get("fill", "none"),
        float(style.get("fill-opacity", 1)),
        style.get("stroke", "none"),
        float(style.get("stroke-opacity", 1)),
        pixels(style.get("stroke-width", "1")),
        tuple(map(pixels, style.get("stroke-dasharray", "").split())),
        style.get("stroke-linecap", "butt"),
        style.get("fill-rule", "nonzero"),
    )


def pixels(length: str) -> float:
    return float(length.removesuffix("px"))


class Outline(NamedTuple):
    """An SVG path in drawing units, with its origin at (x, y) pixels from the top left."""

    path: str
    x: float
    y: float
    paint: Paint
    clip: Box | None = None


class Words(NamedTuple):
    """One line of text, with its baseline at y. The size is in pixels, for the page's typeface."""

    text: str
    x: float
    y: float
    colour: str
    size: float = 13
    bold: bool = False
    anchor: str = "start"
    halo: float = 0  # the width of a pen in the ground's colour, which clears the marks behind


def rectangle(box: Box, paint: Paint) -> Outline:
    left, top, width, height = box
    across, down = round(width * DETAIL), round(height * DETAIL)
    return Outline(f"M0 0h{across}v{down}h{-across}z", left, top, paint)


def rule(x: float, y: float, across: float, down: float, paint: Paint) -> Outline:
    return Outline(f"M0 0l{round(across * DETAIL)} {round(down * DETAIL)}", x, y, paint)


class Sheet(NamedTuple):
    """Things are drawn in order. All of it can travel as JSON."""

    width: int
    height: int
    ground: str
    title: str
    description: str
    things: list[Outline | Words]


def from_json(fields: list[Any]) -> Sheet:
    """JSON turns each tuple into a list; this turns them back."""

    def thing(parts: list[Any]) -> Outline | Words:
        if len(parts) == len(Words._fields):
            return Words(*parts)
        path, x, y, paint, clip = parts
        return Outline(path, x, y, Paint(*paint), clip and tuple(clip))

    sheet = Sheet(*fields)
    return sheet._replace(things=list(map(thing, fields[-1])))
