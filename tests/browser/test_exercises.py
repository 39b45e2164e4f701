"""Answering exercises, and keeping the answers."""

import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driving import awake, hold_back, live, press, set_controls, write_code
from heldout.paths import COURSE
from heldout.site.lessons.course import Course

DENSITY = "lessons/density.html"
STORED = Path(__file__).parents[1] / "stored" / "progress-1.json"


def exercise(page, name):
    return awake(page.locator(f"#exercise-{name}"))


def counting(page):
    return exercise(page, "count-the-flagged-cars")


def first_cell(page):
    return awake(page.locator("[data-cell]").first)


def outline(page):
    page.goto("index.html")
    return awake(page.locator("[data-widget=progress]"))


def export(panel, path):
    with panel.page.expect_download() as download:
        press(panel, "Export progress")
    download.value.save_as(path)
    return json.loads(path.read_bytes())


def answer(part, task, right):
    key, kind = task.exercise.key, task.exercise.kind
    if kind == "choice":
        wrong = [option for option in key["options"] if option not in key["right"]]
        for box in part.locator("[type=checkbox]:checked").all()[::-1]:
            box.uncheck()
        for option in key["right"] if right else wrong[:1]:
            part.locator(f'[value="{option}"]').check()
    elif kind == "number":
        typed = key["value"] if right else key["wrong"][0][0]
        part.get_by_role("textbox").fill(f"{typed:.6g}".replace(".", ","))
    elif kind == "code":
        write_code(part, task.code["solution" if right else "wrong"])
    elif kind == "figure":
        figure = live(part.page, key["figure"])
        press(figure, "Reset")
        set_controls(figure, key["solution"] if right else {})
    else:
        part.get_by_role("textbox").fill("My answer.")
        press(part, "Compare with the model answer")
    press(part, "Check" if kind != "text" else "Mine has the main points" if right else "Not yet")


def test_a_student_does_the_whole_course_and_a_teacher_marks_it(new_page, tmp_path):
    page, course = new_page(), Course(COURSE / "lessons")
    outline(page).get_by_role("link", name=course.lessons[0].title).click()
    for lesson in course.lessons:
        for task in lesson.tasks:
            part = awake(page.locator(f'[data-exercise="{task.exercise.id}"]'))
            feedback = part.locator(".feedback[role=status]")
            answer(part, task, right=False)
            assert len(feedback.text_content().partition("Not yet. ")[2]) > 5, task.exercise.id
            answer(part, task, right=True)
            assert feedback.text_content().startswith("Right."), task.exercise.id
        page.locator("a[rel=next]").click()

    panel = awake(page.locator("[data-widget=progress]"))
    done = [f"{len(lesson.tasks)} of {len(lesson.tasks)} done" for lesson in course.lessons]
    expect(panel.locator(".tally")).to_have_text(done)
    panel.get_by_label("Your name").fill("=A1<img src=x>")
    export(panel, tmp_path / "all.json")
    (tmp_path / "notes.json").write_text("not progress")

    page = new_page()
    page.goto("tools/gradebook.html")
    book = awake(page.locator("[data-widget=gradebook]"))
    book.locator("input").set_input_files([tmp_path / "all.json", tmp_path / "notes.json", STORED])
    expect(book.locator(".status")).to_have_text("2 students, and 1 file left out.")
    expect(book.locator(".problems")).to_contain_text("notes.json was left out: it is damaged")
    expect(book.locator("tbody th").first).to_have_text("=A1<img src=x>")
    expect(book.get_by_label("Most missed").locator("tbody tr").first).to_contain_text(
        "Count the flagged"
    )
    with page.expect_download() as download:
        press(book, "Download CSV")
    _, keen, other = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert keen[0] == "'=A1<img src=x>"
    assert int(keen[2]) + int(keen[3]) == len(course.tasks())
    assert set(keen[4:]) == {"right", "right (self-reported)"}
    assert set(other[4:]) == {"", "wrong (earlier version)"}  # its file claims to be right
    assert page.workers == []


