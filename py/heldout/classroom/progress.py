"""A student's saved work, and the file that carries it. docs/saved-work.md gives the format."""

import json
from collections.abc import Mapping
from itertools import chain, repeat
from typing import Any, NamedTuple

from heldout.classroom.exercises import Mark

FORMAT, VERSION = "heldout-progress", 1
MOST_BYTES = 5_000_000
DAMAGED = "one of its answers is damaged"


class ProgressError(ValueError):
    """Saved work cannot be read. The message is for the person who chose the file."""


class Work(NamedTuple):
    """One answer, or one cell's edited code."""

    text: str
    revision: str = ""  # of the exercise or cell, when this was written
    mark: Mark = ""
    misses: int = 0  # how many times a check found it wrong
    time: float = 0  # seconds since 1970
    others: tuple[str, ...] = ()  # other versions, from another tab or an imported file
    marks: tuple[tuple[Mark, str], ...] = ()  # the mark and revision of each of those, if known


class Progress(NamedTuple):
    course: str
    student: str
    work: dict[str, Work]


def _versions(work: Work) -> list[tuple[str, tuple[Mark, str]]]:
    """Each text with its mark and revision, the present one first."""
    unmarked: tuple[Mark, str] = "", work.revision
    others = zip(work.others, chain(work.marks, repeat(unmarked)), strict=False)
    return [(work.text, (work.mark, work.revision)), *others]


def merged(newer: Work, older: Work) -> Work:
    """The first, with every text of the second kept among its other versions.

    A text that both hold has the first's mark or, failing that, the second's for that revision.
    """
    kept: dict[str, tuple[Mark, str]] = {}
    for text, marking in _versions(newer) + _versions(older):
        if text.strip() and (text not in kept or kept[text] == ("", marking[1])):
            kept[text] = marking
    mark, _ = kept.pop(newer.text, (newer.mark, ""))
    misses = max(newer.misses, older.misses)
    return newer._replace(mark=mark, misses=misses, others=tuple(kept), marks=tuple(kept.values()))


def switched(work: Work) -> Work:
    """The next version, as it was marked. The present one goes last, so that each gets its turn."""
    present, *waiting = _versions(work)
    (text, (mark, revision)), *rest = [*waiting, present] if work.text.strip() else waiting
    others, marks = zip(*rest, strict=True) if rest else ((), ())
    return work._replace(text=text, mark=mark, revision=revision, others=others, marks=marks)


def read_work(record: Any) -> Work:
    match record:
        case {
            "text": str(text),
            "revision": str(revision),
            "mark": "right" | "wrong" | "" as mark,
            "misses": int(misses),
            "time": int(time) | float(time),
            "others": list(others),
        } if 0 <= misses < 1e9 and 0 <= time < 1e11 and all(isinstance(o, str) for o in others):
            marks = record.get("marks", [])
            if isinstance(marks, list) and len(marks) in (0, len(others)):
                marks = tuple(map(_read_marking, marks))
                return Work(text, revision, mark, misses, time, tuple(others), marks)
    raise ProgressError(DAMAGED)


def _read_marking(pair: Any) -> tuple[Mark, str]:
    match pair:
        case ["right" | "wrong" | "" as mark, str(revision)]:
            return mark, revision
    raise ProgressError(DAMAGED)


def write_file(progress: Progress) -> str:
    work = {name: item._asdict() for name, item in sorted(progress.work.items())}
    head = {"format": FORMAT, "version": VERSION, "course": progress.course}
    return json.dumps({**head, "student": progress.student, "work": work}, indent=1)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ProgressError(f"it is over {MOST_BYTES // 10**6} MB, the limit for a progress file")


def read_file(content: bytes, course: str) -> Progress:
    """All of the file or none of it."""
    check_size(len(content))
    try:
        file = json.loads(content)
    except (ValueError, RecursionError):
        raise ProgressError("it is damaged, or is not a progress file") from None
    if not isinstance(file, Mapping) or file.get("format") != FORMAT:
        raise ProgressError("it is not a progress file")
    if isinstance(file.get("version"), int) and file["version"] > VERSION:
        raise ProgressError("it was saved by a newer version of the course")
    match file:
        case {"version": 1, "course": str(named), "student": str(student), "work": dict(work)}:
            if named != course:
                raise ProgressError(f"it is from another course, “{named[:60]}”")
            student = student.encode(errors="replace").decode()  # half an emoji fits in no CSV
            return Progress(named, student, {name: read_work(work[name]) for name in work})
    raise ProgressError("part of it is missing")
