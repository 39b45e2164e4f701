"""What a run of code shows, as plain data, and how a page draws it. None of it is ever markup."""

from collections.abc import Iterable
from typing import Any

from heldout.markup import Node

# ("text", words), ("error", words), ("table", rows, note)
# or ("image", type, base64, size, alt, its data as table blocks)
Block = tuple[Any, ...]
IMAGE_TYPES = {"png": "image/png", "svg": "image/svg+xml"}


def joined(blocks: Iterable[Block]) -> list[Block]:
    """The blocks, with each run of printed text as one."""
    result: list[Block] = []
    for block in blocks:
        if result and block[0] == result[-1][0] == "text":
            result[-1] = ("text", result[-1][1] + block[1])
        else:
            result.append(block)
    return result


def draw(block: Block, image_address: str = "") -> Node:
    match block:
        case ("table", [head, *rows], note):
            top = Node("thead", {}, [Node("tr", {}, [Node("th", {}, cell) for cell in head])])
            body = [Node("tr", {}, [Node("td", {}, cell) for cell in row]) for row in rows]
            parts = [Node("caption", {}, note), top, Node("tbody", {}, body)]
            return Node("div", {"class": "frame", "tabindex": "0"}, [Node("table", {}, parts)])
        case ("image", kind, content, (width, height), alt, tables):
            source = image_address or f"data:{IMAGE_TYPES[kind]};base64,{content}"
            size = {"width": str(width), "height": str(height), "loading": "lazy"}
            image = Node("img", {"src": source, "alt": alt, **size})
            data = [Node("summary", {}, "Show the data"), Node("div", {}, list(map(draw, tables)))]
            fold = Node("details", {"class": "plotted"}, data)
            return Node("div", {}, [image, fold]) if tables else image
        case _:
            look = "fault" if block[0] == "error" else "printed"
            return Node("pre", {"class": look, "tabindex": "0"}, [Node("samp", {}, block[1])])
