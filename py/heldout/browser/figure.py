"""Route a figure's events to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyscript import document

from heldout.browser import actions, keyboard, pointer
from heldout.browser.live import LiveFigure
from heldout.browser.scope import Scope

HANDLERS: dict[str, Callable[[LiveFigure, Any], None]] = {
    "input": actions.on_input,
    "change": actions.on_change,
    "click": actions.on_click,
    "keydown": keyboard.on_key,
    "focusout": keyboard.on_blur,
    "pointerdown": pointer.on_down,
    "pointermove": pointer.on_move,
    "pointerup": pointer.on_up,
    "pointercancel": pointer.on_up,
    "pointerleave": pointer.on_leave,
}


def attach(element: Any, scope: Scope) -> None:
    live = LiveFigure(element, scope)
    for name, handler in HANDLERS.items():
        scope.listen(element, name, partial(handler, live))
    scope.listen(document, "keydown", partial(keyboard.on_escape, live))
    actions.watch_data_fold(live)
