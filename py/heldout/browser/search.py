"""The search page. The query stays after the # in the address, which no server is sent."""

import json
from typing import Any
from urllib.parse import quote, unquote

from pyodide.ffi import JsException
from pyscript import window

from heldout.browser.addresses import address_of
from heldout.browser.scope import ROOT, Scope, fetch_text
from heldout.engine.words import count
from heldout.markup import Node, inner_html
from heldout.search import Index, Passage, excerpt

MOST = 30


def attach(element: Any, scope: Scope) -> None:
    scope.run(_start(element, scope))


async def _start(element: Any, scope: Scope) -> None:
    field, status, results = map(element.querySelector, ("input", ".status", ".results"))
    try:
        index = Index(Passage(*row) for row in json.loads(await fetch_text(ROOT + "search.json")))
    except (OSError, JsException) as error:
        element.dataset.state = "error"
        status.textContent = f"The search index could not be loaded ({error}). Reload to try again."
        return

    def show(_: object = None) -> None:
        query = field.value
        found = index.find(query)
        results.innerHTML = inner_html([_result(passage, query) for passage in found[:MOST]])
        rest = f", of which the best {MOST} are shown" * (len(found) > MOST)
        status.textContent = f"{count(len(found), 'result')}{rest}." if query.strip() else ""

    def remember(_: object) -> None:
        window.history.replaceState(None, "", "#" + quote(field.value))

    field.value = field.value or unquote(window.location.hash[1:])[: field.maxLength]
    scope.listen(field, "input", show)
    scope.listen(field, "change", remember)
    scope.listen(results, "click", remember)
    show()
    element.dataset.state = "live"


def _result(passage: Passage, query: str) -> Node:
    link = Node("a", {"href": address_of(passage.address)}, passage.title)
    where = Node("span", {"class": "kin"}, passage.where)
    return Node("li", {}, [link, where, Node("p", {}, excerpt(passage.text, query))])
