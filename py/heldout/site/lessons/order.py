"""`course.toml`: a course's name, and which lessons it has in which order."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from heldout.paths import COURSE
from heldout.site.lessons.settings import Settings
from heldout.site.lessons.syntax import Place, slug

BUILT_IN = COURSE / "lessons"


class Order(NamedTuple):
    title: str
    id: str  # saved work is filed under this
    lessons: dict[Path, str]  # each with its part's title


def built_in() -> list[Path]:
    return sorted(BUILT_IN.glob("*.md"))


def read_order(path: Path, folder: Path) -> Order:
    """A lesson is looked for in `folder`, and then among the built-in ones."""
    settings = Settings(path)
    values, lessons = settings.values, {}
    if path.parent == folder:  # a checkout's may go without. A teacher's must tell itself from it.
        values.setdefault("id", values.get("title", "id"))
    settings.check(values, Place(path, 1), {"title": str, "id": str, "part": list}, {})
    if not slug(values["id"]):
        raise settings.place("id").error("the id needs a letter or a digit.")
    known = {file.stem: file for file in (*built_in(), *sorted(folder.glob("[!.]*.md")))}
    for part, name, place in _listed(settings):
        if name.removesuffix(".md") not in known:
            raise place.error(f"there is no lesson {name}.md. There are {', '.join(known)}.")
        if not re.fullmatch(r"[\w-]+", name):
            raise place.error("a lesson's name has only letters, digits and hyphens, and no .md.")
        if known[name] in lessons:
            raise place.error(f"{name} is listed twice.")
        lessons[known[name]] = part
    return Order(values["title"], slug(values["id"]), lessons)


def _listed(settings: Settings) -> Iterator[tuple[str, str, Place]]:
    line, titles = 1, []
    for part in settings.values["part"]:
        start = settings.place("part", line)
        settings.check(part, start, {"title": str, "lessons": list}, {})
        if part["title"] in titles:
            raise settings.place("title", start.line).error("another part has this title.")
        titles.append(part["title"])
        place = settings.place("lessons", start.line)
        for name in map(str, part["lessons"]):
            place = settings.place(name, place.line)
            yield part["title"], name, place
        line = start.line + 1
