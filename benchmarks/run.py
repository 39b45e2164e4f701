#!/usr/bin/env python3
"""Run every benchmark, or those named, on a new build: python3 benchmarks/run.py [NAME ...].

It needs Linux, Chromium and npm, and a machine that is doing nothing else. It exits with 1 if a
goal is missed. Each script's --help gives its method.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from serve import ENVIRONMENT, PYTHON, set_up  # noqa: E402

NAMES = ("build", "compare", "starts", "sweep", "tools", "exports", "models")


def build(out: Path, *options: str, **settings: str) -> str:
    command = [PYTHON, "-m", "heldout.site", "build", "--quiet", str(out), *options]
    start = time.perf_counter()
    subprocess.check_call(command, env=ENVIRONMENT | settings)
    return f"{time.perf_counter() - start:.1f} s"


def time_builds(work: Path) -> None:
    cache = os.fspath(work / "cache")
    print("with an empty cache, downloads included:", build(work / "a", HELDOUT_CACHE=cache))
    print("again:", build(work / "a", HELDOUT_CACHE=cache))
    print("the single file:", build(work / "a.html", "--single-file", HELDOUT_CACHE=cache))
    print(f"its size: {(work / 'a.html').stat().st_size / 1e6:.1f} MB (limit 50)")


def main(names: list[str]) -> int:
    if set(names) - set(NAMES):
        sys.exit(f"{__doc__}\nThe names are: {', '.join(NAMES)}.")
    set_up("test")
    missed = []
    with TemporaryDirectory() as folder:
        build(site := Path(folder, "site"))
        for name in names or NAMES:
            print(f"\n== {name}", flush=True)
            if name == "build":
                time_builds(Path(folder))
                continue
            command = [PYTHON, str(HERE / f"{name}.py"), *([] if name == "models" else [str(site)])]
            if subprocess.call(command, env=ENVIRONMENT):
                missed.append(name)
    print(f"\nMissed a goal, or failed: {', '.join(missed) or 'none'}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
