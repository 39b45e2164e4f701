"""The row under a figure: downloads, the data as tables, and embed code."""

import io
import math
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import heldout
from driving import awake, hold_back, live, open_figure, press, readouts, set_controls
from heldout import data
from serving import serving

FITS = "document.documentElement.scrollWidth <= innerWidth"


def download(figure, kind):
    with figure.page.expect_download(timeout=120_000) as saved:
        figure.get_by_role("button", name=kind.upper()).press("Enter")
    assert saved.value.suggested_filename == f"density.{kind}"
    return saved.value.path().read_bytes()


def check_downloads(figure, folder):
    """The page's files are the library's, and only PNG and PDF start a worker."""
    set_controls(figure, {"width": 10})
    shown = heldout.figure("density", width=10)
    for kind in ("svg", "csv", "png"):
        shown.save(folder / f"own.{kind}")
    figure.get_by_text("Download", exact=True).press("Enter")
    assert download(figure, "svg") == (folder / "own.svg").read_bytes()
    rows = pd.read_csv(io.BytesIO(download(figure, "csv")))
    pd.testing.assert_frame_equal(rows, pd.read_csv(folder / "own.csv"))
    assert figure.page.workers == []
    theirs, ours = (
        np.asarray(Image.open(file).convert("L").reduce(8), float)
        for file in (io.BytesIO(download(figure, "png")), folder / "own.png")
    )
    assert abs(theirs - ours).mean() < 1  # of 255: the two have different matplotlibs
    text = pypdfium2.PdfDocument(download(figure, "pdf"))[0].get_textpage().get_text_range()
    assert "".join(shown.sentence.split()) in "".join(text.split())
    expect(figure.locator(".status")).to_have_text("Saved density.pdf.")
    expect(figure.get_by_role("button", name="PDF")).to_be_focused()


def test_downloads_with_the_server_stopped(new_page, site, tmp_path):
    with serving(site) as base:
        page = new_page(base_url=base, service_workers="allow")
        page.goto("")
        press(awake(page.locator("[data-widget=offline]")), "Save for offline")
    page.goto("lessons/density.html")
    check_downloads(live(page, "density"), tmp_path)


def test_downloads_in_the_single_file(page, site, tmp_path):
    page.goto((site / "course.html").as_uri() + "?in=lessons/density.html")
    check_downloads(figure := live(page, "density"), tmp_path)
    expect(figure.get_by_text("Copy embed code")).to_be_hidden()  # no page could reach the file


def test_a_download_that_fails_says_so_and_can_be_tried_again(new_page):
    page = new_page(faults=True)
    figure = open_figure(page, "density")
    page.context.route("**/matplotlib.pack", lambda route: route.fulfill(status=503))
    figure.get_by_text("Download", exact=True).click()
    figure.get_by_role("button", name="PNG").click()
    expect(figure.locator(".status")).to_contain_text("density.png was not saved")
    page.context.unroute("**/matplotlib.pack")
    assert Image.open(io.BytesIO(download(figure, "png"))).format == "PNG"


def check_frame(page, name, **values):
    frame = page.frame_locator("iframe")
    shown = heldout.figure(name, **values)
    figure = live(frame, name)
    assert readouts(figure) == pytest.approx(shown.readouts)
    assert page.locator("iframe").get_attribute("title") == shown._figure.title
    spare = figure.evaluate("innerHeight - document.body.getBoundingClientRect().bottom")
    assert 0 <= spare < 80
    return figure


@pytest.mark.parametrize("host", ["127.0.0.1", "room.test"])
def test_embed_code_works_on_another_origin(new_page, browser, base, tmp_path, host):
    secure = host == "127.0.0.1"
    page = new_page(
        base_url=base.replace("127.0.0.1", host), viewport={"width": 360, "height": 700}
    )
    page.goto("lessons/density.html")
    set_controls(figure := live(page, "density"), {"width": 10})
    if secure:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    figure.get_by_role("button", name="Copy embed code").press("Enter")
    if secure:
        expect(figure.locator(".status")).to_contain_text("Embed code copied.")
        code = page.evaluate("navigator.clipboard.readText()")
    else:
        expect(box := figure.get_by_label("Copy this embed code")).to_be_focused()
        code = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
        assert page.evaluate(FITS)
        set_controls(figure, {"width": 15})
        expect(box).to_have_count(0)  # it is out of date

    (tmp_path / "index.html").write_text(f"<!doctype html><title>Slides</title>{code}", "utf-8")
    with serving(tmp_path) as other, browser.new_page() as slides:
        assert urlsplit(other).port != urlsplit(base).port
        slides.goto(other)
        set_controls(embedded := check_frame(slides, "density", width=10), {"width": 20})
        assert readouts(embedded) == pytest.approx(heldout.figure("density", width=20).readouts)


def test_the_data_follow_the_controls_only_while_they_are_shown(new_page):
    page = new_page(viewport={"width": 360, "height": 700})
    release = hold_back(page, "**/*.wasm")
    page.goto("figures/density.html", wait_until="domcontentloaded")
    row = page.locator(".actions :is(summary, .actions > button)")
    page.evaluate("document.fonts.ready")
    places = """all => all.map((element) => element.getBoundingClientRect())
        .map((box) => [box.x, box.y + scrollY, box.width, box.height])"""
    before = row.evaluate_all(places)
    assert len(before) == 6
    assert np.min(before, axis=0)[2:].min() >= 24
    page.get_by_text("Show the data").press("Enter")
    release()
    figure = live(page, "density")
    assert row.evaluate_all(places) == before

    bars = figure.get_by_role("table", name="Histogram").locator("tbody tr")
    for width in (20, 10):
        set_controls(figure, {"width": width})
        power = data.cars()["horsepower"]
        expect(bars).to_have_count(math.ceil((power.max() - 40) / width))
        density = float(bars.first.locator("td").nth(3).text_content())
        assert density == pytest.approx(np.mean(power < 40 + width) / width, 1e-4)
    assert page.evaluate(FITS)
    page.get_by_text("Show the data").press("Enter")
    expect(figure.locator(".tables > *")).to_have_count(0)
    set_controls(figure, {"width": 30})
    page.wait_for_url("**width=30*")  # which takes longer than the tables wait
    expect(figure.locator(".tables > *")).to_have_count(0)
    page.emulate_media(media="print")
    expect(figure.locator(".actions")).to_be_hidden()


def test_the_tools_charts_list_their_data(new_page):
    page = new_page(viewport={"width": 360, "height": 700})
    page.goto("tools/competition.html")
    solo = awake(page.locator("[data-widget=competition_solo]"))
    press(solo, "Submit")
    press(solo, "Submit")
    solo.get_by_text("Show the data").click()
    expect(solo.get_by_role("table", name="Public (line").locator("tbody tr")).to_have_count(2)
    assert page.evaluate(FITS)

    page.get_by_role("link", name="Workbench").first.click()
    press(bench := awake(page.locator("[data-widget=workbench]")), "Penguins")
    press(bench, "Run")
    cards = bench.locator("[data-view]:has(.plot)").all()
    assert len(cards) == 5
    for card in cards:
        card.get_by_text("Show the data").click()
        expect(card.locator(".data tbody tr").first).to_be_visible()
    assert page.evaluate(FITS)
