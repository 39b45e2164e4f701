"""What lets a browser keep the site and install it: a service worker and a manifest."""

import hashlib
import json
from pathlib import Path

from heldout.site import single_file

NAME = "service-worker.js"
LARGE = 1_000_000  # bytes: a teacher's slides or film, which not every visitor wants


def manifest(title: str) -> str:
    icons = [
        {"src": f"static/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in (192, 512)
    ]
    app = {"name": title, "start_url": "./", "scope": "./", "display": "minimal-ui", "icons": icons}
    return json.dumps(app | {"background_color": "#fbf9f5"}, ensure_ascii=False)


def add_service_worker(site: Path, static: Path) -> None:
    """It lists every file by hash, so any change to the site changes it, which browsers notice."""
    files = {}
    for path in sorted(path for path in site.rglob("[!.]*") if path.is_file()):
        name, content = path.relative_to(site).as_posix(), path.read_bytes()
        if name != single_file.NAME:
            digest, extra = hashlib.sha256(content).hexdigest(), _is_extra(name, len(content))
            files[name] = {"hash": digest, "size": len(content), "extra": extra}
    code = (static / NAME).read_text(encoding="utf-8")
    (site / NAME).write_text(f"const FILES = {json.dumps(files)};\n{code}", encoding="utf-8")


def _is_extra(name: str, size: int) -> bool:
    """Whether a file is kept only once it is used or asked for. The rest come with any visit."""
    match name.split("/"):
        case ["runtime", _, "cells" | "data", *_]:
            return True
        case ["static", *_]:
            return size > LARGE
    return name.endswith(".ipynb")


def make_preview(site: Path) -> None:
    """For an author, who must see each edit on the first reload."""
    with (site / NAME).open("a", encoding="utf-8") as script:
        script.write("preview = true;\n")
