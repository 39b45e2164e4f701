"""A built site as one HTML file that opens from disk. static/single-file.js reads it back."""

import base64
import gzip
import html
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

import numpy as np
from markupsafe import Markup

from heldout.site import policy
from heldout.site.errors import BuildError
from heldout.site.lessons import ipynb
from heldout.site.lessons.course import Course
from heldout.site.runtime.install import config_for
from heldout.site.widgets import TEMPLATES

NAME = "course.html"
ROOT = "https://course.invalid/"  # where the site's files seem to be. No such host can exist.
MARK = '<meta name="generator" content="heldout single file">'
LINK = re.compile(r'<(a|img|script)\b([^>]*?) (href|src|config)="([^"]*)"')
IMPORT = re.compile(r'((?:\bfrom|\bimport\(?)\s*)"(\./[\w./-]+\.js)"')
SCRIPTS = ("boot.js", "single-file.js")
SHARED = "(the archive that all the notebooks carry)"


def is_one(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return MARK.encode() in file.read(500)


def add(site: Path, source: Path, course: Course, runtime: str) -> None:
    """Write the file into the site, and its size into the home page's link to it."""
    files = dict(_contents(site))
    files["pyscript.toml"] = config_for(source, ROOT + runtime).encode()
    files[SHARED] = ipynb.archive().encode()
    styles = files.pop(runtime + "course.css").decode()
    scripts = {name: (source / "static" / name).read_text("utf-8") for name in SCRIPTS}
    page = TEMPLATES.get_template("single-file.html").render(
        course=course,
        mark=Markup(MARK),
        policy=policy.SINGLE_FILE,
        root=ROOT,
        runtime=runtime,
        shared=SHARED,
        scripts={name: Markup(script) for name, script in scripts.items()},
        icon=_data_url(site / "static" / "icon.svg"),
        styles=Markup(
            re.sub(r'(?<=url\(")fonts/[^"]+', lambda m: _data_url(site / runtime / m[0]), styles)
        ),
        files={path: _stored(path, files[path]) for path in sorted(files, key=_urgency)},
    )
    size = (site / NAME).write_bytes(page.encode())
    home = site / "index.html"
    home.write_bytes(home.read_bytes().replace(b"<!-- build: size -->", b"%.0f" % (size / 1e6)))


def _contents(site: Path) -> Iterator[tuple[str, bytes]]:
    """The files that are read as the course runs. Pictures and fonts go where they are used."""
    for file in sorted(path for path in site.rglob("[!.]*") if path.is_file()):
        path, content = file.relative_to(site).as_posix(), file.read_bytes()
        if path.startswith("static/"):  # a teacher's, perhaps, in any encoding
            yield path, content
        elif file.suffix == ".html":
            yield path, _relinked(content.decode(), path, site).encode()
        elif file.suffix == ".js":
            yield path, _with_full_imports(content.decode(), path).encode()
        elif file.suffix == ".ipynb":
            yield path, content.replace(ipynb.archive().encode(), SHARED.encode())
        elif file.suffix != ".woff2" and not path.startswith("plots/"):
            yield path, content


def _with_full_imports(code: str, path: str) -> str:
    """A module made from a blob has no folder, so it must name its imports in full."""
    return IMPORT.sub(lambda found: f'{found[1]}"{urljoin(ROOT + path, found[2])}"', code)


def _relinked(page: str, path: str, site: Path) -> str:
    def relink(found: re.Match[str]) -> str:
        tag, before, attribute, link = found.groups()
        full = urljoin(ROOT + path, html.unescape(link))
        if link.startswith("#") or not full.startswith(ROOT):
            return found[0]
        to = urlsplit(full)
        target = unquote(to.path[1:]) or "index.html"
        if tag == "img" and not (site / target).is_file():
            raise BuildError(f"{path} shows the picture “{link}”, which is not in the site.")
        if tag == "img":
            link = _data_url(site / target)
        elif tag == "script":
            link = ROOT + "pyscript.toml" if attribute == "config" else full
        elif target.endswith(".html") and not target.startswith("static/"):
            link = f"?in={quote(target)}" + f"&{to.query}" * bool(to.query)
            link += f"#{to.fragment}" * bool(to.fragment)
        else:
            link, before = "#", f'{before} data-file="{html.escape(target)}"'
        return f'<{tag}{before} {attribute}="{html.escape(link)}"'

    return LINK.sub(relink, page)


def _data_url(path: Path) -> str:
    kind = mimetypes.MimeTypes().guess_type(path)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _urgency(path: str) -> int:
    """A browser reads the file from its start, and the course opens as soon as it can."""
    if path.endswith(".html"):
        return 0
    if path.endswith((".js", ".toml")):
        return 1
    return 3 if "/cells/" in path or path.endswith(".ipynb") else 2


def _stored(path: str, content: bytes) -> tuple[int, bool, Markup]:
    zipped = not path.endswith(".pack")  # which is compressed already
    content = gzip.compress(content, 6, mtime=0) if zipped else content
    return len(content), zipped, Markup(base85(content))


def base85(content: bytes) -> str:
    """Four bytes as five of the characters from # to w, with ~ for <, which HTML would read.

    That is 3 MB less than base 64. The standard library's alphabets all include <.
    """
    words = np.frombuffer(content + bytes(-len(content) % 4), "<u4")
    digits = np.stack([(words // 85**place % 85 + 35).astype("u1") for place in range(5)], axis=1)
    return digits.tobytes().replace(b"<", b"~").decode()
