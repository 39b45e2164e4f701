"""Saved figures and their data tables, read back by other people's libraries."""

import csv
import io
import json
import re
from collections import Counter
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pypdfium2
import pytest
from matplotlib.font_manager import get_font
from PIL import Image, ImageColor
from sklearn.linear_model import LinearRegression

import heldout
from heldout import data, figures
from heldout.chart import Axis, Bars, Dots, Label, Line, Panel, Shapes, Table, square_axes
from heldout.chart.data_tables import data_fold, data_tables
from heldout.chart.series import series_of
from heldout.chart.sheet import Outline, Words, from_json
from heldout.chart.to_matplotlib import to_matplotlib
from heldout.engine import Readout, View, figure
from heldout.engine.standalone import sheet_of
from heldout.markup import Node
from heldout.notebook import Snapshot
from heldout.paths import COURSE

CSS = (COURSE / "static" / "chart.css").read_text("utf-8")
UNIT = Axis("Across", 0, 1, ())
every_figure = pytest.mark.parametrize("name", figures.ids())


@pytest.fixture
def saved(tmp_path):
    def save(snapshot, kind):
        snapshot.save(path := tmp_path / f"figure.{kind}")
        return path.read_bytes()

    return save


@pytest.fixture
def table(saved):
    return lambda name, **values: pd.read_csv(
        io.BytesIO(saved(heldout.figure(name, **values), "csv"))
    )


def made(*parts, readouts=()):
    @figure(title="Made up", try_this="Nothing.", controls=[])
    def made_up():
        return View(parts, readouts, "A sentence.")

    return Snapshot(made_up, {})


def sheet(snapshot):
    return sheet_of(snapshot._figure, snapshot.values, snapshot.view, CSS)


def squeezed(text):
    return re.sub(r"\s", "", text)


def tables_of(nodes):
    root = ElementTree.fromstring(Node("div", {}, nodes).html())
    return {
        table.findtext("caption"): [[cell.text for cell in row] for row in table.iter("tr")]
        for table in root.iter("table")
    }


@every_figure
def test_the_svg_and_the_pdf_say_what_the_page_says(name, saved):
    shown = heldout.figure(name)
    wanted = [shown.sentence, *(readout.text for readout in shown.view.readouts)]
    for part in shown.view.parts:
        if isinstance(part, Panel):
            wanted += [part.title, part.x.label, part.y.label, *(m.key for m in part.marks)]
            wanted += [mark.text for mark in part.marks if isinstance(mark, Label)]
        else:
            wanted += [cell for row in part.rows for cell in row]

    svg = saved(shown, "svg")
    assert not re.search(rb"var\(|class=|<style|href|<script", svg)  # it leans on nothing
    root = ElementTree.fromstring(svg)
    (page,) = pypdfium2.PdfDocument(saved(shown, "pdf"))
    width, height = (float(root.get(side)) * 0.75 for side in ("width", "height"))
    assert page.get_size() == pytest.approx((width, height))
    text = page.get_textpage()
    for found in ("".join(t.text for t in root.findall(".//{*}text")), text.get_text_range()):
        assert [words for words in wanted if squeezed(words) not in squeezed(found)] == []
    boxes = np.array([text.get_rect(number) for number in range(text.count_rects())])
    assert boxes.min() > 0
    assert (boxes[:, 2:] < (width, height)).all()


@every_figure
def test_every_extreme_can_be_saved_and_listed(name, saved):
    fonts = matplotlib.get_data_path() + "/fonts/ttf/DejaVuSans"
    letters = get_font(fonts + ".ttf").get_charmap().keys()
    letters &= get_font(fonts + "-Bold.ttf").get_charmap().keys()
    for values in figures.load(name).settings_to_try():
        shown = heldout.figure(name, **values)
        things = sheet(shown).things
        assert {ord(c) for t in things if isinstance(t, Words) for c in t.text} <= letters
        assert all(
            re.fullmatch(r"[MmLlHhVvaz\d .-]+", t.path) for t in things if isinstance(t, Outline)
        )

        rows = list(csv.DictReader(io.StringIO(saved(shown, "csv").decode("utf-8-sig"))))
        listed = {
            kind: {row["series"]: row["value"] for row in rows if row["kind"] == kind}
            for kind in ("readout", "setting")
        }
        assert listed["setting"] == {key: str(value) for key, value in shown.values.items()}
        assert listed["readout"] == {
            key: "" if value is None else str(value) for key, value in shown.readouts.items()
        }
        assert not {"nan", "inf", "None"} & {cell for row in rows for cell in row.values()}
        for panel in (part for part in shown.view.parts if isinstance(part, Panel)):
            assert panel.description
            assert series_of(panel)
            # A series that nobody named is called after its kind or its colour.
            unnamed = {"Point", "Segment", "Bar", "Outline", "Interval", "Second model", "Class A"}
            assert not unnamed & {series.name for series in series_of(panel)}


