"""Set panels, tables and words on a sheet, from the top down, as chart.css sets them in a page."""

import math
from collections.abc import Sequence

from heldout.chart.axes import axes
from heldout.chart.handles import Handle
from heldout.chart.lettering import width_of, wrapped
from heldout.chart.marks import Label, symbol
from heldout.chart.panel import STRIP, Panel, margins
from heldout.chart.sheet import Box, Outline, Paint, Sheet, Words, paint_of, pixels, rectangle, rule
from heldout.chart.styles import Styles
from heldout.chart.table import Table
from heldout.markup import Node

MARGIN, GAP, PADDING = 20, 10, 8
SIZE, LEADING = 13, 1.35
SMALLEST, LARGEST = 0.66, 1.3  # how far a part shrinks before it wraps, and how far it grows
KNOB, KNOB_SHIFT = 8.25, {"on": 0, "above": -15, "below": 15}

Part = Panel | Table


class Typesetter:
    """`y` is the foot of what has been set so far. `width` leaves out the margins."""

    def __init__(self, styles: Styles, width: int) -> None:
        self.styles, self.width, self.y = styles, width, float(MARGIN)
        self.things: list[Outline | Words] = []
        root = styles.of("div")
        self.ink, self.quiet, self.ground = root["color"], root["--quiet"], root["--ground"]
        self.hairline = Paint(stroke=root["--hairline"])

    def sheet(self, title: str, description: str) -> Sheet:
        size = self.width + 2 * MARGIN, math.ceil(self.y) + MARGIN
        return Sheet(*size, self.ground, title, description, self.things)

    def lines(self, words: Words, room: float) -> float:
        """Wrap words whose top is at their y. Returns their foot."""
        y = words.y
        for line in wrapped(words.text, room, words.size, words.bold):
            self.things.append(words._replace(text=line, y=y + words.size))
            y += words.size * LEADING
        return y

    def paragraph(self, text: str, colour: str, size: float, bold: bool = False) -> None:
        self.y = self.lines(Words(text, MARGIN, self.y, colour, size, bold), self.width) + 6

    def divide(self) -> None:
        self.things.append(rule(MARGIN, self.y + 4, self.width, 0, self.hairline))
        self.y += 14

    def parts(self, parts: Sequence[Part]) -> None:
        """Parts share a row in proportion to their widths."""
        for row in _rows(parts, self.width):
            fixed = sum(map(_sides, row)) + GAP * (len(row) - 1)
            scale = min(LARGEST, (self.width - fixed) / sum(part.width for part in row))
            widths = [_sides(part) + part.width * scale for part in row]
            left, feet = MARGIN + (self.width - sum(widths) - GAP * (len(row) - 1)) / 2, []
            for part, width in zip(row, widths, strict=True):
                top = self.lines(Words(part.title, left, self.y, self.ink, 14, True), width)
                if isinstance(part, Panel):
                    feet.append(self._panel(part, left, top, scale))
                else:
                    feet.append(self._table(part, left, top, width))
                left += width + GAP
            self.y = max(feet) + GAP

    def key(self, entries: Sequence[tuple[str, str, str]]) -> None:
        """Each entry is its words, and its sample's classes and path."""
        widths = [41 + width_of(words, SIZE) for words, _, _ in entries]
        for row in _fitting(widths, self.width):
            left = MARGIN + (self.width - sum(widths[index] for index in row) + 16) / 2
            for index in row:
                words, classes, path = entries[index]
                paint = paint_of(self.styles.of("path", classes))
                self.things.append(Outline(path, left, self.y, paint))
                self.things.append(Words(words, left + 26, self.y + 11.5, self.quiet))
                left += widths[index]
            self.y += 20
        self.y += 6 * bool(entries)

    def _panel(self, panel: Panel, left: float, top: float, scale: float) -> float:
        above, _, below, beside = margins(panel.frame)
        height = panel.height if panel.height <= STRIP else round(panel.height * scale)
        frame = panel.frame._replace(width=round(panel.width * scale), height=height)
        x, y = left + beside, top + above
        box = x, y, frame.width, height
        for node in axes(panel.frame).content:
            if isinstance(node, Node):
                self._placed(node, box, "axes")
        for mark in panel.marks:
            if not isinstance(mark, Label) and (drawn := mark.node(frame).attributes)["d"]:
                paint = paint_of(self.styles.of("path", drawn["class"]))
                self.things.append(Outline(drawn["d"], x, y + height, paint, box))
        for mark in panel.marks:
            if isinstance(mark, Label):
                self._placed(mark.node(panel.frame), box)
        for handle in panel.handles:
            across, down = frame.pixels(handle.x, handle.y)
            self._knob(handle, x + float(across), y + float(down) + KNOB_SHIFT[handle.side])
        return y + height + below

    def _placed(self, node: Node, box: Box, within: str = "") -> None:
        """A line or text of the page's SVG, which is placed in percentages of a box."""
        style = self.styles.of(node.tag, node.attributes.get("class", ""), within)

        def at(name: str) -> float:
            start, length = box[::2] if name.startswith("x") else box[1::2]
            given = node.attributes.get(name, "0")
            offset = float(given[:-1]) * length / 100 if given.endswith("%") else float(given)
            return start + offset + float(node.attributes.get(f"d{name}", 0))

        if node.tag == "line":
            x, y = at("x1"), at("y1")
            self.things.append(rule(x, y, at("x2") - x, at("y2") - y, paint_of(style)))
        elif text := str(node.content).strip():
            look = "font-weight" in style, style.get("text-anchor", "start")
            halo = pixels(style.get("stroke-width", "0"))
            self.things.append(Words(text, at("x"), at("y"), style["fill"], SIZE, *look, halo))

    def _knob(self, handle: Handle, x: float, y: float) -> None:
        style = self.styles.of("div", handle.role)
        paint = Paint(self.ground, stroke=style["--hue"], width=2.5)
        self.things.append(Outline("M0 0" + symbol("circle", KNOB), x, y, paint))
        if handle.letter:
            self.things.append(
                Words(handle.letter, x, y + 3.6, style["--word"], 11, True, "middle")
            )

    def _table(self, table: Table, left: float, top: float, width: float) -> float:
        """Every row, however few of them the page has room for."""
        widths, tint = _column_widths(table, width), self.styles.of("td", "lit")["background"]
        lit = Paint(tint[:7], int(tint[7:] or "ff", 16) / 255)
        for number, row in enumerate([table.head, *table.rows], -1):
            cells, first, x, foot = [], len(self.things), left, top + 3 + SIZE * LEADING
            for column, (text, room) in enumerate(zip(row, widths, strict=False)):
                anchor = "start" if column in table.words else "end"
                edge = x + PADDING if anchor == "start" else x + room - PADDING
                colour = self.quiet if number < 0 else self.ink
                bold = _is_bold(table, number, column)
                words = Words(text, edge, top + 3, colour, SIZE, bold, anchor)
                foot = max(foot, self.lines(words, room - 2 * PADDING))
                cells += [(x, room)] * ((number, column) in table.lit)
                x += room
            foot += 4
            self.things[first:first] = [rectangle((x, top, w, foot - top), lit) for x, w in cells]
            self.things.append(rule(left, foot, width, 0, self.hairline))
            top = foot
        return top