def test_work_survives_a_reload_and_a_reset(page):
    page.goto(DENSITY)
    counting(page).get_by_role("textbox").fill("37")
    page.keyboard.press("Enter")
    exercise(page, "taller-than-1").get_by_role("textbox").fill("A draft")
    exercise(page, "inputs-alone").get_by_role("checkbox").nth(1).check()
    write_code(first_cell(page), "print('mine')")
    page.reload()
    expect(counting(page).locator(".feedback")).to_contain_text("Right.")
    expect(exercise(page, "taller-than-1").get_by_role("textbox")).to_have_value("A draft")
    expect(exercise(page, "inputs-alone").get_by_role("checkbox").nth(1)).to_be_checked()
    cell = first_cell(page)
    expect(cell.locator(".cm-content")).to_have_text("print('mine')")
    press(cell, "Reset")
    expect(cell.locator(".cm-content")).to_contain_text("import")
    page.reload()
    press(first_cell(page), "Switch")
    expect(cell.locator(".cm-content")).to_have_text("print('mine')")


def test_two_tabs_keep_each_others_work(page, tmp_path):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(DENSITY)
        counting(tab), exercise(tab, "taller-than-1")
    counting(page).get_by_role("textbox").fill("37")
    exercise(other, "taller-than-1").get_by_role("textbox").fill("From the other tab")
    expect(counting(other).get_by_role("textbox")).to_have_value("37")

    # A tab that the browser has put to sleep misses the news.
    asleep = page.context.new_page()
    asleep.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    asleep.goto(DENSITY)
    counting(asleep)
    counting(page).get_by_role("textbox").fill("38")
    expect(counting(other).get_by_role("textbox")).to_have_value("38")
    counting(asleep).get_by_role("textbox").fill("39")
    work = export(outline(page), tmp_path / "out.json")["work"]
    assert work["density/taller-than-1"]["text"] == "From the other tab"
    assert [work["density/count-the-flagged-cars"][part] for part in ("text", "others")] == [
        "39",
        ["38"],
    ]


def test_typing_before_python_starts_loses_neither_answer(page):
    page.goto(DENSITY)
    counting(page).get_by_role("textbox").fill("37")
    press(counting(page), "Check")
    release = hold_back(page, "**/*.pack")
    page.reload()
    page.locator("#exercise-count-the-flagged-cars input").fill("2")
    release()
    expect(counting(page).get_by_role("textbox")).to_have_value("2")
    for answer, mark in (("37", "right"), ("2", ""), ("37", "right")):
        press(counting(page), "Switch")
        expect(counting(page).get_by_role("textbox")).to_have_value(answer)
        expect(counting(page)).to_have_attribute("data-mark", mark)


def test_import_keeps_both_versions_and_a_damaged_file_changes_nothing(page, tmp_path):
    page.goto(DENSITY)
    write_code(first_cell(page), "print('newer')")
    panel = outline(page)
    before = page.evaluate("({...localStorage})")
    (tmp_path / "bad.json").write_text(STORED.read_text("utf-8").replace('"12"', "12"), "utf-8")
    panel.get_by_label("Import progress").set_input_files(tmp_path / "bad.json")
    expect(panel.locator(".status")).to_contain_text("bad.json was not imported")
    assert page.evaluate("({...localStorage})") == before
    assert all(key.startswith("heldout:1:some/course/:held-out:") for key in before)

    panel.get_by_label("Import progress").set_input_files(STORED)
    expect(panel.get_by_label("Your name")).to_have_value("Zoë")
    cell = export(panel, tmp_path / "out.json")["work"]["density/cell/bars"]
    assert {cell["text"], *cell["others"]} == {
        "print('newer')",
        "print('mine')",
        "print('also mine')",
    }
    page.goto(DENSITY)
    expect(counting(page).get_by_role("textbox")).to_have_value("12")
    expect(counting(page).locator(".notes")).to_contain_text("has changed since you answered")
    expect(counting(page).locator(".feedback")).to_be_empty()


@pytest.mark.parametrize(
    "spoil",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "for (let n = 2 ** 22, i = 0; n >= 1; i++) "
        "try { localStorage[i] = 'x'.repeat(n) } catch { n /= 2 }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_course_works_says_so_and_can_export(page, spoil, tmp_path):
    page.add_init_script(spoil)
    page.goto(DENSITY)
    part = counting(page)
    part.get_by_role("textbox").fill("37")
    press(part, "Check")
    expect(part.locator(".feedback")).to_contain_text("Right.")
    expect(part.locator(".notes")).to_contain_text("not being saved")
    part.get_by_role("link", name="Export it").click()
    work = export(awake(page.locator("[data-widget=progress]")), tmp_path / "out.json")["work"]
    assert work["density/count-the-flagged-cars"]["mark"] == "right"
