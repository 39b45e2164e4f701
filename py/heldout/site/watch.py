"""`heldout serve`: build, serve, and build again when a source changes."""

import shutil
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import watchfiles

from heldout.paths import COURSE, PACKAGE
from heldout.site import offline, room
from heldout.site.errors import BuildError
from heldout.site.progress import tell
from heldout.site.runtime import cache
from heldout.site.server import Server

FOLDERS = [PACKAGE, *(COURSE / name for name in ("data", "lessons", "static"))]
FILES = [COURSE / name for name in ("index.html", "pyscript.toml", "LICENSE")]


def _sources() -> str:
    """A fingerprint of all that a site is made from."""
    wanted = watchfiles.DefaultFilter()  # leaves out bytecode and editors' scratch files
    found = [path for folder in FOLDERS for path in sorted(folder.rglob("*")) if path.is_file()]
    paths = [p for p in found + FILES if wanted(watchfiles.Change.added, str(Path(*p.parts[-2:])))]
    return cache.fingerprint(part for path in paths for part in (bytes(path), path.read_bytes()))


def _build(folder: Path) -> None:
    # In a new process, so that a changed figure is imported afresh.
    if subprocess.call([sys.executable, "-m", "heldout.site", "build", "--quiet", str(folder)]):
        raise BuildError("The site was not built.")


def _site(sources: str, scratch: str) -> Path:
    """A copy of the cached site, which another run's clearing of the cache cannot take away."""
    built = cache.entry(f"sites/{sources}", _build)
    cache.keep_newest(built, 3)
    site = shutil.copytree(built, Path(mkdtemp(dir=scratch), "site"), copy_function=shutil.copyfile)
    offline.make_preview(site)
    return site


def serve(port: int, open_browser: bool, lan: bool) -> None:
    with Server(port, lan) as server, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        seen = _sources()
        server.site = _site(seen, scratch)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if lan:
            print(room.invitation(server.server_address[1], room.addresses()))
        print(f"The course is at {server.address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        # The time-out catches what the watcher cannot: editors that replace a file to save it.
        for _ in watchfiles.watch(
            *FOLDERS, watch_filter=None, rust_timeout=1500, yield_on_timeout=True
        ):
            try:
                if (now := _sources()) != seen:
                    seen, old = now, server.site
                    server.site = _site(now, scratch)
                    shutil.rmtree(old, ignore_errors=True)
                    print("Rebuilt: reload the page to see it.", flush=True)
            except (BuildError, OSError) as error:
                tell(f"{error} The last good one is still being served.")
