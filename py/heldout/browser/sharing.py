"""Copy a link to a figure, or the code that embeds it in another site's page."""

import asyncio
import math

from pyodide.ffi import JsException
from pyscript import document, window

from heldout.browser.addresses import address_of
from heldout.browser.live import LiveFigure
from heldout.browser.location import link_to
from heldout.browser.scope import RUNTIME, Scope, say
from heldout.engine import address
from heldout.markup import Node, inner_html

WIDTH = 960  # pixels: the least at which controls stand beside a picture of a good size
SPARE = 48  # for a sentence that grows by a line, or the open Download fold


async def say_briefly(live: LiveFigure, message: str) -> None:
    say(live.element, message)
    await asyncio.sleep(max(3, len(message) / 10))
    if live.element.querySelector(".status").textContent == message:
        say(live.element, "")


async def copy_link(live: LiveFigure) -> None:
    await _copy(live, "link", link_to(live))


async def copy_embed(live: LiveFigure) -> None:
    query = address.write(live.figure, live.values, "", "", always=True)
    attributes = {
        "src": address_of(f"figures/{live.figure.id}.html", query),
        "title": live.figure.title,
        "width": str(WIDTH),
        "height": str(await _height_alone(live) + SPARE),
        "style": "max-width:100%;border:0",
        "allow": "clipboard-write",
        "loading": "lazy",
    }
    local = window.location.hostname in ("localhost", "127.0.0.1", "[::1]")
    note = " It points to this computer, so it works only here." * local
    await _copy(live, "embed code", Node("iframe", attributes).html(), note)


async def _height_alone(live: LiveFigure) -> int:
    """Measure a still copy of the figure's own page, in a frame as wide as the embedded one."""
    copy = live.element.cloneNode(True)
    for extra in copy.querySelectorAll(".status, .to-copy, noscript, details > :not(summary)"):
        extra.remove()
    for fold in copy.querySelectorAll("details"):
        fold.open = False
    styles = Node("link", {"rel": "stylesheet", "href": RUNTIME + "course.css"}).html()
    body = f'<main>{copy.outerHTML}</main><footer class="colophon">.</footer>'
    frame, loaded = document.createElement("iframe"), asyncio.Event()
    frame.style.cssText = f"position:fixed;top:0;right:200vw;width:{WIDTH}px;visibility:hidden"
    frame.srcdoc = f'<!doctype html>{styles}<body class="alone">{body}'
    with Scope() as measuring:
        measuring.listen(frame, "load", lambda _: loaded.set())
        measuring.callback(frame.remove)
        document.body.append(frame)
        await loaded.wait()
        await frame.contentDocument.fonts.ready
        return math.ceil(frame.contentDocument.documentElement.scrollHeight)


async def _copy(live: LiveFigure, what: str, text: str, note: str = "") -> None:
    _put_away(live)
    try:
        await window.navigator.clipboard.writeText(text)
    except (AttributeError, JsException):  # plain http has no clipboard, and it can be refused
        _offer(live, f"Copy this {what}.{note}", text)
    else:
        await say_briefly(live, f"{what.capitalize()} copied.{note}")


def _offer(live: LiveFigure, prompt: str, text: str) -> None:
    """Show the text, selected, until the figure changes and it is out of date."""
    field = [Node("span", {}, prompt), Node("textarea", {"readonly": ""}, text)]
    actions = live.element.querySelector(".actions")
    actions.insertAdjacentHTML(
        "beforeend", inner_html([Node("label", {"class": "to-copy"}, field)])
    )
    box = actions.querySelector(".to-copy textarea")
    box.focus()
    box.select()

    def out_of_date() -> None:
        live.watchers.remove(out_of_date)
        _put_away(live)

    live.watchers.append(out_of_date)


def _put_away(live: LiveFigure) -> None:
    for offer in live.element.querySelectorAll(".to-copy"):
        offer.remove()
