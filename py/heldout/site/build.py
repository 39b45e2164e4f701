"""Build the site into a folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from heldout.paths import COURSE
from heldout.site import offline, single_file
from heldout.site.errors import BuildError
from heldout.site.lessons.course import Course
from heldout.site.own.location import is_course
from heldout.site.own.merge import merged
from heldout.site.pages import Pages
from heldout.site.runtime import cache, install
from heldout.site.stray_keys import refuse_keys

MANIFEST = ".heldout-site.json"  # lists the files that a build made, and may therefore replace
# These reach the site inside other files, or under other names.
COMPILED = (*install.STYLES, *install.SCRIPTS, "boot.js", "service-worker.js", "single-file.js")


def build(out: Path, source: Path = COURSE) -> None:
    """`source` is a teacher's course folder, or is laid out like a checkout.

    Nothing in `out` is touched until the whole site has been made.
    """
    _refuse_place(out, source)
    _made_before(out)  # now as well as later, so that a refusal comes at once
    with _made(source) as site:
        _publish(site, out, _made_before(out))


def build_single_file(out: Path, source: Path = COURSE) -> None:
    def refuse_others() -> None:
        if out.is_symlink() or (out.exists() and not single_file.is_one(out)):
            raise BuildError(f"{out} was not made by a build, and would be overwritten.")

    if out.suffix.lower() not in (".html", ".htm"):
        raise BuildError(f"A browser opens the file by its ending, so name it {out.stem}.html.")
    _refuse_place(out, source)
    refuse_others()
    with _made(source) as site:
        refuse_others()
        out.parent.mkdir(parents=True, exist_ok=True)
        cache.write(out, (site / single_file.NAME).read_bytes())


def _refuse_place(out: Path, source: Path) -> None:
    if out.resolve().is_relative_to((source / "static").resolve()):
        raise BuildError(f"{out} is in static/, which each build copies. Choose another place.")
    for path in (out, *out.parents):
        if path.is_symlink() and not path.exists():
            raise BuildError(f"{path} is a link that leads nowhere.")
        if path != out and path.is_file():
            raise BuildError(f"{path} is a file, where a folder is needed.")


@contextmanager
def _made(source: Path) -> Iterator[Path]:
    refuse_keys(source)
    with ExitStack() as stack:
        if is_course(source):
            source, course = stack.enter_context(merged(source, COMPILED))
        else:
            course = Course(source / "lessons")
        site = Path(stack.enter_context(TemporaryDirectory()))
        _write_site(site, source, course)
        yield site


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
    """No build makes a link, so a link and all that lies beyond it are someone else's."""
    found = (Path(top, name) for top, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder) for path in found if not path.is_symlink()}


def _publish(site: Path, out: Path, owned: set[Path]) -> None:
    made = _files(site)
    for path in made - owned:
        folders = [out / folder for folder in path.parents[:-1]]
        for taken in (*(f for f in folders if f.is_symlink() or not f.is_dir()), out / path):
            if os.path.lexists(taken):
                raise BuildError(f"{taken} was not made by a build, and would be overwritten.")
    out.mkdir(parents=True, exist_ok=True)
    _write_manifest(out, made | owned)  # first, so that an interrupted build can be run again
    for path in sorted(made):  # contents only: a temporary folder's rights would shut servers out
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).unlink(missing_ok=True)  # it may be hard-linked into a backup
        shutil.copyfile(site / path, out / path)
    for path in owned - made:
        (out / path).unlink()
        with suppress(OSError):
            os.removedirs((out / path).parent)  # those that are now empty
    _write_manifest(out, made)


def _write_manifest(out: Path, files: set[Path]) -> None:
    listing = {"version": 1, "files": sorted(path.as_posix() for path in files)}
    cache.write(out / MANIFEST, json.dumps(listing, indent=1).encode())
