"""Open a zip in memory, without trusting it."""

import io
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from heldout.classroom.competition.accepted import is_junk
from heldout.classroom.limits import MOST_BYTES

TOO_BIG = f"It is larger than the limit of {MOST_BYTES // 2**20} MB."
UTF8_FLAG = 0x800


def open_zip(content: bytes) -> ZipFile | None:
    """None for anything else, which includes a workbook, although that is a zip inside."""
    try:
        archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    except (BadZipFile, NotImplementedError, ValueError):
        return None
    office = archive and {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
    return None if office else archive


def members(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """Each file that someone meant to put in, with its path."""
    named = [(_path(member), member) for member in archive.infolist()]
    return [(path, member) for path, member in named if not (path.endswith("/") or is_junk(path))]


def _path(member: ZipInfo) -> str:
    path = member.filename.replace("\\", "/")
    try:  # macOS writes UTF-8 without saying so
        return path if member.flag_bits & UTF8_FLAG else path.encode("cp437").decode()
    except UnicodeError:
        return path


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.file_size > MOST_BYTES:
        raise ValueError(TOO_BIG)
    if member.flag_bits & 1:
        raise ValueError("It is locked with a password.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("It is compressed in an unusual way. Make an ordinary zip.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, since the stated size may be false
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise ValueError("It is damaged inside its zip.") from None
