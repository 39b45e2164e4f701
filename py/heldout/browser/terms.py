"""The definitions that open over a page. CSS opens them; this serves Escape and a finger."""

from typing import Any

from pyscript import document

from heldout.browser.scope import Scope

HOLDERS = ":is(.term, .map li)"


def dismiss() -> bool:
    """Shut those that are open, until they are next reached. Returns whether any was."""
    holders = document.querySelectorAll(f"{HOLDERS}:is(:hover, :focus-within):not(.dismissed)")
    for holder in holders:
        holder.classList.add("dismissed")
    return holders.length > 0


def attach(scope: Scope) -> None:
    first_tap = False

    def on_down(event: Any) -> None:
        nonlocal first_tap
        first_tap = event.pointerType == "touch" and not event.target.closest("a:focus")

    def on_click(event: Any) -> None:
        """A finger cannot hover, so one tap shows a definition and a second follows the link."""
        if first_tap and event.detail and (link := event.target.closest(".term > a")):
            event.preventDefault()
            link.focus()

    def on_reach(event: Any) -> None:
        holder = event.target.closest(f"{HOLDERS}.dismissed")
        if holder and not holder.contains(event.relatedTarget):
            holder.classList.remove("dismissed")

    main = document.querySelector("main")
    scope.listen(document, "keydown", lambda event: event.key == "Escape" and dismiss())
    scope.listen(main, "pointerdown", on_down)
    scope.listen(main, "click", on_click)
    scope.listen(main, "pointerover", on_reach)
    scope.listen(main, "focusin", on_reach)
