"""Move between the site's pages without starting Python again.

The browser's Navigation API looks after history and scrolling. Where there is none, links
load whole pages, as on any site.
"""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException, create_once_callable
from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser import focus, terms
from heldout.browser.addresses import page_at
from heldout.browser.scope import ROOT, Scope, fetch_text


def keep_interpreter(enliven: Callable[[Scope], None]) -> None:
    """Call `enliven` for this page and for each one after it, with a scope that ends with it."""

    def begin(scope: Scope) -> None:
        scope.listen(document, "keydown", focus.wake_ahead)
        terms.attach(scope)
        enliven(scope)

    page = Scope()
    begin(page)
    entries: set[str] = set()  # of the history, passed through while this page has been showing

    def on_navigate(event: Any) -> None:
        nonlocal page
        entries.add(window.navigation.currentEntry.key)
        if not _is_another_page(event, entries):
            return
        entries.clear()
        page.close()
        page = scope = Scope()
        document.body.inert = True  # it answers to nothing now, and is about to go

        async def arrive() -> None:
            new = await _fetch_page()
            if page is not scope:  # the reader has moved on again
                return
            if new is None:
                window.location.reload()
            else:
                _show(new)
                focus.start_at_the_top()
                begin(scope)

        event.intercept(to_js({"handler": create_once_callable(arrive)}))

    if hasattr(window, "navigation"):
        Scope().listen(window.navigation, "navigate", on_navigate)


def _is_another_page(event: Any, entries: set[str]) -> bool:
    if not event.canIntercept or isinstance(event.downloadRequest, str):
        return False
    there, here = window.URL.new(event.destination.url), window.location
    if event.navigationType == "traverse":
        same = (there.pathname, there.search) == (here.pathname, here.search)
        return not same and event.destination.key not in entries
    moves = not event.destination.sameDocument and event.navigationType != "reload"
    return moves and page_at(there) is not None


def _runtime(page: Any) -> str | None:
    script = page.querySelector("script[data-runtime]")
    return script.dataset.runtime + script.dataset.course if script else None


async def _fetch_page() -> Any:
    """The page now in the address, or None unless this interpreter is the one that it needs."""
    try:
        html = await fetch_text(f"{ROOT}{page_at(window.URL.new(window.location.href))}")
    except (OSError, JsException):
        return None
    new = window.DOMParser.new().parseFromString(html, "text/html")
    return new if _runtime(new) == _runtime(document) else None


def _show(new: Any) -> None:
    for element in new.body.querySelectorAll("script[type=py], noscript"):
        element.remove()
    document.title = new.title
    document.body.replaceWith(new.body)
    document.dispatchEvent(window.Event.new("heldout:page"))
