"""The keys and gestures that work the projector."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from pyscript import document, window

from heldout.browser import terms
from heldout.browser.scope import Scope

if TYPE_CHECKING:
    from heldout.browser.projector import Projector

PAGING = {"PageDown": 1, "PageUp": -1}
ARROWS = {"ArrowRight": 1, "ArrowLeft": -1, "ArrowDown": 1, "ArrowUp": -1}
MODIFIERS = ("Alt", "Control", "Meta", "Shift")

# What keeps some keys, or a touch, to itself.
TYPED_IN = "textarea, [type=text], [type=number], .cm-editor"
STEERED = "[type=range], [type=radio], [role=slider], .drawing"
PRESSED = "button, summary, a, [type=radio], [type=checkbox]"
TOUCHED = f"{TYPED_IN}, {PRESSED}, input, label, .handle, .sketch"

SWIPE, TAP = 50, 10  # pixels: the least that a swipe moves, and the most that a tap does
SCROLL = 80


def listen(projector: Projector, scope: Scope) -> None:
    # On the way down, so that neither a slider nor an editor sees a clicker's keys.
    on_key = scope.proxy(partial(_on_key, projector))
    window.addEventListener("keydown", on_key, True)
    scope.callback(window.removeEventListener, "keydown", on_key, True)
    scope.listen(window, "click", lambda _: _blank(False))

    starts: dict[int, tuple[float, float]] = {}

    def on_down(event: Any) -> None:
        starts.clear()  # a second finger is a pinch
        if event.pointerType == "touch" and event.isPrimary and not event.target.closest(TOUCHED):
            starts[event.pointerId] = event.clientX, event.clientY

    def on_up(event: Any) -> None:
        if start := starts.pop(event.pointerId, None):
            projector.turn(_gesture(event, event.clientX - start[0], event.clientY - start[1]))

    scope.listen(projector.main, "pointerdown", on_down)
    scope.listen(projector.main, "pointerup", on_up)


def _gesture(event: Any, across: float, down: float) -> int:
    """The screens that a touch turns by."""
    if abs(across) > max(SWIPE, 2 * abs(down)):
        return 1 if across < 0 else -1
    if max(abs(across), abs(down)) < TAP and not event.target.closest(".stage, .cell"):
        return -1 if event.clientX < window.innerWidth / 3 else 1
    return 0


def _blank(wanted: bool) -> None:
    document.body.classList.toggle("blank", wanted)


def _on_key(projector: Projector, event: Any) -> None:
    if event.altKey or event.ctrlKey or event.metaKey or event.key in MODIFIERS:
        return
    if document.body.classList.contains("blank"):
        _blank(False)
    elif not _obey(projector, event):
        return
    event.preventDefault()
    event.stopPropagation()


def _obey(projector: Projector, event: Any) -> bool:
    """Returns False if the key is not the projector's."""
    key, within = event.key, event.target.closest
    if key in PAGING:
        # A clicker has no other keys, so these must reach the foot of a screen that scrolls.
        if not _scroll(projector.main, 0, PAGING[key] * projector.main.clientHeight * 0.8):
            projector.turn(PAGING[key])
    elif key == "Escape" and within(".cm-editor"):
        projector.main.focus()  # out of the editor first, which also closes its suggestions
    elif key == "Escape":
        if not terms.dismiss():
            projector.leave()
    elif within(TYPED_IN):
        return False
    elif key in ("b", "B", "."):
        _blank(True)
    elif key in ("f", "F"):
        projector.enlarge()
    elif key == " " and not within(PRESSED):
        projector.turn(-1 if event.shiftKey else 1)
    elif within(STEERED):
        return False
    elif key == "Enter" and not within(PRESSED):
        projector.reveal()
    elif key == "Home":
        projector.go(0)
    elif key == "End":
        projector.go_to_end()
    elif key in ARROWS:
        if not _scroll_by_arrow(projector.main, event):
            projector.turn(ARROWS[key])
    else:
        return False
    return True


def _scroll_by_arrow(main: Any, event: Any) -> bool:
    """An arrow scrolls what has the focus, or else the screen, while there is more that way."""
    way = ARROWS[event.key] * SCROLL
    if event.key in ("ArrowDown", "ArrowUp"):
        return _scroll(event.target, 0, way) or _scroll(main, 0, way)
    return _scroll(event.target, way, 0)


def _scroll(box: Any, across: float, down: float) -> bool:
    """Returns whether it moved."""
    left, top = box.scrollLeft, box.scrollTop
    box.scrollBy(across, down)
    return abs(box.scrollLeft - left) + abs(box.scrollTop - top) > 2
