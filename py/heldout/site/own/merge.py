"""Lay a course folder over the built-in sources."""

import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from heldout import data
from heldout.paths import COURSE
from heldout.site.errors import BuildError
from heldout.site.lessons import ipynb
from heldout.site.lessons.course import Course
from heldout.site.lessons.settings import read_text
from heldout.site.own.drawings import joined
from heldout.site.own.location import ORDER
from heldout.site.own.tables import add_tables
from heldout.site.progress import tell
from heldout.site.widgets import drawn

ADDED = """## Added for this course

This course is made with Held Out. The licence on this page is Held Out's own, and does not cover
lessons, figures or data that the course's authors have added."""


def home_page() -> str:
    """The built-in home page, under whatever title a course has."""
    page = read_text(COURSE / "index.html")
    return re.sub(r'(<title>|<p class="eyebrow">)[^<]*', r"\1<!-- build: title -->", page)


@contextmanager
def merged(folder: Path, reserved: Collection[str]) -> Iterator[tuple[Path, Course]]:
    """A folder laid out like a checkout, and the course. Meanwhile `heldout.data` and
    `heldout.figures` hold the teacher's too. `reserved` names what static/ may not replace."""
    folder = folder.resolve()
    with TemporaryDirectory() as name:
        source = Path(name)
        _lay_out(folder, source, reserved)
        with _tables_from(source / "data"), joined(folder / "figures"):
            with chdir(source):  # so that data/NAME.csv is the same in a build block as in a cell
                course = Course(folder / "lessons", folder / ORDER)
            listed = {lesson.path for lesson in course.lessons}
            for path in sorted(set(folder.glob("lessons/[!.]*.md")) - listed):
                tell(f"{path.name} is not listed in {ORDER}, so it is left out.")
            try:
                yield source, course
            except BuildError as error:  # name the teacher's home page, and not its copy
                copy, original = (str(top / "index.html") for top in (source, folder))
                raise type(error)(str(error).replace(copy, original)) from None


def _lay_out(folder: Path, source: Path, reserved: Collection[str]) -> None:
    for name in reserved:
        if (path := folder / "static" / name).exists():
            raise BuildError(f"{path}: this name is taken by a built-in file. Choose another.")
    for top, name in ((COURSE, "data"), (COURSE, "static"), (folder, "static")):
        _copy_contents(top / name, source / name)
    for name in ("pyscript.toml", "LICENSE"):
        shutil.copyfile(COURSE / name, source / name)
    home = read_text(folder / "index.html") if (folder / "index.html").exists() else home_page()
    (source / "index.html").write_text(home, encoding="utf-8")
    add_tables(folder / "data", source / "data")
    own = folder / "data" / "README.md"
    with (source / "data" / "README.md").open("a", encoding="utf-8") as credits:
        credits.write(f"\n{ADDED}\n\n{read_text(own) if own.exists() else ''}\n")


def _copy_contents(folder: Path, target: Path) -> None:
    """Without their rights, since an installed package may be read-only."""
    target.mkdir(exist_ok=True)
    for path in folder.glob("[!.]*"):
        (_copy_contents if path.is_dir() else shutil.copyfile)(path, target / path.name)


@contextmanager
def _tables_from(folder: Path) -> Iterator[None]:
    before = data.folder
    try:
        _use(folder)
        yield
    finally:
        _use(before)


def _use(folder: Path) -> None:
    data.folder = folder
    vars(data.load)["cache_clear"]()
    drawn.cache_clear()
    ipynb.archive.cache_clear()
