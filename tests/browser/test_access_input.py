"""The course by keyboard alone, and by touch."""

import pytest
from playwright.sync_api import expect

from auditing import NARROW, go, wake_all
from driving import centre, hold_back, live, value
from heldout.paths import COURSE
from heldout.site.lessons.course import Course

# The ring is on the control, or on whatever is drawn in its place.
FOCUS = """() => {
  const part = document.activeElement;
  if (part === document.body) return "the focus is lost";
  let drawn = part.closest(".cm-editor") ?? part;
  if (getComputedStyle(part).opacity === "0") drawn = part.nextElementSibling ?? part.parentNode;
  const { outlineStyle, outlineWidth } = getComputedStyle(drawn);
  const { top, bottom } = drawn.getBoundingClientRect();
  const name = part.outerHTML.slice(0, 120);
  if (outlineStyle === "none" || parseFloat(outlineWidth) < 2) return `no ring on ${name}`;
  return bottom > 0 && top < innerHeight ? "" : `${name} is off the screen`;
}"""


def key(page, name):
    page.keyboard.press(name)
    assert page.evaluate(FOCUS) == ""


def tab_to(target, way="Tab"):
    for _ in range(150):
        if target.evaluate_all("all => all.includes(document.activeElement)"):
            return
        key(target.page, way)
    pytest.fail(f"Tab does not reach {target}")


def operate(part, name, way="Tab"):
    """Tab to a button and press it. The focus must outlast what that starts."""
    tab_to(part.get_by_role("button", name=name, exact=True), way)
    key(part.page, "Enter")
    settled(part)


def settled(part):
    expect(part).to_have_attribute("data-state", "live", timeout=90_000)
    assert part.page.evaluate(FOCUS) == ""


def retype(page, text):
    key(page, "ControlOrMeta+a")
    page.keyboard.insert_text(text)


def pick_file(field, files, way="Tab"):
    tab_to(field, way)
    with field.page.expect_file_chooser() as chooser:
        field.page.keyboard.press("Space")
    chooser.value.set_files(files)


def steer(figure, name, wanted):
    """Bring a control to a value with the arrow keys, on the handle that is named after it."""
    for _ in range(200):
        if (now := float(value(figure, name))) == wanted:
            return
        tab_to(figure.get_by_role("slider", name=name), "Shift+Tab")
        key(figure.page, "ArrowUp" if now < wanted else "ArrowDown")
    pytest.fail(f"The arrow keys do not bring {name} to {wanted}")


def solve(part, task):
    page, kind, answer = part.page, task.exercise.kind, task.exercise.key
    if kind == "choice":
        for option in answer["options"]:
            tab_to(part.locator(f'[value="{option}"]'))
            if option in answer["right"]:
                key(page, "Space")
    elif kind == "figure":
        tab_to(part.get_by_role("button", name="Check"))
        for name, wanted in answer["solution"].items():
            steer(page.locator(f"#{answer['figure']}"), name, wanted)
    else:
        tab_to(part.get_by_role("textbox"))
        retype(page, task.code["solution"] if kind == "code" else str(answer.get("value", "Mine")))
    if kind == "text":
        operate(part, "Compare with the model answer")
    operate(part, "Mine has the main points" if kind == "text" else "Check")
    expect(part.locator(".feedback")).to_contain_text("Right.")


def test_a_whole_lesson_by_keyboard(page):
    (lesson,) = (it for it in Course(COURSE / "lessons").lessons if it.path.stem == "density")
    assert len({task.exercise.kind for task in lesson.tasks}) == 5
    page.goto("")
    live(page, "knn-vs-line")
    tab_to(page.locator(f'.contents [href="{lesson.address}"]'))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=lesson.title, level=1)).to_be_focused()
    tasks = {task.exercise.id: task for task in lesson.tasks}
    for part in page.locator("[data-cell], [data-exercise], .guess").all():
        if name := part.get_attribute("data-exercise"):
            solve(part, tasks.pop(name))
        elif part.get_attribute("data-cell"):
            tab_to(part.get_by_role("textbox"))
            page.keyboard.type("# mine")
            key(page, "Enter")
            operate(part, "Run")
            expect(part.locator(".status")).to_have_text("Done.")
            operate(part, "Reset")
            operate(part, "Discard")
        else:
            tab_to(part.locator("summary"))
            key(page, "Enter")
            expect(part.locator("details")).to_have_attribute("open", "")
    assert tasks == {}
    tab_to(page.locator("[rel=next]"))
    page.keyboard.press("Enter")
    expect(page.locator(".eyebrow")).to_contain_text(f"Lesson {lesson.number + 1}")
    expect(page.locator("h1")).to_be_focused()


