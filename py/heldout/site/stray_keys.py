"""Keep a competition's answer key out of a site, where every student could fetch it."""

import re
import zlib
from contextlib import suppress
from lzma import LZMAError
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from heldout.site.errors import BuildError
from heldout.site.own.tables import tables_in

KEY_NAME = re.compile(r"answer[-_ ]?key.*\.(csv|tsv|txt|xlsx)|answers\.csv", re.IGNORECASE)
# Whole cells, in delimited text or in a workbook's XML.
KEY_CELLS = [
    re.compile(rb'(?im)(?:^|[,;\t|">\xbf\xfe]) *%s *(?:$|[,;\t|"<\r])' % word)
    for word in (b"usage", b"public", b"private")
]
# A zip, or a file in one, that is damaged or locked with a password.
UNREADABLE = (BadZipFile, EOFError, LZMAError, OSError, RuntimeError, ValueError, zlib.error)


def _files_under(folder: Path) -> list[Path]:
    """Links are followed, as they are when the folder is copied."""
    found = [_files_under(path) if path.is_dir() else [path] for path in folder.iterdir()]
    return [path for paths in found for path in paths]


def refuse_keys(source: Path) -> None:
    static = _files_under(source / "static") if (source / "static").is_dir() else []
    for path in [*tables_in(source / "data"), *static]:
        if _holds_key(path):
            raise BuildError(
                f"{path} looks like a competition’s answer key, and the site would publish it. "
                "Move it out of data/ and static/."
            )


def _holds_key(path: Path) -> bool:
    if _is_key(path.name, path.read_bytes()):
        return True
    if not is_zipfile(path):
        return False
    with suppress(*UNREADABLE), ZipFile(path) as archive:
        for name in archive.namelist():
            with suppress(*UNREADABLE):  # one such file must not hide those after it
                if _is_key(Path(name).name, archive.read(name)):
                    return True
    return False


def _is_key(name: str, content: bytes) -> bool:
    text = content.replace(b"\0", b"")  # which makes UTF-16 searchable too
    return bool(KEY_NAME.fullmatch(name)) or all(cell.search(text) for cell in KEY_CELLS)
