"""A lesson on a projector."""

import pytest
from playwright.sync_api import expect

import heldout
from driving import awake, centre, close_to, live, press, readouts, value, write_code
from heldout.paths import COURSE

DENSITY = "lessons/density.html"
LESSONS = sorted(path.stem for path in (COURSE / "lessons").glob("*.md"))

# Turns through a lesson. Of each screen: how far it spills, and the size of its type.
SURVEY = """async () => {
  const main = document.querySelector("main"), screens = [];
  const next = document.querySelector(".projector [data-action=next]");
  const unseen = new Set(main.querySelectorAll("h1 ~ :has(~ [data-screens])"));
  for (let last = false; !last; next.click()) {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (main.querySelector(":is([data-shown], [data-shown] *)[data-state=static]"));
    const blocks = [...main.children].filter((block) => block.checkVisibility());
    const boxes = blocks.map((block) => block.getBoundingClientRect());
    const inner = blocks.flatMap((block) => [block, ...block.querySelectorAll("div, pre")])
      .filter((box) => box.checkVisibility() && getComputedStyle(box).overflowX === "auto");
    const bar = next.closest("header").getBoundingClientRect();
    for (const block of blocks) unseen.delete(block);
    screens.push({
      spill: Math.max(
        ...boxes.flatMap((box) => [bar.bottom - box.top, box.bottom - innerHeight]),
        ...boxes.flatMap((box) => [-box.left, box.right - innerWidth]),
        ...inner.map((box) => box.scrollWidth - box.clientWidth),
      ),
      type: parseFloat(getComputedStyle(main).fontSize) * innerWidth / main.offsetWidth,
      prose: !blocks.some((block) => block.matches("[data-widget]")),
      figures: blocks.filter((block) => block.matches("figure")).length,
    });
    last = next.ariaDisabled === "true";
  }
  return [screens, [...unseen].map((block) => block.tagName)];
}"""


def present(page, address=DENSITY):
    page.goto(address + "?screen=1")
    expect_screen(page, 1)


def expect_screen(page, number):
    expect(page.locator(".projector [role=status]")).to_contain_text(f"Screen {number} of")


def turn_to(page, selector):
    """Returns the element, and the number of its screen."""
    part = page.locator(selector).first
    for _ in range(60):
        if part.is_visible():
            break
        page.keyboard.press("PageDown")
    return part, int(page.locator(".count").inner_text().split("/")[0])


# Two shapes are enough: 1920 by 1080 is the first of these, magnified.
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_every_screen_of_every_lesson_fits_in_large_type(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    present(page)
    faults = []
    for lesson in LESSONS:
        page.evaluate("to => { navigation.navigate(to) }", f"{lesson}.html?screen=1")
        page.wait_for_selector(
            f'.presenting:not([inert]) [href$="{lesson}.ipynb"]', state="attached"
        )
        screens, unseen = page.evaluate(SURVEY)
        assert set(unseen) <= {"H2", "H3"}, lesson  # the running head carries those
        for number, screen in enumerate(screens, 1):
            least = height / (36 if screen["prose"] else 56)
            if screen["spill"] > 1 or screen["type"] < least or screen["figures"] > 1:
                faults.append((lesson, number, screen))
    assert faults == []


def test_keys_buttons_focus_and_the_address(page):
    page.goto(DENSITY)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("main")).to_be_focused()
    expect(page.get_by_role("link", name="Search")).to_be_hidden()
    keys = "ArrowLeft ArrowRight PageDown Space ArrowDown PageUp Shift+Space Home"
    for key, number in zip(keys.split(), (1, 2, 3, 4, 5, 4, 3, 1), strict=True):
        page.keyboard.press(key)
        expect_screen(page, number)
    page.get_by_role("button", name="Next screen").click()
    page.keyboard.press("b")
    expect(page.locator("body")).to_contain_class("blank")
    page.keyboard.press("PageDown")  # only brings the picture back
    assert page.url.endswith("?screen=2")
    page.reload()
    expect_screen(page, 2)
    page.keyboard.press("Escape")
    expect(page.locator("main > :focus")).to_contain_text("A bank sees")
    expect(page.locator("main > :focus")).to_be_in_viewport()
    assert page.url.endswith(DENSITY)
    expect(page.locator(".projector, [data-shown]")).to_have_count(0)

    page.goto(DENSITY + "?screen=999")
    expect(page.get_by_role("button", name="Next screen")).to_be_disabled()
    page.goto(DENSITY + "?screen=two")
    expect(page.get_by_role("button", name="Present")).to_be_enabled()


