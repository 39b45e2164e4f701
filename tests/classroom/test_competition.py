"""Making a competition, scoring it, and the commands that do both."""

import csv
import io
import subprocess
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as oracle

from heldout.classroom.competition import handed_in, jobs
from heldout.classroom.competition.key import read_key
from heldout.classroom.competition.metrics import METRICS, written
from heldout.classroom.competition.pack import read_pack
from heldout.classroom.competition.results import score_all
from heldout.classroom.competition.solo import Solo
from heldout.classroom.competition.solo_view import moral, progress, solo_view
from heldout.classroom.competition.splitting import make_competition
from heldout.classroom.jobs import Upload
from heldout.classroom.tables import read_table
from heldout.markup import inner_html
from heldout.paths import COURSE
from heldout.site.build import MANIFEST, build
from heldout.site.errors import BuildError
from heldout.site.stray_keys import refuse_keys

TABLES = Path(__file__).parents[1] / "tables"
ANSWERS = (TABLES / "answers.csv").read_bytes()
GOOD = (TABLES / "submission-reordered.csv").read_bytes()
KAGGLE = b"Id,y,Usage\n1,0,Public\n2,0,Public\n3,0.5,Private\n4,0.5,Private\n5,,Ignored\n"
BIRDS = b"id,bird\na,Emu\nb,Kiwi\nc,Emu\nd,Moa\n"


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def zipped(files):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def scored(key, **files):
    return score_all(read_key(key), [Upload(name, content) for name, content in files.items()])


def scores(key, submission, part="all"):
    results = scored(key, one=submission)
    assert results.faults == {}
    return {m.name: results.standings(m, part)[0].score.estimate for m in results.metrics}


def bundled(name):
    return read_table(COURSE / "data" / f"{name}.csv").frame


def opened(made):
    pack = read_pack(made.pack)
    return [pd.read_csv(io.BytesIO(content)) for content in (pack.train, pack.test, made.key)]


def heldout(*arguments):
    command = [sys.executable, "-m", "heldout.site", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=COURSE / "py")


numbers = st.floats(-1e6, 1e6)


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=30), st.randoms())
def test_numeric_scores_match_scikit_learn_in_any_row_order(pairs, random):
    truth, guess = np.array(pairs).T
    order = random.sample(range(len(pairs)), len(pairs))
    got = scores(table(id=range(len(pairs)), y=truth), table(prediction=guess[order], ID=order))
    assert got["mse"] == pytest.approx(oracle.mean_squared_error(truth, guess))
    assert got["rmse"] == pytest.approx(oracle.root_mean_squared_error(truth, guess))
    assert got["mae"] == pytest.approx(oracle.mean_absolute_error(truth, guess))


@pytest.mark.parametrize("labels", [["=a", "NA", "c c"], [1, 2, 3], ["no", "yes"], [0, 1]])
def test_labels_and_probabilities_match_scikit_learn(labels):
    random = np.random.RandomState(0)
    truth, chances = random.choice(labels, 60), random.dirichlet(np.ones(len(labels)), 60)
    guess = np.array(labels)[chances.argmax(axis=1)]
    columns = {f"p_{label}": chances[:, i] for i, label in reversed(list(enumerate(labels)))}
    key, log_loss = table(id=range(60), y=truth), oracle.log_loss(truth, chances)
    got = scores(key, table(id=range(60), prediction=guess, **columns))
    assert got["accuracy"] == pytest.approx(oracle.accuracy_score(truth, guess))
    assert got["logloss"] == pytest.approx(log_loss)
    if len(labels) == 2:
        alone = table(id=range(60), prediction=guess, **dict([columns.popitem()]))
        assert scores(key, alone)["logloss"] == pytest.approx(log_loss)
    if labels == [0, 1]:
        again = scores(key, table(id=range(60), prediction=chances[:, 1]))
        assert (again["accuracy"], again["logloss"]) == pytest.approx((got["accuracy"], log_loss))


def test_a_confident_mistake_costs_a_finite_amount():
    got = scores(b"id,y\na,0\nb,1\n", b"id,prediction\na,1\nb,1\n")
    assert got["logloss"] == pytest.approx(-np.log(1e-15) / 2)


def test_a_label_matches_whatever_its_case_and_a_strange_one_is_noted():
    results = scored(BIRDS, one=b"id,prediction\na,EMU\nb,kiwi\nc,Dodo\nd,Moa\n")
    assert results.standings(METRICS["accuracy"], "all")[0].score.estimate == 0.75
    assert "Dodo" in results.notes["one"]
    assert "probabilities" in results.unranked(METRICS["logloss"])["one"]


