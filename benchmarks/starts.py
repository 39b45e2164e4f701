#!/usr/bin/env python3
"""Time each lesson's start, and the single file's, beside stock PyScript, and weigh its memory.

    starts.py SITE [LESSON ...]

A time runs from navigation until the lesson's first figure is live. Both sides are served by the
course's own server, which compresses and allows caching, as GitHub Pages does.

    first   a new browser profile
    return  that profile again, after the browser was closed
    slow    a new profile, at 10 Mbit/s with 40 ms of latency, and the processor slowed 4 times
    disk    course.html, opened from disk in a new profile
    heap    Python's, JavaScript's and the document's memory, once every figure in the page is live
    process all of the private memory of the page's process at that point, compiled code included
"""

import re
import shutil
import statistics
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from compare import QUIET, WATCH, baselines, site_parser
from playwright.sync_api import Page, Playwright, sync_playwright

from heldout.site.server import Server

SLOW = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1}
PYTHON_HEAP = """async () => {
  const { started } = await import(document.documentElement.dataset.runtime + 'interpreter.js');
  return (await started)._module.HEAPU8.length;
}"""


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    with Server(0) as server:
        server.site = folder.resolve()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


@contextmanager
def opened(
    playwright: Playwright, address: str, profile: str = "", slow: bool = False
) -> Iterator[Page]:
    """A page whose figure is live."""
    with (
        TemporaryDirectory() as new,
        playwright.chromium.launch_persistent_context(
            profile or new, executable_path=shutil.which("chromium"), args=QUIET
        ) as browser,
    ):
        page = browser.pages[0]
        page.add_init_script(WATCH)
        page.wait_for_timeout(700)  # the browser's own start is not the page's
        if slow:
            devtools = browser.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", SLOW)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(address, wait_until="commit")
        page.wait_for_function("() => seen.live", timeout=300_000, polling=100)
        yield page


def memory(page: Page) -> dict[str, float]:
    for figure in page.locator("[data-figure]").element_handles():
        figure.scroll_into_view_if_needed()
        page.wait_for_function("f => f.dataset.state === 'live'", arg=figure)
    page.wait_for_function("() => navigator.serviceWorker.controller")  # for the return visit
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    used = devtools.send("Runtime.getHeapUsage")
    parts = ("usedSize", "embedderHeapUsedSize", "backingStorageSize")
    heap = page.evaluate(PYTHON_HEAP) + sum(used[part] for part in parts)
    whole = page.context.browser.new_browser_cdp_session()
    processes = whole.send("SystemInfo.getProcessInfo")["processInfo"]
    busiest = max((p for p in processes if p["type"] == "renderer"), key=lambda p: p["cpuTime"])
    status = Path(f"/proc/{busiest['id']}/status").read_text()
    return {
        "heap": heap / 1e6,
        "process": int(re.findall(r"RssAnon:\s+(\d+)", status)[0]) * 1024e-6,
    }


def starts(playwright: Playwright, address: str, on_disk: str = "") -> dict[str, float]:
    def seconds(address: str, profile: str = "", slow: bool = False) -> float:
        with opened(playwright, address, profile, slow) as page:
            return page.evaluate("seen.live") / 1000

    with TemporaryDirectory() as profile:
        with opened(playwright, address, profile) as page:
            first, weights = page.evaluate("seen.live") / 1000, memory(page) if on_disk else {}
        row = {"first": first, "return": seconds(address, profile)}
    row["slow"] = seconds(address, slow=True)
    return row | ({"disk": seconds(on_disk), **weights} if on_disk else {})


def show(name: str, row: dict[str, float]) -> None:
    print(f"{name:<27}", *(f"{key} {value:6.2f} " for key, value in row.items()), flush=True)


def main() -> int:
    parser = site_parser(__doc__)
    parser.add_argument("lessons", nargs="*")
    args = parser.parse_args()
    names = args.lessons or sorted(path.stem for path in args.site.glob("lessons/*.html"))
    single, rows = (args.site / "course.html").resolve().as_uri(), []
    with sync_playwright() as playwright, hosted(args.site) as base, hosted(baselines()) as peer:
        for name in names:
            html = (args.site / f"lessons/{name}.html").read_text(encoding="utf-8")
            path = f"lessons/{name}.html#" + re.findall('data-figure="(.+?)"', html)[0]
            if not rows:  # the server compresses each file once, which a host has done already
                for address in (base + path, peer + "stock.html"):
                    with opened(playwright, address):
                        pass
            rows.append(starts(playwright, base + path, f"{single}?in={path}"))
            show(name, rows[-1])
        show("stock PyScript", stock := starts(playwright, peer + "stock.html"))
    middle = {key: statistics.median(row[key] for row in rows) for key in rows[0]}
    show("median", middle)
    show("worst", worst := {key: max(row[key] for row in rows) for key in rows[0]})
    print(
        *(f"{key} {stock[key] / middle[key]:.1f}x sooner than stock;" for key in stock),
        f"disk {middle['disk'] / middle['first']:.2f} of first (limit 1.5);",
        f"heap {worst['heap']:.0f} MB (limit 150)",
    )
    return int(middle["disk"] > 1.5 * middle["first"] or worst["heap"] > 150)


if __name__ == "__main__":
    sys.exit(main())
