"""The map of terms: one row for each, in course order, with arcs to the terms that it builds on."""

from typing import NamedTuple

from heldout.site.lessons.course import Course
from heldout.site.lessons.definitions import Definition

WIDTH = 100  # of the arcs' box, in which a row is one unit high


class Arc(NamedTuple):
    path: str
    classes: str


class Row(NamedTuple):
    definition: Definition
    number: int
    classes: str


class TermMap(NamedTuple):
    """While term n is pointed at, `under-n` marks all that it rests on, and `over-n` its uses."""

    lessons: list[tuple[str, list[Row]]]  # each with its heading
    arcs: list[Arc]
    height: int


def term_map(course: Course) -> TermMap:
    groups: dict[str, list[Definition]] = {}
    beneath = {term: course.foundations(term) for term in course.definitions}
    borrowed = sorted((t for t in beneath if not t.taught), key=lambda term: len(beneath[term]))
    for term in (*borrowed, *(term for term in beneath if term.taught)):
        heading = f"{term.lesson.number} · {term.lesson.title}" if term.taught else "Taken as known"
        groups.setdefault(heading, []).append(term)
    rows = [row for heading, terms in groups.items() for row in (heading, *terms)]
    line = {row: number for number, row in enumerate(rows) if isinstance(row, Definition)}

    def under(term: Definition) -> list[str]:
        return [f"under-{line[other]}" for other in line if term in beneath[other]]

    def row(term: Definition) -> Row:
        uses = [f"over-{line[need]}" for need in course.needs(term)]
        return Row(term, line[term], " ".join(under(term) + uses))

    def arc(term: Definition, need: Definition) -> Arc:
        start, end = line[need] + 0.5, line[term] + 0.5
        bulge = WIDTH * (1 - 1.3 * (abs(end - start) / len(rows)) ** 0.6)
        path = f"M{WIDTH} {start}C{bulge:.1f} {start} {bulge:.1f} {end} {WIDTH} {end}"
        return Arc(path, " ".join([f"under-{line[term]}", *under(term), f"over-{line[need]}"]))

    return TermMap(
        [(heading, list(map(row, terms))) for heading, terms in groups.items()],
        [arc(term, need) for term in line for need in course.needs(term)],
        len(rows),
    )
