"""Every page, light and dark, wide, zoomed and narrow."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import auditing
import heldout
from auditing import NARROW, WIDE, ZOOMED, go, wake_all
from driving import live, press, set_controls, tool, write_code

STORED = Path(__file__).parents[1] / "stored" / "progress-1.json"
PALE_ON_WHITE = {"heldout", "a"}  # the palette's orange and sky blue, which fall short of 3:1
# Python is held back until the fonts are in, since when they come is up to the network.
WATCH_SHIFTS = """
  const [send, set] = [fetch, new Promise((resolve) => addEventListener("load", async () => {
    document.body.offsetHeight;
    await document.fonts.ready;
    requestAnimationFrame(() => setTimeout(resolve));
  }))];
  window.fetch = (...request) => set.then(() => send(...request));
  window.shift = 0;
  const add = (list) => list.getEntries().forEach(({ value }) => (shift += value));
  set.then(() => new PerformanceObserver(add).observe({ type: "layout-shift" }));
"""


def audit(page, folds=True):
    page.set_viewport_size(ZOOMED)
    faults = auditing.misfits(page)
    if folds:
        auditing.unfold(page)
        faults += auditing.undescribed(page)
    for size, scheme in ((NARROW, "dark"), (WIDE, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        found = auditing.misfits(page) + auditing.violations(page)
        faults += [f"{scheme}, {size['width']} px: {fault}" for fault in found]
    return [f"{page.url}: {fault}" for fault in faults]


def layouts(page):
    found = []
    for size in (NARROW, WIDE):
        page.set_viewport_size(size)
        found.append(auditing.places(page))
    return found


def test_the_checks_can_fail(page):
    page.goto("figures/density.html")
    wake_all(page)
    before = auditing.places(page)
    page.evaluate(
        """() => {
          document.querySelector("figcaption").style = "color: #ccc; height: 90px";
          document.querySelector("footer").style = "min-width: 2000px";
          document.querySelector(".drawing text").style.fontSize = "8px";
          document.querySelector(".drawing").ariaLabel = "";
        }"""
    )
    assert auditing.jump(before, auditing.places(page))
    found = "\n".join(audit(page))
    for fault in ("color-contrast", "svg-img-alt", "px in 360", "is 8 px", "chart “”"):
        assert fault in found


@pytest.mark.parametrize("pages", ["*.html", "tools/*", "lessons/*", "figures/*"])
def test_each_page_holds_still_as_python_starts_and_then_passes(new_page, site, pages):
    paths = [p.relative_to(site).as_posix() for p in sorted(site.glob(pages))]
    paths = [path for path in paths if path.endswith(".html") and path != "course.html"]
    assert paths
    waiting, page, faults = new_page(), new_page(), []
    waiting.add_init_script("window.fetch = () => new Promise(() => {})")  # Python never comes
    page.goto("figures/density.html")
    wake_all(page)
    for path in paths:
        waiting.goto(path, wait_until="domcontentloaded")
        go(page, path)
        wake_all(page)
        for before, after in zip(layouts(waiting), layouts(page), strict=True):
            faults += [f"{path}: {fault}" for fault in auditing.jump(before, after)]
        faults += audit(page, folds=pages != "figures/*")  # their lessons have the same folds
        if pages == "figures/*":
            for part in page.locator(".drawing[tabindex], .details + .handle").all():
                part.press("ArrowRight")
                page.keyboard.press("Enter")
                expect(part).to_be_focused()
    assert faults == []


def test_the_tools_pass_when_filled(page, tmp_path):
    page.goto("search.html#neighbours")
    expect(page.locator(".results li").first).to_be_visible()
    faults = audit(page)

    go(page, "tools/gradebook.html")
    (tmp_path / "notes.json").write_text("not progress")
    tool(page, "gradebook").locator("input").set_input_files([STORED, tmp_path / "notes.json"])
    expect(page.locator(".status")).to_contain_text("1 student")
    faults += audit(page)

    go(page, "tools/workbench.html")
    bench = tool(page, "workbench")
    press(bench, "Cars")
    press(bench, "Run")
    faults += audit(page)

    go(page, "tools/competition.html")
    maker, board, solo = (tool(page, f"competition_{p}") for p in ("maker", "board", "solo"))
    files = {
        "table": "x,y\n" + "".join(f"{n % 7},{n % 11}.5\n" for n in range(60)),
        "key": "id,y,Usage\na,1,Public\nb,2,Public\nc,3,Private\nd,4.5,Private\n",
        "close": "id,prediction\na,1\nb,2\nc,10\nd,11\n",
        "steady_" * 9: "id,prediction\na,2\nb,3\nc,4\nd,5\n",
        "short": "id,prediction\na,2\n",
    }
    for name, text in files.items():
        (path := tmp_path / f"{name}.csv").write_text(text)
        part = maker if name == "table" else board
        part.locator(".drop input").nth(0 if name == "key" else -1).set_input_files(path)
        expect(part).to_have_attribute("data-state", "live")
    press(maker, "Make the competition")
    page.emulate_media(reduced_motion="reduce")
    for name in ("Submit", "Peek and keep what helps", "Reveal private scores"):
        press(solo, name)
    press(board, "Reveal private scores")
    assert page.evaluate("document.getAnimations().length") == 0
    faults += audit(page)
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate("document.getAnimations().length") > 0

    go(page, "tools/console.html")
    cell = tool(page, "cell")
    for code in ("import pandas\npandas.read_csv('data/auto.csv')", "print('wide ' * 99)\n1 / 0"):
        write_code(cell, code)
        press(cell, "Run")
        faults += audit(page)
    write_code(cell, "# the output is now stale")
    assert faults + audit(page) == []


def test_each_kind_of_screen_on_the_projector_passes(page):
    page.goto("lessons/density.html?screen=1")
    expect(page.locator(".projector")).to_be_visible()
    wake_all(page)
    faults, seen = [], set()
    for _ in range(int(page.locator(".count").text_content().partition("/")[2])):
        kind = page.locator("[data-shown]").last.evaluate("e => e.className + e.dataset.kind")
        if kind not in seen:
            seen.add(kind)
            faults += audit(page, folds=False)
        page.get_by_label("Next screen").dispatch_event("click")
    assert len(seen) > 5
    assert faults == []


def test_the_single_file_passes(page, site):
    page.goto((site / "course.html").as_uri(), wait_until="commit")
    expect(page.locator(".masthead")).to_be_visible(timeout=90_000)
    wake_all(page)
    assert audit(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_colours_of_charts_stand_out(new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto("figures/density.html")
    found = auditing.contrasts(page)
    assert min(ratios["words"] for ratios in found.values()) >= 4.5
    pale = {role for role, ratios in found.items() if ratios["marks"] < 3}
    assert pale <= (PALE_ON_WHITE if scheme == "light" else set())


def test_a_description_and_its_data_follow_the_controls(page):
    page.goto("figures/density.html")
    figure = live(page, "density")
    figure.get_by_text("Show the data").click()
    expect(figure.locator(".series")).to_be_visible()
    before = figure.locator(".tables").text_content()
    set_controls(figure, {"width": 40})
    expect(figure).to_have_accessible_description(heldout.figure("density", width=40).sentence)
    expect(figure.locator(".tables")).not_to_have_text(before)
    expect(figure.locator(".series table").first).to_contain_text("40 to 80 hp")


@pytest.mark.parametrize("width", [NARROW["width"], WIDE["width"]])
def test_the_browser_reports_no_shift_as_python_starts(new_page, width):
    """The comparison of places would miss something that came and went."""
    page = new_page(viewport={"width": width, "height": 2500})
    page.add_init_script(WATCH_SHIFTS)
    for path in ("index", "lessons/density", "tools/competition", "tools/workbench"):
        page.goto(f"{path}.html")
        wake_all(page)
        assert page.evaluate("shift") < 0.001, path
    page.evaluate("document.querySelector('h1').style.height = '300px'")
    page.wait_for_function("shift > 0.001")
