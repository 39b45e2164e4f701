"""Controls, addresses, scales, and the comparison of trees that every redraw relies on."""

import copy
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import heldout
from heldout import figures
from heldout.chart import Axis
from heldout.engine import Slider, address
from heldout.engine.words import percent, signed
from heldout.markup import Node, changes

KNN = figures.load("knn-vs-line")


@pytest.mark.parametrize(
    ("query", "changed"),
    [
        ("?n=20&k=15&draw=1", {"n": 20, "k": 15, "draw": 1}),
        ("?k=999&draw=-4&n=1e9", {"k": 50}),
        ("?k=-inf&n=30", {"k": 1, "n": 20}),
        ("?k=3.4", {"k": 3}),
        ("?k=abc&n=&draw=nan&colour=red&%ff=%", {}),
        ("?density.k=4", {}),
    ],
)
def test_an_address_is_clamped_or_falls_back(query, changed):
    assert address.read(KNN, query, "") == KNN.defaults | changed


@given(st.sampled_from(figures.ids()), st.data())
def test_any_address_gives_allowed_values(name, draws):
    figure, text = figures.load(name), st.text() | st.floats().map(str) | st.integers().map(str)
    query = "&".join(f"{control}={draws.draw(text)}" for control in figure.controls)
    values = address.read(figure, query, "")
    assert figure.check(values) == values
    assert figure.draw(**values).sentence


@pytest.mark.parametrize(
    ("name", "controls", "cause"),
    [
        ("densty", {}, "no figure 'densty'.*density"),
        ("density", {"with": 3}, "no control 'with'.*width"),
        ("density", {"width": 3}, "from 5 to 50"),
        ("density", {"width": "wide"}, "from 5 to 50"),
        ("knn-vs-line", {"n": 30}, "one of 20, 50, 200"),
    ],
)
def test_a_program_is_told_of_a_bad_setting(name, controls, cause):
    with pytest.raises(ValueError, match=cause):
        heldout.figure(name, **controls)


@given(st.floats(0, 1), st.booleans())
def test_an_axis_maps_both_ways(fraction, log):
    axis = Axis("", 3, 4000, log=log)
    assert axis.fraction(axis.value(fraction)) == pytest.approx(fraction, abs=1e-12)


def test_rounding_tells_no_lies():
    assert [percent(0.999993), percent(1), percent(0.00002)] == ["99.999%", "100.0%", "0.002%"]
    assert [signed(-0.04), signed(-1.26), signed(2, plus=True)] == ["0.0", "−1.3", "+2.0"]


TEXT = st.text("a<&\"'> ", max_size=3)
ATTRIBUTES = st.dictionaries(st.sampled_from("xyz"), TEXT, max_size=2)
TREES = st.recursive(
    st.builds(Node, st.sampled_from("pq"), ATTRIBUTES, TEXT),
    lambda inner: st.builds(Node, st.sampled_from("pq"), ATTRIBUTES, st.lists(inner, max_size=3)),
    max_leaves=8,
)


@given(st.lists(TREES, max_size=3), st.lists(TREES, max_size=3))
def test_the_changes_turn_one_tree_into_the_other(before, after):
    old, new = Node("div", {}, before), Node("div", {}, after)
    root = ElementTree.fromstring(old.html())
    for path, action, name, value in changes(old, new):
        element = root
        for index in path:
            element = element[index]
        if action == "write" and name:
            element.set(name, value)
        elif action == "write":
            element.text = value
        elif action == "unset":
            del element.attrib[name]
        elif action == "truncate":
            del element[int(value) :]
        else:
            given_html = ElementTree.fromstring(f"<div>{value}</div>")
            if action == "refill":
                element.text, element[:] = given_html.text, []
            element.extend(given_html)
    patched = ElementTree.tostring(root, encoding="unicode")
    assert ElementTree.canonicalize(patched) == ElementTree.canonicalize(new.html())
    assert changes(new, copy.deepcopy(new)) == []


@pytest.mark.parametrize(("high", "step", "last"), [(10, 6, 6), (0.3, 0.1, 0.3), (10, 5, 10)])
def test_a_slider_stops_at_its_last_whole_step(high, step, last):
    assert Slider("x", "x", 0, high, 0, step=step).read(99) == last
