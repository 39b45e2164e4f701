"""The files and the printing behind `heldout split` and `heldout score`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from heldout.classroom.competition.accepted import NOT_A_TABLE, is_junk, is_readable
from heldout.classroom.competition.key import read_key
from heldout.classroom.competition.metrics import METRICS, Metric, written
from heldout.classroom.competition.results import Results, score_all
from heldout.classroom.competition.splitting import KEY_NAME, PACK_NAME, Competition
from heldout.classroom.jobs import Upload
from heldout.paths import COURSE
from heldout.site.build import MANIFEST
from heldout.site.errors import BuildError
from heldout.site.own.location import is_course
from heldout.site.progress import tell


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what is wrong with a file into a message with no traceback."""
    try:
        yield
    except ValueError as error:
        raise BuildError(f"{path}: {_printable(str(error))}") from None


def _printable(text: str) -> str:
    """A student's cell must not be able to steer the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _is_published(folder: Path) -> bool:
    """Whether it is a built site, or is copied into one from this course or a teacher's own."""
    courses = [COURSE, *filter(is_course, [folder.parent])]
    sources = {(course / name).resolve() for course in courses for name in ("data", "static")}
    return folder in sources or (folder / MANIFEST).exists()


def save(made: Competition, out: Path, notes: Sequence[str]) -> None:
    for folder in (out.resolve(), *out.resolve().parents):
        if _is_published(folder):
            raise BuildError(f"{folder} is published with the site. Write the key somewhere else.")
    pack, key = out / PACK_NAME, out / KEY_NAME
    for path in (pack, key):
        if path.exists() or path.is_symlink():
            raise BuildError(f"{path} is there already. Choose another folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    for path, content in ((key, made.key), (pack, made.pack)):
        with path.open("xb") as file:
            file.write(content)
    for note in (*notes, *made.notes):
        tell(_printable(note))
    print(made.summary)
    print(f"Give to students:  {pack}\nKeep to yourself:  {key}, and the seed {made.seed}")


def print_scores(
    answers: Path, paths: Sequence[Path], by: str | None, public_only: bool, as_csv: bool
) -> bool:
    """Returns whether every submission was scored."""
    with explained(answers):
        key = read_key(answers.read_bytes())
        metric = METRICS[by] if by else key.metrics[0]
        if metric not in key.metrics:
            raise ValueError(f"Its outcome is scored by {', '.join(m.name for m in key.metrics)}.")
        if public_only and "public" not in key.parts:
            raise ValueError("It has no Usage column that marks rows as Public and Private.")
    unread: dict[str, str] = {}
    try:
        results = score_all(key, _uploads(paths, answers, unread))
    except ValueError as error:
        raise BuildError(str(error)) from None
    results.faults |= unread
    parts = ["public"] if public_only else list(key.parts)
    if as_csv:
        sys.stdout.buffer.write(results.csv(metric, parts).encode())
    elif results.entries:
        print("\n\n".join(_table(results, metric, part) for part in parts))
    for name, words in (results.notes | results.unranked(metric)).items():
        tell(_printable(f"{name}: {words}"))
    for name, words in results.faults.items():
        tell(_printable(f"{name} was not scored. {words}"))
    if not results.entries and not results.faults:
        tell("No submissions were found.")
    return bool(results.entries) and not results.faults


def _uploads(paths: Sequence[Path], answers: Path, unread: dict[str, str]) -> Iterator[Upload]:
    for given in paths:
        inside = [
            path
            for path in sorted(given.rglob("*"))
            if path.is_file()
            and not is_junk(path.relative_to(given).as_posix())
            and not path.samefile(answers)
        ]
        for path in inside if given.is_dir() else [given]:
            if path != given and not is_readable(path.name):
                unread[str(path)] = NOT_A_TABLE
                continue
            try:
                yield Upload(path.as_posix(), path.read_bytes())
            except OSError as error:
                unread[str(path)] = f"{error.strerror}."


def _table(results: Results, first: Metric, part: str) -> str:
    metrics = [first, *(metric for metric in results.metrics if metric != first)]
    scores = [
        {row.name: written(row.score.estimate) for row in results.standings(metric, part)}
        for metric in metrics
    ]
    title = "Submission" if part == "all" else f"{part.capitalize()} rows"
    lines = [[title, *(metric.label for metric in metrics)]]
    for name in [*scores[0], *results.unranked(first)]:
        lines.append([name, *(column.get(name, "-") for column in scores)])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in lines
    )
