"""Read one lesson."""

from dataclasses import dataclass, field
from pathlib import Path

from markdown_it.token import Token

from heldout import figures
from heldout.site.lessons.numbers import fill_numbers
from heldout.site.lessons.settings import read_text
from heldout.site.lessons.syntax import Place, dialect, placed, plain_text, slug
from heldout.site.lessons.tasks import Cell, Task, cut_out


@dataclass(eq=False)
class Lesson:
    path: Path
    number: int  # 0 if the course leaves it out
    part: str
    tokens: list[Token]
    title: str
    summary: str
    source: str  # the Markdown, with its numbers filled in
    anchors: dict[str, str] = field(default_factory=dict)  # id: the words for a link to it
    figures: dict[str, str] = field(default_factory=dict)  # id: its number, such as "5.1"
    tasks: list[Task] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    terms: list[Token] = field(default_factory=list)  # each use of one

    @property
    def address(self) -> str:
        return f"lessons/{self.path.stem}.html"

    def revisions(self) -> dict[str, str]:
        return {task.exercise.id: task.exercise.revision for task in self.tasks}


def read_lesson(path: Path, number: int, part: str) -> Lesson:
    source, names = fill_numbers(path, read_text(path))
    lesson = _parse(path, number, part, source)
    lesson.tokens = cut_out(lesson.tokens, path.stem, number, names)
    _list_work(lesson)
    return lesson


def skim_lesson(path: Path) -> Lesson:
    """A lesson that the course leaves out, for its title and definitions. No code is run."""
    return _parse(path, 0, "", read_text(path))


def _parse(path: Path, number: int, part: str, source: str) -> Lesson:
    tokens = dialect().parse(source)
    if [token.tag for token in tokens[:4]] != ["h1", "", "h1", "p"]:
        raise Place(path, 1).error("a lesson starts with a # title, then a one-paragraph summary.")
    tokens[3].attrSet("class", "lede")
    lesson = Lesson(
        path, number, part, tokens, plain_text(tokens[1]), plain_text(tokens[4]), source
    )
    for token, place in placed(path, tokens):
        token.meta["place"] = place
        if token.type == "term":
            lesson.terms.append(token)
    opened = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = plain_text(tokens[index + 1])
            token.attrSet("id", _anchor(lesson, slug(words), words, token))
        elif token.type == "inline":
            _find_figure(lesson, tokens[index - 1 : index + 2])
        elif token.type == "container_block_open":
            token.meta["kind"], _, token.meta["title"] = token.info.strip().partition(" ")
            opened.append(token)
        elif token.type == "container_block_close":
            opener = opened.pop()
            if token.markup != opener.markup:
                raise opener.meta["place"].error(
                    f"this block is not closed by {opener.markup}. "
                    "A block that holds another needs more colons than the one inside."
                )
            token.meta = opener.meta
    return lesson


def _list_work(lesson: Lesson) -> None:
    for token in lesson.tokens:
        if cell := token.meta.get("cell"):
            if any(other.id == cell.id for other in lesson.cells):
                raise cell.place.error("another cell in this lesson has this name.")
            lesson.cells.append(cell)
        elif task := token.meta.get("task"):
            _anchor(lesson, task.anchor, f"Exercise {task.exercise.number}", token)
            if task.exercise.kind == "figure" and task.exercise.key["figure"] not in lesson.figures:
                raise task.place.error("the figure that this exercise sets is not in this lesson.")
            lesson.tasks.append(task)


def _anchor(lesson: Lesson, name: str, words: str, token: Token) -> str:
    if name in lesson.anchors or name == "main":
        raise token.meta["place"].error(f"the anchor #{name} is used twice in this lesson.")
    lesson.anchors[name] = words
    return name


def _find_figure(lesson: Lesson, paragraph: list[Token]) -> None:
    """A paragraph that holds only ![](figure:ID) stands for that figure."""
    opener, inline, closer = paragraph
    children = inline.children or []
    for image in (child for child in children if child.type == "image"):
        place, (scheme, _, name) = image.meta["place"], str(image.attrs["src"]).partition(":")
        if scheme != "figure" or len(children) > 1 or opener.type != "paragraph_open":
            raise place.error("a picture is written ![](figure:ID), in a paragraph of its own.")
        if name not in figures.ids():
            raise place.error(f"there is no figure “{name}”.")
        number = f"{lesson.number}.{len(lesson.figures) + 1}"
        lesson.figures[_anchor(lesson, name, f"Figure {number}", image)] = number
        opener.hidden = closer.hidden = True
