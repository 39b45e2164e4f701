"""What a build writes, and what it must never overwrite."""

import json
import re
from contextlib import nullcontext
from pathlib import Path
from tempfile import mkdtemp

import pytest

from heldout import figures
from heldout.paths import PACKAGE
from heldout.site import build as building
from heldout.site.build import MANIFEST, build, build_single_file
from heldout.site.code import functions_run
from heldout.site.errors import BuildError
from links import check_links


def test_every_link_is_relative_and_leads_somewhere(site):
    check_links(site)
    assert sorted(path.stem for path in site.glob("figures/*.html")) == figures.ids()
    assert (site / ".nojekyll").exists()


def test_no_markup_is_left_unread(site):
    for path in site.glob("lessons/*.html"):
        prose = re.sub(
            r"(?s)<(script|pre|code|textarea)\b.*?</\1>|<[^>]*>", "", path.read_text("utf-8")
        )
        assert not re.findall(r".{0,30}(?:\{\{|\[\[|:::|\*\*|\$\$).{0,30}", prose), path


def test_the_code_shown_is_the_code_that_ran():
    shown = functions_run(figures.load("knn-vs-line"))
    assert next(iter(shown)) == "heldout/figures/knn_vs_line.py"
    assert "def averages" in shown["heldout/learn/neighbours.py"]
    assert "KNNClassifier" not in shown["heldout/learn/neighbours.py"]
    for file, code in shown.items():
        lines = (PACKAGE.parent / file).read_text("utf-8").splitlines()
        assert set(code.splitlines()) <= set(lines)


def test_a_folder_that_no_build_made_is_left_alone(source, tmp_path):
    (mine := tmp_path / "out" / "index.html").parent.mkdir()
    mine.write_text("mine")
    with pytest.raises(BuildError, match="no build made"):
        build(mine.parent, source)
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"


def test_a_rebuild_replaces_its_own_files_only_and_only_if_it_succeeds(source, tmp_path):
    out, lesson = tmp_path / "out", source / "lessons" / "one.md"
    lesson.write_text("# One\n\nFirst.\n\n![](figure:density)\n")
    build(out, source)
    (out / "CNAME").write_text("mine")
    lesson.write_text("# One\n\n[[broken]]\n")
    with pytest.raises(BuildError):
        build(out, source)
    assert "First." in (out / "lessons" / "one.html").read_text("utf-8")
    lesson.write_text("# One\n\nSecond.\n")
    build(out, source)
    assert "Second." in (out / "lessons" / "one.html").read_text("utf-8")
    assert not (out / "figures" / "density.html").exists()
    assert (out / "CNAME").read_text() == "mine"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Builds `out` from a site of just these files, which is much quicker than a real one."""

    def run(*names, meanwhile=lambda: None):
        site = Path(mkdtemp(dir=tmp_path))
        for name in names:
            (site / name).parent.mkdir(exist_ok=True)
            (site / name).write_text("built")
        monkeypatch.setattr(building, "_made", lambda _: meanwhile() or nullcontext(site))
        build(tmp_path / "out")

    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.html").write_text("mine")
    return run


@pytest.mark.parametrize(
    ("name", "leads_to"),
    [
        ("index.html", "mine/a.html"),
        ("new", "mine"),
        ("other.html", "mine/not-yet.html"),
        ("new", None),
        ("other.html", None),
    ],
)
def test_a_link_or_a_file_in_the_way_stops_a_rebuild(publish, tmp_path, name, leads_to):
    publish("index.html", "old/a.html")
    (path := tmp_path / "out" / name).unlink(missing_ok=True)
    path.symlink_to(tmp_path / leads_to) if leads_to else path.write_text("mine")
    listed = (tmp_path / "out" / MANIFEST).read_text()
    with pytest.raises(BuildError, match=f"{name} was not made by a build"):
        publish("index.html", "other.html", "new/a.html", "new/b.html")
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["mine"]
    assert (tmp_path / "out" / MANIFEST).read_text() == listed
    assert (tmp_path / "out/old/a.html").exists()


def test_a_rebuild_reaches_nothing_outside_its_folder(publish, tmp_path):
    publish("index.html")
    out, mine = tmp_path / "out", tmp_path / "mine"
    (out / "linked").symlink_to(mine)
    listed = ["index.html", "linked/a.html", "../mine/a.html", str(mine / "a.html")]
    (out / MANIFEST).write_text(json.dumps({"files": listed}))
    (out / "index.html").write_text("backed up")
    (mine / "backup.html").hardlink_to(out / "index.html")
    publish("index.html")
    assert [path.read_text() for path in sorted(mine.iterdir())] == ["mine", "backed up"]


def test_a_folder_that_appears_during_the_build_is_left_alone(publish, tmp_path):
    with pytest.raises(BuildError, match="no build made"):
        publish("b.html", meanwhile=lambda: (tmp_path / "mine").rename(tmp_path / "out") and None)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["a.html"]


@pytest.mark.parametrize("make", [build, build_single_file])
def test_places_that_cannot_hold_a_build(make, source):
    (source / "dead.html").symlink_to(source / "nothing")
    for out, cause in {
        "static/a.html": "is in static/",
        "dead.html": "leads nowhere",
        "LICENSE/a.html": "is a file",
        "index.html": "build",
    }.items():
        with pytest.raises(BuildError, match=cause):
            make(source / out, source)
