"""The addresses of the site's pages. The single file has one path, and names a page in `?in=`."""

from typing import Any

from pyscript import window

from heldout.browser.scope import ROOT

SINGLE_FILE = ROOT == "https://course.invalid/"


def here() -> str:
    """This page's address, without its query or anchor."""
    return window.location.href.partition("#")[0].partition("?")[0]


def address_of(path: str, query: str = "") -> str:
    """Where a page is, given its path from the site's root. The path may end in an anchor."""
    page, mark, anchor = path.partition("#")
    start = (
        f"{here()}?in={page}{query.replace('?', '&', 1)}" if SINGLE_FILE else ROOT + page + query
    )
    return start + mark + anchor


def page_at(url: Any) -> str | None:
    """The path from the site's root of the page at a JavaScript URL, if it is one of ours."""
    if SINGLE_FILE:
        ours = url.pathname == window.location.pathname
        return (url.searchParams.get("in") or "index.html") if ours else None
    address = url.origin + url.pathname
    if address.startswith(ROOT) and address.endswith((".html", "/")):
        return address.removeprefix(ROOT)
    return None
