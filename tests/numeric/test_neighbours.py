"""k-NN and the kernel smoother against scikit-learn and plain sorting."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from heldout import learn

# Small whole numbers, so that ties are everywhere.
TIED = st.lists(
    st.tuples(st.integers(0, 4), st.integers(0, 2), st.integers(-9, 9)), min_size=1, max_size=25
)


@pytest.mark.parametrize(("features", "k"), [(1, 1), (1, 12), (3, 5), (40, 30)])
def test_against_scikit_learn(features, k):
    random = np.random.RandomState(features)
    X, queries = random.normal(size=(400, features)), random.normal(size=(300, features))
    y, kind = random.normal(size=400), random.choice(["b", "a", "c"], 400)
    ours, theirs = learn.KNNRegressor(k).fit(X, y), KNeighborsRegressor(k).fit(X, y)
    assert_allclose(ours.predict(queries), theirs.predict(queries), atol=1e-12)
    assert_array_equal(ours.neighbours(queries), theirs.kneighbors(queries)[1])
    ours, theirs = learn.KNNClassifier(k).fit(X, kind), KNeighborsClassifier(k).fit(X, kind)
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    assert_array_equal(ours.predict(queries), theirs.predict(queries))


@given(TIED, st.integers(0, 4), st.sampled_from([1, 2]))
def test_the_earlier_row_wins_a_tie(rows, at, features):
    X, y, query = np.array(rows)[:, :features], np.array(rows)[:, 2], [[at, 1][:features]]
    order = sorted(range(len(X)), key=lambda row: ((X[row] - query) ** 2).sum())
    means = [y[order[:k]].mean() for k in range(1, len(X) + 1)]
    assert_allclose(
        learn.KNNRegressor(len(X)).fit(X, y).predict_every_k(query)[:, 0], means, atol=1e-12
    )
    for k, mean in enumerate(means, 1):
        model = learn.KNNRegressor(k).fit(X, y)
        assert model.neighbours(query).tolist() == [order[:k]]
        assert model.predict(query) == pytest.approx([mean])


@given(TIED, st.data())
def test_no_order_of_rows_changes_shared_ties(rows, draws):
    k, shuffled = draws.draw(st.integers(1, len(rows))), draws.draw(st.permutations(rows))
    grid = [[a, b] for a in range(5) for b in range(3)]
    for kind in (learn.KNNRegressor, learn.KNNClassifier):
        one, other = (
            kind(k, "share").fit(t[:, :2], t[:, 2]) for t in map(np.array, (rows, shuffled))
        )
        assert_allclose(one.predict(grid), other.predict(grid), atol=1e-12)
        assert_allclose(one.predict_every_k(grid)[-1], one.predict(grid), atol=1e-12)
        assert_allclose(one.weights(grid).sum(axis=1), 1)


@pytest.mark.parametrize("bandwidth", [0.3, 2])
def test_kernel_against_weighted_neighbours(bandwidth):
    random = np.random.RandomState(0)
    X, y, queries = random.normal(size=(80, 2)), random.normal(size=80), random.normal(size=(9, 2))
    theirs = KNeighborsRegressor(80, weights=lambda d: np.exp(-0.5 * (d / bandwidth) ** 2))
    ours = learn.KernelSmoother(bandwidth).fit(X, y)
    assert_allclose(ours.predict(queries), theirs.fit(X, y).predict(queries))
    assert_allclose(ours.weights(queries) @ y, ours.predict(queries))


@pytest.mark.parametrize("bandwidth", [1e-3, 1e-200, 5e-324])
def test_a_tiny_bandwidth_gives_the_nearest_row(bandwidth):
    model = learn.KernelSmoother(bandwidth).fit([0, 10], [3, 7])
    assert model.predict([-500, 4, 5, 900]).tolist() == [3, 3, 5, 7]


def tables(random, rows, features):
    """Smooth, full of ties, lopsided with a wild value, and far from zero."""
    smooth = random.normal(size=(rows, features))
    lopsided = np.exp(3 * smooth)
    lopsided[7] = 1e12
    return smooth, smooth.round(), random.randint(2, size=smooth.shape), lopsided, smooth + 1e9


@pytest.mark.parametrize(("features", "k"), [(1, 1), (1, 50), (2, 1), (2, 50), (5, 7), (20, 5)])
def test_the_short_cuts_find_what_sorting_every_distance_finds(features, k):
    for table in tables(np.random.RandomState(k), 2150, features):
        points, queries = table[:2000], table[1950:]
        squared = sum((queries[:, [i]] - points[:, i]) ** 2.0 for i in range(features))
        found = learn.KNNRegressor(k).fit(points, points[:, 0]).neighbours(queries)
        assert_array_equal(found, squared.argsort(axis=1, kind="stable")[:, :k])


def test_the_kernel_classifier_smooths_each_class():
    x, kind = np.linspace(0, 3, 12), np.array(list("abacabbcbccc"))
    each = [learn.KernelSmoother(0.4).fit(x, kind == name).predict(x) for name in "abc"]
    assert_allclose(learn.KernelClassifier(0.4).fit(x, kind).predict_proba(x).T, each)


def test_nearest_takes_lists_and_drops_no_row_quietly():
    assert learn.nearest([[2, np.inf, 1]], 2).tolist() == [[2, 0]]
    for bad, cause in [([1, 2], "a table"), ([[]], "a table"), ([[1], [np.nan]], "missing")]:
        with pytest.raises(ValueError, match=cause):
            learn.nearest(bad, 1)
