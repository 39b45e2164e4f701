"""What code cells run on: a whole Python, and libraries in packs that load on first import."""

import gzip
import io
import json
import marshal
import shutil
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from heldout import data
from heldout.site.progress import working
from heldout.site.runtime import cache, job, npm, wheels

# Each pack's distributions, and the words in a cell that suggest that it will be needed.
GROUPS = {
    "numpy": (["numpy", "contourpy"], "numpy|heldout|pandas|matplotlib"),
    "dates": (["python-dateutil", "six"], "pandas|matplotlib"),
    "pandas": (["pandas", "pytz", "charset-normalizer"], "pandas"),
    "excel": (["openpyxl", "et-xmlfile"], "openpyxl|excel|xlsx"),
    "fonts": (["fonttools"], "fontTools"),  # for saving PDF
    "matplotlib": (
        ["matplotlib", "cycler", "kiwisolver", "packaging", "pillow", "pyparsing"],
        r"matplotlib|\.plot\b",
    ),
}
PACKAGES = [name for members, _ in GROUPS.values() for name in members]
SETTINGS = """figure.figsize: 6.2, 3.8
figure.autolayout: True
axes.spines.top: False
axes.spines.right: False
axes.prop_cycle: cycler(color=["0072b2", "e69f00", "009e73", "cc79a7", "d55e00", "56b4e9"])
"""


def own_files() -> dict[str, bytes]:
    """The course's code, and a working folder with the data in it."""
    return {
        **job.package_files("browser"),
        **job.files_under(data.folder, "*.csv", f"{job.HOME}/data"),
        f"{job.HOME}/matplotlibrc": SETTINGS.encode(),
    }


def _packs() -> Path:
    inside = npm.HERE / "inside"
    script = (inside / "make_libraries.py").read_text(encoding="utf-8")
    files = {
        **job.files_under(inside, "*.py", "job"),
        "job/groups.json": json.dumps({name: group[0] for name, group in GROUPS.items()}).encode(),
    }

    def make(folder: Path) -> None:
        modules = {}
        with working("Packing numpy, pandas and matplotlib for code cells"):
            made = ZipFile(io.BytesIO(job.run(script, files, PACKAGES).output))
            for name in made.namelist():
                content = made.read(name)
                modules[name] = _top_level(marshal.loads(content)) if name in GROUPS else []
                (folder / f"{name}.pack").write_bytes(gzip.compress(content, 6, mtime=0))
        (folder / "modules.json").write_text(json.dumps(modules))

    for wheel in wheels.locked(PACKAGES):
        wheels.fetch(wheel)
    inputs = [npm.packages().name.encode(), *files.values()]
    folder = cache.entry(f"libraries/{cache.fingerprint(inputs)}", make)
    cache.keep_newest(folder, 3)
    return folder


def _top_level(files: dict[str, bytes]) -> list[str]:
    paths = (PurePosixPath(file) for file in files if file.endswith(".py"))
    return sorted(
        {p.relative_to("/" + job.SITE_PACKAGES).parts[0].removesuffix(".py") for p in paths}
    )


def install(runtime: Path) -> None:
    """Write the packs, and the list of them that the worker reads."""
    source, target = _packs(), runtime / "cells"
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.json"))
    own = {f"/{path}": content for path, content in own_files().items()}
    (target / "course.pack").write_bytes(gzip.compress(marshal.dumps(own, 2), mtime=0))
    provided = {**json.loads((source / "modules.json").read_bytes()), "course": []}
    listing = {
        name: {
            "modules": modules,
            "cue": GROUPS[name][1] if name in GROUPS else "",
            "size": (target / f"{name}.pack").stat().st_size,
        }
        for name, modules in provided.items()
    }
    (target / "packs.json").write_text(json.dumps(listing))
