"""The progress file, and the gradebook that reads many."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from heldout.classroom.exercises import Exercise
from heldout.classroom.gradebook import Gradebook
from heldout.classroom.gradebook_view import report
from heldout.classroom.progress import (
    Progress,
    ProgressError,
    Work,
    merged,
    read_file,
    switched,
    write_file,
)
from heldout.classroom.spreadsheet import as_csv
from heldout.markup import inner_html

STORED = (Path(__file__).parents[1] / "stored" / "progress-1.json").read_text("utf-8")
MARK = st.sampled_from(["right", "wrong", ""])
WORK = st.dictionaries(st.text(), st.tuples(MARK, st.text())).flatmap(
    lambda others: st.builds(
        Work,
        st.text(),
        st.text(),
        MARK,
        st.integers(0, 99),
        st.floats(0, 2e9),
        st.just(tuple(others)),
        st.sampled_from([tuple(others.values()), ()]),
    )
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(encoding):
    progress = read_file(STORED.replace("\n", "\r\n").encode(encoding), "held-out")
    assert progress.student == "Zoë"
    assert progress.work["density/cell/bars"].others == ("print('also mine')",)
    assert progress.work["density/count-the-flagged-cars"] == Work(
        "12", "old", "right", 2, 1799100001
    )


@given(st.text(), st.dictionaries(st.text(), WORK, max_size=3))
def test_a_file_gives_back_what_was_saved(student, work):
    progress = Progress("c", student, work)
    assert read_file(write_file(progress).encode(), "c") == progress


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (STORED[:-20], "damaged"),
        ("[" * 100_000, "damaged"),
        ("{}", "not a progress file"),
        (" " * 5_000_001, "over 5 MB"),
        (STORED.replace('"version": 1', '"version": 2'), "newer version"),
        (STORED.replace("held-out", "other"), "another course, “other”"),
        (STORED.replace('"work"', '"wrok"'), "missing"),
        (STORED.replace('"12"', "12"), "answers is damaged"),
        (STORED.replace("1799100001", "NaN"), "answers is damaged"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(ProgressError, match=cause):
        read_file(content.encode(), "held-out")


@given(st.sampled_from(["format", "version", "course", "student", "work", *Work._fields]), JSON)
def test_any_damage_gives_progress_or_a_message(field, value):
    file = json.loads(STORED)
    (file["work"]["density/cell/bars"] if field in Work._fields else file)[field] = value
    try:
        progress = read_file(json.dumps(file).encode(), "held-out")
    except ProgressError:
        return
    assert read_file(write_file(progress).encode(), "held-out") == progress


@given(WORK, WORK)
def test_merging_loses_no_text(newer, older):
    both = merged(newer, older)
    texts = {text for work in (newer, older) for text in (work.text, *work.others) if text.strip()}
    assert both.text == newer.text
    assert texts <= {both.text, *both.others}
    assert merged(both, older) == both


def test_switching_reaches_every_version():
    work, seen = Work("", others=("a", "b", "c")), []
    for _ in range(4):
        seen.append((work := switched(work)).text)
    assert seen == ["a", "b", "c", "a"]


def test_each_version_keeps_its_mark_and_revision_even_through_a_file():
    work = merged(Work("a", "new", "wrong"), Work("b", "old", "right", others=("c",)))
    work, seen = read_file(write_file(Progress("", "", {"n": work})).encode(), "").work["n"], []
    for _ in range(3):
        seen.append((work := switched(work))[:3])
    assert seen == [("b", "old", "right"), ("c", "old", ""), ("a", "new", "wrong")]


@pytest.mark.parametrize(("revision", "mark"), [("r", "right"), ("old", "")])
def test_the_same_text_unchecked_does_not_lose_its_mark(revision, mark):
    assert merged(Work("a", "r"), Work("a", revision, "right")) == Work("a", "r", mark)


def test_a_name_with_half_an_emoji_can_be_exported():
    book = Gradebook([])
    book.add("a.json", read_file(STORED.replace("Zoë", "Zo\\ud83d").encode(), "held-out"))
    assert b"Zo?,a.json" in book.csv().encode()


def test_the_gradebook_marks_again_and_runs_no_code(tmp_path):
    key = {"value": 4, "within": 0, "share": False, "unit": "", "wrong": []}
    book = Gradebook(
        [
            Exercise("n", "1.1", "Sum", "number", "r", key),
            Exercise("c", "1.2", "Code", "code", "r", {}),
        ]
    )
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    claims = Progress("", "=1+1<b>", {"n": Work("5", "r", "right"), "c": Work(code, "r", "right")})
    assert book.add("a.json", claims)
    assert not book.add("a (1).json", claims)
    book.add("b.json", Progress("", "", {"n": Work("4,0", "old", misses=3), "gone": Work("x")}))
    assert list(csv.reader(io.StringIO(book.csv())))[1:] == [
        ["(no name)", "b.json", "1", "0", "right (earlier version)", ""],
        ["'=1+1<b>", "a.json", "0", "1", "wrong", "right (self-reported)"],
    ]
    assert [(row.exercise.id, *row[1:]) for row in book.most_missed()] == [("n", 2, 1, 2)]
    assert "<b>" not in inner_html(report(book))
    assert not (tmp_path / "ran").exists()


@given(st.text('=+-@ \t\r\n;,"a'), st.sampled_from(",;\t"))
def test_no_text_becomes_a_formula(text, separator):
    content = io.StringIO(as_csv([["x", text]]), newline="")
    cells = [cell for row in csv.reader(content, delimiter=separator) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
