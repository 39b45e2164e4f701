"""Code cells, and the worker behind them."""

import pytest
from playwright.sync_api import expect

from driving import awake, live, press, readouts, write_code
from heldout.paths import COURSE


@pytest.fixture
def console(page):
    page.goto("tools/console.html")
    return awake(page.locator("[data-cell]"))


def run(cell, code):
    write_code(cell, code)
    press(cell, "Run")
    return cell.locator(".output")


def test_every_lessons_cells_give_the_output_that_was_built(page):
    page.goto("tools/console.html")
    awake(page.locator("[data-cell]"))
    for lesson in sorted(COURSE.glob("lessons/*.md")):
        page.evaluate(
            "to => navigation.navigate(to).finished.then(() => 0)", f"../lessons/{lesson.stem}.html"
        )
        for cell in page.locator("[data-cell]").all():
            output = awake(cell).locator(".output")
            built = output.text_content(), output.locator("img").count()
            assert any(built)
            press(cell, "Run")
            expect(cell.locator(".status")).to_have_text("Done.")
            assert (output.text_content(), output.locator("img").count()) == built
            assert "Warning" not in built[0]


def test_libraries_load_on_first_need_and_output_is_text(console):
    asked = []
    console.page.context.on("request", lambda request: asked.append(request.url))

    def loaded():
        return [
            name for name in ("numpy", "pandas", "matplotlib") if any(name in url for url in asked)
        ]

    output = run(console, "print('<img src=x>')\n'<b>' + 'é'")
    expect(output).to_have_text("<img src=x>\n'<b>é'")
    assert loaded() == []
    table = "import pandas as pd\ncars = pd.read_csv('data/auto.csv', encoding='latin-1')\n"
    run(console, table + "cars.rename(columns={'mpg': '<i>'})")
    expect(output.locator("caption")).to_contain_text("of 392 rows × 9 columns")
    expect(output.locator("th").nth(1)).to_have_text("<i>")
    assert loaded() == ["numpy", "pandas"]
    run(console, table + "cars.hist('mpg');")  # nothing here names matplotlib
    assert (
        output.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
        > 500
    )
    run(console, "import heldout\nheldout.figure('density', width=10)")
    assert (
        output.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
        > 500
    )
    expect(run(console, "import numpy, fractions\nprint(numpy.mean.__doc__)")).to_contain_text(
        "arithmetic mean"
    )


def test_what_goes_wrong_is_explained_and_the_next_run_works(console):
    status = console.locator(".status")
    output = run(console, "import json\ndef f():\n    json.loads('x')\nf()")
    expect(output).to_contain_text("Line 3, in f")
    expect(output).to_contain_text("JSONDecodeError")
    expect(output).not_to_contain_text("/lib/")
    expect(run(console, "f()")).to_contain_text("NameError")
    expect(run(console, "x = (")).to_contain_text("SyntaxError")
    expect(run(console, "input('Name?')")).to_contain_text("input() does not work")
    expect(run(console, "def f(): f()\nf()")).to_contain_text("RecursionError")
    run(console, "while True:\n    try: print('again')\n    except Exception: pass")
    expect(output).to_contain_text("cut off")
    expect(status).to_contain_text("no end")
    assert len(output.text_content()) < 5000
    run(console, "x = []\nwhile True: x.append(bytearray(10**7))")
    expect(status).to_contain_text("ran out of memory")
    run(console, "import os\nos._exit(1)")
    expect(status).to_contain_text("Your code is kept")
    expect(run(console, "6 * 7")).to_have_text("42")


def test_an_endless_loop_freezes_nothing_and_stop_ends_it(page):
    page.goto("lessons/density.html")
    cell, other = (awake(page.locator("[data-cell]").nth(n)) for n in (0, 1))
    write_code(cell, "print('going')\nwhile True: pass")
    cell.locator(".cm-content").press("Shift+Enter")
    expect(cell.locator(".output")).to_have_text("going")
    figure = live(page, "density")
    figure.get_by_label("Bar width").fill("10")
    assert readouts(figure)["flagged"] == 2
    write_code(other, "1 + 1")
    other.get_by_role("button", name="Run").click()
    expect(other.locator(".status")).to_contain_text("Waiting for another cell")
    with page.workers[0].expect_event("close"):
        press(cell, "Stop")
    expect(cell.locator(".status")).to_have_text("Stopped.")
    expect(other.locator(".output")).to_have_text("2")
    expect(run(cell, "2 + 2")).to_have_text("4")
    assert len(page.workers) == 1
    assert not page.evaluate("crossOriginIsolated")


def test_tab_leaves_the_editor_and_enter_indents(console):
    editor = console.get_by_role("textbox", name="Python code")
    editor.press_sequentially("if True:\npass")
    assert editor.inner_text().splitlines()[1] == "    pass"
    editor.press("Tab")
    expect(console.get_by_role("button", name="Run")).to_be_focused()


def test_a_link_runs_no_code(page):
    page.goto("tools/console.html?code=print(1)&run=1#print(1)")
    expect(awake(page.locator("[data-cell]")).locator(".cm-content")).to_have_text("")
    assert page.workers == []


@pytest.mark.parametrize("missing", ["worker.js", "numpy.pack", "cells/python.pack"])
def test_a_failed_download_can_be_tried_again(new_page, missing):
    page = new_page(faults=True)
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    page.goto("tools/console.html")
    cell = awake(page.locator("[data-cell]"))
    run(cell, "import numpy\nint(numpy.ones(3).sum())")
    expect(cell.locator(".status")).to_contain_text("Python could not run this")
    page.context.unroute_all()
    press(cell, "Run")
    expect(cell.locator(".output")).to_have_text("3")
