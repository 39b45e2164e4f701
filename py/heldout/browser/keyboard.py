"""The keyboard's way to all that a pointer does in a panel."""

from typing import Any

from heldout.browser.live import LiveFigure
from heldout.browser.pointer import panel_of, pick
from heldout.chart import Panel

ARROWS = {"ArrowRight": (1, 0), "ArrowLeft": (-1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
STRIDE = 10  # steps at a time while Shift is held


def on_escape(live: LiveFigure, event: Any) -> None:
    """Wherever the focus is, since the pointer may be what opened the details."""
    if event.key == "Escape":
        live.point_at(None)


def on_key(live: LiveFigure, event: Any) -> None:
    panel = panel_of(live, event.target.closest(".plot"))
    if panel is None or event.altKey or event.ctrlKey or event.metaKey:
        return
    if event.key == "Enter":
        pick(live)
    elif event.key in ARROWS:
        event.preventDefault()
        stride = STRIDE if event.shiftKey else 1
        right, up = (stride * step for step in ARROWS[event.key])
        if number := event.target.getAttribute("data-handle"):
            live.set(live.figure.nudged(panel.handles[int(number)], live.values, right, up))
        else:
            _walk(live, panel, right - up)


def _walk(live: LiveFigure, panel: Panel, steps: int) -> None:
    items = panel.items()
    if items:
        before = items.index(live.pointed) if live.pointed in items else -1 if steps > 0 else 0
        live.point_at(items[(before + steps) % len(items)])


def on_blur(live: LiveFigure, event: Any) -> None:
    if event.target.matches(".drawing"):
        live.point_at(None)
