"""Serves imports from the pack. Python runs this first of all, so it has only built-in modules."""

import gc
import marshal
import os
import sys
import zipimport
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

gc.set_threshold(50_000)  # imports make many objects and no garbage

PACK = zipimport.zipimporter("/lib/pack.zip")
MODULES: dict[str, tuple[str, bytes]] = marshal.loads(PACK.get_data("modules"))


class PackImporter:
    """One dictionary look-up per import, in place of a search through folders and a compile."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        origin = MODULES[name][0]
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        if origin.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(origin)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        exec(marshal.loads(MODULES[vars(module)["__name__"]][1]), vars(module))


def unpack(files: bytes) -> None:
    """Write out a marshalled dictionary of paths and their contents."""
    contents = marshal.loads(files)
    for folder in set(map(os.path.dirname, contents)):
        os.makedirs(folder, exist_ok=True)
    for path, content in contents.items():
        with open(path, "wb") as file:
            file.write(content)


def start_worker(packs: str, take: "Any", post: "Any") -> "Any":
    """A worker has the whole standard library, and the course's code as source."""
    standard = "/lib/python314.zip"
    os.replace("/lib/standard.zip", standard)
    sys.modules["encodings"].__path__.append(standard + "/encodings")
    sys.path_importer_cache.clear()
    vars(zipimport)["_zip_directory_cache"].pop(standard, None)
    unpack(take("course").to_bytes())

    from heldout.cells.worker import start

    return start(packs, take, post, unpack)


sys.meta_path.insert(0, PackImporter())
unpack(PACK.get_data("files"))  # compiled extensions and data have to be real files
