"""A teacher's course folder: starting one, choosing lessons, data, and mistakes."""

import json
import random
import re
import tomllib
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from heldout import data, figures
from heldout.classroom.competition.splitting import Competition
from heldout.paths import COURSE
from heldout.site import offline
from heldout.site.build import COMPILED, build
from heldout.site.competition import save
from heldout.site.errors import BuildError
from heldout.site.lessons import course as course_module
from heldout.site.lessons.course import Course
from heldout.site.lessons.definitions import definitions_in
from heldout.site.lessons.ipynb import notebook
from heldout.site.lessons.lesson import skim_lesson
from heldout.site.lessons.order import built_in
from heldout.site.lessons.passages import passages
from heldout.site.lessons.render import render, statement
from heldout.site.lessons.term_map import term_map
from heldout.site.own.location import find
from heldout.site.own.merge import merged
from heldout.site.own.start import STARTER, copy_lesson, requirement, start

ORDER = 'title = "Mine"\nid = "mine"\n\n[[part]]\ntitle = "All"\nlessons = {}\n'
ONE = ORDER.format('["welcome"]')
FIGURE = """from heldout.engine import Slider, View, figure

@figure(title="T", try_this="Try.", controls=[Slider("k", "K", 0, 2, 1)])
def mine(k):
    {}
    return View([], [], "Said.")
"""
BLANK = SimpleNamespace(**dict.fromkeys(["figure", "cell", "exercise"], lambda *_: ""))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def folder(tmp_path):
    start(made := tmp_path / "mine")
    write(made, {"course.toml": ONE})
    return made


def read(folder):
    with merged(folder, COMPILED) as (_, course):
        return course


def test_new_courses_list_every_lesson_and_never_share_an_id(tmp_path):
    made = []
    for teacher in "ab":
        start(folder := tmp_path / teacher / 'Données "1"')
        made.append(tomllib.loads((folder / "course.toml").read_text("utf-8")))
    assert made[0]["title"] == 'Données "1"'
    assert made[0]["id"] != made[1]["id"]
    listed = {name for part in made[0]["part"] for name in part["lessons"]}
    assert listed == {"welcome", *(path.stem for path in built_in())}


@pytest.mark.parametrize("name", ["course.toml", "lessons", "lessons/welcome.md", "figures"])
def test_new_writes_nothing_if_anything_is_in_the_way(tmp_path, name):
    write(tmp_path, {name: "mine"})
    before = contents(tmp_path)
    with pytest.raises(BuildError, match="is there already"):
        start(tmp_path)
    assert contents(tmp_path) == before


def test_the_course_is_found_from_inside(folder, monkeypatch):
    monkeypatch.chdir(folder / "lessons")
    assert find(None) == folder
    monkeypatch.chdir(COURSE / "lessons")
    assert find(None) is None
    with pytest.raises(BuildError, match="not a course folder"):
        find(folder.parent)


def test_any_choice_of_lessons_in_any_order(folder, monkeypatch):
    """Lessons are skimmed, with made-up numbers: running their code so often would be slow."""

    def quickly(path, number, part):
        lesson = skim_lesson(path)
        lesson.number, lesson.part = number, part
        return lesson

    monkeypatch.setattr(course_module, "read_lesson", quickly)
    names, chance = [path.stem for path in built_in()], random.Random(1)
    for chosen in [[name] for name in names] + [chance.sample(names, n) for n in (3, 6, 12)]:
        write(folder, {"course.toml": ORDER.format(chosen)})
        course = Course(folder / "lessons", folder / "course.toml")
        pages = {"glossary.html", *(f"lessons/{name}.html" for name in chosen)}
        terms = list(course.definitions)
        assert all(statement(course, term) for term in terms)
        assert course.definitions == terms  # so the glossary is whole before it is written
        assert {term.address.partition("#")[0] for term in terms} <= pages
        assert {row.definition for _, rows in term_map(course).lessons for row in rows} == {*terms}
        assert {passage.address.partition("#")[0] for passage in passages(course)} <= pages
        for lesson in course.lessons:
            for link in re.findall(r"\]\(([\w-]+\.md[^)]*)\)", lesson.source):
                page = course.follow(link, lesson, None)[0].partition("#")[0]
                assert (page == "references.html") == (link.partition(".")[0] not in chosen)


def test_what_a_left_out_lesson_lends_needs_none_of_its_code():
    for lesson in map(skim_lesson, built_in()):
        lent = [term.statement.content for term in definitions_in(lesson)]
        assert "{{" not in "".join([lesson.title, lesson.summary, *lent]), lesson.path


