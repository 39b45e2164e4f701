"""The “Save for offline” button. What it says comes from what is really in the cache."""

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from heldout.browser import keeper
from heldout.browser.addresses import SINGLE_FILE
from heldout.browser.scope import Scope

UNABLE = "A browser can save a site only over https, with storage allowed. Take the one file."

_SAVING = Scope()


class Saver:
    def __init__(self, element: Any) -> None:
        self._element = element
        self._button, self._bar, self._status = map(
            element.querySelector, ("button", "progress", ".status")
        )
        self._kept = self._size = 0

    async def open(self) -> None:
        self._button.disabled = False
        self._enter("live", "")
        with suppress(keeper.KeepError):  # the button will say why, if it is pressed
            status = await keeper.ask(await keeper.worker(), "status")
            if self._element.dataset.state != "busy":
                self._enter("live", self._describe(status))

    async def save(self) -> None:
        if self._element.dataset.state == "busy":
            return
        self._enter("busy", "Saving the lessons…")
        try:
            worker = await keeper.worker(newest=True)
            self._describe(status := await keeper.ask(worker, "want everything"))
            for path in status["missing"]:
                await keeper.ask(worker, "keep", path, progress=self._advance)
            self._enter("live", self._describe(await keeper.ask(worker, "status")))
        except keeper.KeepError as error:
            self._enter("live", f"Not saved: {error}. Press again to go on from here.")
        else:
            with suppress(AttributeError, JsException):
                await window.navigator.storage.persist()

    def _describe(self, status: dict[str, Any]) -> str:
        self._size, left = status["size"], sum(status["missing"].values())
        self._kept = self._size - left
        self._bar.max, self._bar.value = self._size, self._kept
        if status["missing"]:
            return f"{max(left / 1e6, 1):.0f} MB still to save, of {self._size / 1e6:.0f} MB."
        return f"Saved: all {self._size / 1e6:.0f} MB. The whole course now works offline."

    def _advance(self, received: int) -> None:
        self._bar.value = self._kept = self._kept + received
        self._enter("busy", f"Saving: {self._kept / 1e6:.0f} of {self._size / 1e6:.0f} MB…")

    def _enter(self, state: str, message: str) -> None:
        self._element.dataset.state = state
        self._button.ariaDisabled = str(state == "busy").lower()
        if self._status.textContent != message:
            self._status.textContent = message


def attach(element: Any, scope: Scope) -> None:
    if SINGLE_FILE or not keeper.container():
        element.dataset.state = "live"
        element.querySelector(".status").textContent = UNABLE
        return
    saver = Saver(element)
    # In a scope of its own, so that saving goes on while the student reads a lesson.
    scope.listen(element.querySelector("button"), "click", lambda _: _SAVING.run(saver.save()))
    scope.run(saver.open())
