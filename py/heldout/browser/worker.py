"""The page's end of static/worker.js. A worker does one thing at a time."""

import asyncio
import json
from collections.abc import Callable
from functools import cache
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from heldout.browser.addresses import SINGLE_FILE
from heldout.browser.scope import RUNTIME, Scope
from heldout.cells.output import Block
from heldout.classroom.jobs import Say

UNREADABLE = "A file was changed or moved after it was chosen. Choose it again."


class JobError(Exception):
    """A job did not finish. The message is for the user."""


@cache
def _script() -> str:
    # Only a worker made from a blob is held to the page's security policy. Its import is dynamic
    # because Firefox would send a static one past the service worker, and so fail offline.
    load = f"import({json.dumps(RUNTIME + 'worker.js')})"
    code = to_js([f"onmessage = (first) => {load}.then(() => onmessage(first), reportError);"])
    return window.URL.createObjectURL(window.Blob.new(code, to_js({"type": "text/javascript"})))


async def _start() -> Any:
    if SINGLE_FILE:
        return await window.heldoutWorker()
    return window.Worker.new(_script(), to_js({"type": "module"}))


class Worker:
    def __init__(self, waiting: str) -> None:
        self._waiting = waiting
        self._scope: Scope | None = None
        self._turn = asyncio.Lock()

    async def run(
        self, code: str, checker: str, show: Callable[[Block], None], say: Say
    ) -> tuple[str, str]:
        """How a cell's run ended, and what to say of it. Cancelling stops the code at once."""
        cues = code + " heldout" * bool(checker)
        status, message = await self._ask({"code": code, "checker": checker}, [], cues, show, say)
        if status == "broken":
            message = f"Python could not run this ({message}). Your code is kept: run it again."
        return status, message

    async def do(
        self, job: str, files: list[Any], say: Say, *, libraries: str = "pandas", **arguments: Any
    ) -> dict[str, Any]:
        """Run a job (see classroom/jobs.py), named as "module:function", on the browser's Files.

        The `libraries` that it will import are fetched side by side, while Python starts.
        """
        cues = " ".join([libraries, *(file.name for file in files)])
        request = {"job": job, "arguments": arguments}
        status, result = await self._ask(request, files, cues, lambda _: None, say)
        if status == "broken":
            raise JobError(f"Python could not do this ({result}). Try again.")
        if status != "done":
            raise JobError(result)
        return result

    async def _ask(
        self,
        request: dict[str, Any],
        files: list[Any],
        cues: str,
        show: Callable[[Block], None],
        say: Say,
    ) -> tuple[str, Any]:
        if self._turn.locked():
            say(self._waiting)
        async with self._turn:
            status = "stopped"
            try:
                say("Running…" if self._scope else "Starting Python…")
                await self._send(request, files, cues)
                status, message = await self._follow(show, say)
            finally:
                if status in ("stopped", "exhausted", "broken") and self._scope:
                    self._scope.close()
                    self._scope = None
        return status, message

    async def _send(self, request: dict[str, Any], files: list[Any], cues: str) -> None:
        if self._scope is None:
            self._worker = await _start()
            self._scope, self._messages = Scope(), asyncio.Queue[list[Any]]()
            self._scope.callback(self._worker.terminate)
            put, lost = self._messages.put_nowait, ["end", "broken", "its worker failed"]
            self._scope.listen(self._worker, "message", lambda event: put(json.loads(event.data)))
            self._scope.listen(self._worker, "error", lambda _: put(lost))
        try:  # here, since WebKit lets no worker in a page from disk read a file
            uploads = [[file.name, await file.arrayBuffer()] for file in files]
        except JsException:
            raise JobError(UNREADABLE) from None
        message = {
            "runtime": RUNTIME,
            "wasm": await window.heldoutDownloads.wasm,  # compiled already, for the page
            "request": json.dumps(request),
            "uploads": uploads,
            "cues": cues,
        }
        self._worker.postMessage(to_js(message), to_js([content for _, content in uploads]))

    async def _follow(
        self, show: Callable[[Block], None], say: Callable[[str], None]
    ) -> tuple[str, str]:
        while True:
            match await self._messages.get():
                case ["loading", received, expected]:
                    say(f"Loading libraries: {received / 1e6:.0f} of {expected / 1e6:.0f} MB…")
                case ["running"]:
                    say("Running…")
                case ["say", words]:
                    say(words)
                case ["block", block]:
                    show(tuple(block))
                case ["end", status, message]:
                    return status, message


CELLS = Worker("Waiting for another cell, which is still running…")
TOOLS = Worker("Waiting for the last step to finish…")  # apart, where no cell's code can reach
