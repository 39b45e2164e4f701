"""Grid lines, ticks and axis titles. Text is placed in percentages, so it never shrinks."""

from functools import lru_cache

from heldout.chart.scales import Frame
from heldout.markup import Node

LETTER = 7  # pixels: a generous width for one character of a tick's label


def _ticks(frame: Frame) -> tuple[tuple[float, ...], tuple[float, ...]]:
    across, up = min(7, max(4, frame.width // 65)), min(7, max(3, frame.height // 42))
    return frame.x.tick_values(across), frame.y.tick_values(up)


@lru_cache(maxsize=64)
def left_margin(frame: Frame) -> int:
    """The room, in pixels, that the labels on the vertical axis need."""
    return 13 + LETTER * max((len(frame.y.text(tick)) for tick in _ticks(frame)[1]), default=0)


@lru_cache(maxsize=64)
def axes(frame: Frame) -> Node:
    x_ticks, y_ticks = _ticks(frame)
    lines, words = [], []  # the words stand clear of a handle on the plot's edge
    for tick in x_ticks:
        x, _ = frame.percent(tick, frame.y.low)
        if frame.x.grid:
            lines.append(Node("line", {"x1": x, "x2": x, "y2": "100%"}))
        place = {"class": "tick middle", "x": x, "y": "100%", "dy": "19"}
        words.append(Node("text", place, frame.x.text(tick)))
    for tick in y_ticks:
        _, y = frame.percent(frame.x.low, tick)
        if frame.y.grid:
            lines.append(Node("line", {"y1": y, "y2": y, "x2": "100%"}))
        place = {"class": "tick end", "x": "-10", "y": y, "dy": "4"}
        words.append(Node("text", place, frame.y.text(tick)))
    if x_ticks:
        lines.append(Node("line", {"class": "base", "y1": "100%", "y2": "100%", "x2": "100%"}))
    under = {"class": "axis-title middle", "x": "50%", "y": "100%", "dy": "37"}
    above = {"class": "axis-title", "x": str(2 - left_margin(frame)), "y": "-11"}
    words += [Node("text", under, frame.x.label), Node("text", above, frame.y.label)]
    return Node("g", {"class": "axes"}, lines + words)
