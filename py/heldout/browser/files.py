"""Files that the reader chooses or saves. They go nowhere else."""

import base64
from collections.abc import Callable, Coroutine
from typing import Any

from pyscript import document, window
from pyscript.ffi import to_js

from heldout.browser.scope import Scope


def download(name: str, encoded: str) -> None:
    """Save a file that `for_download` made."""
    save(name, base64.b64decode(encoded))


def save(name: str, content: str | bytes) -> None:
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(new_file(name, content))
    link.download = name
    link.click()
    window.URL.revokeObjectURL(link.href)


def new_file(name: str, content: str | bytes) -> Any:
    return window.File.new(to_js([content]), name)


async def read(file: Any) -> bytes:
    return (await file.arrayBuffer()).to_bytes()


def on_files(
    element: Any, scope: Scope, take: Callable[[list[Any]], Coroutine[Any, Any, None]]
) -> None:
    """Hand over the files chosen in the element's input, or dropped on the element."""
    picker = element.querySelector("input[type=file]")

    def chosen(_: object = None) -> None:
        if files := list(picker.files):
            scope.run(take(files))
            picker.value = ""  # so that the same file can be chosen again

    def dropped(event: Any) -> None:
        event.preventDefault()
        scope.run(take(list(event.dataTransfer.files)))

    scope.listen(picker, "change", chosen)
    scope.listen(element, "dragover", lambda event: event.preventDefault())
    scope.listen(element, "drop", dropped)
    chosen()  # any that were chosen while Python was starting
