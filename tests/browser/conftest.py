"""Real Chromium, on the built site, served under a sub-path by a plain server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
ROOM = "--host-resolver-rules=MAP room.test 127.0.0.1"  # loopback, but not a secure context

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("HELDOUT_BROWSER") or shutil.which("chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=[*QUIET, ROOM]) as chromium,
    ):
        yield chromium


def is_fault(message):
    return message.type in ("error", "warning") and "blocked by Playwright" not in message.text


@pytest.fixture
def new_page(browser, base):
    """Opens pages. Unless `faults` are expected, a console error fails the test. So does any
    request that leaves the site."""
    contexts, errors, strays = [], [], []

    def open_page(faults=False, **options):
        options = {"viewport": {"width": 1280, "height": 900}, "base_url": base, **options}
        options.setdefault("service_workers", "block")  # one would hide requests from `route`
        contexts.append(context := browser.new_context(**options))
        own = (options["base_url"], "blob:", "data:", "file:")
        context.on("request", lambda r: r.url.startswith(own) or strays.append(r.url))
        if not faults:
            context.on("console", lambda m: is_fault(m) and errors.append(m.text))
            context.on("weberror", lambda error: errors.append(error.error))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
    assert strays == []


@pytest.fixture
def page(new_page):
    return new_page()