@pytest.mark.parametrize("extra", [b"", b"5,\n", b"5,99\n"])
def test_usage_parts_the_rows_and_ignored_ones_count_for_nothing(extra):
    submission = b"id,y\n1,1\n2,1\n3,2.5\n4,2.5\n" + extra
    assert [scores(KAGGLE, submission, part)["mse"] for part in ("public", "private")] == [1, 4]


def test_a_key_may_have_a_column_of_remarks():
    assert scores(b"Remarks,y,id\nhard,1.5,a\n,2,b\n", b"id,y\na,1.5\nb,4\n")["mse"] == 2


def test_decimal_commas_are_read():
    assert scores(ANSWERS, b"id;prediction\n007;50,5\n7;60,5\n12;70,5\n13;80,5\n")["mse"] == 0.25


@pytest.mark.parametrize(
    ("key", "submission", "words"),
    [
        (ANSWERS, GOOD.replace(b"007", b"07"), "Missing id: 007. Id not in the key: 07."),
        (ANSWERS, GOOD.replace(b"78", b"1e200"), "“1e200” for id 13 (line 2)"),
        (ANSWERS, GOOD.replace(b"78", b"inf"), "“inf” for id 13"),
        (ANSWERS, GOOD.replace(b"78", b""), "an empty cell for id 13"),
        (ANSWERS, GOOD.replace(b"78", b"78,5"), "line 2"),
        (ANSWERS, b"id,prediction\nx,1\ny,2\n", "another competition"),
        (ANSWERS, b"prediction\n1\n2\n3\n4\n", "needs the columns"),
        (ANSWERS, b"", "empty"),
        (BIRDS, b"id,prediction\na,0\nb,1\nc,0\nd,2\n", "No prediction is one of the labels"),
        (BIRDS, table(id=[*"abcd"], prediction="Emu", p_Emu=0.5, p_Moa=0.3), "column: p_Kiwi"),
        (BIRDS, table(id=[*"abcd"], prediction="Emu", p_Emu=1, p_Moa=1, p_Kiwi=0), "add up to 1"),
        (BIRDS, table(id=[*"abcd"], prediction="Emu", p_Emu=2, p_Moa=-1, p_Kiwi=0), "0 and 1"),
    ],
)
def test_a_fault_is_named(key, submission, words):
    assert words in scored(key, bad=submission).faults["bad"]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (ANSWERS + b"7,1\n", "Repeated id: 7"),
        (ANSWERS + b"8,NA\n", "“NA” on line 6"),
        (ANSWERS + b"8,6o\n", "“6o” on line 6"),
        (KAGGLE.replace(b"Ignored", b"Secret"), "“Secret” on line 6"),
        (b"id,a,b\n1,2,3\n", "one outcome"),
    ],
)
def test_a_faulty_key_is_refused(key, words):
    with pytest.raises(ValueError, match=words):
        read_key(key)


@given(st.binary(max_size=60) | st.text("07123,;\n.Na-e", max_size=40).map(str.encode))
def test_no_file_stops_the_rest(junk):
    results = scored(ANSWERS, a=junk, b=b"id,prediction\n" + junk, good=GOOD)
    assert "good" in [entry.name for entry in results.entries]
    assert len(results.entries) + len(results.faults) == 3


def test_entries_are_told_apart_by_paired_differences_and_ties_share_a_rank():
    random = np.random.RandomState(1)
    truth, errors = random.normal(size=(2, 400))
    misses = {"a": errors, "twin": errors, "close": errors * 1.02}
    misses["noisy"] = random.permutation(errors) * 1.03
    files = {name: table(id=range(400), prediction=truth + e) for name, e in misses.items()}
    board = scored(table(id=range(400), y=truth), **files).standings(METRICS["mse"], "all")
    assert [(row.name, row.rank, row.near_leader) for row in board] == [
        ("a", 1, True),
        ("twin", 1, True),
        ("close", 3, False),  # although its bar overlaps the leader's
        ("noisy", 4, True),
    ]
    assert board[2].score.low < board[0].score.high
    assert stats.ttest_rel(misses["noisy"] ** 2, errors**2).pvalue > 0.05


def test_a_platforms_zip_gives_students_names_and_no_junk():
    archive = zipped(
        {
            "Zoë Ash_101_assignsubmission_file_/submission.csv": GOOD,
            "Zoë Ash_101_assignsubmission_file_/model.R": b"lm(y ~ x)",
            "Bo Li_102_assignsubmission_file_mine.csv": GOOD,
            "okaforada_LATE_4411_99021_submission.csv": GOOD,
            "diazcy_4412_99022_work.zip": zipped({"out/submission.csv": GOOD}),
            "eve/submission.csv": GOOD,
            "__MACOSX/eve/._submission.csv": b"\0\5",
            ".DS_Store": b"\0",
        }
    )
    results = scored(ANSWERS, **{"class.zip": archive})
    names = [entry.name for entry in results.entries]
    assert names == ["Zoë Ash", "Bo Li", "okaforada", "diazcy", "eve/submission.csv"]
    assert [Path(name).name for name in results.faults] == ["model.R"]


