"""Moving between pages keeps Python, and otherwise behaves as on any site."""

import re

import pytest
from playwright.sync_api import expect

from driving import hold_back, live, value

KEEPS = "lessons/what-a-model-keeps.html"


def kept(page):
    return page.evaluate("window.sameDocument === true")


@pytest.fixture
def reading(page):
    page.goto(KEEPS)
    live(page, "knn-vs-line")
    page.evaluate("window.sameDocument = true")
    return page


def test_next_back_forward_and_reload(reading):
    page = reading
    live(page, "stored-numbers").get_by_label("392").check()
    link = page.locator("a[rel=next]")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".eyebrow")).to_contain_text("Lesson 6")
    expect(page).to_have_title(re.compile(page.locator("h1").text_content()))
    page.wait_for_function("scrollY === 0")
    live(page, "bias-variance")
    expect(page.locator("#cross-validation")).to_have_attribute("data-state", "static")

    page.go_back()
    expect(page.locator(".eyebrow")).to_contain_text("Lesson 5")
    page.wait_for_function("place => Math.abs(scrollY - place) < 3", arg=place)
    assert value(live(page, "stored-numbers"), "n") == "392"
    page.go_forward()
    live(page, "bias-variance")
    assert kept(page)

    page.reload()
    live(page, "bias-variance")
    assert not kept(page)
    page.go_back()
    assert value(live(page, "stored-numbers"), "n") == "392"


def test_anchors_within_and_across_pages(reading):
    page = reading
    figure = page.locator("#knn-vs-line").element_handle()
    page.locator('a[href="#knn-vs-line"]').first.click()
    expect(page.locator("#knn-vs-line")).to_be_in_viewport()
    live(page, "knn-vs-line").get_by_label("Neighbours, k").fill("33")
    expect(page).to_have_url(re.compile("k=33.*#knn-vs-line"))
    page.go_back()
    expect(page).to_have_url(re.compile("k=33[^#]*$"))
    assert figure.evaluate("f => f.isConnected")
    page.locator(".term a", has_text="least squares").first.click()
    expect(page.locator("#term-least-squares")).to_be_in_viewport()
    assert kept(page)


def test_the_last_of_two_quick_moves_wins(reading):
    page = reading
    release = hold_back(page, "**/glossary.html")
    page.get_by_role("link", name="Glossary").click(no_wait_after=True)
    expect(page).to_have_url(re.compile("glossary"))
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile(KEEPS))
    expect(page.locator("body")).not_to_have_attribute("inert", "")
    live(page, "stored-numbers")
    release()
    page.get_by_label("392").check()
    expect(page.locator("#stored-numbers [name=knn_stored]")).to_have_text("784 numbers")


def test_a_page_from_a_newer_build_is_loaded_whole(reading, site):
    html = (site / "glossary.html").read_text("utf-8").replace('runtime="', 'runtime="./')
    reading.route(
        "**/glossary.html", lambda route: route.fulfill(body=html, content_type="text/html")
    )
    reading.get_by_role("link", name="Glossary").click()
    expect(reading.locator("h1")).to_have_text("Glossary")
    assert not kept(reading)


def test_search_and_back(reading):
    page, asked = reading, []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="Search", exact=True).click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("<img> outlier")
    expect(page.get_by_role("status")).to_have_text("0 results.")
    page.get_by_role("searchbox").fill("outlier")
    page.locator(".results a").first.click()
    expect(page.locator("#term-anomaly-detection")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("outlier")
    assert kept(page)
    assert not [address for address in asked if "outlier" in address]


def test_the_map_lights_what_a_term_rests_on(page):
    page.goto("map.html")
    terms = {
        name: page.get_by_role("link", name=name, exact=True)
        for name in ("Bandwidth", "Outcome", "Ranking")
    }
    terms["Bandwidth"].focus()
    expect(terms["Outcome"]).to_have_css("font-weight", "650")
    expect(terms["Ranking"]).to_have_css("font-weight", "400")
    terms["Bandwidth"].press("Enter")
    expect(page.locator("#term-bandwidth")).to_be_in_viewport()
