"""Keep the keyboard's place while the page changes under it."""

from collections import deque
from typing import Any

from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser.scope import Scope

CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]"
STILL = {"preventScroll": True}


class Place:
    """Where the focus has been in an element, some of whose controls come and go."""

    def __init__(self, element: Any, scope: Scope) -> None:
        self._element, self._visited = element, deque[Any](maxlen=20)
        self._by_keyboard = False
        scope.listen(element, "focusin", lambda event: self._visit(event.target))
        if focused := element.querySelector(":focus"):
            self._visit(focused)

    def _visit(self, control: Any) -> None:
        self._visited.appendleft(control)
        self._by_keyboard = control.matches(":focus-visible")

    def recover(self) -> None:
        """If the focused control has gone, move to its replacement, or else to the one before."""
        if not self._visited or _usable(last := self._visited[0]):
            return
        if document.activeElement not in (last, document.body):
            return
        controls = list(self._element.querySelectorAll(CONTROLS))
        twins = [control for control in controls if _identity(control) == _identity(last)]
        if heir := next(filter(_usable, [*twins, *self._visited, *controls]), None):
            heir.focus(to_js({"preventScroll": not self._by_keyboard}))


def _usable(control: Any) -> bool:
    return control.getClientRects().length > 0 and not control.matches(":disabled")


def _identity(control: Any) -> list[str]:
    names = ("name", "data-action", "value", "aria-label")
    return [control.localName, *(control.getAttribute(name) or "" for name in names)]


def start_at_the_top() -> None:
    """In a page that was swapped in, of which a screen reader would otherwise say nothing."""
    anchor = document.getElementById(window.location.hash[1:])
    if not document.querySelector("[autofocus]"):
        start = anchor or document.querySelector("h1, figcaption") or document.body
        if not start.matches(CONTROLS):
            start.tabIndex = -1
        start.focus(to_js(STILL))


def wake_ahead(event: Any) -> None:
    """Tab would skip the buttons and handles of a part that is too far off to have woken."""
    if event.key == "Tab":
        parts = list(document.querySelectorAll("[data-widget]"))
        way = event.target.DOCUMENT_POSITION_FOLLOWING
        if event.shiftKey:
            parts, way = parts[::-1], event.target.DOCUMENT_POSITION_PRECEDING
        ahead = (part for part in parts if event.target.compareDocumentPosition(part) & way)
        if part := next(ahead, None):
            part.dispatchEvent(window.Event.new("heldout:wake"))
