"""`heldout serve`: build, serve, and build again when a source changes."""

import shutil
import subprocess
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import watchfiles

from heldout.paths import COURSE, PACKAGE
from heldout.site import offline, room
from heldout.site.errors import BuildError
from heldout.site.own import location as own
from heldout.site.progress import tell
from heldout.site.runtime import cache
from heldout.site.server import Server

FOLDERS = [PACKAGE, *(COURSE / name for name in ("data", "lessons", "static"))]
FILES = [COURSE / name for name in ("index.html", "pyscript.toml", "LICENSE")]


def _watched(course: Path | None) -> list[Path]:
    added = [course / name for name in own.SOURCES] if course else []
    return [path for path in (*FOLDERS, *FILES, *added) if path.exists()]


def _sources(course: Path | None) -> str:
    """A fingerprint of all that a site is made from."""
    wanted = watchfiles.DefaultFilter()  # leaves out bytecode and editors' scratch files
    found = [path for top in _watched(course) for path in (top, *sorted(top.rglob("*")))]
    files = [path for path in found if path.is_file() and not path.name.startswith((".", "~$"))]
    paths = [p for p in files if wanted(watchfiles.Change.added, str(Path(*p.parts[-2:])))]
    return cache.fingerprint(part for path in paths for part in (bytes(path), path.read_bytes()))


def _build(course: Path | None, folder: Path) -> None:
    # In a new process, so that a changed figure is imported afresh.
    command = [sys.executable, "-P", "-m", "heldout.site", "build", "--quiet", str(folder)]
    if subprocess.call(command + ([f"--course={course}"] if course else [])):
        raise BuildError("The site was not built.")


def _site(course: Path | None, sources: str, scratch: str) -> Path:
    """A copy of the cached site, which another run's clearing of the cache cannot take away."""
    built = cache.entry(f"sites/{sources}", partial(_build, course))
    cache.keep_newest(built, 3)
    site = shutil.copytree(built, Path(mkdtemp(dir=scratch), "site"), copy_function=shutil.copyfile)
    offline.make_preview(site)
    return site


def serve(port: int, open_browser: bool, lan: bool, course: Path | None = None) -> None:
    with Server(port, lan) as server, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        seen = _sources(course)
        server.site = _site(course, seen, scratch)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if lan:
            print(room.invitation(server.server_address[1], room.addresses()))
        print(f"The course is at {server.address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        # The time-out catches what the watcher cannot: editors that replace a file to save it.
        folders = filter(Path.is_dir, _watched(course))
        for _ in watchfiles.watch(
            *folders, watch_filter=None, rust_timeout=1500, yield_on_timeout=True
        ):
            try:
                if (now := _sources(course)) != seen:
                    seen, old = now, server.site
                    server.site = _site(course, now, scratch)
                    shutil.rmtree(old, ignore_errors=True)
                    print("Rebuilt: reload the page to see it.", flush=True)
            except (BuildError, OSError) as error:
                tell(f"{error} The last good one is still being served.")
