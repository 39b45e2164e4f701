"""A sheet as SVG that needs no CSS, which many programs other than browsers ignore."""

from heldout.chart.scales import DETAIL
from heldout.chart.sheet import Box, Outline, Paint, Sheet, Words, rectangle
from heldout.markup import Node

# These share their widths, and nearly every computer has one of them.
FACES = "Arial, Helvetica, 'Liberation Sans', sans-serif"
SCALE = 0.94  # at which they look the size of the page's typeface


def to_svg(sheet: Sheet) -> str:
    clips: dict[Box, str] = {}
    drawn = [_path(rectangle((0, 0, sheet.width, sheet.height), Paint(sheet.ground)))]
    for thing in sheet.things:
        if isinstance(thing, Words):
            drawn += _text(thing, sheet.ground)
        elif thing.clip:
            # Named for its box, so that several pictures can be pasted into one document.
            name = clips.setdefault(thing.clip, "clip-" + "-".join(map(_number, thing.clip)))
            drawn.append(Node("g", {"clip-path": f"url(#{name})"}, [_path(thing)]))
        else:
            drawn.append(_path(thing))
    root = {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": str(sheet.width),
        "height": str(sheet.height),
        "viewBox": f"0 0 {sheet.width} {sheet.height}",
        "role": "img",
        "font-family": FACES,
        "stroke-linejoin": "round",
    }
    about = [Node("title", {}, sheet.description), Node("desc", {}, sheet.title)]
    defined = Node("defs", {}, [_clip(box, name) for box, name in clips.items()])
    return Node("svg", root, [*about, defined, *drawn]).html()


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _clip(box: Box, name: str) -> Node:
    sides = dict(zip(("x", "y", "width", "height"), map(_number, box), strict=True))
    return Node("clipPath", {"id": name}, [Node("rect", sides)])


def _path(outline: Outline) -> Node:
    paint = outline.paint
    attributes = {
        "transform": f"translate({_number(outline.x)} {_number(outline.y)}) scale({1 / DETAIL})",
        "fill": paint.fill,
        "fill-opacity": _number(paint.fill_opacity),
        "fill-rule": paint.rule,
        "stroke": paint.stroke,
        "stroke-opacity": _number(paint.stroke_opacity),
        "stroke-width": _number(paint.width * DETAIL),
        "stroke-linecap": paint.cap,
        "stroke-dasharray": " ".join(_number(dash * DETAIL) for dash in paint.dashes) or "none",
    }
    return Node("path", attributes | {"d": outline.path})


def _text(words: Words, ground: str) -> list[Node]:
    place = {
        "x": _number(words.x),
        "y": _number(words.y),
        "font-size": _number(words.size * SCALE),
        "font-weight": "bold" if words.bold else "normal",
        "text-anchor": words.anchor,
    }
    # The halo is a copy underneath, since not every program knows `paint-order`.
    halo = {"fill": ground, "stroke": ground, "stroke-width": _number(words.halo)}
    looks = [halo] * bool(words.halo) + [{"fill": words.colour}]
    return [Node("text", place | look, words.text) for look in looks]
