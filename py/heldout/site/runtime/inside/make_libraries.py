"""Packs whole libraries for code cells: every source file, and bytecode for those most used."""

import json
import marshal
import sys
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

TYPICAL_USE = """
import ast, base64, csv, gzip, inspect, json, linecache, traceback, warnings, dataclasses, html
import numpy as np
np.random.RandomState(0), np.linalg.lstsq(np.eye(2), [1, 2]), np.unique([1]), np.percentile([1], 1)
import io, matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt, pandas as pd, charset_normalizer, openpyxl
frame = pd.read_csv(io.StringIO("a,b\\n1,2"))
repr(frame.groupby("a").mean().describe()), frame.plot()
plt.savefig(io.BytesIO(), format="png")
import matplotlib.patheffects
with matplotlib.rc_context({"pdf.fonttype": 42}):
    plt.savefig(io.BytesIO(), format="pdf")
"""
UNUSED = (".pyi", ".pxd", ".pyx", ".h", ".c", ".a", ".f90", "RECORD")


def library_files(distribution: str, used: set[str]) -> dict[str, bytes]:
    import py_compile

    files = {}
    for file in metadata.files(distribution) or ():
        path = Path(str(file.locate())).resolve()
        if path.is_file() and not path.name.endswith(UNUSED) and "sample_data" not in path.parts:
            files[str(path)] = path.read_bytes()
            if path.suffix == ".py" and str(path) in used:
                mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
                compiled = str(py_compile.compile(str(path), doraise=True, invalidation_mode=mode))
                files[compiled] = Path(compiled).read_bytes()
    return files


if __name__ == "__main__":
    exec(TYPICAL_USE, {})
    used = {name: str(getattr(module, "__file__", "")) for name, module in sys.modules.items()}
    standard = [name for name, path in used.items() if ".zip/" in path]
    sys.path.insert(0, "/job")
    from make_pack import boot_pack  # type: ignore[import-not-found]

    with ZipFile("/job/out", "w") as out:
        whole = {"/lib/standard.zip": Path("/lib/python314.zip").read_bytes()}
        out.writestr("python", boot_pack(standard, whole, keep_docstrings=True))
        for name, members in json.loads(Path("/job/groups.json").read_bytes()).items():
            parts = [library_files(member, set(used.values())) for member in members]
            out.writestr(name, marshal.dumps({k: v for part in parts for k, v in part.items()}))
