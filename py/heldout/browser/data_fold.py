"""A figure's “Show the data” fold. While shut, it is empty and costs a redraw nothing."""

import asyncio
from typing import Any

from heldout.browser.live import LiveFigure
from heldout.browser.patch import Region
from heldout.chart.data_tables import data_tables
from heldout.markup import Node

PAUSE = 0.15  # seconds: the tables wait for a slider to rest, so that the picture stays quick
NOTE = Node("p", {}, "Numbers here are rounded. The CSV under Download has every row in full.")


class DataFold:
    def __init__(self, live: LiveFigure, element: Any) -> None:
        self._live, self._element = live, element
        self._region = Region(element.querySelector(".tables"))
        self._due: asyncio.Task[None] | None = None

    def toggled(self) -> None:
        watchers = self._live.watchers
        if self._redrawn in watchers:
            watchers.remove(self._redrawn)
        if self._element.open:
            watchers.append(self._redrawn)
        self._fill()

    def _redrawn(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = self._live.scope.run(self._fill_soon())

    async def _fill_soon(self) -> None:
        await asyncio.sleep(PAUSE)
        self._fill()

    def _fill(self) -> None:
        content = [*data_tables(self._live.view.parts), NOTE] if self._element.open else []
        self._region.show(Node("div", {}, content))