def test_own_terms_and_lessons_replace_the_built_in_ones(folder):
    copied = copy_lesson("neighbours", folder)
    assert copied.read_text("utf-8") == (COURSE / "lessons/neighbours.md").read_text("utf-8")
    copied.write_text(
        "# Near\n\nMine: [[k-NN]], [[kernel smoother]], [](density.md), [](ref:isl).\n\n"
        "::: definition k-nearest neighbours\nMy words.\n:::\n"
    )
    with pytest.raises(BuildError, match="is there already"):
        copy_lesson("neighbours", folder)
    write(folder, {"course.toml": ORDER.format(["neighbours"])})
    course = read(folder)
    page = render(course, course.lessons[0], BLANK)
    assert '#term-k-nearest-neighbours">k-NN</a><span role="note">My words.' in page
    assert "../glossary.html#term-kernel-smoother" in page
    assert "../references.html#lesson-density" in page
    assert [work.key for work in course.works()] == ["isl", "lesson-density"]


def test_static_files_credits_and_tables_by_path(folder):
    lesson = "# A\n\nIt has {{ open('data/t.csv').read().split()[1] }}.\n"
    added = {"static/icon.svg": "<svg/>", "data/README.md": "By me.", "data/t.tsv": "a\tb\n1\t2\n"}
    write(folder, {"lessons/welcome.md": lesson, **added})
    with merged(folder, COMPILED) as (source, course):
        assert course.lessons[0].summary == "It has 1,2."
        assert (source / "static/icon.svg").read_text() == "<svg/>"
        assert (source / "data/README.md").read_text("utf-8").endswith("By me.\n")


def test_tables_as_people_save_them(folder):
    saved = "Relevé\r\n\r\nzip;prix;ville\r\n01234;1 234,5;Besançon\r\n00042;;Nîmes\r\n"
    write(folder, {"data/Prix 2024.CSV": saved.encode("cp1252"), "data/~$book.xlsx": "lock"})
    pd.DataFrame({"x": [1, 2], "y": [0.1, 1 / 3]}).to_excel(folder / "data/book.xlsx", index=False)
    with merged(folder, COMPILED) as (source, _):
        table = data.load("Prix 2024")
        assert table["zip"].tolist() == ["01234", "00042"]
        assert table["ville"].tolist() == ["Besançon", "Nîmes"]
        np.testing.assert_equal(table["prix"], [1234.5, np.nan])
        assert data.load("book")["y"] == pytest.approx([0.1, 1 / 3], rel=1e-15)
        offered = tomllib.loads((source / "data/tables.toml").read_text("utf-8"))
        assert {"Prix 2024.csv", "book.csv", "auto.csv"} <= set(offered)
    with pytest.raises(FileNotFoundError, match="no table 'book'"):
        data.load("book")


