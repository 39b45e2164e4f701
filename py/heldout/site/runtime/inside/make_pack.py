"""Runs every figure, then packs just the modules that this took, compiled."""

import sys
import traceback
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

SMALL = 300_000  # bytes. A larger table slows every page's start, so it must be one that is read.


def import_page() -> None:
    """Import what a page does. There is no page here, so PyScript gets empty stand-ins."""
    import js

    js.document = js.JSON.parse('{"documentElement": {"dataset": {"root": "", "runtime": ""}}}')
    js.document.documentElement.dataset.course = ""
    given = {"config": js.Object.new(), "js_modules": js.Object.new()}
    unused = dict.fromkeys(["lazy_py_modules", "storage", "workers", "PyWorker", "js_import"])
    stand_in: Any = SimpleNamespace(**given, **unused)
    sys.modules["polyscript"] = sys.modules["_pyscript"] = stand_in
    for module in Path(import_module("heldout.browser").__path__[0]).glob("[a-z]*.py"):
        import_module(f"heldout.browser.{module.stem}")


def run_figures() -> None:
    """Draw each figure at its extremes, since numpy and others import more as they go."""
    from heldout import figures
    from heldout.engine.regions import regions

    for figure in list(map(figures.load, figures.ids())):  # so that a bad import fails at once
        for values in figure.settings_to_try():
            regions(figure, values, figure.draw(**values))
    try:
        figures.load("no such figure")
    except ImportError:
        traceback.format_exc()  # what a page needs to report a failure


def boot_pack(names: list[str], files: dict[str, bytes], keep_docstrings: bool = False) -> bytes:
    """What an interpreter starts from: these modules, compiled, and these files."""
    import io
    import marshal
    from importlib.util import MAGIC_NUMBER
    from zipfile import ZipFile, ZipInfo

    def compiled(source: str, path: str) -> bytes:
        # Nobody reads a library's docstrings in a figure, and they are a third of its size.
        if not keep_docstrings and "numpy/_core/_add_newdocs" in path:
            source = ""  # it does nothing but attach them
        level = 0 if keep_docstrings or "/heldout/" in path else 2
        return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=level))

    modules: dict[str, tuple[str, bytes]] = {}
    for name in names:
        spec: Any = getattr(sys.modules[name], "__spec__", None)
        if spec is None or not spec.has_location or spec.name != name:
            continue
        if spec.origin.endswith(".so"):
            files[spec.origin] = Path(spec.origin).read_bytes()
        else:
            modules[name] = spec.origin, compiled(spec.loader.get_source(name), spec.origin)

    # These few are imported before the pack's own importer is in place.
    header = MAGIC_NUMBER + bytes(12)
    first = {"sitecustomize": compiled(Path("/job/sitecustomize.py").read_text(), "sitecustomize")}
    for name in ("encodings", "encodings.aliases", "encodings.utf_8", "encodings.cp437"):
        origin, code = modules.pop(name)
        first[origin.partition(".zip/")[2].removesuffix(".py")] = code
    contents = {f"{name}.pyc": header + code for name, code in first.items()}
    contents |= {"modules": marshal.dumps(modules), "files": marshal.dumps(files)}
    with ZipFile(packed := io.BytesIO(), "w") as pack:
        for name, content in contents.items():
            pack.writestr(ZipInfo(name), content)
    return packed.getvalue()


if __name__ == "__main__":
    opened: set[str] = set()
    sys.addaudithook(lambda event, given: opened.add(str(given[0])) if event == "open" else None)
    import_page()
    run_figures()
    data = {
        str(path): path.read_bytes()
        for path in sorted(Path("/lib").glob("**/course/data/*"))
        if str(path) in opened or path.stat().st_size <= SMALL
    }
    Path("/job/out").write_bytes(boot_pack(sorted(sys.modules), data))
