"""Keep the page's address in step with its figures."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING

from pyscript import window

from heldout.browser import addresses
from heldout.browser.scope import Scope
from heldout.engine import address

if TYPE_CHECKING:
    from heldout.browser.live import LiveFigure

# Rewriting the address costs more than a redraw, and browsers ration it, so wait for a pause.
PAUSE = 0.2

_changed: dict[LiveFigure, float] = {}


def attach(scope: Scope) -> None:
    # A click may be on a link, and Back should then return to the figures as they were left.
    scope.listen(window, "click", lambda _: write_address())
    scope.callback(_changed.clear)


def follow(live: LiveFigure) -> None:
    """Back to an anchor in the same page leaves a figure as it is, so the address must catch up."""
    live.scope.listen(window, "popstate", lambda _: keep_in_address(live))


def keep_in_address(live: LiveFigure) -> None:
    if not _changed:
        asyncio.get_event_loop().call_later(PAUSE, _write_if_paused)
    _changed[live] = time.monotonic()


def _write_if_paused() -> None:
    left = max(_changed.values(), default=0) + PAUSE - time.monotonic()
    if left > 0:
        asyncio.get_event_loop().call_later(left, _write_if_paused)
    else:
        write_address()


def write_address() -> None:
    """Write what has changed now, without waiting for a pause."""
    if not _changed:
        return
    here = window.location
    query = here.search
    for live in _changed:
        query = address.write(live.figure, live.values, query, live.prefix)
    _changed.clear()
    window.history.replaceState(window.history.state, "", here.pathname + query + here.hash)


def link_to(live: LiveFigure) -> str:
    """This page's address, with every figure's state, scrolled to this figure."""
    write_address()
    here = window.location
    query = address.write(live.figure, live.values, here.search, live.prefix, always=True)
    return addresses.here() + query + (f"#{live.figure.id}" if live.prefix else "")
