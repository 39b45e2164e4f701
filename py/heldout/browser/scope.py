"""What a page holds on to, so that all of it can be let go when the reader moves on."""

import asyncio
import traceback
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy, to_js

# The site's root and its runtime's folder, as full addresses. boot.js works them out.
ROOT: str = document.documentElement.dataset.root
RUNTIME: str = document.documentElement.dataset.runtime


def log(error: BaseException) -> None:
    window.console.error("".join(traceback.format_exception(error)))


def say(element: Any, message: str) -> None:
    element.querySelector(".status").textContent = message


def report(element: Any, error: Exception) -> None:
    """Show a failure in the part of the page that it belongs to."""
    element.dataset.state, element.dataset.stale = "error", ""
    say(element, f"This could not be drawn ({type(error).__name__}: {error}).")
    log(error)


async def fetch_text(address: str) -> str:
    response = await window.fetch(address)
    if not response.ok:
        raise OSError(f"the server answered {response.status}")
    return await response.text()


class Scope(ExitStack):
    """Listeners, observers and tasks that all end on `close`."""

    def __init__(self) -> None:
        super().__init__()
        self._tasks: set[asyncio.Task[None]] = set()
        self.callback(lambda: [task.cancel() for task in self._tasks])

    def proxy(self, function: Callable[..., Any]) -> Any:
        """The function, as JavaScript can keep it."""
        proxy = create_proxy(function)
        self.callback(proxy.destroy)
        return proxy

    def listen(self, target: Any, event: str, handler: Callable[[Any], object]) -> None:
        proxy = self.proxy(handler)
        target.addEventListener(event, proxy)
        self.callback(target.removeEventListener, event, proxy)

    def when_near(self, element: Any, handler: Callable[[], object]) -> None:
        """Call the handler once, just before the element scrolls into view."""

        def on_sight(entries: Any, observer: Any) -> None:
            if any(entry.isIntersecting for entry in entries):
                observer.disconnect()
                handler()

        near = to_js({"rootMargin": "200px"})
        observer = window.IntersectionObserver.new(self.proxy(on_sight), near)
        observer.observe(element)
        self.callback(observer.disconnect)

    def run(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log(error)