def test_namesakes_are_both_kept_and_a_copy_is_not():
    uploads = [Upload("s.csv", content) for content in (GOOD, ANSWERS, GOOD)]
    assert len(score_all(read_key(ANSWERS), uploads).entries) == 2


def test_zips_are_unpacked_only_within_limits(monkeypatch):
    monkeypatch.setattr(handed_in, "MOST_UNPACKED", 10_000)
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": GOOD})})})
    files = {"big.zip": zipped({"a.csv": b"0" * 10_001}), "deep.zip": deep, "cut.zip": deep[:40]}
    results = scored(ANSWERS, **files, good=GOOD)
    big, nested, cut = results.faults.values()
    assert ("limit" in big, "inside a zip" in nested, "damaged" in cut) == (True, True, True)
    assert len(results.entries) == 1


def test_names_stay_text_and_the_public_board_holds_nothing_private():
    submission = b"id,prediction\n1,1\n2,1\n3,88.5\n4,88.5\n"
    files = [Upload("key", KAGGLE), Upload("=1+1<b>", submission), Upload("@bad<i>", b"")]
    result = jobs.leaderboard(files, print)
    public, private = result["boards"]["mse"]
    assert "<b>" not in public["html"]
    assert "<i>" not in result["remarks"]
    assert "744" not in public["html"] + public["csv"]
    assert ("7,744" in private["html"], "7744" in private["csv"]) == (True, True)
    names = [row[0] for row in csv.reader(io.StringIO(private["csv"]))]
    assert names[1:] == ["'=1+1<b>", "'@bad<i>"]


def test_a_pack_gives_nothing_away():
    random = np.random.RandomState(0)
    y = np.sort(random.gamma(3, size=600))
    leaks = {"ID": random.permutation(600), "n": range(600), "again": y, "logged": np.log(y)}
    leaks["who"] = [f"person {i}" for i in range(600)]
    frame = pd.DataFrame({**leaks, "x": y + random.normal(size=600), "y": y})
    made = make_competition(frame, "Y", seed=1)
    train, test, key = opened(made)
    assert [list(part) for part in (train, test, key)] == [
        ["id", "x", "y"],
        ["id", "x"],
        ["id", "y", "Usage"],
    ]
    assert all(any(f"Left out “{name}”" in note for note in made.notes) for name in leaks)
    assert np.allclose(np.sort([*train.y, *key.y]), y)
    assert len({*train.id, *test.id}) == 600
    assert key.Usage.value_counts().tolist() == [90, 90]
    for clue in (key.index, key.id.rank()):
        assert stats.spearmanr(clue, key.y).pvalue > 0.01
        assert stats.spearmanr(clue, key.Usage == "Public").pvalue > 0.01
    with ZipFile(io.BytesIO(made.pack)) as pack:
        assert pack.namelist() == ["train.csv", "test.csv", "sample_submission.csv", "README.txt"]
        assert pd.read_csv(pack.open("sample_submission.csv")).prediction.nunique() == 1
    assert "who" in opened(make_competition(frame, "y", keep=["who"]))[1]


def test_a_recoded_label_is_dropped_and_honest_features_are_not():
    birds = bundled("penguins")
    birds["code"] = birds.species.str[0]
    made = make_competition(birds, "species", seed=0)
    assert list(opened(made)[1]) == ["id", *birds.columns.drop(["species", "code"])]
    assert read_pack(made.pack).kind == "classification"


def test_the_seed_is_fresh_unless_it_is_fixed():
    cars = bundled("auto")
    first, second = (make_competition(cars, "mpg") for _ in range(2))
    assert first.key != second.key
    assert make_competition(cars, "mpg", seed=first.seed) == first


@given(
    st.lists(st.sampled_from(["=a", "+", 'é, "b"', "007", "TRUE"]), min_size=4, max_size=30),
    st.sampled_from(["y", "id", "Usage", "prediction", "=y"]),
    st.floats(0.01, 0.99),
)
def test_whatever_is_split_can_be_scored(labels, outcome, share):
    labels = [*labels, "one", "two"]
    frame = pd.DataFrame({"x": np.arange(len(labels)) % 2, outcome: labels})
    made = make_competition(frame, outcome, test_share=share, public_share=share, seed=0)
    pack = read_pack(made.pack)
    assert pack.train.decode().partition("\n")[0] == f"id,x,{pack.outcome}"
    ids, truths, _ = zip(*list(csv.reader(io.StringIO(made.key.decode())))[1:], strict=True)
    assert set(truths) <= set(labels)
    got = scores(made.key, table(id=ids, prediction=truths), "private")
    assert got.get("accuracy", 1) == 1
    assert got.get("mse", 0) == 0


