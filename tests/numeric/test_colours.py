"""Training, held-out and prediction each keep one colour in every figure."""

import re

import pytest

from heldout import figures
from heldout.chart import Panel

MEANINGS = {
    "train": r"Training.*|Neighbours",
    "heldout": r"Held out|Held-out (cars?|query|error.*|RMSE)",
    "prediction": r"Prediction|Fit|.* (prediction|predicts)",
}
BIAS = "Average prediction"  # it shows the bias, and takes the colour of the bias


@pytest.mark.parametrize("name", figures.ids())
def test_what_a_key_or_readout_is_called_settles_its_colour(name):
    figure = figures.load(name)
    view = figure.draw(**figure.defaults)
    panels = [part for part in view.parts if isinstance(part, Panel)]
    named = [(mark.key, mark.role) for panel in panels for mark in panel.marks]
    for words, role in named + [(readout.label, readout.role) for readout in view.readouts]:
        for meant, pattern in MEANINGS.items():
            assert role == meant or words == BIAS or not re.fullmatch(pattern, words), words
