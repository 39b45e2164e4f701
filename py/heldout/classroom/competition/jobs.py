"""What the competition page asks of its worker."""

from typing import Any

from heldout.classroom.competition.board_view import board, remarks
from heldout.classroom.competition.key import read_key
from heldout.classroom.competition.metrics import Metric
from heldout.classroom.competition.results import Results, score_all
from heldout.classroom.competition.splitting import (
    KEY_NAME,
    PACK_NAME,
    make_competition,
    usable_rows,
)
from heldout.classroom.forms import items
from heldout.classroom.giveaways import giveaways
from heldout.classroom.jobs import Say, Upload, for_download
from heldout.classroom.tables import Table, TableError, read_table
from heldout.engine.words import count
from heldout.markup import Node, inner_html


def describe(
    files: list[Upload], say: Say, outcome: str = "", reading: dict[str, Any] | None = None
) -> dict[str, Any]:
    """A table's columns, and which of them should be left out if this is the outcome."""
    say("Reading the table…")
    try:
        table = read_table(files[0].content, **(reading or {}))
    except TableError as error:
        if not error.choices:
            raise
        return {"question": str(error), "choices": error.choices}
    names = list(table.frame.columns)
    outcome = outcome if outcome in names else names[-1]
    try:
        suspects, problem = giveaways(usable_rows(table.frame, outcome), outcome), ""
    except ValueError as error:  # the teacher can still choose another outcome
        suspects, problem = {}, str(error)
    return {
        "summary": f"{files[0].name}: {count(len(table.frame), 'row')}.",
        "notes": table.notes,
        "problem": problem,
        "columns": names,
        "outcome": outcome,
        "suspects": {name: giveaway.why for name, giveaway in suspects.items()},
        "drop": [name for name, giveaway in suspects.items() if giveaway.drop],
        "choices": _sheets(table),
    }


def _sheets(table: Table) -> dict[str, list[str]]:
    others = [sheet for sheet in table.sheets if sheet != table.sheet]
    return {"sheet": [table.sheet, *others]} if others else {}


def make(
    files: list[Upload], say: Say, reading: dict[str, Any], seed: str, **options: Any
) -> dict[str, Any]:
    """The seed comes as text, since JavaScript would round a long one."""
    say("Splitting the table…")
    if seed and not seed.isdecimal():
        raise ValueError("A seed is a whole number. Leave it empty for one that nobody can guess.")
    frame = read_table(files[0].content, **reading).frame
    made = make_competition(frame, seed=int(seed) if seed else None, **options)
    # Folded away, since this page may be on a projector.
    secret = [Node("summary", {}, "The seed, as secret as the key"), Node("p", {}, str(made.seed))]
    shown = [
        Node("p", {}, f"From {files[0].name}. {made.summary}"),
        Node("ul", {}, items(made.notes)),
        Node("details", {"class": "fold"}, secret),
    ]
    return {
        "html": inner_html(shown),
        "pack": for_download(PACK_NAME, made.pack),
        "key": for_download(KEY_NAME, made.key),
    }


def leaderboard(files: list[Upload], say: Say) -> dict[str, Any]:
    """The first file is the key. Every board is made now, so that choosing one takes no time."""
    say("Reading the key…")
    try:
        key = read_key(files[0].content)
    except ValueError as error:
        raise ValueError(f"{files[0].name} cannot be used as a key. {error}") from None
    results = score_all(key, files[1:], say)
    say("Ranking…")
    metrics = results.metrics
    if key.zero_one:
        metrics.sort(key=lambda metric: metric.name != "accuracy")
    left_out = f", and {len(results.faults):,} left out" * bool(results.faults)
    return {
        "summary": f"The key has {count(len(key.ids), 'row')}. "
        f"{count(len(results.entries), 'submission')} scored{left_out}.",
        "labels": {metric.name: metric.label for metric in metrics},
        "boards": {metric.name: _boards(results, metric) for metric in metrics},
        "remarks": inner_html(
            remarks("Not scored", results.faults) + remarks("Scored, but note", results.notes)
        ),
    }


def _boards(results: Results, metric: Metric) -> list[dict[str, str]]:
    """The board to start with and then any private one, each with what may be exported so far."""
    parts, boards = list(results.key.parts), []
    standings = [results.standings(metric, part) for part in parts]
    for place, part in enumerate(parts):
        rows, before = len(results.key.parts[part]), standings[0] if place else []
        nodes = board(standings[place], metric, part, rows, before)
        nodes += remarks("Not ranked", results.unranked(metric))
        boards.append({"html": inner_html(nodes), "csv": results.csv(metric, parts[: place + 1])})
    return boards