def _sides(part: Part) -> int:
    return sum(margins(part.frame)[1::2]) if isinstance(part, Panel) else 60


def _fitting(widths: Sequence[float], room: float) -> list[list[int]]:
    """The things' numbers, in rows that fit the room."""
    rows: list[list[int]] = []
    for index, width in enumerate(widths):
        if rows and sum(widths[other] for other in rows[-1]) + width <= room:
            rows[-1].append(index)
        else:
            rows.append([index])
    return rows


def _rows(parts: Sequence[Part], room: int) -> list[list[Part]]:
    least = [_sides(part) + part.width * SMALLEST + GAP for part in parts]
    return [[parts[index] for index in row] for row in _fitting(least, room + GAP)]


def _is_bold(table: Table, row: int, column: int) -> bool:
    return row < 0 or column == 0 or (row, column) in table.lit


def _column_widths(table: Table, room: float) -> list[float]:
    """Each column has room for its longest word, and the rest goes where lines would wrap."""
    least, most = [0.0] * len(table.head), [0.0] * len(table.head)
    for number, row in enumerate([table.head, *table.rows], -1):
        for column, text in enumerate(row):
            whole = [text] if column == 0 else text.split()  # a row's heading stays on one line
            bold = _is_bold(table, number, column)
            least[column] = max([least[column], *(width_of(word, SIZE, bold) for word in whole)])
            most[column] = max(most[column], width_of(text, SIZE, bold))
    room -= 2 * PADDING * len(most)
    if sum(least) < room < sum(most):
        share = (room - sum(least)) / (sum(most) - sum(least))
        most = [low + (high - low) * share for low, high in zip(least, most, strict=True)]
    elif room <= sum(least):
        most = least
    return [2 * PADDING + width * room / (sum(most) or 1) for width in most]
