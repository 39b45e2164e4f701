"""Magnify a screen as far as it will go. present.css says what each setting here does."""

import asyncio
from collections.abc import Iterator
from typing import Any

from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser.scope import Scope

# The least room that a screen is laid out in, before it is magnified: (width, height).
PROSE, FIGURE = (600, 380), (800, 520)
STEP = 0.96
LEGIBLE = 0.85  # the least scale on a phone or a zoomed page, where charts' text is then 11 px
PLOTS = (1.3, 1.15, 1, 0.9, 0.8, 0.72, 0.66)  # a panel's size, beside its size in the lesson
# While the type is above AMPLE, it gives way before a panel goes below ROOMY.
AMPLE, ROOMY = 1.2, 0.8
SIDEWAYS = "pre, .formula, .table, .cm-scroller, .scroller, .frame"  # these scroll if too wide


def _scales(scale: float, least: float) -> Iterator[float]:
    yield scale
    while (scale := scale * STEP) >= least:
        yield scale


class Fitting:
    def __init__(self, main: Any, scope: Scope) -> None:
        self._main, self._scope, self._waiting = main, scope, False
        self._blocks: list[Any] = []
        self._fitted = 0  # the height of the content when it was last fitted
        self._observer = window.ResizeObserver.new(scope.proxy(lambda *_: self._check_soon()))
        scope.callback(self._end)
        scope.listen(window, "resize", lambda _: self._refit())
        scope.listen(document.fonts, "loadingdone", lambda _: self._refit())
        scope.listen(window, "pointerup", lambda _: self._check_soon())

    def fit(self, blocks: list[Any]) -> None:
        self._blocks = blocks
        self._observer.disconnect()
        for block in blocks:
            self._observer.observe(block)
        self._refit()

    def _end(self) -> None:
        self._observer.disconnect()
        self._main.removeAttribute("style")
        self._main.removeAttribute("data-layout")
        for block in self._blocks:
            block.removeAttribute("data-shown")
        self._blocks = []

    def _has(self, selector: str) -> bool:
        return bool(self._main.querySelector(f":scope > [data-shown]{selector}"))

    def _refit(self) -> None:
        """The largest type that fits, and then the largest plots. If none does, it scrolls."""
        figure = self._has("[data-figure]")
        layouts = ("", "spread") if figure else ("", "beside") if self._has(".cell") else ("",)
        width, height = window.innerWidth, window.innerHeight
        unit = min(width / 1024, height / 720)  # 1 on a small projector
        # Any smaller, and the back row could not read it.
        least = unit * (1.25 if self._has(" .fold[open]") and not figure else 0.8)
        if unit < 1:
            least = max(least, LEGIBLE)
        across, down = FIGURE if figure else PROSE
        for scale in _scales(max(1, min(width / across, height / down)), least):
            plots = [p for p in PLOTS if p >= ROOMY or scale <= AMPLE * unit] if figure else [1]
            possible = [each for each in layouts if self._try(scale, plots[-1], each)]
            if any(self._try(scale, plot, each) for plot in plots for each in possible):
                break
        else:
            self._try(scale, plots[-1], "")
        self._fitted = self._height()

    def _try(self, scale: float, plot: float, layout: str) -> bool:
        self._main.style.cssText = f"--scale:{scale:.4f};--plot:{plot}"
        self._main.dataset.layout = layout
        return self._fits()

    def _height(self) -> int:
        return sum(block.offsetHeight for block in self._blocks)

    def _fits(self) -> bool:
        main = self._main
        shown = f":is({SIDEWAYS}):is([data-shown], [data-shown] *):not(details:not([open]) *)"
        return main.scrollHeight <= main.clientHeight and all(
            box.scrollWidth <= box.clientWidth + 1 for box in (main, *main.querySelectorAll(shown))
        )

    def _check_soon(self) -> None:
        if not self._waiting:
            self._waiting = True
            self._scope.run(self._check())

    async def _check(self) -> None:
        """The content may have changed. A figure holds still unless it must move, and never
        moves under the pointer."""
        try:
            await asyncio.sleep(0)  # an observer may not resize what it observes
        finally:
            self._waiting = False
        if self._height() == self._fitted or self._main.matches(":active"):
            return
        grown = self._height() > self._fitted
        if not (self._has("[data-figure]") and self._fits()):
            self._refit()
        if grown and (opened := list(self._main.querySelectorAll("[data-shown] .fold[open]"))):
            opened[-1].scrollIntoView(to_js({"block": "nearest"}))
