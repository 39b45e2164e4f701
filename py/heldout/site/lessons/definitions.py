"""The terms that a lesson defines."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.token import Token

from heldout.site.lessons.lesson import Lesson
from heldout.site.lessons.syntax import Place, slug


@dataclass(eq=False)
class Definition:
    term: str
    also: list[str]
    needs: list[str]
    lesson: Lesson
    place: Place
    statement: Token  # its first paragraph, which must make sense alone

    @property
    def taught(self) -> bool:
        """False if it is borrowed from a lesson that the course leaves out."""
        return self.lesson.number > 0

    @property
    def anchor(self) -> str:
        return f"term-{slug(self.term)}"

    @property
    def address(self) -> str:
        return f"{self.lesson.address if self.taught else 'glossary.html'}#{self.anchor}"


def definitions_in(lesson: Lesson) -> Iterator[Definition]:
    for index, token in enumerate(lesson.tokens):
        if token.type == "container_block_open" and token.meta["kind"] == "definition":
            yield _read(lesson, token, lesson.tokens[index + 1 : index + 3])


def _read(lesson: Lesson, token: Token, body: list[Token]) -> Definition:
    place = token.meta["place"]
    term, *options = (piece.strip() for piece in token.meta["title"].split("|"))
    lists: dict[str, list[str]] = {"also": [], "needs": []}
    for option in options:
        key, _, names = option.partition(":")
        if key not in lists:
            raise place.error(f"a definition takes “also:” and “needs:”, not “{option}”.")
        lists[key] = [name.strip() for name in names.split(",")]
    if not term or body[0].type != "paragraph_open":
        raise place.error("a definition needs a term, and starts with a paragraph.")
    definition = Definition(term, lists["also"], lists["needs"], lesson, place, body[1])
    token.meta["definition"] = definition
    lesson.anchors[definition.anchor] = term
    return definition
