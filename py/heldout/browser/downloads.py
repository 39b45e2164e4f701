"""Save a figure as it stands. SVG and CSV are made in the page; matplotlib runs in the worker."""

from functools import partial
from typing import Any

from pyodide.ffi import JsException
from pyscript import document

from heldout.browser import files
from heldout.browser.addresses import SINGLE_FILE
from heldout.browser.live import LiveFigure
from heldout.browser.scope import RUNTIME, fetch_text, say
from heldout.browser.sharing import say_briefly
from heldout.browser.worker import TOOLS, JobError
from heldout.chart.to_svg import to_svg
from heldout.classroom.spreadsheet import as_csv
from heldout.engine.standalone import sheet_of
from heldout.engine.tidy import tidy_rows

JOB = "heldout.classroom.printing:picture"
LIBRARIES = {"png": "matplotlib", "pdf": "matplotlib fontTools"}


async def download(live: LiveFigure, button: Any) -> None:
    # A figure that failed has nothing to save, and its status must go on saying why.
    if button.ariaDisabled == "true" or live.element.dataset.state == "error":
        return
    button.ariaDisabled = "true"  # `disabled` would drop the keyboard's focus
    name = f"{live.figure.id}.{button.value}"
    try:
        await _save(live, name, button.value)
    except (JobError, JsException, OSError, ValueError) as error:
        say(live.element, f"{name} was not saved: {error}")
        return
    finally:
        button.ariaDisabled = "false"
    await say_briefly(live, f"Saved {name}.")


async def _chart_css() -> str:
    """static/chart.css, cut out of the one style sheet that the site has."""
    if SINGLE_FILE:
        styles = "".join(style.textContent for style in document.querySelectorAll("style"))
    else:
        styles = await fetch_text(RUNTIME + "course.css")
    return styles[styles.index("/* Pictures.") : styles.index("/* End of pictures.")]


async def _save(live: LiveFigure, name: str, kind: str) -> None:
    # Drawn afresh, since a slow figure's picture may not have caught up with its controls.
    shown = live.figure, live.values, live.figure.draw(**live.values)
    if kind == "csv":
        files.save(name, as_csv(tidy_rows(*shown)))
        return
    sheet = sheet_of(*shown, await _chart_css())
    if kind == "svg":
        files.save(name, to_svg(sheet))
        return
    progress = partial(say, live.element)
    reply = await TOOLS.do(JOB, [], progress, libraries=LIBRARIES[kind], sheet=sheet, name=name)
    files.download(*reply["file"])