@pytest.mark.parametrize(
    ("name", "content", "where", "cause"),
    [
        ("course.toml", ONE + "oops\n", ":7", "Expected '='"),
        ("course.toml", ONE.replace('id = "mine"', ""), ":1", "“id” is missing"),
        ("course.toml", ONE.replace("lessons", "lesson"), ":6", "“lesson” is not a setting"),
        ("course.toml", ORDER.format('"welcome"'), ":6", "must be a list"),
        ("course.toml", ORDER.format("[]"), ":6", "not empty"),
        ("course.toml", ORDER.format('[\n"welcome",\n"densty",\n]'), ":8", "no lesson densty.md"),
        ("course.toml", ORDER.format('["welcome.md"]'), ":6", "no .md"),
        ("course.toml", ONE + '[[part]]\ntitle = "B"\nlessons = ["welcome"]', ":9", "twice"),
        ("lessons/welcome.md", "# A\n\nCafé".encode("cp1252"), ":3", "not UTF-8"),
        ("lessons/welcome.md", "# A\n\n{{ data.load('x') }}", ":3", "no table 'x'"),
        ("lessons/references.toml", '\n[me]\nshort = "Me"', ":2", "“full” is missing"),
        ("data/auto.csv", "a,b\n1,2\n", "", "already has a table"),
        ("data/t.csv", "%PDF-1.4", "", "a PDF"),
        ("data/t.csv", "a;b\n1,234;2\n2,345;3\n", "", 'decimal = ","'),
        ("data/answer-key.xlsx", "", "", "answer key"),
        ("data/tables.toml", '\n["t.csv"]\ndecimal = ","', ":2", "no table “t.csv”"),
        ("figures/density.py", "", "", "taken"),
        ("figures/My-figure.py", "", "", "small letters"),
        ("figures/mine.py", "def mine(): ...", ":1", "needs a function mine with @figure"),
        ("figures/mine.py", FIGURE.format("1 +"), ":5", "invalid syntax"),
        ("figures/mine.py", FIGURE.format("1 // k"), ":5", "(drawing it with {'k': 0})"),
        ("figures/mine.py", FIGURE.format("return 1"), ":3", "returns a View"),
        (
            "figures/mine.py",
            "\nimport pandas\n" + FIGURE.format(""),
            ":2",
            "No module named 'pandas'",
        ),
        ("figures/mine.py", FIGURE.format("").replace("2, 1)", "2, 3)"), ":3", "0 to 2 in steps"),
        ("figures/mine.py", FIGURE.format("").replace("2, 1)", "5, 0, step=3)"), ":3", "not 5"),
        ("static/boot.js", "", "", "taken"),
        ("index.html", "<html>\n<!-- build: figure x -->", ":2", "knows no “figure x”"),
    ],
)
def test_a_mistake_is_reported_where_it_is(folder, name, content, where, cause):
    before = figures.ids()
    write(folder, {name: content})
    with pytest.raises(BuildError) as raised:
        build(folder / "site", folder)
    assert str(raised.value).startswith(f"{folder / name}{where}")
    assert cause in str(raised.value)
    assert not (folder / "site").exists()
    assert figures.ids() == before


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ('outcome = "c"', "no column “c”"),
        ('features = ["a", "c"]', "no column “c”"),
        ('split = "group", by = "c"', "no column “c”"),
        ('features = "a"', "must be a list"),
        ('feature = ["a"]', "“feature” is not part of a plan"),
    ],
)
def test_a_plan_must_fit_its_table(folder, plan, cause):
    options = f'["t.csv"]\nplan = {{ {plan} }}'
    write(folder, {"data/t.csv": "a,b\n1,2\n", "data/tables.toml": options})
    with pytest.raises(BuildError, match=rf"tables\.toml:2: .*{cause}"):
        read(folder)


def test_a_notebook_has_figures_and_links_however_they_are_written(folder):
    links = '[One](density.md "Tip"), [](<scaling.md>) and [two](<https://example.org> "Tip").'
    write(folder, {"lessons/welcome.md": f"# A\n\n{links}\n\n![Some\nbars](figure:density)\n"})
    with merged(folder, COMPILED) as (_, course):
        *_, prose, code = json.loads(notebook(course, course.lessons[0]))["cells"]
    title = skim_lesson(COURSE / "lessons/scaling.md").title
    assert f'One, {title} and [two](<https://example.org> "Tip").' in prose["source"]
    assert code["source"].startswith('heldout.figure("density", ')


@pytest.mark.parametrize("out", ["data", "static/week-3"])
def test_a_key_is_not_written_where_the_course_would_publish_it(folder, out):
    before, made = contents(folder), Competition(b"pack", b"key", "", [], 0)
    with pytest.raises(BuildError, match="published with the site"):
        save(made, folder / out, [])
    assert contents(folder) == before
    save(made, folder / "week-3", [])
    assert (folder / "week-3/answer-key.csv").read_bytes() == b"key"


def test_a_first_visit_fetches_no_large_file_of_the_teachers(tmp_path):
    wanted = {"index.html": False, "static/cells/a.png": False, "runtime/1/python.pack": False}
    wanted |= {"static/film.mp4": True, "runtime/1/data/t.csv": True, "runtime/1/cells/a": True}
    for name in wanted:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(bytes(10 if name.endswith(".png") else 2_000_000))
    offline.add_service_worker(tmp_path, COURSE / "static")
    listed = json.loads(re.search("{.*}", (tmp_path / offline.NAME).read_text("utf-8"))[0])
    assert {name: file["extra"] for name, file in listed.items()} == wanted


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://me:secret@example.org/a.git", "heldout @ git+https://example.org/a.git@abc"),
        ("file:///home/me/a", ""),
    ],
)
def test_only_a_public_address_is_pinned(url, line):
    record = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert requirement(json.dumps(record)) == line


def test_a_course_folder_deploys_just_as_a_fork_does():
    def but_for_the_install(path):
        text = re.sub(r"(?s)name: Install.*?- uses", "", path.read_text("utf-8"))
        return re.sub(r"(?m)^ *(cache-dependency-path|key): .*", "", text)

    fork = COURSE / ".github/workflows/pages.yml"
    assert but_for_the_install(STARTER / "pages.yml") == but_for_the_install(fork)
