"""A lesson as a Jupyter notebook that carries the course's code and data with it."""

import base64
import io
import json
import re
import tarfile
from collections.abc import Iterator
from functools import cache

from markdown_it.token import Token

from heldout import figures
from heldout.site.lessons.course import Course
from heldout.site.lessons.lesson import Lesson
from heldout.site.lessons.render import BLOCKS, FOLDS
from heldout.site.lessons.syntax import TERM, dialect
from heldout.site.runtime import job

LINK = re.compile(r'(?<!!)\[([^\[\]]*)\]\((?!<?(?:https?|mailto):)<?([^()<>\s]+)>?(?: +".*?")?\)')
SET_UP = """#@title Run this first. It unpacks the course's code and its folder of data.
import base64, io, pathlib, shutil, sys, tarfile, tempfile

ARCHIVE = "{archive}"
folder = pathlib.Path(tempfile.mkdtemp())
tarfile.open(fileobj=io.BytesIO(base64.b64decode(ARCHIVE))).extractall(folder, filter="data")
sys.path.insert(0, str(folder))
pathlib.Path("data").mkdir(exist_ok=True)
for table in folder.glob("heldout/course/data/*.csv"):
    if not pathlib.Path("data", table.name).exists():
        shutil.copy(table, "data")

import heldout"""
NEEDS = "This notebook needs Python 3.11 or newer, with numpy, pandas and matplotlib."


@cache
def archive() -> str:
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:xz") as tar:
        for path, content in job.package_files("browser", "cells").items():
            entry = tarfile.TarInfo(path.removeprefix(job.SITE_PACKAGES + "/"))
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return base64.b64encode(packed.getvalue()).decode()


def notebook(course: Course, lesson: Lesson) -> str:
    parts = [
        ("markdown", NEEDS),
        ("code", SET_UP.format(archive=archive())),
        *_parts(course, lesson),
    ]
    cells = []
    for number, (kind, source) in enumerate(parts):
        folded = {"cellView": "form", "jupyter": {"source_hidden": True}} if number == 1 else {}
        unrun: dict[str, object] = (
            {"execution_count": None, "outputs": []} if kind == "code" else {}
        )
        cells.append(
            {"cell_type": kind, "id": f"c{number}", "metadata": folded, "source": source, **unrun}
        )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}
    return json.dumps(whole, indent=1, ensure_ascii=False)


def _parts(course: Course, lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Markdown and code by turns. The lesson's own lines are kept, but for what only it knows."""
    lines, runs = lesson.source.split("\n"), {}
    exercises = iter(lesson.tasks)
    tokens = dialect().parse(lesson.source)
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        kind, _, title = token.info.strip().partition(" ")
        if token.type == "fence" and kind == "python" and title:
            lines[start:end] = [""] * (end - start)
            if title.split()[0] in ("cell", "starter"):
                runs[start] = token.content.rstrip()
        elif token.children and (image := token.children[0]).type == "image":
            lines[start:end] = [""] * (end - start)
            lines[start], runs[start] = _figure(lesson, str(image.attrs["src"]).partition(":")[2])
        elif token.type == "inline":
            lines[start:end] = _unlinked(course, lesson, "\n".join(lines[start:end])).split("\n")
        elif token.type == "container_block_open":
            if kind == "exercise":
                task = next(exercises).exercise
                title = f"{task.number} · {task.title}"
            _block(lines, kind, title, token, tokens[index + 1])
    done = 0
    for line, code in [*runs.items(), (len(lines), "")]:
        text = "\n".join(part for part in lines[done : line + 1] if part != "\0")
        if text := re.sub(r"\n{3,}", "\n\n", text).strip():
            yield "markdown", text
        if code:
            yield "code", code
        done = line + 1


def _block(lines: list[str], kind: str, title: str, opener: Token, first: Token) -> None:
    start, end = opener.map or (0, 0)
    if kind in ("right", "wrong"):  # the option alone: the solution says which is right
        label_start, label_end = first.map or (0, 0)
        label = lines[label_start:label_end]
        lines[start : end + 1] = ["\0"] * (end + 1 - start)
        lines[label_start:label_end] = ["- " + label[0], *label[1:]]
    elif kind in FOLDS:
        lines[start] = f"\n<details><summary>{title or FOLDS[kind]}</summary>\n"
        lines[end] = "\n</details>\n"
    else:
        named = "" if kind == "definition" or not title else f" {title}"
        lines[start], lines[end] = f"\n**{BLOCKS[kind]}{named}**\n", ""


def _figure(lesson: Lesson, name: str) -> tuple[str, str]:
    figure = figures.load(name)
    settings = "".join(f", {control}={value!r}" for control, value in figure.defaults.items())
    caption = (
        f"**Figure {lesson.figures[name]}: {figure.title}** Change the settings and run again."
    )
    return caption, f'heldout.figure("{name}"{settings})'


def _unlinked(course: Course, lesson: Lesson, text: str) -> str:
    """Terms and links within the course as plain words, on as many lines as before."""

    def words(link: re.Match[str]) -> str:
        return link[1] or course.follow(link[2], lesson, lesson.tokens[0].meta["place"])[1]

    code_or_not = re.split(r"(`[^`]*`)", text)
    code_or_not[::2] = [LINK.sub(words, TERM.sub(r"\1", part)) for part in code_or_not[::2]]
    return "".join(code_or_not)
