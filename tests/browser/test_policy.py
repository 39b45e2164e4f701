"""A page, and the code that a reader runs in it, can reach no other origin."""

import pytest
from playwright.sync_api import expect

from driving import awake, press, write_code
from serving import Quiet, serving

REACH = """import js
request = js.XMLHttpRequest.new()
request.open("GET", "{}", False)
request.send()"""


@pytest.mark.parametrize("single", [False, True])
def test_another_origin_hears_nothing(browser, base, site, tmp_path, single):
    heard = []

    class Listener(Quiet):
        def do_GET(self):
            heard.append(self.path)
            self.send_error(404)

    start = (site / "course.html").as_uri() + "?in=" if single else base
    with serving(tmp_path, Listener) as other, browser.new_context() as context:
        page = context.new_page()
        page.goto(start + "tools/console.html")
        write_code(cell := awake(page.locator("[data-cell]")), REACH.format(other + "cell"))
        press(cell, "Run")
        expect(cell.locator(".output")).to_contain_text("NetworkError")
        page.evaluate("to => fetch(to, { mode: 'no-cors' }).catch(() => 0)", other + "page")
        page.goto(other + "control")
    assert [path for path in heard if "favicon" not in path] == ["/control"]
