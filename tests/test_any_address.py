"""Any address gives a whole picture of every figure, and any answer gets a verdict."""

import math
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heldout import figures
from heldout.classroom.exercises import SELF_REPORTED, grade
from heldout.engine import Choice, address
from heldout.engine.regions import regions
from heldout.paths import COURSE
from heldout.site.lessons.course import Course

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

HOSTILE = st.text() | st.sampled_from(["nan", "-inf", "1e999", "-0", '"><xss>', "٣", "9" * 5000])


def addresses(figure):
    """All the controls at once, each at an extreme, in between or unreadable."""

    def values(control):
        between = [] if isinstance(control, Choice) else [st.floats(control.low, control.high)]
        return st.one_of(*between, st.sampled_from(control.extremes()), HOSTILE)

    given = {name: values(control) for name, control in figure.controls.items()}
    return st.fixed_dictionaries(given).map(urlencode)


@pytest.mark.parametrize("name", figures.ids())
@settings(max_examples=10)
@given(draws=st.data())
def test_any_address_gives_a_whole_picture(name, draws):
    figure = figures.load(name)
    values = address.read(figure, draws.draw(addresses(figure)), "")
    view = figure.draw(**values)
    html = "".join(node.html() for node in regions(figure, values, view).values())
    assert not re.search(r"\b(nan|inf)\b|<xss", html)
    assert all(r.value is None or math.isfinite(r.value) for r in view.readouts)


@pytest.fixture(scope="module")
def exercises():
    tasks = Course(COURSE / "lessons").tasks()
    return [task.exercise for task in tasks if task.exercise.kind not in SELF_REPORTED]


@settings(max_examples=10)
@given(draws=st.data())
def test_any_answer_to_any_exercise_gets_a_verdict(exercises, draws):
    for exercise in exercises:
        answers = HOSTILE
        if exercise.kind == "figure":
            answers |= addresses(figures.load(exercise.key["figure"]))
        verdict = grade(exercise, draws.draw(answers))
        assert verdict.mark or verdict.message
        assert not re.search(r"\b(nan|inf)\b", verdict.message)
