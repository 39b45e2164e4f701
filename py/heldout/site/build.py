"""Build the site into a folder."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from heldout.paths import COURSE
from heldout.site.errors import BuildError
from heldout.site.lessons.course import Course
from heldout.site.pages import Pages
from heldout.site.runtime import install
from heldout.site.stray_keys import refuse_keys

MANIFEST = ".heldout-site.json"  # lists the files that a build made, and may therefore replace
STYLES = [
    f"{name}.css"
    for name in "page chart figure lookup work workbench competition present print".split()  # noqa: SIM905
]


def build(out: Path, source: Path = COURSE) -> None:
    """Nothing in `out` is touched until the whole site has been made."""
    owned = _made_before(out)
    refuse_keys(source)
    course = Course(source / "lessons")
    with TemporaryDirectory() as name:
        site = Path(name)
        _write_site(site, source, course)
        _publish(site, out, owned)


def _write_site(site: Path, source: Path, course: Course) -> None:
    static = source / "static"
    texts = dict(Pages(source, course, install.install(site)))
    for folder in {Path(path).parent for path in texts if path.endswith(".html")}:
        texts[str(folder / "pyscript.toml")] = install.config_for(source, "../" * len(folder.parts))
    # One request, since nothing is painted until the styles are in.
    texts["static/course.css"] = "\n".join((static / name).read_text("utf-8") for name in STYLES)
    texts[".nojekyll"] = ""
    shutil.copytree(static, site / "static", ignore=shutil.ignore_patterns(*STYLES, "boot.js"))
    for path, text in texts.items():
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_bytes(text.encode() if isinstance(text, str) else text)


def _made_before(out: Path) -> set[Path]:
    if (out / MANIFEST).is_file():
        try:
            listed = set(json.loads((out / MANIFEST).read_bytes())["files"])
        except (ValueError, KeyError, TypeError):
            raise BuildError(f"{out / MANIFEST} is damaged. Build into a new folder.") from None
        return {path for path in _files(out) if path.as_posix() in listed}
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise BuildError(f"{out} holds files that no build made. Choose a new or empty folder.")
    return set()


def _files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def _publish(site: Path, out: Path, owned: set[Path]) -> None:
    made = _files(site)
    for path in made - owned:
        if (out / path).exists():
            raise BuildError(f"{out / path} was not made by a build, and would be overwritten.")
    out.mkdir(parents=True, exist_ok=True)
    _write_manifest(out, made | owned)  # first, so that an interrupted build can be run again
    shutil.copytree(site, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for path in owned - made:
        (out / path).unlink()
    _write_manifest(out, made)


def _write_manifest(out: Path, files: set[Path]) -> None:
    listing = {"version": 1, "files": sorted(path.as_posix() for path in files)}
    (out / MANIFEST).write_text(json.dumps(listing, indent=1), encoding="utf-8")
