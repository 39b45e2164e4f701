"""What the tests outside Pyodide share."""

import os
import shutil

import pytest

import seeded  # noqa: F401
from heldout.paths import COURSE
from heldout.site.build import build
from serving import serving

os.environ["HELDOUT_WHEELS_URL"] = ""  # wheels come by way of pip, so no other host is contacted


def pytest_addoption(parser):
    parser.addoption("--engines", action="store_true", help="Test in Firefox and WebKitGTK too.")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "engines" and not config.getoption("engines")) or None


def pytest_report_header(config):
    others = ", Firefox and WebKitGTK" if config.getoption("engines") else " (--engines adds two)"
    return f"browsers: Chromium{others}"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real course, built once, in a folder two deep so that it is served under a sub-path."""
    out = tmp_path_factory.mktemp("served") / "some" / "course"
    build(out)
    return out


@pytest.fixture(scope="session")
def base(site):
    with serving(site.parents[1]) as address:
        yield address + "some/course/"


@pytest.fixture
def source(tmp_path):
    """A copy of the course's sources, cut down to the one lesson `one.md`."""
    folder = tmp_path / "source"
    for name in ("static", "data"):
        shutil.copytree(COURSE / name, folder / name)
    (folder / "lessons").mkdir()
    for name in ("index.html", "pyscript.toml", "LICENSE", "lessons/references.toml"):
        shutil.copy(COURSE / name, folder / name)
    order = 'title = "Small"\n[[part]]\ntitle = "Only"\nlessons = ["one"]\n'
    (folder / "lessons" / "course.toml").write_text(order)
    (folder / "lessons" / "one.md").write_text("# One\n\nA summary.\n")
    return folder
