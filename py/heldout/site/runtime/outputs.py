"""Run the lessons' code in the browser's own Python, so that a page shows what Run will show."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from heldout.cells.output import Block, joined
from heldout.site.progress import working
from heldout.site.runtime import cache, job, libraries, npm

SCRIPT = """
import json, pathlib
from heldout.cells.run import run

results = []
for code, checker in json.loads(pathlib.Path("/job/requests.json").read_bytes()):
    blocks = []
    results.append([*run(code, checker, blocks.append), blocks])
pathlib.Path("/job/out").write_text(json.dumps(results))
"""


class Request(NamedTuple):
    code: str
    checker: str = ""


class Output(NamedTuple):
    status: str
    message: str
    blocks: list[Block]


def outputs(requests: Iterable[Request]) -> dict[Request, Output]:
    """Each is remembered until the package changes, so an edit reruns only the edited cell."""
    files = libraries.own_files()
    stamp = cache.fingerprint(
        [npm.packages().name.encode(), *map(str.encode, files), *files.values()]
    )
    folder = cache.entry(f"outputs/{stamp}", lambda _: None)
    cache.keep_newest(folder, 12)
    paths = {r: folder / cache.fingerprint(map(str.encode, r)) for r in requests}
    if missing := [request for request, path in paths.items() if not path.exists()]:
        files["job/requests.json"] = json.dumps(missing).encode()
        with working("Running the lessons’ code"):
            results = json.loads(job.run(SCRIPT, files, libraries.PACKAGES).output)
        for request, result in zip(missing, results, strict=True):
            cache.write(paths[request], json.dumps(result).encode())
    return {request: _read(path) for request, path in paths.items()}


def _read(path: Path) -> Output:
    status, message, blocks = json.loads(path.read_bytes())
    return Output(status, message, joined(map(tuple, blocks)))
