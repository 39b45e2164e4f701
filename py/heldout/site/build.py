"""Build the site into a folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from heldout.paths import COURSE
from heldout.site import offline, single_file
from heldout.site.errors import BuildError
from heldout.site.lessons.course import Course
from heldout.site.pages import Pages
from heldout.site.runtime import cache, install
from heldout.site.stray_keys import refuse_keys

MANIFEST = ".heldout-site.json"  # lists the files that a build made, and may therefore replace
# These reach the site inside other files, or under other names.
COMPILED = (*install.STYLES, *install.SCRIPTS, "boot.js", "service-worker.js", "single-file.js")


def build(out: Path, source: Path = COURSE) -> None:
    """Nothing in `out` is touched until the whole site has been made."""
    owned = _made_before(out)
    with _made(source) as site:
        _publish(site, out, owned)


def build_single_file(out: Path, source: Path = COURSE) -> None:
    if out.suffix.lower() not in (".html", ".htm"):
        raise BuildError(f"A browser opens the file by its ending, so name it {out.stem}.html.")
    if out.exists() and not single_file.is_one(out):
        raise BuildError(f"{out} was not made by a build, and would be overwritten.")
    with _made(source) as site:
        out.parent.mkdir(parents=True, exist_ok=True)
        cache.write(out, (site / single_file.NAME).read_bytes())


@contextmanager
def _made(source: Path) -> Iterator[Path]:
    refuse_keys(source)
    course = Course(source / "lessons")
    with TemporaryDirectory() as name:
        _write_site(Path(name), source, course)
        yield Path(name)


def _write_site(site: Path, source: Path, course: Course) -> None:
    static, runtime = source / "static", install.install(site, source)
    texts = dict(Pages(source, course, runtime))
    for folder in {Path(path).parent for path in texts if path.endswith(".html")}:
        root = "../" * len(folder.parts) or "./"
        texts[str(folder / "pyscript.toml")] = install.config_for(source, root + runtime.folder)
    texts |= {".nojekyll": "", "app.webmanifest": offline.manifest(course.title)}
    shutil.copytree(static, site / "static", ignore=shutil.ignore_patterns(*COMPILED))
    for path, text in texts.items():
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_bytes(text.encode() if isinstance(text, str) else text)
    single_file.add(site, source, course, runtime.folder)
    offline.add_service_worker(site, static)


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
    for path in sorted(made):  # contents only: a temporary folder's rights would shut servers out
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / path, out / path)
    for path in owned - made:
        (out / path).unlink()
        with suppress(OSError):
            os.removedirs((out / path).parent)  # those that are now empty
    _write_manifest(out, made)


def _write_manifest(out: Path, files: set[Path]) -> None:
    listing = {"version": 1, "files": sorted(path.as_posix() for path in files)}
    (out / MANIFEST).write_text(json.dumps(listing, indent=1), encoding="utf-8")
