"""A figure's inputs and buttons."""

from functools import cache
from typing import Any

from heldout.browser.live import LiveFigure


def on_input(live: LiveFigure, event: Any) -> None:
    field = event.target
    live.set({field.name: field.value}, from_input=True)


def on_change(live: LiveFigure, event: Any) -> None:
    """The reader has finished with an input: make it show the value that is in use."""
    on_input(live, event)
    field = event.target
    if field.type == "number":
        field.value = str(live.values[field.name])


def on_click(live: LiveFigure, event: Any) -> None:
    match event.target.getAttribute("data-action"):
        case "reset":
            live.set(live.figure.defaults)
        case "next-draw":
            live.set({"draw": int(live.values["draw"]) + 1})
        # These modules are imported on first use, so that a figure starts no later for them.
        case "copy-link" | "copy-embed" as action:
            from heldout.browser import sharing

            live.scope.run(
                (sharing.copy_link if action == "copy-link" else sharing.copy_embed)(live)
            )
        case "download":
            from heldout.browser.downloads import download

            live.scope.run(download(live, event.target))


def watch_data_fold(live: LiveFigure) -> None:
    fold = live.element.querySelector(".data")

    @cache
    def tables() -> Any:
        from heldout.browser.data_fold import DataFold

        return DataFold(live, fold)

    live.scope.listen(fold, "toggle", lambda _: tables().toggled())
    if fold.open:  # opened while Python was starting
        tables().toggled()