def test_the_csv_has_the_cars_and_the_line(table):
    rows, cars = table("knn-vs-line", n=50, draw=3), pd.read_csv(COURSE / "data" / "auto.csv")
    train, held = (rows[rows.series == name] for name in ("Training cars", "Held-out cars"))
    assert (len(train), len(held)) == (50, 342)
    both = pd.concat([train, held])
    assert Counter(zip(both.x, both.y, strict=True)) == Counter(
        zip(cars.horsepower, cars.mpg, strict=True)
    )
    line, oracle = rows[rows.series == "Line"], LinearRegression().fit(train[["x"]], train.y)
    assert list(line.y) == pytest.approx(oracle.predict(line[["x"]]))
    error = rows[(rows.kind == "interval") & (rows.category == "Line")].x.item()
    assert error == pytest.approx(np.sqrt(np.mean((oracle.predict(held[["x"]]) - held.y) ** 2)))


def test_the_csv_has_the_histogram(table):
    bars = table("density", width=10).query("series == 'Histogram'")
    edges = [*bars.x_from, bars.x_to.iloc[-1]]
    assert set(np.diff(edges)) == {10}
    assert list(bars.y_to) == pytest.approx(
        np.histogram(data.cars()["horsepower"], edges, density=True)[0]
    )


def test_what_is_drawn_at_an_edge_is_listed_at_its_true_value(table):
    rows = table("polynomial-degree", degree=10)
    train, held = (
        rows[(rows.series == s) & (rows.kind == "point")] for s in ("Training", "Held out")
    )
    oracle = np.polynomial.Chebyshev.fit(train.x, train.y, 10)
    fit = rows[rows.series == "Fit"]
    assert list(fit.y) == pytest.approx(oracle(fit.x.to_numpy()), rel=1e-6)
    score = rows[(rows.kind == "interval") & (rows.x == 10)].y.item()
    assert score == pytest.approx(np.sqrt(np.mean((oracle(held.x.to_numpy()) - held.y) ** 2)))
    assert score > 12  # the top of its axis

    rows = table("bias-variance", sigma=0.5, k=100)
    terms = rows[rows.series.isin(["Noise", "Variance"])].pivot(
        index="x", columns="series", values="y"
    )
    assert list(terms.Noise) == pytest.approx([0.25] * 100)
    assert list(terms.Variance) == pytest.approx(0.25 / np.arange(1, 101))


def test_hidden_answers_stay_hidden(table):
    hidden = table("first-task").query("series == 'Countries to predict'")
    assert (hidden.x.count(), hidden.y.count()) == (42, 0)


def test_places_along_an_axis_of_categories_are_named(table):
    groups = table("spam-groups").query("series == 'Half A'")
    assert groups.category.nunique() == 6
    mail = data.mail("A")
    spam = mail["spam"][(mail["george"] == 0) & (mail["you"] > 2)].mean()
    share = groups[groups.category == "Without “george”, “you” > 2%"].y_to.item()
    assert share == pytest.approx(spam)


