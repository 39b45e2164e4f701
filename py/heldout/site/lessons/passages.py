"""The course cut into passages, for search."""

from collections.abc import Iterator

from heldout import figures
from heldout.search import Passage
from heldout.site.lessons.course import Course
from heldout.site.lessons.lesson import Lesson
from heldout.site.lessons.render import FOLDS
from heldout.site.lessons.syntax import plain_text
from heldout.site.lessons.tasks import words


def passages(course: Course) -> Iterator[Passage]:
    for definition in course.definitions:
        names = ", ".join([definition.term, *definition.also])
        home = f"lesson {definition.lesson.number}" if definition.taught else "the glossary"
        where = f"Definition, in {home}"
        text = plain_text(definition.statement)
        yield Passage(definition.address, definition.term, where, text, names)
    for lesson in course.lessons:
        yield from _sections(lesson)
        for name, number in lesson.figures.items():
            figure = figures.load(name)
            address = f"{lesson.address}#{name}"
            yield Passage(address, figure.title, f"Figure {number}", figure.try_this)


def _sections(lesson: Lesson) -> Iterator[Passage]:
    """The text under each heading, without the answers that are folded away."""
    sections: list[tuple[str, list[str]]] = []
    folded = 0
    for token in lesson.tokens:
        if token.type == "heading_open":
            sections.append(("" if token.tag == "h1" else f"#{token.attrs['id']}", []))
        elif task := token.meta.get("task"):
            exercise, address = task.exercise, f"{lesson.address}#{task.anchor}"
            yield Passage(
                address, exercise.title, f"Exercise {exercise.number}", words(task.question)
            )
        elif token.meta.get("kind") in FOLDS:
            folded += token.nesting
        elif token.type == "inline" and not folded:
            sections[-1][1].append(plain_text(token))
    for anchor, (title, *paragraphs) in sections:
        where = f"Lesson {lesson.number}" + f": {lesson.title}" * bool(anchor)
        yield Passage(lesson.address + anchor, title, where, " ".join(filter(None, paragraphs)))
