"""The page's end of static/service-worker.js, which keeps the course for use offline."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser.addresses import SINGLE_FILE
from heldout.browser.scope import ROOT, Scope

SETTLE = 2  # seconds for the first figures to go live, before anything else is fetched
NEWER = '<p class="newer" role="status">A newer version is ready. <button>Reload</button></p>'


class KeepError(Exception):
    """The course could not be kept. The message is for the user."""


def container() -> Any:
    """Plain http has none, and nor has a browser whose storage is blocked."""
    try:
        return window.navigator.serviceWorker
    except (AttributeError, JsException):
        return None


def start() -> None:
    # A figure alone is a guest in someone else's page, and leaves nothing behind.
    if container() and not SINGLE_FILE and not document.body.classList.contains("alone"):
        scope = Scope()
        scope.run(_register_soon(scope))


async def _register_soon(scope: Scope) -> None:
    await asyncio.sleep(SETTLE)
    link = document.createElement("link")
    link.rel, link.href = "manifest", ROOT + "app.webmanifest"
    document.head.append(link)
    scope.listen(container(), "controllerchange", lambda _: scope.run(_offer_newer(scope)))
    await _offer_newer(scope)


async def _offer_newer(scope: Scope) -> None:
    with suppress(KeepError):  # nobody has asked for the course to be kept, so nothing is said
        replaced = (await ask(await worker(), "status"))["replaced"]
        if replaced > window.performance.timeOrigin and not document.querySelector(".newer"):
            document.body.insertAdjacentHTML("beforeend", NEWER)
            button = document.querySelector(".newer button")
            scope.listen(button, "click", lambda _: window.location.reload())


async def worker(newest: bool = False) -> Any:
    """The service worker in charge, installed first if there is none."""
    try:
        registration = await container().register(ROOT + "service-worker.js")
    except JsException as error:
        raise KeepError(f"this browser would not keep it ({error.name})") from None
    if not registration:
        raise KeepError("this browser would not keep it")
    if newest:
        with suppress(JsException):  # offline, where the version at hand is the newest
            await registration.update()
    while (newest or not registration.active) and (registration.installing or registration.waiting):
        await asyncio.sleep(0.1)
    if not registration.active:
        raise KeepError("a download failed, or this browser has no room")
    while registration.active.state == "activating":  # it has yet to note what it replaced
        await asyncio.sleep(0.1)
    return registration.active


async def ask(worker: Any, *question: str, progress: Callable[[int], None] = lambda _: None) -> Any:
    answers, channel = asyncio.Queue[str](), window.MessageChannel.new()
    with Scope() as scope:
        scope.callback(channel.port1.close)
        scope.listen(channel.port1, "message", lambda event: answers.put_nowait(event.data))
        scope.listen(worker, "statechange", lambda _: answers.put_nowait('["state", null]'))
        channel.port1.start()
        worker.postMessage(to_js(question), to_js([channel.port2]))
        while worker.state != "redundant":
            match json.loads(await answers.get()):
                case ["received", count]:
                    progress(count)
                case ["failed", why]:
                    raise KeepError(why)
                case ["done", answer]:
                    return answer
    raise KeepError("the course has just been updated")
