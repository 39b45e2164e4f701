"""Every page of the site, and the files that are made with them."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from markupsafe import Markup, escape

from heldout import figures
from heldout.site import policy
from heldout.site.lessons.course import Course
from heldout.site.lessons.ipynb import notebook
from heldout.site.lessons.lesson import Lesson
from heldout.site.lessons.passages import passages
from heldout.site.lessons.render import render, statement
from heldout.site.lessons.settings import read_text
from heldout.site.lessons.syntax import Place, dialect
from heldout.site.lessons.tasks import Cell
from heldout.site.lessons.term_map import term_map
from heldout.site.lessons.trials import run_all
from heldout.site.runtime.install import Runtime
from heldout.site.widgets import TEMPLATES, Widgets, code_html, drawn

SLOT = re.compile(r"<!-- build: (\w+) ?(\S*) -->")
EXAMPLE = """import pandas as pd

cars = pd.read_csv("data/auto.csv")
cars.plot.scatter("weight", "mpg")"""
LOOKUP = {
    "glossary": "Glossary",
    "map": "Map of terms",
    "references": "References",
    "search": "Search",
}


class Pages:
    def __init__(self, source: Path, course: Course, runtime: Runtime) -> None:
        self.source, self.course = source, course
        boot = (source / "static" / "boot.js").read_text(encoding="utf-8")
        shared = {"course": course, "runtime": runtime, "boot": Markup(boot)}
        shared["policy"] = policy.hosted(boot)
        parts = TEMPLATES.get_template("parts.html")
        self._parts: dict[str, Any] = {
            root: parts.make_module({**shared, "root": root}) for root in ("", "../")
        }
        self._widgets = Widgets(self._parts["../"], run_all(course))

    def __iter__(self) -> Iterator[tuple[str, str | bytes]]:
        """Each file's path in the site, and its content."""
        yield from self._home()
        yield self._page("credits.html", "page.html", "Credits", content=self._credits())
        lessons: list[Lesson | None] = [None, *self.course.lessons, None]
        for before, lesson, after in zip(lessons, self.course.lessons, lessons[2:], strict=False):
            yield self._lesson(lesson, before, after)
            yield f"lessons/{lesson.path.stem}.ipynb", notebook(self.course, lesson)
            for name in lesson.figures:
                yield self._figure(name, lesson)

        yield from self._lookup_pages()  # last, since the lessons record their citations
        yield from self._tools()
        yield from self._widgets.plots.items()

    def _tools(self) -> Iterator[tuple[str, str]]:
        yield self._page(
            "tools/console.html",
            "console.html",
            "Python console",
            cell=self._widgets.cell(Cell("console", "", Place(self.source, 0))),
            tables=sorted(path.name for path in self.source.glob("data/*.csv")),
            example=code_html(EXAMPLE),
        )
        tables = tomllib.loads((self.source / "data" / "tables.toml").read_text(encoding="utf-8"))
        yield self._page("tools/workbench.html", "workbench.html", "Workbench", tables=tables)
        exercises = [list(task.exercise) for task in self.course.tasks()]
        yield self._page("tools/gradebook.html", "gradebook.html", "Gradebook", exercises=exercises)
        yield self._page("tools/competition.html", "competition.html", "Class competition")

    def _lookup_pages(self) -> Iterator[tuple[str, str]]:
        helpers = {
            "statement": lambda definition: Markup(statement(self.course, definition)),
            "inline": lambda text: Markup(dialect().renderInline(text)),
            "map": term_map(self.course),
        }
        for name, title in LOOKUP.items():
            yield self._page(f"{name}.html", f"{name}.html", title, **helpers)
        yield "search.json", json.dumps(list(passages(self.course)), ensure_ascii=False)

    def _page(self, path: str, template: str, title: str, **values: Any) -> tuple[str, str]:
        root = "../" * path.count("/")
        common = {"course": self.course, "root": root, "parts": self._parts[root], "title": title}
        defaults = {"summary": ""}
        return path, TEMPLATES.get_template(template).render(common | defaults | values)

    def _lesson(
        self, lesson: Lesson, before: Lesson | None, after: Lesson | None
    ) -> tuple[str, str]:
        content = render(self.course, lesson, self._widgets)
        return self._page(
            lesson.address,
            "lesson.html",
            lesson.title,
            summary=lesson.summary,
            content=Markup(content),
            lesson=lesson,
            before=before,
            after=after,
        )

    def _figure(self, name: str, lesson: Lesson | SimpleNamespace) -> tuple[str, str]:
        shown = drawn(name)
        path, title = f"figures/{name}.html", shown.figure.title
        return self._page(path, "figure.html", title, drawn=shown, lesson=lesson)

    def _home(self) -> Iterator[tuple[str, str]]:
        """index.html with its `<!-- build: … -->` comments replaced, and its figures' own pages."""
        path, parts = self.source / "index.html", self._parts[""]
        text = read_text(path)

        def fill(slot: re.Match[str]) -> str:
            if slot[1] == "title":
                return str(escape(self.course.title))
            if slot[1] == "figure" and slot[2] in figures.ids():
                return str(parts.figure(drawn(slot[2])))
            if slot[1] in ("head", "foot", "masthead", "start", "outline", "offline"):
                return str(getattr(parts, slot[1])())
            line = text.count("\n", 0, slot.start()) + 1
            raise Place(path, line).error(f"the build knows no “{f'{slot[1]} {slot[2]}'.strip()}”.")

        page = SLOT.sub(fill, text)
        if "<!-- build: head -->" not in text or "<!-- build: foot -->" not in text:
            raise Place(path, 1).error("it needs <!-- build: head --> and <!-- build: foot -->.")
        yield "index.html", page
        taught = {name for lesson in self.course.lessons for name in lesson.figures}
        for kind, name in SLOT.findall(text):
            if kind == "figure" and name not in taught:
                yield self._figure(name, SimpleNamespace(address="index.html", title="Home"))

    def _credits(self) -> Markup:
        data, licence = (
            (self.source / name).read_text(encoding="utf-8")
            for name in ("data/README.md", "LICENSE")
        )
        return Markup(dialect().render(f"{data}\n## Licence\n\n{licence}"))
