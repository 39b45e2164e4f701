"""Run a script in the browser's own Python, with no browser."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from heldout import data, figures
from heldout.paths import COURSE, PACKAGE
from heldout.site.errors import BuildError
from heldout.site.runtime import npm, wheels

SITE_PACKAGES = "lib/python3.14/site-packages"
HOME = "home/pyodide"  # the working folder


class JobError(BuildError):
    """The script failed. The message holds its traceback."""


class Result(NamedTuple):
    printed: str
    output: bytes  # what the script wrote to /job/out


def files_under(folder: Path, pattern: str, target: str) -> dict[str, bytes]:
    """The matching files, by the paths that they will have under `target`."""
    found = sorted(folder.glob(pattern))
    return {f"{target}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in found}


def package_files(*left_out: str) -> dict[str, bytes]:
    """The part of this package that runs in a browser, less some subpackages, with the data."""
    target = f"{SITE_PACKAGES}/heldout"
    code = files_under(PACKAGE, "**/*.py", target)
    for folder in figures.__path__[1:]:  # a teacher's own
        code |= files_under(Path(folder), "[!.]*.py", f"{target}/figures")
    unwanted = tuple(f"{target}/{name}/" for name in ("site", *left_out))
    return {
        **{name: code[name] for name in code if not name.startswith(unwanted)},
        **files_under(data.folder, "*.csv", f"{target}/course/data"),
        **files_under(data.folder, "*.kinds", f"{target}/course/data"),
        **files_under(COURSE / "static", "chart.css", f"{target}/course/static"),
    }


def run(script: str, files: Mapping[str, bytes], packages: Iterable[str]) -> Result:
    """Run the script with these files in place and these of Pyodide's packages installed."""
    pyodide = npm.packages() / "pyodide"
    with TemporaryDirectory() as name:
        work = Path(name)
        with ZipFile(work / "in.zip", "w") as archive:
            for path, content in {**files, "job/main.py": script.encode()}.items():
                archive.writestr(path, content)
            for wheel in wheels.locked(packages):
                with ZipFile(wheels.fetch(wheel)) as source:
                    for path in source.namelist():
                        archive.writestr(f"{SITE_PACKAGES}/{path}", source.read(path))
        shutil.copy(npm.HERE / "job.mjs", work)
        # No network: all that the job needs has been fetched and checked already.
        rights = ["--allow-read", "--allow-write=.", "--allow-env", "--no-prompt", "--no-remote"]
        result = npm.deno("run", "--no-config", *rights, "job.mjs", str(pyodide), cwd=work)
        if result.returncode:
            raise JobError(f"The browser’s Python stopped with an error:\n{result.stdout.strip()}")
        out = work / "out"
        return Result(result.stdout, out.read_bytes() if out.exists() else b"")
