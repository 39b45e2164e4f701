"""The time before Python is running, and what happens if it never is."""

import pytest
from playwright.sync_api import expect

import heldout
from driving import hold_back, live, open_figure, readouts, value


def test_controls_moved_during_start_up_are_honoured(page):
    release = hold_back(page, "**/*.pack")
    page.goto("figures/knn-vs-line.html?k=3&n=50")
    figure = page.locator("[data-figure]")
    figure.get_by_label("20", exact=True).check()
    figure.get_by_role("button", name="New split").click()
    expect(figure).to_have_attribute("data-state", "static")
    release()
    wanted = heldout.figure("knn-vs-line", n=20, k=3, draw=1).readouts
    assert readouts(live(page, "knn-vs-line")) == pytest.approx(wanted)


def test_the_default_picture_is_not_passed_off_as_a_links_state(page):
    release = hold_back(page, "**/*.pack")
    page.goto("lessons/what-a-model-keeps.html?knn-vs-line.k=40")
    expect(page.locator("#knn-vs-line .status")).to_contain_text("settings in this link")
    expect(page.locator("#knn-vs-line output").first).to_be_hidden()
    expect(page.locator("#stored-numbers output").first).to_be_visible()
    release()
    expect(live(page, "knn-vs-line").locator("output").first).to_be_visible()


@pytest.mark.parametrize("file", ["*.pack", "*.wasm", "core.js", "interpreter.js", "pyscript.toml"])
def test_a_missing_file_is_explained_and_can_be_retried(new_page, file):
    page = new_page(faults=True)

    def missing_until_the_retry(route):  # if it came back sooner, Python might start by itself
        return route.continue_() if page.url.endswith("?width=10") else route.fulfill(status=404)

    page.route(f"**/{file}", missing_until_the_retry)
    page.goto("figures/density.html")
    expect(page.locator(".status")).to_contain_text("Python could not start")
    expect(page.locator(".status")).to_contain_text(file.lstrip("*"))
    page.get_by_label("Bar width").fill("10")
    with page.expect_navigation(wait_until="load", url="**/density.html?width=10"):
        page.get_by_role("button", name="Retry").click()
    assert value(live(page, "density"), "width") == "10"


def test_a_hang_is_explained_and_a_late_start_still_counts(page):
    page.clock.install()
    release = hold_back(page, "**/*.pack")
    page.goto("figures/density.html")
    page.clock.fast_forward(31_000)
    expect(page.locator(".status")).to_contain_text("has not started after 30 seconds")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    release()
    expect(live(page, "density").locator(".status")).to_be_empty()


def test_blocked_storage(page):
    page.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
             Object.defineProperty(window, name, {
               configurable: true,
               get() { throw new DOMException("blocked", "SecurityError") },
             })"""
    )
    assert readouts(open_figure(page, "density"))["flagged"] == 11


def test_one_figures_error_leaves_the_others_working(new_page, site):
    page = new_page(faults=True)
    html = (site / "lessons" / "scaling.html").read_text("utf-8")
    broken = html.replace('data-figure="scaling"', 'data-figure="missing"')
    page.route(
        "**/scaling.html", lambda route: route.fulfill(body=broken, content_type="text/html")
    )
    page.goto("lessons/scaling.html#scaling")
    expect(page.locator("#scaling .status")).to_contain_text("could not be drawn")
    other = live(page, "scaling-leak")
    other.get_by_label("Add to one held-out car").fill("3000")
    assert readouts(other)["moved_leaky"] > 0