def test_figures_and_cells_stay_live_and_keep_their_keys(page):
    present(page)
    figure, number = turn_to(page, "[data-figure=density]")
    awake(figure).get_by_label("Bar width").press("ArrowLeft")
    expect_screen(page, number)
    width = int(value(figure, "width"))
    assert width < 20
    assert readouts(figure) == close_to(heldout.figure("density", width=width).readouts)

    handle = figure.locator(".handle.up")  # it follows the pointer, though magnified
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 50)
    page.mouse.up()
    expect(figure.get_by_label("Flag below").last).not_to_have_value("0.001")
    assert centre(handle)[1] == pytest.approx(y - 50, abs=3)

    figure.get_by_label("Bar width").press("PageDown")
    expect_screen(page, number + 1)
    assert value(figure, "width") == str(width)
    assert f"density.width={width}" in page.url

    cell, number = turn_to(page, "main > .cell")
    write_code(awake(cell), "f = 6")
    page.keyboard.type("; b = 7.0; f * b")
    for key in ("ArrowLeft", "Home", "End"):
        page.keyboard.press(key)
    press(cell, "Run")
    expect(cell.locator(".output")).to_have_text("42.0")
    cell.locator(".cm-content").press("Escape")
    expect(page.get_by_role("main")).to_be_focused()
    expect_screen(page, number)


def test_answers_wait_until_they_are_asked_for(page):
    page.goto(DENSITY)
    exercise = awake(page.locator("#exercise-count-the-flagged-cars"))
    answer, solution = exercise.get_by_role("textbox"), exercise.locator(".solution > p").first
    answer.fill("22")
    press(exercise, "Check")
    exercise.get_by_text("Solution", exact=True).click()
    page.get_by_role("button", name="Present").click()
    turn_to(page, "#exercise-count-the-flagged-cars")
    for secret in (answer, solution, exercise.locator(".feedback")):
        expect(secret).to_be_hidden()
    page.keyboard.press("Enter")
    expect(solution).to_be_in_viewport()
    exercise.get_by_role("button", name="Show my saved answer").click()
    expect(answer).to_be_visible()
    expect(answer).to_have_value("22")


def test_a_clicker_reaches_the_foot_of_a_long_proof(new_page):
    page = new_page(viewport={"width": 1024, "height": 768})
    present(page, "lessons/bias-variance.html")
    proof, number = turn_to(page, ".proof")
    for _ in range(proof.locator(".fold").count()):
        page.keyboard.press("Enter")
    expect(proof.locator(".fold").last).to_be_in_viewport()
    page.keyboard.press("PageUp")
    expect_screen(page, number)
    page.get_by_role("main").evaluate("main => main.scrollTo(0, 0)")
    page.keyboard.press("PageDown")
    expect_screen(page, number)
    assert page.get_by_role("main").evaluate("main => main.scrollTop") > 0


def test_a_swipe_turns_the_screen(new_page):
    present(page := new_page(has_touch=True))
    touch = page.context.new_cdp_session(page)
    for xs, number in (((900, 700, 500), 2), ((900, 700, 500), 3), ((500, 700, 900), 2)):
        for kind, x in zip(("touchStart", "touchMove", "touchMove"), xs, strict=True):
            points = [{"x": x, "y": 820}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect_screen(page, number)


def test_the_single_file_presents_too(page, site):
    page.goto((site / "course.html").as_uri() + f"?in={DENSITY}&screen=2")
    expect_screen(page, 2)
    _, number = turn_to(page, "[data-figure=density]")
    page.reload()
    expect_screen(page, number)
    live(page, "density")
