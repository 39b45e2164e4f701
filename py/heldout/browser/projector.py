"""Present a lesson: of the page's own elements, show one screen's worth at a time."""

import json
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser import clicker, location, spoilers
from heldout.browser.addresses import page_at
from heldout.browser.fitting import Fitting
from heldout.browser.focus import STILL
from heldout.browser.present import PARAMETER
from heldout.browser.scope import Scope


class Projector:
    def __init__(self, element: Any, scope: Scope) -> None:
        self.main, self.place, self._page = document.querySelector("main"), 0, scope
        self._bar = element.querySelector("template").content.firstElementChild
        plan = json.loads(self.main.querySelector("[data-screens]").dataset.screens)
        blocks = list(self.main.querySelectorAll(":scope > h1, :scope > h1 ~ *"))
        self._heads = [head for head, _ in plan]
        self._screens = [[blocks[place] for place in places] for _, places in plan]
        self._showing = Scope()
        scope.callback(self._showing.close)

    def enter(self, place: int) -> None:
        showing = self._showing
        showing.callback(self._shrink)
        spoilers.hide(self.main, showing)
        self.main.before(self._bar)
        showing.callback(self._bar.remove)
        document.body.classList.add("presenting")
        showing.callback(document.body.classList.remove, "presenting", "blank")
        self.main.tabIndex = -1
        showing.callback(self.main.removeAttribute, "tabindex")
        self._fitting = Fitting(self.main, showing)
        showing.listen(self._bar, "click", self._on_button)
        showing.listen(self.main, "click", self._on_link)
        showing.listen(document, "fullscreenchange", self._on_full_screen)
        showing.listen(window, "popstate", lambda _: _keep_in_address(self.place))
        clicker.listen(self, showing)
        self._show(place)

    def leave(self) -> None:
        self._showing.close()
        _keep_in_address(None)
        first = self._screens[self.place][0]
        if self.place:
            first.tabIndex = -1
            first.focus(to_js(STILL))
            first.scrollIntoView()
        else:
            document.querySelector("[data-use=present]").focus(to_js(STILL))
            window.scrollTo(0, 0)

    def turn(self, by: int) -> None:
        self.go(self.place + by)

    def go(self, place: int) -> None:
        if self._within(place) != self.place:
            self._show(place)

    def go_to_end(self) -> None:
        self.go(len(self._screens))

    def reveal(self) -> None:
        """Open the screen's next answer: a guess's, a step's or an exercise's."""
        if fold := self.main.querySelector("[data-shown] .fold:not([open], .hint)"):
            fold.open = True

    def enlarge(self) -> None:
        async def ask() -> None:
            with suppress(AttributeError, JsException):  # a frame or a phone may not allow it
                await document.documentElement.requestFullscreen()

        self._page.run(ask())

    def _shrink(self) -> None:
        if getattr(document, "fullscreenElement", None):
            document.exitFullscreen()

    def _within(self, place: int) -> int:
        return min(max(place, 0), len(self._screens) - 1)

    def _show(self, place: int) -> None:
        for block in self._screens[self.place]:
            block.removeAttribute("data-shown")
        self.place = self._within(place)
        blocks = self._screens[self.place]
        for block in blocks:
            block.dataset.shown = ""
        for widget in self.main.querySelectorAll(
            "[data-shown][data-widget], [data-shown] [data-widget]"
        ):
            widget.dispatchEvent(window.Event.new("heldout:wake"))
        self._label()
        self._fitting.fit(blocks)
        self.main.scrollTop = 0
        if not self._bar.contains(document.activeElement):
            self.main.focus(to_js(STILL))
        _keep_in_address(self.place)

    def _label(self) -> None:
        number, total, head = self.place + 1, len(self._screens), self._heads[self.place]
        part = self._bar.querySelector
        part(".running-head").textContent = head or document.querySelector(".brand").textContent
        part(".count").textContent = f"{number} / {total}"
        part(".spoken").textContent = f"Screen {number} of {total}. {head}"
        part("[data-action=previous]").ariaDisabled = str(number == 1).lower()
        part("[data-action=next]").ariaDisabled = str(number == total).lower()
        self._bar.style.setProperty("--done", f"{number / total:.1%}")

    def _on_button(self, event: Any) -> None:
        if button := event.target.closest("button"):
            if event.detail:  # by pointer: Space and Enter must not then press it again
                self.main.focus(to_js(STILL))
            match button.dataset.action:
                case "previous":
                    self.turn(-1)
                case "next":
                    self.turn(1)
                case "enlarge":
                    self.main.focus(to_js(STILL))
                    self.enlarge()
                case "leave":
                    self.leave()

    def _on_link(self, event: Any) -> None:
        """A link to a part of this lesson turns to the first screen that has it."""
        link = not event.defaultPrevented and event.target.closest("a[href]")
        if not link or not (anchor := link.hash[1:]) or event.ctrlKey or event.metaKey:
            return
        if page_at(window.URL.new(link.href)) == page_at(window.URL.new(window.location.href)):
            event.preventDefault()
            target = document.getElementById(window.decodeURIComponent(anchor))
            for place, blocks in enumerate(self._screens):
                if any(block.contains(target) for block in blocks):
                    self.go(place)
                    break

    def _on_full_screen(self, _: object) -> None:
        if not document.fullscreenElement:  # the browser keeps that Escape to itself
            self.leave()


def _keep_in_address(place: int | None) -> None:
    location.write_address()
    address = window.URL.new(window.location.href)
    address.hash = ""
    if place is None:
        address.searchParams.delete(PARAMETER)
    else:
        address.searchParams.set(PARAMETER, place + 1)
    with suppress(JsException):  # Safari rations this, and a held key can use the ration up
        window.history.replaceState(window.history.state, "", address.href)
