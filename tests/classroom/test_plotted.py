"""The words and tables that stand in for a cell's plot."""

import numpy as np
from matplotlib.figure import Figure

from heldout.cells.plotted import account


def test_each_kind_of_series_is_described_and_listed():
    axes = (figure := Figure()).subplots()
    axes.hist([0.5, 1.5, 1.5, 2.5], [0, 1, 2, 3], label="Cars")
    axes.scatter([1, 2, np.nan], [5, 4, 0])
    axes.plot(range(100), range(100), label="Fit")
    axes.axvline(2)
    axes.set(title="T", xlabel="Power", ylabel="Count", ylim=(0, 9))
    words, (bars, _, line, _) = account(figure)
    assert words == (
        "Plot “T” of Count against Power. "
        "Cars (3 bars): from (0.5, 1) to (2.5, 1), greatest at (1.5, 2). "
        "2 points: spread between (1, 4) and (2, 5). "
        "Fit (line): from (0, 0) to (99, 99). vertical line: from (2, 0) to (2, 9)."
    )
    assert bars[1] == [["Power", "Count"], ["0.5", "1"], ["1.5", "2"], ["2.5", "1"]]
    assert line[2] == "Fit (line): 25 of 100 rows, evenly spaced"


def test_categories_keep_their_names_and_other_plots_do_no_harm():
    first, *others = (figure := Figure()).subplots(1, 7)
    first.barh(["Japan", "USA"], [3, -2])
    others[0].imshow(np.eye(2))
    others[1].pie([1, 2])
    others[2].plot([], [])
    others[3].plot(np.array(["2024-01-01", "2024-03-01"], "datetime64[D]"), [1, 2])
    others[4].boxplot([[1, 2, 3], [2, 3, 9]])
    others[5].plot(np.eye(12))
    figure.add_subplot(projection="3d").scatter([1, 2], [1, 2], [1, 2])
    figure.draw_without_rendering()
    words, tables = account(figure)
    assert tables[0][1][1:] == [["3", "Japan"], ["-2", "USA"]]
    assert "2024" in tables[1][1][1][0]
    assert len(tables) == 8
    assert "12 more series" in words
