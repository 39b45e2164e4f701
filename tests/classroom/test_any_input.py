"""Whatever is handed to the tools, the outcome is a result or a message of our own."""

import base64
import csv
import io
import re
import traceback
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from heldout.classroom.competition import jobs as contest
from heldout.classroom.competition.key import read_key
from heldout.classroom.competition.submission import Submission
from heldout.classroom.jobs import Upload
from heldout.classroom.tables import read_table
from heldout.classroom.workbench import jobs as bench
from heldout.classroom.workbench.prepare import as_columns

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TABLES = Path(__file__).parents[1] / "tables"
NAMES = ["<xss>", '"><xss a="', "=1+1", "@x", "id", "Usage", "line", "a\nb", "a  b", "é", "", "y"]
CELLS = [
    ["0", "1"],
    ["1", "2", "3", ""],
    ["7"],
    ["7"] * 20 + ["8"],
    [""] * 20 + ["1.5"],
    [f"{n / 7:.3f}" for n in range(-40, 40)],
    [str(n) for n in range(500)],
    ["1e308", "-1e308", "3", "1e999"],
    ["1e160", "2e160", "5e160"],
    ["1e40", "2e40", "-5e40", "1"],
    ["1e-320", "0", "3e-320"],
    ["1e-170", "2e-170", "0"],
    ["1e-90", "2e-90"] * 15 + ["1e40"],
    ["10000000000000000", "10000000000000002", "10000000000000004"],
    ["0.1", "0.10000000000000002", "0.10000000000000003"],
    ["<xss>", "=cmd", "-", "a;=b", "x\ny"],
    ["yes", "Yes", "no", "NA"],
    ["TRUE", "FALSE", ""],
    [f"<xss>{n}" for n in range(90)],
    ["2024-01-31", "0001-01-01", "9999-12-31", ""],
    [f"2024-03-{day:02}" for day in range(1, 29)],
    ["5%", "$3", "1,5", "007"],
]
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|NaT)\b")


@st.composite
def grids(draw):
    columns = draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4))
    names = [draw(st.sampled_from(NAMES)) for _ in columns]
    rows = draw(st.sampled_from([40, 16, 90, 5, 1]))
    chance = np.random.RandomState(draw(st.integers(0, 99)))
    return [names, *zip(*(chance.choice(cells, rows).tolist() for cells in columns), strict=True)]


