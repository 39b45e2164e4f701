"""A part of a page whose steps take time: one runs at once, and Cancel stops them all."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from pyodide.ffi import JsException

from heldout.browser import shelf
from heldout.browser.focus import Place
from heldout.browser.scope import Scope
from heldout.browser.worker import JobError

Step = Callable[[], Awaitable[None]]


class Steps:
    """The element holds a `.status`, and a Cancel button that is shown while a step runs."""

    def __init__(self, element: Any, scope: Scope) -> None:
        self._element, self._scope = element, scope
        self._status = element.querySelector(".status")
        self._place = Place(element, scope)
        self._turn = asyncio.Lock()
        self._pending: set[asyncio.Task[None]] = set()
        self._button = element.querySelector("[data-action=cancel]")
        scope.listen(self._button, "click", self._cancel)

    def say(self, words: str) -> None:
        self._status.textContent = words

    def add(self, step: Step) -> None:
        self._element.dataset.state, self._button.hidden = "busy", False
        self._pending.add(task := self._scope.run(self._take(step)))
        task.add_done_callback(self._finished)

    async def keep(self, files: list[Any], settings: dict[str, Any]) -> None:
        await shelf.keep(self._element, files, settings)

    async def fetch(self) -> tuple[list[Any], dict[str, Any]]:
        return await shelf.fetch(self._element)

    async def _take(self, step: Step) -> None:
        async with self._turn:
            self._status.classList.remove("problems")
            try:
                await step()
            except (JobError, JsException, OSError) as error:
                self._status.classList.add("problems")
                self.say(str(error))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._pending.discard(task)
        if not self._pending:
            self._element.dataset.state, self._button.hidden = "live", True
        self._place.recover()

    def _cancel(self, _: object) -> None:
        for task in self._pending:
            task.cancel()
        self.say("Cancelled.")
