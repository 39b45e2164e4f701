"""What tests/browser checks in depth in Chromium, in brief in the other two engines."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

import heldout
from driving import SET_CONTROLS, close_to
from heldout import figures
from heldout.paths import COURSE
from serving import Uncached, serving

PLOT = 'import pandas as pd; print(len(pd.read_csv("data/auto.csv").plot().lines), "lines")'
TYPE_OVER = """getSelection().selectAllChildren(arguments[0]);
document.execCommand("insertText", false, arguments[1])"""


def find(within, selector):
    return WebDriverWait(within, 180, 0.05).until(
        lambda _: within.find_element("css selector", selector)
    )


def at_rest(part):
    WebDriverWait(part, 180, 0.05).until(
        lambda _: part.get_attribute("data-state") in ("live", "error")
    )
    assert part.get_attribute("data-state") == "live", part.text
    return part


def awake(driver, selector):
    driver.execute_script("arguments[0].scrollIntoView()", part := find(driver, selector))
    return at_rest(part)


def press(part, name):
    button = part.find_element("xpath", f".//button[normalize-space() = '{name}']")
    part.parent.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
    button.click()
    at_rest(part)


def agrees(driver, name, values):
    figure = awake(driver, f'[data-figure="{name}"]')
    as_text = {key: str(wanted) for key, wanted in values.items()}
    driver.execute_script(f"({SET_CONTROLS})(...arguments)", figure, as_text)
    outputs = at_rest(figure).find_elements("css selector", "output")
    shown = {output.get_attribute("name"): output.get_attribute("data-value") for output in outputs}
    numbers = {key: float(text) if text else None for key, text in shown.items()}
    assert numbers == close_to(heldout.figure(name, **values).readouts), (name, values)


def cell_plots(driver):
    cell = awake(driver, "[data-cell=console]")
    (editor := find(cell, ".cm-content")).click()
    driver.execute_script(TYPE_OVER, editor, PLOT)
    press(cell, "Run")
    assert "8 lines" in find(cell, ".output").text, cell.text
    assert find(cell, ".output img").size["height"] > 100


def table_loads(driver):
    bench = awake(driver, "[data-widget=workbench]")
    find(bench, "[type=file]").send_keys(str(COURSE / "data" / "auto.csv"))
    assert "392 rows" in find(bench, ".preview:has(table)").text
    press(at_rest(bench), "Run")
    assert "Least squares" in find(bench, ".results").text


def test_every_figure_has_the_same_readouts(driver, base, site):
    left = set(figures.ids())
    for lesson in sorted(site.glob("lessons/*.html")):
        driver.get(f"{base}lessons/{lesson.name}")
        for figure in driver.find_elements("css selector", "[data-figure]"):
            left.discard(name := figure.get_attribute("data-figure"))
            settings = list(figures.load(name).settings_to_try())
            for values in (settings[-1], settings[len(settings) // 2]):
                agrees(driver, name, values)
    assert not left


def test_a_cell_and_an_upload(driver, base):
    driver.get(base + "tools/console.html")
    cell_plots(driver)
    driver.get(base + "tools/workbench.html")
    table_loads(driver)


@pytest.mark.parametrize("part", ["figure", "tools"])
def test_the_single_file(driver, site, part):
    start = (site / "course.html").as_uri() + "?in="
    if part == "figure":
        driver.get(start + "lessons/density.html")
        agrees(driver, "density", {"width": 10})
    else:
        driver.get(start + "tools/console.html")
        cell_plots(driver)
        driver.get(start + "tools/workbench.html")
        table_loads(driver)


def test_offline(driver, site):
    with serving(site, Uncached) as address:
        driver.get(address)
        press(panel := awake(driver, "[data-widget=offline]"), "Save for offline")
        assert "Saved: all" in panel.text
    driver.get(address + "lessons/density.html")
    agrees(driver, "density", {"width": 10})
    driver.get(address + "tools/console.html")
    cell_plots(driver)
