"""A lesson's Present and Print buttons. The projector is set up only when it is asked for."""

from functools import cache
from typing import TYPE_CHECKING, Any

from pyscript import document, window

from heldout.browser.scope import Scope

if TYPE_CHECKING:
    from heldout.browser.projector import Projector

PARAMETER = "screen"  # in the address, counted from 1


def attach(element: Any, scope: Scope) -> None:
    @cache
    def projector() -> "Projector":
        from heldout.browser.projector import Projector

        return Projector(element, scope)

    def present(_: object) -> None:
        projector().enter(projector().place)
        projector().enlarge()

    for use, handler in (("present", present), ("print", lambda _: window.print())):
        button = document.querySelector(f"[data-use={use}]")
        scope.listen(button, "click", handler)
        button.disabled = False
    element.dataset.state = "live"

    asked = window.URLSearchParams.new(window.location.search).get(PARAMETER) or ""
    if asked.isdecimal():
        projector().enter(int(asked[:9]) - 1)
