"""The workbench against scikit-learn's pipelines, and its promise not to peek."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import (
    compose,
    impute,
    linear_model,
    model_selection,
    neighbors,
    pipeline,
    preprocessing,
)

import heldout
from heldout.classroom.giveaways import is_id_like
from heldout.classroom.jobs import Upload
from heldout.classroom.workbench import Plan, compare, jobs, results_view
from heldout.markup import inner_html
from heldout.paths import COURSE

FEATURES = ["small", "large", "kind"]


@pytest.fixture
def frame():
    random, n = np.random.RandomState(0), 200
    small, large, kind = (
        random.normal(size=n),
        random.normal(0, 1000, n),
        random.choice(list("abc"), n),
    )
    y = np.sin(2 * small) + large / 1000 + (kind == "b") + random.normal(0, 0.4, n)
    made = pd.DataFrame({"small": small, "large": large, "kind": kind, "y": y})
    made["class"] = np.where(y > 0.3, "high", "low")
    made["shop"], made["day"] = (
        random.randint(25, size=n),
        pd.Timestamp("2020") + pd.to_timedelta(random.randint(40, size=n), "D"),
    )
    made.loc[::17, "large"] = made.loc[::13, "kind"] = np.nan
    return made


def oracle(model):
    class SampleDeviation(preprocessing.StandardScaler):
        def transform(self, X):
            return super().transform(X) * np.sqrt(1 - 1 / self.n_samples_seen_)

    numbers = pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), SampleDeviation())
    columns = compose.make_column_transformer(
        (numbers, ["small", "large"]),
        (preprocessing.OneHotEncoder(handle_unknown="ignore"), ["kind"]),
    )
    return pipeline.Pipeline([("columns", columns), ("model", model)])


@pytest.mark.parametrize(("split", "by"), [("random", ""), ("group", "shop"), ("time", "day")])
def test_regression_against_pipelines(frame, split, by):
    study = compare(frame, Plan("y", FEATURES, split=split, by=by))
    train, test = frame.iloc[study.split.train], frame.iloc[study.split.test]
    baseline, line, knn, kernel = study.results
    ks = knn.fitted.contender.settings[::7]
    search = model_selection.GridSearchCV(
        oracle(neighbors.KNeighborsRegressor()),
        {"model__n_neighbors": ks},
        cv=study.split.folds,
        scoring="neg_mean_squared_error",
        refit=False,
    ).fit(frame, frame["y"])
    sizes = [len(check) for _, check in study.split.folds]
    folds = [-search.cv_results_[f"split{fold}_test_score"] for fold in range(len(sizes))]
    assert_allclose(knn.fitted.curve[::7], np.average(folds, axis=0, weights=sizes))
    assert knn.fitted.setting == knn.fitted.curve.argmin() + 1

    def bell(distances):
        return np.exp(-0.5 * (distances / kernel.fitted.setting) ** 2)

    for result, model in [
        (line, linear_model.LinearRegression()),
        (knn, neighbors.KNeighborsRegressor(knn.fitted.setting)),
        (kernel, neighbors.KNeighborsRegressor(len(train), weights=bell)),
    ]:
        theirs = oracle(model).fit(train, train["y"]).predict(test)
        assert_allclose(study.predictions()[result.name][test.index], theirs, atol=1e-7)
        assert result.score.estimate == pytest.approx(np.sqrt(np.mean((theirs - test["y"]) ** 2)))
    assert_allclose(baseline.answers, train["y"].mean())


def test_classification_against_pipelines(frame):
    study = compare(frame, Plan("class", FEATURES))
    train, test = frame.iloc[study.split.train], frame.iloc[study.split.test]
    _, logistic, knn, _ = study.results
    for result, model in [
        (logistic, linear_model.LogisticRegression(C=1e9, tol=1e-10, max_iter=5000)),
        (knn, neighbors.KNeighborsClassifier(knn.fitted.setting)),
    ]:
        theirs = oracle(model).fit(train, train["class"])
        assert_allclose(result.answers, theirs.predict_proba(test), atol=1e-4)
        assert result.score.estimate == pytest.approx(theirs.score(test, test["class"]))


def test_nothing_in_the_test_rows_changes_a_choice(frame):
    before = compare(frame, Plan("y", FEATURES))
    first, *others = before.split.test
    frame.loc[others, ["small", "large", "kind", "y"]] = 1e6, np.nan, "new", -50.0
    after = compare(frame, Plan("y", FEATURES))
    assert after.predictions().loc[first].tolist() == pytest.approx(
        before.predictions().loc[first].tolist()
    )
    for one, other in zip(before.results, after.results, strict=True):
        assert_array_equal(one.fitted.curve, other.fitted.curve)


def test_groups_and_times_are_kept_apart(frame):
    for split, by in (("group", "shop"), ("time", "day")):
        made = compare(frame, Plan("y", ["small"], split=split, by=by)).split
        assert len(made.folds) == 5
        assert sorted([*made.train, *made.test]) == list(range(200))
        assert 30 < len(made.test) < 50
        for fit, check in [(made.train, made.test), *made.folds]:
            assert set(fit) <= set(made.train)
            assert not set(frame[by][fit]) & set(frame[by][check])
            assert split == "group" or frame[by][fit].max() < frame[by][check].min()


def test_ids_and_giveaways_are_pointed_out(frame):
    frame["serial"], frame["order_id"] = range(1000, 1200), np.arange(200)[::-1] * 37
    frame["email"], frame["cubed"] = [f"p{n}@example.org" for n in range(200)], frame["y"] ** 3
    frame["letter"] = frame["class"].str[0]
    assert [name for name in frame if is_id_like(frame[name])] == ["serial", "order_id", "email"]

    def warned(outcome):
        warnings = compare(
            frame, Plan(outcome, [name for name in frame if name != outcome])
        ).warnings
        return {text.split("”")[0][1:]: "leakage" in text for text in warnings}

    ids = dict.fromkeys(["serial", "order_id", "email"], False)
    assert warned("y") == ids | {"cubed": True}
    assert warned("class") == ids | {"y": True, "cubed": True, "letter": True}
    frame["total"] = frame["small"] * 7 + frame["shop"]
    assert "weighted sum" in compare(frame, Plan("total", ["small", "shop"])).warnings[0]
    frame.loc[::9, "small"] = np.nan
    assert "weighted sum" in compare(frame, Plan("total", ["email", "small", "shop"])).warnings[-1]
    assert not is_id_like(pd.Series(range(1960, 2020), name="Year"))


@pytest.mark.parametrize(
    ("name", "outcome"), [("auto", "mpg"), ("penguins", "species"), ("spam", "spam")]
)
def test_honest_features_raise_no_alarm(name, outcome):
    table = heldout.read_table(COURSE / "data" / f"{name}.csv").frame
    assert (
        compare(table, Plan(outcome, [c for c in table if c not in (outcome, "name")])).warnings
        == []
    )


def test_sampling_is_seeded_and_stated():
    random = np.random.RandomState(0)
    big = pd.DataFrame({"x": random.normal(size=6000), "y": random.normal(size=6000)})
    one, again, other = (compare(big, Plan("y", ["x"], seed=seed)) for seed in (1, 1, 2))
    assert one.scores().equals(again.scores())
    assert not one.scores().equals(other.scores())
    assert [note for note in one.notes if "sample" in note] == [
        "Kernel smoother: Trained on a sample of 3,000 rows (seed 1), for speed."
    ]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan("nope", ["small"]), "no column “nope”"),
        (Plan("y", []), "at least one feature"),
        (Plan("y", ["y"]), "cannot also be a feature"),
        (Plan("kind", ["small"], "regression"), "does not hold numbers"),
        (Plan("y", ["small"], "classification"), "200 different values"),
        (Plan("y", ["small"], split="time", by="kind"), "needs dates or numbers"),
        (Plan("y", ["small"], split="group"), "which column"),
        (Plan("y", ["small"], split="group", by="class"), "at least 3 different"),
    ],
)
def test_a_bad_plan_names_its_fault(frame, plan, cause):
    with pytest.raises(ValueError, match=cause):
        compare(frame, plan)


COLUMNS = st.sampled_from(
    [
        ["1", "2", "3.5", "-40", ""],
        ["7"],
        [""] * 20 + ["1"],
        ["0", "1"],
        ["a"] * 20 + ["<b>"],
        ["a", "=b", "c", ""],
        ["2020-01-01", "2021-06-30", "2022-02-02", "1999-12-31", ""],
        ["1e-12", "2e-12", "3e12"],
        ["1000000000.01", "1000000000.02", "1000000000.03"],
    ]
)


@settings(max_examples=120)
@given(
    st.lists(COLUMNS, min_size=2, max_size=4),
    st.integers(14, 45),
    st.sampled_from(["random", "group", "time"]),
)
def test_any_table_gives_results_or_a_message(columns, rows, split):
    random = np.random.RandomState(rows)
    cells = [
        [f"<b>{n}" for n in range(len(columns))],
        *zip(*(random.choice(c, rows) for c in columns), strict=True),
    ]
    file = [Upload("t.csv", "\n".join(map(",".join, cells)).encode())]
    shown = jobs.preview(file, len, {}, {"split": split})
    try:
        source, study = jobs._study(file[0], len, {}, shown.get("plan", {}))
    except ValueError as error:
        assert str(error).endswith("."), error  # noqa: PT017 (ours are sentences; numpy's are not)
        return
    views = results_view.views(study, "", "", "", source.table.lines)
    html = (
        shown["preview"] + shown["form"] + inner_html([*results_view.results(study, False), *views])
    )
    assert "<b>0" not in html
    assert "nan" not in html
    assert "cannot convert" not in html
    assert np.isfinite(study.scores().drop(columns="setting")).all(axis=None)


def test_mistakes_in_a_notebook_are_named():
    frame = pd.DataFrame({"x": np.arange(30.0), "y": 2 * np.arange(30.0)})
    with pytest.raises(ValueError, match=r"a list of columns, as in \['x'\]"):
        compare(frame, Plan("y", "x"))
    study = compare(frame, Plan("y", ["x"]))
    assert study.predict_new("Least squares", pd.DataFrame({"x": [50]})) == pytest.approx(100)
    for model, new, cause in [
        ("knn", {"x": [1]}, "no model “knn”. The models are Baseline"),
        ("k-NN", {"z": [1]}, "no column “x”"),
        ("k-NN", {"x": ["1", "many"]}, "“x” must hold numbers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            study.predict_new(model, pd.DataFrame(new))
