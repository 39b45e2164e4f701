#!/usr/bin/env python3
"""Serve the course: python3 serve.py [--port N] [--no-open] [--lan] [--course DIR].
Or any other command, such as: python3 serve.py build OUT, or python3 serve.py new DIR.

Sets up .venv on first use, then hands over to the `heldout` command. Standard library only.
"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "py")}


def set_up(extra: str = "") -> None:
    """Make .venv hold the project's requirements, and those of an extra. Quick once it does."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Held Out needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    record = VENV / "installed.txt"  # written last, so a broken-off set-up is simply run again
    usable = record.exists() and Path(PYTHON).exists()
    installed = record.read_text().splitlines() if usable else []
    if set(wanted) <= set(installed):
        return
    print("Setting up Python packages in .venv (first run only)...", flush=True)
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--upgrade", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--retries=2", *wanted]):
        sys.exit("The packages could not be installed. The first run needs a network.")
    record.write_text("\n".join(wanted))


def main(arguments: list[str]) -> int:
    set_up()
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    command = [PYTHON, "-P", "-m", "heldout.site", *arguments]
    if os.name != "nt":
        os.execve(PYTHON, command, ENVIRONMENT)  # so that stopping this process stops the server
    return subprocess.call(command, env=ENVIRONMENT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
