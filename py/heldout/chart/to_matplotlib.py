"""A sheet as PNG or PDF. Import this only when it is needed: matplotlib is slow to load."""

import io
import re
from collections.abc import Iterator
from pathlib import Path as File
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import Stroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from heldout.chart.scales import DETAIL
from heldout.chart.sheet import Outline, Sheet, Words

INCH, POINT = 96, 0.75  # pixels in an inch, and points in a pixel
DPI = 300
SCALE = 0.87  # at which DejaVu Sans, which comes with matplotlib, looks the size of the page's face
ALIGNED = {"start": "left", "middle": "center", "end": "right"}
TAKES = {"m": 2, "l": 2, "h": 1, "v": 1, "a": 7}  # how many numbers each path command takes
ROUND = 0.5523  # the reach of the control points that make a curve a quarter circle


def to_matplotlib(sheet: Sheet, kind: str) -> bytes:
    """The bytes of a "png" or "pdf" file. The caller's own matplotlib settings play no part."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        # TrueType keeps a PDF's text as text, and hinting would change the widths of words.
        matplotlib.rcParams.update({"pdf.fonttype": 42, "text.hinting": "no_hinting"})
        figure = Figure((sheet.width / INCH, sheet.height / INCH), facecolor=sheet.ground)
        page = Affine2D().scale(1, -1).translate(0, sheet.height).scale(1 / INCH)
        to_paper = page + figure.dpi_scale_trans
        for thing in sheet.things:
            if isinstance(thing, Words):
                artists = _texts(thing, sheet.ground, to_paper)
            else:
                artists = [_patch(thing, to_paper)]
            for artist in artists:
                figure.add_artist(artist).set_zorder(1)  # equals are drawn in the order given
        about = {
            "Title": sheet.title,
            "Subject" if kind == "pdf" else "Description": sheet.description,
        }
        figure.savefig(out := io.BytesIO(), format=kind, dpi=DPI, metadata=about)
    return out.getvalue()


def _texts(words: Words, ground: str, to_paper: Any) -> list[Any]:
    file = File(matplotlib.get_data_path(), f"fonts/ttf/DejaVuSans{'-Bold' * words.bold}.ttf")
    face = get_font(file)
    if missing := next((c for c in words.text if not face.get_char_index(ord(c))), None):
        raise ValueError(f"The font for PNG and PDF has no “{missing}”. Save this figure as SVG.")
    look: dict[str, Any] = {
        "color": words.colour,
        "fontproperties": FontProperties(fname=file, size=words.size * SCALE * POINT),
        "horizontalalignment": ALIGNED[words.anchor],
        "parse_math": False,  # dollar signs are money
        "transform": to_paper,
    }
    # An effect turns text into outlines, so the halo is a copy under the real words.
    halo = [Stroke(linewidth=words.halo * POINT, foreground=ground, joinstyle="round")]
    effects = [halo] * bool(words.halo) + [[]]
    return [Text(words.x, words.y, words.text, path_effects=e, **look) for e in effects]


def _patch(outline: Outline, to_paper: Any) -> Any:
    paint, pieces = outline.paint, _pieces(outline.path)
    if paint.rule == "evenodd":
        pieces = _with_holes(pieces)
    dashes = tuple(dash / paint.width for dash in paint.dashes)  # matplotlib counts in pen widths
    patch = PathPatch(
        Path.make_compound_path(*pieces),
        facecolor=to_rgba(paint.fill, paint.fill_opacity),
        edgecolor=to_rgba(paint.stroke, paint.stroke_opacity),
        linewidth=paint.width * POINT,
        linestyle=(0, dashes) if dashes else "solid",
        capstyle=paint.cap,
        joinstyle="round",
        snap=False,
        transform=Affine2D().scale(1 / DETAIL).translate(outline.x, outline.y) + to_paper,
    )
    if outline.clip:
        left, top, width, height = outline.clip
        patch.set_clip_box(
            TransformedBbox(Bbox.from_bounds(left, top + height, width, -height), to_paper)
        )
    return patch


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for letter, rest in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers, step = list(map(float, rest.split())), TAKES.get(letter.lower(), 1)
        for start in range(0, len(numbers) or 1, step):
            yield letter, numbers[start : start + step]
            letter = {"M": "L", "m": "l"}.get(letter, letter)  # points after a move are joined


def _pieces(path: str) -> list[Any]:
    """Each stroke of the pen in a mark's SVG path. Points are complex numbers on the way."""
    strokes: list[list[tuple[complex, Any]]] = []
    pen = 0j
    for letter, numbers in _commands(path):
        origin, before = pen if letter.islower() else 0j, pen
        match letter.lower():
            case "h":
                pen = complex(origin.real + numbers[0], pen.imag)
            case "v":
                pen = complex(pen.real, origin.imag + numbers[0])
            case "z":
                pen = strokes[-1][0][0]
            case _:
                pen = origin + complex(*numbers[-2:])
        if letter in "Mm":
            strokes.append([(pen, Path.MOVETO)])
        elif letter == "a":
            strokes[-1] += [(point, Path.CURVE4) for point in _half_circle(before, pen)]
        else:
            strokes[-1].append((pen, Path.CLOSEPOLY if letter == "z" else Path.LINETO))
    return [
        Path([(point.real, point.imag) for point, _ in stroke], [code for _, code in stroke])
        for stroke in strokes
        if len(stroke) > 1
    ]


def _half_circle(start: complex, end: complex) -> list[complex]:
    """The only arc that marks use, as two Bézier curves."""
    centre = (start + end) / 2
    quarter = (1 - ROUND * 1j, ROUND - 1j, -1j)
    return [centre + (start - centre) * turn * step for turn in (1, -1j) for step in quarter]


def _with_holes(rings: list[Any]) -> list[Any]:
    """matplotlib has no even-odd rule: a ring is a hole if it runs against the one outside."""
    turned = []
    for ring in rings:
        x, y = ring.vertices.T
        others = (other for other in rings if other is not ring)
        depth = sum(other.contains_points(ring.vertices).mean() > 0.5 for other in others)
        clockwise = x @ np.roll(y, -1) > y @ np.roll(x, -1)
        turned.append(ring if clockwise == depth % 2 else Path(ring.vertices[::-1], ring.codes))
    return turned
