"""The Python side of static/worker.js: unpack libraries on first import, and answer requests."""

import gzip
import importlib
import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from heldout.cells.run import DownloadError, run
from heldout.classroom.jobs import Say, Upload


class Libraries:
    """An import hook that finds nothing itself, but first puts a library's files in place."""

    def __init__(self, packs: dict[str, str], load: Callable[[str], None]) -> None:
        self._packs, self._load = packs, load  # the pack for each top-level module

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if pack := self._packs.get(name):
            self._load(pack)
            self._packs = {module: other for module, other in self._packs.items() if other != pack}
            importlib.invalidate_caches()


def start(
    packs: str,
    take: Callable[[str], Any],
    post: Callable[[str], None],
    unpack: Callable[[bytes], None],
) -> Callable[[str, Any], None]:
    """Returns the function that runs a request. Messages go to `post` as JSON."""

    def load(pack: str) -> None:
        try:
            content = take(pack).to_bytes()  # still compressed if it had to be fetched in a hurry
            unpack(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)
        except MemoryError:
            raise
        except Exception as error:  # JavaScript's for a refusal, gzip's for a part of the file
            raise DownloadError(f"{pack} could not be downloaded") from error

    provided = {m: name for name, pack in json.loads(packs).items() for m in pack["modules"]}
    sys.meta_path.insert(0, Libraries(provided, load))

    def answer(request: str, uploads: Any) -> None:
        asked = json.loads(request)
        if "job" in asked:
            files = [Upload(name, content.to_bytes()) for name, content in uploads]
            send("end", *_do(asked["job"], files, partial(send, "say"), asked["arguments"]))
        else:
            send("end", *run(asked["code"], asked["checker"], partial(send, "block")))

    def send(*message: object) -> None:
        post(json.dumps(message))

    return answer


def _do(job: str, files: list[Upload], say: Say, arguments: dict[str, Any]) -> tuple[str, Any]:
    module, _, function = job.partition(":")
    try:
        return "done", getattr(importlib.import_module(module), function)(files, say, **arguments)
    except ValueError as error:
        return "failed", str(error)
    except DownloadError as error:
        return "broken", str(error)
    except MemoryError:
        return "exhausted", "This ran out of memory. Try fewer rows or columns."