def test_text_stays_text(saved):
    words = '=1+1 <b>&"$x^2$'
    panel = Panel(
        Axis(words, -2, 1), UNIT, [Dots(-1.5, 0.5, key=words)], title=words, description=words
    )
    shown = made(
        panel,
        Table("", (words, words), [(words, words)]),
        readouts=[Readout("r", words, -1.5, words)],
    )
    rows = list(csv.reader(io.StringIO(saved(shown, "csv").decode("utf-8-sig"))))
    assert {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"-1.5"}
    assert words in [
        t.text for t in ElementTree.fromstring(saved(shown, "svg")).findall(".//{*}text")
    ]
    assert words in pypdfium2.PdfDocument(saved(shown, "pdf"))[0].get_textpage().get_text_range()
    assert tables_of(data_tables([panel])) == {
        f"{words} (point)": [["Row", words, "Across"], ["1", "−1.5", "0.5"]]
    }


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_marks_are_painted_where_they_belong(kind, saved):
    ring = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    marks = [
        Shapes([ring * 0.4 + 0.05, ring * 0.2 + 0.15], role="a"),  # a square with a hole
        Dots(0.75, 0.25, size=10),
        Bars(0.6, 3, 0.9, 0.7, solid=True, role="alert"),  # runs off the right
    ]
    shown = made(Panel(UNIT, UNIT, marks, width=300, height=300, description="Shapes."))
    content, paper = io.BytesIO(saved(shown, kind)), sheet(shown)
    if kind == "png":
        image = Image.open(content)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert image.info["Description"] == "A sentence."
    else:
        image = pypdfium2.PdfDocument(content)[0].render(scale=3).to_pil()
    left, top, width, height = next(t.clip for t in paper.things if getattr(t, "clip", None))

    def colour(x, y):
        at = np.array([left + x * width, top + (1 - y) * height]) * image.width / paper.width
        return image.convert("RGB").getpixel(tuple(map(int, at)))

    white = ImageColor.getrgb("white")
    assert [colour(*at) for at in [(0.25, 0.25), (0.8, 0.25), (1.02, 0.8)]] == [white] * 3
    assert max(colour(0.75, 0.25)) < 90
    assert colour(0.1, 0.25)[2] > colour(0.1, 0.25)[0]  # blue
    assert colour(0.98, 0.8)[0] > colour(0.98, 0.8)[2] + 100  # vermilion


def test_the_worker_draws_what_a_script_does_whatever_its_settings(saved):
    shown = heldout.figure("knn-boundary", k=1)
    sent = from_json(json.loads(json.dumps(sheet(shown))))
    with matplotlib.rc_context(
        {"savefig.bbox": "tight", "font.size": 30, "path.sketch": (5, 9, 2)}
    ):
        assert saved(shown, "PNG") == to_matplotlib(sent, "png")
        assert matplotlib.rcParams["font.size"] == 30


def test_a_save_that_fails_says_why_and_keeps_the_old_file(tmp_path):
    shown = made(Panel(UNIT, UNIT, [Label(0, 0, "学习")], description="Words."))
    for name, reason in [
        ("a.jpg", r"\.svg, \.png, \.pdf or \.csv: a\.jpg"),
        ("a.png", "has no “学”"),
    ]:
        (path := tmp_path / name).write_text("old")
        with pytest.raises(ValueError, match=reason):
            shown.save(path)
        assert path.read_text() == "old"


def test_tables_thin_a_long_series_and_list_a_shared_one_once():
    x = np.arange(1000.0)
    dots = Dots(x[:3], 1, name="Shared")
    panels = [
        Panel(UNIT, UNIT, [dots, Line(x, -x, name="Long")], description="One."),
        Panel(UNIT, UNIT, [dots, Line(x, x, guide=True)], description="Two."),
    ]
    tables = tables_of(data_fold(panels))
    assert list(tables) == ["Shared (points)", "Long (line; 40 of 1,000 rows, evenly spaced)"]
    _, first, *_, last = list(tables.values())[1]
    assert (first, last) == (["1", "0", "0"], ["1,000", "999", "−999"])
    assert "As above: Shared." in data_fold(panels)[0].html()
    assert data_fold([Table("", ("A",), [])]) == []


@pytest.mark.parametrize("points", [[(1, 5), (9, 6)], [(-50, -5), (9, -6)], [(3, 0), (3, 0)]])
def test_square_axes_hold_the_points_at_one_scale(points):
    points = np.array(points, float)
    x, y = square_axes("xy", points, np.array([2, 30]))
    assert (x.high - x.low) / 2 == pytest.approx((y.high - y.low) / 30)
    assert all(0 < x.fraction(a) < 1 and 0 < y.fraction(b) < 1 for a, b in points)
