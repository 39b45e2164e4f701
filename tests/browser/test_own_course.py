"""The example in docs/own-course.md, made from that page's own blocks and commands."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driving import awake, live, press, readouts, set_controls, write_code
from heldout.paths import COURSE, PACKAGE
from links import check_links
from serving import serving

FILE = re.compile(r"(?ms)`([\w./-]+)`:\n\n(`{3,})\w+\n(.*?)^\2$")
LESSON = "lessons/ice-cream.html"


@pytest.fixture(scope="module")
def own(site, tmp_path_factory):
    top, manual = tmp_path_factory.mktemp("teacher"), COURSE / "docs" / "own-course.md"
    folder = top / "summer-school"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(PACKAGE.parent))
        heldout = [sys.executable, "-m", "heldout.site"]
        subprocess.run([*heldout, "new", folder.name], cwd=top, check=True)
        for name, _, text in FILE.findall(manual.read_text("utf-8")):
            (folder / name).write_text(text, "utf-8")
        (folder / "data" / "shops.csv").write_text("zip,sales\n20095,3\n80331,4\n")
        with (folder / "data" / "tables.toml").open("a") as listing:
            listing.write('["shops.csv"]\ntypes = { zip = "text" }\n')
        subprocess.run([*heldout, "build", "site"], cwd=folder, check=True)
    assert not list(folder.rglob("__pycache__"))
    return folder / "site"


def answer(page):
    return awake(page.locator("#exercise-every-day-counts"))


def work_through(page):
    shown = live(page, "cone-sales")
    set_controls(shown, {"k": 2})
    assert readouts(shown) == {"guess": (84 + 92) / 2}
    cell = awake(page.locator("[data-cell]"))
    expect(cell.locator(".output")).to_have_text("29.5")
    write_code(cell, "import heldout\nprint(heldout.data.load('kiosk')['cones'].sum())")
    press(cell, "Run")
    expect(cell.locator(".output")).to_have_text("385.0")


def test_its_pages_hold_just_the_chosen_lessons_and_every_link_works(own):
    check_links(own)
    names = {path.stem for path in own.glob("lessons/*.html")}
    assert names == {"density", "ice-cream", "scaling"}
    assert "<title>Summer school</title>" in (own / "index.html").read_text("utf-8")
    assert "It sold 385 cones" in (own / LESSON).read_text("utf-8")


def test_it_is_live_and_stays_so_offline(own, new_page):
    with serving(own.parent) as address:
        page = new_page(base_url=address + "site/", service_workers="allow", faults=True)
        page.goto("")
        live(page, "knn-vs-line")
        press(panel := awake(page.locator("[data-widget=offline]")), "Save for offline")
        expect(panel.locator(".status")).to_contain_text("Saved: all")
    page.goto(LESSON)
    work_through(page)
    answer(page).get_by_role("textbox").fill("55")
    press(answer(page), "Check")
    expect(page.locator(".feedback")).to_contain_text("Right")
    page.get_by_role("link", name="k-NN", exact=True).click()
    expect(page.locator(":target")).to_contain_text("Taken as known")
    page.goto("tools/workbench.html")
    press(bench := awake(page.locator(".workbench")), "Kiosk")
    expect(bench.locator(".preview")).to_contain_text("7 rows and 2 columns")
    press(bench, "shops")
    expect(bench.get_by_role("combobox", name="Type of zip")).to_have_value('"text"')


def test_as_one_file_it_keeps_its_work_apart_from_another_course(own, site, page, tmp_path):
    """All files on a disk share one origin, and both courses have this lesson."""
    mine, other = (
        Path(shutil.copy(built / "course.html", tmp_path / f"{number}.html")).as_uri()
        for number, built in enumerate((own, site))
    )
    page.set_default_navigation_timeout(90_000)  # each load reads a whole course
    page.goto(f"{mine}?in={LESSON}")
    work_through(page)

    def box(course):
        page.goto(f"{course}?in=lessons/density.html")
        return awake(page.locator("#exercise-count-the-flagged-cars")).get_by_role("textbox")

    box(mine).fill("123")
    press(page.locator("#exercise-count-the-flagged-cars"), "Check")
    expect(box(other)).to_have_value("")
    assert page.evaluate("Object.keys(localStorage).some(key => key.includes('summer-school'))")
    expect(box(mine)).to_have_value("123")
