"""What a build writes, and what it must never overwrite."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from heldout import figures
from heldout.paths import PACKAGE
from heldout.site.build import build
from heldout.site.code import functions_run
from heldout.site.errors import BuildError


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.ids += [value for name, value in attrs if name == "id"]
        self.links += [(tag, value) for name, value in attrs if name in ("href", "src", "config")]


def test_every_link_is_relative_and_leads_somewhere(site):
    pages = {path: Page(path) for path in site.rglob("*.html") if path.name != "course.html"}
    assert {site / "figures" / f"{name}.html" for name in figures.ids()} <= set(pages)
    for path, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), path
        for tag, link in page.links:
            address = urlsplit(link)
            if tag == "a" and (address.scheme or not link):
                continue
            assert not re.match(r"\w+:|/", link), (path, link)
            target = (path.parent / address.path).resolve() if address.path else path
            assert target.is_file(), (path, link)
            assert not address.fragment or address.fragment in pages[target].ids, (path, link)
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
