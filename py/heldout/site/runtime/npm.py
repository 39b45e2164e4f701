"""Pyodide, PyScript and the fonts: npm packages that Deno installs and checks against the lock."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from deno import find_deno_bin

from heldout.site.errors import BuildError
from heldout.site.progress import working
from heldout.site.runtime import cache

HERE = Path(__file__).parent
PINS = ("package.json", "deno.lock")


def deno(*arguments: str, cwd: Path) -> subprocess.CompletedProcess[str]:
    """Run Deno with its own cache inside `cwd`, so that it leaves nothing elsewhere."""
    # A school's proxy often has its certificate only in the system's store.
    settings = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ}
    settings |= {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "DENO_DIR": str(cwd / ".deno")}
    return subprocess.run(
        [find_deno_bin(), *arguments],
        cwd=cwd,
        env=settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def packages(pinned_in: Path = HERE) -> Path:
    """The folder that holds each pinned package under its npm name."""
    pins = [pinned_in / name for name in PINS]
    return cache.entry(
        f"npm/{cache.fingerprint(map(Path.read_bytes, pins))}", partial(_install, pins)
    )


def _install(pins: list[Path], folder: Path) -> None:
    with TemporaryDirectory() as name, working("Fetching Pyodide, PyScript and fonts"):
        work = Path(name)
        for pin in pins:
            shutil.copy(pin, work)
        result = deno("install", "--frozen", cwd=work)
        if result.returncode:
            raise BuildError(
                "Pyodide and PyScript could not be downloaded and checked. The first run needs a "
                f"network that reaches npm. Nothing was kept.\n{result.stdout.strip()}"
            )
        # Copied without Deno's links, which would not survive the move into the cache.
        for package in (work / "node_modules").glob("[!.]*"):
            shutil.copytree(package, folder / package.name)
