"""Read the lessons, and gather what they can refer to in one another."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from heldout.site.lessons.definitions import Definition, definitions_in
from heldout.site.lessons.lesson import Lesson, read_lesson, skim_lesson
from heldout.site.lessons.order import BUILT_IN, built_in, read_order
from heldout.site.lessons.references import Reference, read_references
from heldout.site.lessons.syntax import Place, slug
from heldout.site.lessons.tasks import Task

__all__ = ["Course", "Definition"]


class Name(NamedTuple):
    words: str
    definition: Definition

    @property
    def initial(self) -> str:
        return slug(self.words)[:1].upper()


class Course:
    """The lessons that `course.toml` lists, in its order: from `folder`, or else built in.

    They may refer to built-in lessons that are left out. Such a lesson lends its definitions to
    the glossary, and a link to it leads to its summary among the references.
    """

    def __init__(self, folder: Path, order: Path | None = None) -> None:
        self.parts: dict[str, list[Lesson]] = {}
        self.lessons: list[Lesson] = []
        self.definitions: list[Definition] = []
        self._by_name: dict[str, Definition] = {}
        self._own_works = read_references(folder / "references.toml")
        self._works = read_references(BUILT_IN / "references.toml") | self._own_works
        self.title, self.id, listed = read_order(order or folder / "course.toml", folder)
        for path, part in listed.items():
            self._add(read_lesson(path, len(self.lessons) + 1, part))
        for term in (term for lesson in self.lessons for term in lesson.terms):
            self.definition(term.info, term.meta["place"])
        for definition in self.definitions:  # grows as terms are borrowed
            if definition in self.foundations(definition):
                raise definition.place.error(f"“{definition.term}” builds on itself, in a circle.")

    def definition(self, name: str, place: Place) -> Definition:
        """The definition of a term, by any of its names, singular or with a plural's s."""
        keys = slug(name), slug(name).removesuffix("s")
        for find in (self._by_name.get, self._borrow):
            for key in keys:
                if found := find(key):
                    return found
        raise place.error(f"no lesson defines “{name}”.")

    def follow(self, link: str, lesson: Lesson, place: Place) -> tuple[str, str]:
        """Where a lesson's link goes from the site's root, and the words for it."""
        if link.startswith("ref:"):
            if (key := link.removeprefix("ref:")) not in self._works:
                raise place.error(f"references.toml has no work “{key}”.")
            return self._works[key].cite(lesson.number)
        file, _, anchor = unquote(link).partition("#")
        matches = [other for other in self.lessons if other.path.name == file]
        if file and not matches:
            if file not in self._left_out:
                raise place.error(f"the link to “{file}” leads to no lesson in the course.")
            work = _as_work(self._left_out[file])
            return self._works.setdefault(work.key, work).cite(lesson.number)
        target = matches[0] if file else lesson
        if anchor and anchor not in target.anchors:
            raise place.error(f"{target.path.name} has no anchor #{anchor}.")
        return target.address + f"#{anchor}" * bool(anchor), target.anchors.get(
            anchor, target.title
        )

    def works(self) -> list[Reference]:
        """The course's own references, and any others that have been cited."""
        return [w for w in self._works.values() if w.cited_in or w.key in self._own_works]

    def tasks(self) -> list[Task]:
        return [task for lesson in self.lessons for task in lesson.tasks]

    def needs(self, definition: Definition) -> list[Definition]:
        return [self.definition(name, definition.place) for name in definition.needs]

    def foundations(self, definition: Definition) -> list[Definition]:
        """All the terms that a term builds on, directly or not."""
        found = self.needs(definition)
        for term in found:  # grows as it goes
            found += [need for need in self.needs(term) if need not in found]
        return found

    def names(self) -> list[Name]:
        """Every name of every term, in alphabetical order."""
        names = [Name(words, d) for d in self.definitions for words in (d.term, *d.also)]
        return sorted(names, key=lambda name: slug(name.words))

    def _add(self, lesson: Lesson) -> None:
        self.lessons.append(lesson)
        self.parts.setdefault(lesson.part, []).append(lesson)
        for definition in definitions_in(lesson):
            self._define(definition)

    def _define(self, definition: Definition) -> None:
        for name in (definition.term, *definition.also):
            other = self._by_name.setdefault(slug(name), definition)
            if other is not definition:
                where = f"{other.place.path}:{other.place.line}"
                raise definition.place.error(f"“{name}” is already defined, at {where}.")
        self.definitions.append(definition)

    @cached_property
    def _left_out(self) -> dict[str, Lesson]:
        """With those that are replaced, since a replacement may drop a term that others use."""
        used = {lesson.path for lesson in self.lessons}
        return {path.name: skim_lesson(path) for path in built_in() if path not in used}

    @cached_property
    def _on_loan(self) -> dict[str, Definition]:
        lent = [found for lesson in self._left_out.values() for found in definitions_in(lesson)]
        return {slug(name): found for found in lent for name in (found.term, *found.also)}

    def _borrow(self, key: str) -> Definition | None:
        if (lent := self._on_loan.get(key)) is None:
            return None
        if slug(lent.term) not in self._by_name:  # else the course's own stands for all its names
            lent.also = [name for name in lent.also if slug(name) not in self._by_name]
            self._define(lent)
            for token in lent.statement.children or ():
                if token.type == "term":
                    self.definition(token.info, lent.place)
        return self._by_name[slug(lent.term)]


def _as_work(lesson: Lesson) -> Reference:
    title, summary = lesson.tokens[1].content, lesson.summary
    full = f"*{title}*, a lesson of Held Out that is not part of this course. {summary}"
    return Reference(f"lesson-{lesson.path.stem}", lesson.title, full)