def test_a_competition_is_made_entered_and_scored_by_keyboard(page, tmp_path):
    def download(part, name, way="Tab"):
        with page.expect_download(timeout=90_000) as started:
            operate(part, name, way)
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    page.on("filechooser", lambda _: None)  # or a key can be pressed before Playwright is listening
    page.goto("tools/competition.html")
    maker, board, solo = page.locator("[data-widget]").all()
    expect(maker).to_have_attribute("data-state", "live")
    pick_file(maker.locator("[type=file]"), COURSE / "data/auto.csv")
    operate(maker, "Cancel")
    expect(maker.locator("[type=file]")).to_be_focused()
    (table := tmp_path / "table.csv").write_text(
        "x,y\n" + "".join(f"{n % 13},{n % 13 + n % 5}.5\n" for n in range(80))
    )
    pick_file(maker.locator("[type=file]"), table)
    expect(maker.locator("form")).to_be_visible(timeout=90_000)
    operate(maker, "Make the competition")
    pack = download(maker, "Download the student pack")
    answers = download(maker, "Download the answer key")

    for name in ("Submit", "Peek and keep what helps", "Reveal private scores"):
        operate(solo, name)
    said = solo.locator(".status").text_content()
    assert "to the private one" in said
    operate(solo, "Submit", "Shift+Tab")
    expect(solo.locator(".status")).to_have_text(said)

    tab_to(page.get_by_role("link", name="Workbench"), "Shift+Tab")
    page.keyboard.press("Enter")
    bench = page.locator(".workbench")
    settled(bench)
    pick_file(bench.locator("[type=file]"), pack)
    expect(bench.locator(".setup")).to_be_visible(timeout=90_000)
    operate(bench, "Run")
    entry = download(bench, "Save submission")

    tab_to(page.get_by_role("link", name="Competition"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Class competition")
    pick_file(board.locator(".for-key input"), answers)
    pick_file(board.locator(".for-submissions .drop input"), entry)
    expect(board.locator("tbody th")).to_have_text([entry.name])
    operate(board, "Reveal private scores")
    tab_to(board.locator("summary"))
    key(page, "Enter")
    operate(board, f"Remove {entry.name}")
    expect(board.locator("summary")).to_be_focused()


@pytest.mark.parametrize(
    ("path", "still", "started"),
    [
        ("tools/console.html", ".editor pre", ".cm-content"),
        ("figures/scaling.html", ".drawing >> nth=1", ".drawing >> nth=1"),
    ],
)
def test_the_focus_outlasts_the_start_of_python(page, path, still, started):
    release = hold_back(page, "**/python.pack")
    page.goto(path)
    tab_to(page.locator(still))
    release()
    settled(page.locator("[data-widget]"))
    expect(page.locator(started)).to_be_focused()


def test_what_opens_over_the_page_can_be_hovered_and_dismissed(page):
    page.goto("figures/scaling.html")
    figure = live(page, "scaling")
    page.mouse.move(*centre(figure.locator(".plot").nth(1)))
    expect(figure.locator(".tip")).to_be_visible()
    page.keyboard.press("Escape")
    expect(figure.locator(".tip")).to_be_hidden()
    for path, holder, (right, down) in (
        ("lessons/density.html", ".term", (0, 40)),
        ("map.html", ".map li", (200, 0)),
    ):
        go(page, path)
        link, note = page.locator(holder).first.locator("> *").all()
        link.hover()
        x, y = centre(link)
        page.mouse.move(x + right, y + down, steps=40)
        expect(note).to_be_visible()
        page.keyboard.press("Escape")
        expect(note).to_be_hidden()
        page.mouse.move(0, 0)
        link.focus()
        expect(note).to_be_visible()
        key(page, "Escape")
        expect(note).to_be_hidden()
        expect(link).to_be_focused()


def test_a_finger_opens_terms_and_scrolls_over_charts_but_drags_handles(new_page):
    page = new_page(has_touch=True, is_mobile=True, viewport=NARROW)
    screen = page.context.new_cdp_session(page)

    def swipe_up(x, y):
        before = page.evaluate("scrollY")
        for step, kind in enumerate(["Start", *["Move"] * 6, "End"]):
            touches = [{"x": x, "y": y - 10 * step}] * (kind != "End")
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )
        return page.evaluate("scrollY") - before

    page.goto("lessons/density.html")
    wake_all(page)
    link, note = page.locator(".term", has_text="unsupervised").first.locator("> *").all()
    link.tap()
    expect(note).to_be_visible()
    assert page.url.endswith("density.html")
    page.locator("h1").tap()
    expect(note).to_be_hidden()
    link.tap()
    link.tap()
    expect(page.locator(".definition:target")).to_contain_text("nsupervised")

    go(page, "lessons/density.html")
    figure = live(page, "density")
    knob, before = figure.locator(".handle.up"), value(figure, "threshold")
    knob.evaluate("knob => knob.scrollIntoView({block: 'center'})")
    assert swipe_up(*centre(knob)) == 0
    assert float(value(figure, "threshold")) > float(before)
    assert swipe_up(*centre(figure.locator(".plot"))) > 0
