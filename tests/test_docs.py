"""The manual's examples run, its commands exist, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from typer.main import get_command
from typer.testing import CliRunner

from heldout import data, learn
from heldout.engine import Figure
from heldout.engine.regions import regions
from heldout.paths import COURSE
from heldout.site.cli import app
from heldout.site.lessons.course import Course

PAGES = [COURSE / "README.md", *sorted(COURSE.glob("docs/*.md"))]
MARKDOWN = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)  # anchors as on GitHub
COMMANDS = get_command(app).commands
OURS = re.compile(r"(heldout|python3 serve\.py)(?= |$)")
SLOW = ("serve", "build")  # site/test_commands.py and browser/test_own_course.py run these


def tokens(page):
    found = MARKDOWN.parse(page.read_text("utf-8"))
    return found + [child for token in found for child in token.children or ()]


def blocks(page, language):
    return [t.content for t in tokens(page) if t.type == "fence" and t.info == language]


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A working folder, with the files that the examples take as given."""
    shutil.copytree(COURSE / "data", folder := tmp_path / "desk" / "data")
    shutil.copy(folder / "auto.csv", folder.parent / "cars.csv")
    monkeypatch.chdir(folder.parent)


@pages_with("python")
def test_python_examples_run(page, desk):
    names = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, names)
    assert len(names) > 2
    if page.name != "own-course.md":  # its figure needs its course, which a browser test builds
        for figure in (value for value in names.values() if isinstance(value, Figure)):
            for values in figure.settings_to_try():
                assert "<svg" in regions(figure, values, figure.draw(**values))["picture"].html()


def test_the_examples_of_lessons_make_a_lesson(source, desk):
    parts = ["# One\n\nA summary.\n\n![](figure:density)"]
    for number, text in enumerate(blocks(COURSE / "docs" / "lessons.md", "markdown")):
        if re.match("::: wrong|```python (answer|starter)", text):  # a piece of an exercise
            folds = "::: hint\nA hint.\n:::\n\n::: solution\n```python\npass\n```\n:::"
            text = f":::: exercise Piece {number}\nA question.\n\n{text}\n{folds}\n::::"
        parts.append(text)
    (source / "lessons" / "one.md").write_text("\n\n".join(parts), "utf-8")
    (lesson,) = Course(source / "lessons").lessons
    tasks = {task.exercise.kind: task for task in lesson.tasks}
    assert set(tasks) == {"text", "choice", "number", "figure", "code"}
    exec(lesson.cells[0].code, {})
    exec(tasks["code"].code["check"], right := {"np": np, "data": data, "learn": learn})
    exec(tasks["code"].code["wrong"], wrong := {})
    y, predicted = next(right["cases"](np.random.RandomState(0)))
    assert right["mse"](y, predicted) == np.mean((y - predicted) ** 2) != wrong["mse"](y, predicted)


def arguments(line):
    """What a line passes to `heldout`, or None if it runs another program."""
    if not (program := OURS.match(line)):
        return None
    words = shlex.split(line[program.end() :], comments=True)
    serves = program[1] != "heldout" and (not words or words[0].startswith("-"))
    return ["serve"] * serves + words


def hand_in():
    with ZipFile("week-3/student-pack.zip") as pack, ZipFile("handed-in.zip", "w") as handed_in:
        handed_in.writestr("ada.csv", pack.read("sample_submission.csv"))


@pages_with("sh")
def test_shell_examples_run(page, desk, monkeypatch):
    for line in "".join(blocks(page, "sh")).splitlines():
        match arguments(line):
            case None if line.startswith("cd "):
                monkeypatch.chdir(line.removeprefix("cd "))
            case None:
                for path in re.findall(r"\b(?:tests|benchmarks)/[a-z_./]+", line):
                    assert (COURSE / path).exists(), line
            case [name, *rest] if name in SLOW:
                COMMANDS[name].make_context(name, rest)  # refuses what the command would
            case words:
                if "handed-in.zip" in words:
                    hand_in()
                result = CliRunner().invoke(app, words)
                assert result.exit_code == 0, (line, result.output, result.exception)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_in_the_text_exist(page):
    for code in (token.content for token in tokens(page) if token.type == "code_inline"):
        if (words := arguments(code)) and words != ["…"]:
            known = {name for option in COMMANDS[words[0]].params for name in option.opts}
            assert {word for word in words if word.startswith("--")} <= known, code


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in filter(None, (t.attrs.get("href") or t.attrs.get("src") for t in tokens(page))):
        if not link.startswith("https://"):
            path, _, anchor = link.partition("#")
            assert (target := page.parent / (path or page.name)).exists(), link
            assert not anchor or anchor in [t.attrs.get("id") for t in tokens(target)], link


def test_the_readme_leads_to_every_page():
    links = {token.attrs.get("href") for token in tokens(PAGES[0])}
    assert {Path("docs", page.name).as_posix() for page in PAGES[1:]} <= links
