"""A tool's files and settings, kept in IndexedDB so that a reload loses nothing.

So that a changed setting does not store large files again, later settings go in a second record.
A stamp ties it to the first, whose files another tab may have replaced.
"""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from heldout.browser.scope import Scope
from heldout.browser.storage import PREFIX

STORE, LATER = "shelf", ":settings"
REFUSALS = OSError, JsException, AttributeError
NOTHING: tuple[list[Any], str] = [], "{}"
NOT_KEPT = "This browser’s storage is blocked or full, so a reload would lose this work."

# So that moving between pages loses nothing, whatever storage does.
_memory: dict[str, tuple[list[Any], str]] = {}
_stored: dict[str, tuple[list[Any], str]] = {}  # the files last seen there, and their stamp


async def _finished(request: Any, *events: str, upgrade: bool = False) -> None:
    """Wait for the first of the events. Raises OSError if the request fails."""
    outcome: asyncio.Future[str] = asyncio.Future()

    def settle(event: Any) -> None:
        if not outcome.done():
            outcome.set_result(event.type)

    with Scope() as scope:
        for name in (*events, "error", "abort"):
            scope.listen(request, name, settle)
        if upgrade:
            scope.listen(
                request, "upgradeneeded", lambda _: request.result.createObjectStore(STORE)
            )
        if await outcome not in events:
            raise OSError(str(request.error))


async def _use(mode: str, action: Callable[[Any], Any]) -> Any:
    opening = window.indexedDB.open(PREFIX, 1)
    await _finished(opening, "success", upgrade=True)
    try:
        transaction = opening.result.transaction(STORE, mode)
        request = action(transaction.objectStore(STORE))
        await _finished(transaction, "complete")
        return request.result
    finally:
        opening.result.close()


async def _get(name: str) -> Any:
    return await _use("readonly", lambda store: store.get(name))


async def _put(name: str, record: Any) -> None:
    await _use("readwrite", lambda store: store.put(record, name))


def _stamp(record: Any) -> str:
    return getattr(record, "stamp", "")


async def _store(name: str, files: list[Any], settings: str) -> None:
    known, stamp = _stored.get(name, ([], ""))
    if files and files == known and stamp and stamp == _stamp(await _get(name)):
        await _put(name + LATER, to_js({"stamp": stamp, "settings": settings}))
    else:
        stamp = str(window.Math.random())
        await _put(name, to_js({"files": files, "settings": settings, "stamp": stamp}))
        await _use("readwrite", lambda store: store.delete(name + LATER))
        _stored[name] = files, stamp


async def _load(name: str) -> tuple[list[Any], str]:
    if not (record := await _get(name)):
        return NOTHING
    _stored[name] = files, stamp = list(record.files), _stamp(record)
    later = await _get(name + LATER)
    return files, (later if later and _stamp(later) == stamp else record).settings


async def keep(tool: Any, files: list[Any], settings: dict[str, Any]) -> None:
    """Under the name of the tool's element, whose `.notes` say so if the browser refuses."""
    name, notes = tool.dataset.widget, tool.querySelector(".notes")
    _memory[name] = record = list(files), json.dumps(settings)
    try:
        await _store(name, *record)
    except REFUSALS:
        notes.innerHTML = f"<p>{NOT_KEPT}</p>"
        return
    notes.innerHTML = ""
    if _memory.get(name) is record:
        del _memory[name]


async def fetch(tool: Any) -> tuple[list[Any], dict[str, Any]]:
    """What was kept for this tool: nothing, if there is no storage."""
    name = tool.dataset.widget
    try:
        files, settings = _memory.get(name) or await _load(name)
    except REFUSALS:
        files, settings = NOTHING
    return list(files), json.loads(settings)
