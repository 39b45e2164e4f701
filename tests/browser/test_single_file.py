"""The course as one file, opened from disk, far from any built site."""

import base64
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

import heldout
from driving import awake, live, press, readouts, set_controls, write_code
from heldout.site.build import build_single_file
from heldout.site.errors import BuildError
from heldout.site.single_file import base85


@pytest.fixture(scope="module")
def file(site, tmp_path_factory):
    return shutil.copy(site / "course.html", tmp_path_factory.mktemp("stick") / "my cours #1.html")


def test_it_is_under_50_mb_and_the_home_page_says_how_large(site):
    size = (site / "course.html").stat().st_size / 1e6
    assert size < 50
    assert f"({size:.0f} MB)" in (site / "index.html").read_text("utf-8")


@given(st.binary(max_size=40))
def test_the_encoding_is_ascii85_backwards_and_shifted(content):
    padded = content + bytes(-len(content) % 4)
    plain = base85(content).replace("~", "<")
    assert "<" not in base85(content)
    as_ascii85 = bytes(ord(character) - 2 for character in reversed(plain))
    assert base64.a85decode(as_ascii85) == padded[::-1]


def test_lessons_figures_and_addresses(page, file, site):
    page.goto(file.as_uri())
    live(page, "knn-vs-line")
    expect(page.get_by_role("button", name="Save for offline")).to_be_hidden()
    page.evaluate("window.sameInterpreter = true")
    page.locator('.contents a[href*="density"]').click()
    set_controls(live(page, "density"), {"width": 10})
    page.wait_for_url("**density.width=10*")
    assert page.evaluate("window.sameInterpreter")
    page.reload()
    assert readouts(live(page, "density")) == heldout.figure("density", width=10).readouts
    assert page.evaluate("[...document.images].every(image => image.src.startsWith('data:'))")
    with page.expect_download() as download:
        page.get_by_role("link", name="Jupyter notebook").click()
    assert download.value.path().read_bytes() == (site / "lessons/density.ipynb").read_bytes()
    page.go_back()
    expect(page.get_by_role("heading", name="The lessons", exact=True)).to_be_visible()

    page.get_by_role("link", name="Search").click()
    page.get_by_label("Search the course").fill("leakage")
    page.locator(".results a").first.click()
    expect(page.locator(":target")).to_be_in_viewport()


def test_cells_tools_and_work_that_follows_the_file(page, file):
    page.goto(file.as_uri() + "?in=tools/console.html")
    code = 'import pandas as pd\npd.read_csv("data/auto.csv").plot()\n__import__("open" + "pyxl");'
    write_code(cell := awake(page.locator("[data-cell]")), code)
    press(cell, "Run")
    expect(cell.locator(".status")).to_have_text("Done.")
    expect(cell.locator(".output img")).to_be_visible()
    page.get_by_role("link", name="Workbench").click()
    press(bench := awake(page.locator("[data-widget=workbench]")), "Cars")
    press(bench, "Run")
    expect(bench.locator(".results")).to_contain_text("Least squares")

    moved = shutil.copy(file, file.with_name("renamed.html"))
    page.goto(moved.as_uri() + "?in=tools/console.html")
    expect(awake(page.locator("[data-cell]"))).to_contain_text("data/auto.csv")


def test_the_projector_with_an_odd_anchor_and_a_link_within_the_lesson(page, file):
    page.goto(file.as_uri() + "?in=lessons/density.html#100%")
    live(page, "density")
    page.get_by_role("button", name="Present").click()
    page.wait_for_url("**screen=1*")
    page.locator('main a[href*="density.html#term-"]').last.evaluate("link => link.click()")
    page.wait_for_url(re.compile(r"screen=(?!1\b)"))


def test_a_teachers_static_files_go_in_as_they_are(source, tmp_path):
    for name in ("old.html", "old.js"):
        (source / "static" / name).write_bytes("café".encode("cp1252"))
    build_single_file(out := tmp_path / "course.html", source)
    assert 'data-path="static/old.html"' in out.read_text("utf-8")
    home = source / "index.html"
    home.write_text(home.read_text("utf-8").replace("<h1>", '<img src="gone.png"><h1>'), "utf-8")
    with pytest.raises(BuildError, match=r"index\.html shows the picture “gone\.png”"):
        build_single_file(out, source)


def test_a_copy_that_was_cut_short_says_so(new_page, file, tmp_path):
    (short := tmp_path / "short.html").write_bytes(file.read_bytes()[:6_000_000])
    page = new_page(faults=True)
    page.goto(short.as_uri())
    expect(page.locator("#knn-vs-line .status")).to_contain_text("cut short")


def test_a_page_opened_from_disk_is_still_and_leads_to_the_file(page, site):
    page.goto((site / "lessons" / "density.html").as_uri() + "?density.width=10")
    expect(page.locator("#density .status")).to_contain_text("opened from disk")
    expect(page.locator("#density .drawing")).to_be_visible()
    page.locator("#density").get_by_role("link", name="Open it live").click()
    assert readouts(live(page, "density")) == heldout.figure("density", width=10).readouts


def test_only_an_earlier_build_is_overwritten(source, tmp_path):
    (out := tmp_path / "course.html").write_text("mine")
    with pytest.raises(BuildError, match="not made by a build"):
        build_single_file(out, source)
    assert out.read_text() == "mine"
    with pytest.raises(BuildError, match=r"name it course\.html"):
        build_single_file(tmp_path / "course", source)
    out.write_bytes(b'<meta name="generator" content="heldout single file">')
    build_single_file(out, source)
    assert "lessons/one.html" in out.read_text("utf-8")