def as_text(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue().encode()


def as_workbook(rows):
    book = openpyxl.Workbook()
    book.active.title = "<xss>"
    for row in rows:
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@st.composite
def mutated(draw, content):
    """With some bytes cut out or written over. In a zip, they may be those of one member."""
    if content.startswith(b"PK") and draw(st.booleans()):
        with ZipFile(io.BytesIO(content)) as old, ZipFile(out := io.BytesIO(), "w") as new:
            chosen = draw(st.sampled_from(old.namelist()))
            for name in old.namelist():
                new.writestr(
                    name, draw(mutated(old.read(name))) if name == chosen else old.read(name)
                )
        return out.getvalue()
    pieces = st.binary(max_size=3) | st.sampled_from([b",", b"\n", b'"', b";", b"1e99", b"-"])
    for _ in range(draw(st.integers(1, 3))):
        at = int(draw(st.floats(0, 1)) * len(content))
        content = content[:at] + draw(pieces) + content[at + draw(st.integers(0, 6)) :]
    return content


WHOLE = grids().map(as_text)
SAMPLES = st.sampled_from([path.read_bytes() for path in sorted(TABLES.glob("*.csv"))])
DAMAGED = (WHOLE | SAMPLES | grids().map(as_workbook)).flatmap(mutated)


@contextmanager
def or_a_message():
    """A library's ValueError would reach the user too, in words that mean nothing to them."""
    try:
        yield
    except ValueError as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        if "classroom" not in Path(last.filename).parts or not last.line.startswith("raise"):
            raise


def check_shown(*htmls):
    for html in htmls:
        assert "<xss" not in html
        assert not NOT_A_NUMBER.search(html)


def content_of(download):
    return base64.b64decode(download[1])


def check_inert(text):
    for row in csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")):
        assert not any(cell.startswith(("=", "@")) for cell in row)


def through_the_workbench(content, plan):
    files = [Upload("<xss>.csv", content)]
    shown = bench.preview(files, len, {}, plan)
    if "refused" in shown:
        assert shown["refused"].endswith(".")
        return None
    assert "<xss" not in shown["preview"] + shown["form"]
    asked = files, len, {}, shown["plan"]
    check_shown(bench.run(*asked)["html"], bench.views(*asked, {})["html"])
    check_inert(content_of(bench.export(*asked, "predictions", "", "")["file"]).decode())
    compile(content_of(bench.export(*asked, "script", "", "")["file"]), "script", "exec")
    return asked


def through_the_leaderboard(key, submission):
    result = contest.leaderboard([Upload("key", key), Upload("=<xss>.csv", submission)], len)
    assert "<xss" not in result["remarks"]
    for board in (board for boards in result["boards"].values() for board in boards):
        check_shown(board["html"])
        check_inert(board["csv"])
    return result


@given(
    WHOLE | DAMAGED,
    st.fixed_dictionaries(
        {
            "split": st.sampled_from(["random", "group", "time"]),
            "task": st.sampled_from([None, "regression", "classification"]),
            "outcome": st.sampled_from(NAMES),
            "by": st.sampled_from(NAMES),
        }
    ),
)
def test_any_table_on_the_workbench(content, plan):
    with or_a_message():
        through_the_workbench(content, plan)


@given(WHOLE | DAMAGED, st.sampled_from([None, "regression", "classification"]), st.data())
def test_any_table_as_a_competition(content, kind, draws):
    files, made, asked = [Upload("<xss>.csv", content)], None, None
    with or_a_message():
        about = contest.describe(files, len)
        if "columns" in about:
            made = contest.make(files, len, {}, "1", outcome=about["outcome"], kind=kind)
    if made is None:
        return
    assert "<xss" not in made["html"]
    pack, key = content_of(made["pack"]), content_of(made["key"])
    submissions = [ZipFile(io.BytesIO(pack)).read("sample_submission.csv")]
    with or_a_message():
        asked = through_the_workbench(pack, {})
    # From here on all the files are our own, so none may be refused, unless labels are so
    # rare that the test rows have none of those predicted.
    if asked:
        submissions.append(content_of(bench.export(*asked, "submission", "k-NN", "")["file"]))
    for submission in submissions:
        result = through_the_leaderboard(key, submission)
        assert result["boards"] or "No prediction is one of the labels" in result["remarks"]
    through_the_leaderboard(key, draws.draw(mutated(submissions[-1])))
    with or_a_message():
        through_the_leaderboard(draws.draw(mutated(key)), submissions[-1])
    with or_a_message():
        if asked := through_the_workbench(draws.draw(mutated(pack)), {}):
            bench.export(*asked, "submission", "k-NN", "")


@pytest.mark.parametrize("size", [1e160, 1e-170])
@pytest.mark.parametrize("outcome", ["odd", "plain"])
def test_numbers_that_cannot_be_squared_are_refused_by_name(size, outcome):
    table = as_text([["odd", "plain"], *([size * (n % 5), n % 7] for n in range(30))])
    with pytest.raises(ValueError, match=r"largest size in “odd”.*other units"):
        through_the_workbench(table, {"outcome": outcome})


def test_dates_from_any_century_become_days():
    frame = read_table(b"day\n0001-01-01\n1970-01-03\n9999-12-31\n").frame
    assert as_columns(frame)["day"].tolist() == [-719_162, 2, 2_932_896]


def test_a_board_of_one_huge_score_is_drawn():
    assert through_the_leaderboard(b"id,y\na,1e16\n", b"id,prediction\na,0\n")["boards"]


def test_probabilities_for_a_label_on_two_lines_and_none_for_one_that_nobody_saw():
    key = as_text([["id", "y"], [1, "a\nb"], [2, "c"], [3, "rare"]])
    rows = [["id", "prediction", "p_a\nb", "p_c"], *([n, "c", 0.25, 0.75] for n in (1, 2, 3))]
    submission = Submission(as_text(rows), read_key(key))
    assert submission.losses["surprise"] == pytest.approx(-np.log([0.25, 0.75, 1e-15]))
    assert submission.notes == ["Counted as 0, since it has no such column: p_rare."]


def test_an_accent_counts_however_it_is_stored():
    key = read_key("id,espèce\n1,Adélie\n2,Gentoo\n".encode())
    text = normalize("NFD", "id,espèce,note\n1,Adélie,a\n2,Adélie,b\n")
    assert Submission(text.encode(), key).losses["wrong"].tolist() == [0, 1]


def test_ids_written_as_floats_are_named_as_the_cause():
    with pytest.raises(ValueError, match=r"7\.0 is not 7"):
        Submission(b"id,prediction\n1.0,5\n2.0,6\n", read_key(b"id,y\n1,5\n2,7\n"))


def test_usage_is_an_outcome_only_if_it_holds_something_else():
    assert read_key(b"id,usage\na,5\nb,7\n").values.tolist() == [5, 7]
    with pytest.raises(ValueError, match="needs an id, one outcome"):
        read_key(b"id,Usage\na,Public\nb,Private\n")


def test_a_pack_with_a_byte_missing_is_called_damaged():
    table = as_text([["x", "y"], *([n % 3, n % 7] for n in range(30))])
    pack = content_of(contest.make([Upload("t.csv", table)], len, {}, "1", outcome="y")["pack"])
    shown = bench.preview([Upload("pack.zip", pack[:50] + pack[51:])], len, {}, {})
    assert shown["refused"].endswith("It is damaged inside its zip.")


def test_the_teacher_is_told_of_a_label_like_a_formula():
    table = as_text([["x", "y"], *([n % 3, ["=cmd", "b"][n % 2]] for n in range(30))])
    made = contest.make([Upload("t.csv", table)], len, {}, "1", outcome="y")
    assert "may take the label “=cmd” for a formula" in made["html"]


@given(st.lists(st.sampled_from(CELLS), min_size=4, max_size=4), st.integers(1, 30), st.data())
def test_any_key_and_submission(columns, rows, draws):
    truth, *given = (np.random.RandomState(n).choice(c, rows) for n, c in enumerate(columns))
    head = ["id", "prediction", "p_0", "p_1"][: draws.draw(st.integers(2, 4))]
    submission = as_text([head, *zip(range(rows), *given[: len(head) - 1], strict=True)])
    if draws.draw(st.booleans()):
        with ZipFile(out := io.BytesIO(), "w") as archive:
            archive.writestr("<xss>_1_assignsubmission_file/a.csv", submission)
        submission = draws.draw(mutated(out.getvalue()))
    with or_a_message():
        through_the_leaderboard(as_text([["id", "y"], *enumerate(truth)]), submission)
