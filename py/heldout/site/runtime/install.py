"""Put the runtime into a site."""

import gzip
import json
import shutil
import tomllib
from pathlib import Path
from typing import NamedTuple

from heldout.site.progress import working
from heldout.site.runtime import cache, job, libraries, npm, wheels

PACKAGES = ("numpy", "contourpy")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# What PyScript would otherwise ask for one after another.
PLUG_INS = ("error", "deprecations-manager", "donkey", "py-editor", "py-game", "py-terminal")
EARLY = ("pyodide/*.js", *(f"pyscript/{name}*.js" for name in ("core", "toml-V", *PLUG_INS)))
UNUSED = ("xterm", "zip-", "service-worker")  # of PyScript's files
SCRIPTS = ("interpreter.js", "worker.js")
STYLES = [
    f"{name}.css"
    for name in "page chart figure lookup work workbench competition present print".split()  # noqa: SIM905
]
FONTS = (
    "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-normal.woff2",
    "@fontsource-variable/source-serif-4/files/source-serif-4-latin-wght-italic.woff2",
    "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2",
    "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
)


class Runtime(NamedTuple):
    folder: str  # from the site's root, with its last slash
    modules: list[str]  # within it, for a page to ask for at once and side by side


def _pyscript_files() -> dict[str, bytes]:
    """PyScript's own Python, exactly as it would otherwise compile it on every visit."""
    module = (npm.packages() / "@pyscript/core/src/stdlib/pyscript.js").read_text(encoding="utf-8")
    sources = json.loads(module.partition("export default")[2].strip().removesuffix(";"))[
        "pyscript"
    ]
    return {f"{job.SITE_PACKAGES}/pyscript/{name}": code.encode() for name, code in sources.items()}


def pack() -> Path:
    """All the Python that figures need, compiled, as one gzipped file."""
    inside = npm.HERE / "inside"
    script = (inside / "make_pack.py").read_text(encoding="utf-8")
    files = {
        **job.package_files(),
        **job.files_under(inside, "sitecustomize.py", "job"),
        **_pyscript_files(),
    }

    def make(folder: Path) -> None:
        with working("Compiling the figures for the browser"):
            (folder / "pack").write_bytes(
                gzip.compress(job.run(script, files, PACKAGES).output, 6, mtime=0)
            )

    for wheel in wheels.locked(PACKAGES):
        wheels.fetch(wheel)
    inputs = [script, npm.packages().name, *PACKAGES, *files]
    folder = cache.entry(
        f"packs/{cache.fingerprint([*map(str.encode, inputs), *files.values()])}", make
    )
    cache.keep_newest(folder, 12)
    return folder / "pack"


def install(site: Path, source: Path) -> Runtime:
    """Everything that a page loads late goes in one folder, named for its content. So no cache,
    and no deploy while a page is open, can give a page a part of another version."""
    target, static = site / "runtime" / "new", source / "static"
    _copy_packages(target)
    libraries.install(target)
    shutil.copyfile(pack(), target / "python.pack")
    for name in SCRIPTS:
        shutil.copyfile(static / name, target / name)
    # One request, since nothing is painted until the styles are in.
    styles = b"\n".join((static / name).read_bytes() for name in STYLES)
    (target / "course.css").write_bytes(styles)
    (target / "data").mkdir()
    for name in tomllib.loads((source / "data" / "tables.toml").read_text(encoding="utf-8")):
        shutil.copyfile(source / "data" / name, target / "data" / name)

    early = [path for pattern in EARLY for path in sorted(target.glob(pattern))]
    modules = [path.relative_to(target).as_posix() for path in early]
    files = job.files_under(target, "**/*.*", "")
    stamp = cache.fingerprint([*map(str.encode, files), *files.values()])
    target.rename(target.with_name(stamp))
    return Runtime(f"runtime/{stamp}/", modules)


def _copy_packages(target: Path) -> None:
    packages = npm.packages()
    for folder in ("pyodide", "pyscript", "fonts"):
        (target / folder).mkdir(parents=True)
    for name in PYODIDE_FILES:
        # Not every static server knows .mjs, and a browser refuses a module of the wrong type.
        shutil.copyfile(
            packages / "pyodide" / name, target / "pyodide" / name.replace(".mjs", ".js")
        )
    for script in (packages / "@pyscript/core/dist").glob("*.js"):
        if not script.name.startswith(UNUSED):
            shutil.copyfile(script, target / "pyscript" / script.name)
    shutil.copyfile(packages / "@pyscript/core/LICENSE", target / "pyscript/LICENSE.txt")
    for font in (packages / name for name in FONTS):
        shutil.copyfile(font, target / "fonts" / font.name)
        shutil.copyfile(
            font.parents[1] / "LICENSE", target / "fonts" / f"{font.parents[1].name}.txt"
        )


def config_for(source: Path, runtime: str) -> str:
    """`pyscript.toml` for pages from which `runtime` leads to the runtime's folder.

    PyScript resolves the interpreter's path against the page, so each folder needs its own.
    """
    config = (source / "pyscript.toml").read_text(encoding="utf-8")
    return config.replace('interpreter = "./static/', f'interpreter = "{runtime}')