def test_only_a_pack_is_read_as_one():
    pd.DataFrame({"a": [1]}).to_excel(workbook := io.BytesIO())
    for content in (b"", GOOD, b"PK\3\4", workbook.getvalue(), zipped({"train.csv": GOOD})):
        assert read_pack(content) is None
    files = {"train": b"No,x,y\n1,2,a\n2,3,b\n", "test": b"No,x\n3,4\n"}
    files["sample_submission"] = b"No,y\n3,a\n"
    pack = read_pack(zipped({f"folder/{name}.csv": text for name, text in files.items()}))
    assert (pack.id_column, pack.outcome, pack.kind) == ("No", "y", "classification")


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("data/extra.csv", KAGGLE),
        ("data/answers.csv", ANSWERS),
        ("static/deep/k.txt", KAGGLE.decode().replace(",", "\t").encode("utf-16")),
        ("static/all.zip", zipped({"k.csv": KAGGLE})),
    ],
)
def test_the_build_refuses_a_key(source, tmp_path, path, content):
    (source / path).parent.mkdir(exist_ok=True)
    (source / path).write_bytes(content)
    with pytest.raises(BuildError, match="answer key"):
        build(tmp_path / "out", source)
    assert not (tmp_path / "out").exists()


def test_a_pack_may_be_published(source):
    (source / "static/pack.zip").write_bytes(make_competition(bundled("auto"), "mpg").pack)
    refuse_keys(source)


def test_a_damaged_file_in_a_zip_neither_stops_the_build_nor_hides_a_key(source):
    def publish(*names):
        with ZipFile(path := source / "static/files.zip", "w", ZIP_DEFLATED) as archive:
            for name in names:
                archive.writestr(name, "words " * 500)
        content = bytearray(path.read_bytes())
        content[30 + len(names[0])] = 255  # the first byte after the first file's header
        path.write_bytes(content)
        refuse_keys(source)

    publish("notes.txt")
    with pytest.raises(BuildError, match="answer key"):
        publish("notes.txt", "answer-key.csv")


def test_score_prints_scores_and_faults_apart(tmp_path):
    good, bad = (TABLES / f"submission-{name}.csv" for name in ("reordered", "broken"))
    run = heldout("score", TABLES / "answers.csv", bad, tmp_path / "absent.csv", good)
    assert run.stdout.split() == [
        *("Submission", "MSE", "RMSE", "MAE"),
        *(good.name, "3.5000", "1.8708", "1.5000"),
    ]
    for words in ("Repeated id: 7 (lines 3, 4)", "Missing id: 13", "“NaN” for id 12", "absent.csv"):
        assert words in run.stderr
    assert run.returncode == 1
    assert [written(score) for score in (0.0, 0.000012345678)] == ["0.0000", "1.2346e-05"]


def test_split_then_score_and_nothing_is_overwritten(tmp_path):
    command = ("split", COURSE / "data/auto.csv", "--outcome", "mpg", "--out")
    assert heldout(*command, tmp_path).returncode == 0
    key, pack = tmp_path / "answer-key.csv", tmp_path / "student-pack.zip"
    before = key.read_bytes()
    with ZipFile(pack) as archive:
        archive.extract("sample_submission.csv", tmp_path)
    pack.unlink()
    assert "there already" in heldout(*command, tmp_path).stderr
    assert (key.read_bytes(), pack.exists()) == (before, False)
    run = heldout("score", key, tmp_path)
    assert (run.returncode, run.stdout.count("sample_submission.csv")) == (0, 2)
    assert "Private" not in heldout("score", key, tmp_path, "--public").stdout
    (tmp_path / MANIFEST).touch()
    assert "published" in heldout(*command, tmp_path / "inside").stderr


def test_peeking_helps_in_public_and_nearly_always_hurts_in_private():
    hurt = 0
    for draw in range(200):
        game = Solo(draw)
        game.submit(10, 0)
        game.peek()
        first, last = game.kept[0], game.kept[-1]
        assert last.public < first.public
        assert ("by luck" in moral(game)) == (round(last.private, 1) < round(first.private, 1))
        assert game.standings("public")[0].name == "You"
        hurt += last.private > first.private
    assert hurt >= 190


def test_solo_shows_nothing_private_until_the_reveal():
    game = Solo(0)
    for k in (100, 3, 10):
        game.submit(k, 0)
    private = f"{game.kept[-1].private:.2f}"
    assert private not in inner_html(solo_view(game, False)) + progress(game)
    assert private in inner_html(solo_view(game, True))
