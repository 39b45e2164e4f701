"""A lesson on paper, read back from the PDF that Chromium makes."""

import re
import unicodedata

import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

from driving import awake, write_code
from heldout.paths import COURSE

DENSITY = "lessons/density.html"
LESSONS = sorted(path.stem for path in (COURSE / "lessons").glob("*.md"))
SOLUTION = "There is no way to flag the weakest cars"
MARGIN = 50  # points: a little less than the page's 19 mm


def letters(text):
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def printed(page, paper="A4"):
    return pypdfium2.PdfDocument(page.pdf(format=paper))


def text_of(sheets):
    """What lies inside the margins."""
    return "".join(
        letters(s.get_textpage().get_text_bounded(0, 45, s.get_width(), s.get_height() - 45))
        for s in sheets
    )


def has(text, run):
    """A PDF's text is in the order of painting, so a run that crosses pages comes in two parts."""
    return any(run[cut:] in text and run[:cut] in text for cut in range(len(run)))


def runs_of_text(page, selector):
    """Each long run of plain text, which a formula or a line's end would not disturb."""
    runs = page.locator(selector).evaluate_all(
        """all => all.flatMap((part) => [...part.childNodes])
                     .filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data)"""
    )
    return [run for run in map(letters, runs) if len(run) > 50]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_prints_whole_and_light_with_solutions_only_by_choice(new_page, lesson):
    page = new_page(color_scheme="dark", java_script_enabled=False)
    page.goto(f"lessons/{lesson}.html")
    solutions = runs_of_text(page, ".solution > p")
    prose = runs_of_text(page, "main > p, .definition > p, .exercise > p, .sentence")
    code = [letters(text) for text in page.locator(".editor, .starter").all_text_contents()]
    assert solutions
    for paper, wanted in (("A4", False), ("Letter", True)):
        page.get_by_label("with solutions").set_checked(wanted)
        text = text_of(sheets := printed(page, paper))
        assert [run for run in prose + code if not has(text, run)] == []
        assert {has(text, run) for run in solutions} == {wanted}
        assert not re.search("copylink|showthecode|runstopreset|jupyternotebook", text)
        for sheet in sheets:
            grey = np.asarray(sheet.render(grayscale=True).to_numpy())
            assert grey.mean() > 215
            assert grey[:, :MARGIN].min() == grey[:, -MARGIN:].min() == 255


def test_paper_has_the_settings_and_edits_but_not_what_was_opened_or_answered(page):
    page.goto(DENSITY + "?density.width=10")
    exercise = awake(page.locator("#exercise-count-the-flagged-cars"))
    exercise.get_by_role("textbox").fill("987654")
    page.locator(".solution").evaluate_all("all => all.forEach((fold) => (fold.open = true))")
    lines = [f"line_{number} = {'1 + ' * 30}{number}" for number in range(90)]
    write_code(awake(page.locator("main > .cell").first), "\n".join(lines))
    text = text_of(printed(page))
    assert "barwidth10hp" in text
    assert all(has(text, letters(line)) for line in lines)  # an editor draws only those in view
    assert letters(SOLUTION) not in text
    assert "987654" not in text


def test_the_print_button_and_printing_while_presenting(page):
    page.goto(DENSITY)
    page.evaluate("() => { window.print = () => (document.title = 'Printing') }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("Printing")
    page.get_by_label("with solutions").check()
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("navigation", name="Screens")).to_be_visible()
    assert letters(SOLUTION) in text_of(printed(page))
