"""`heldout new` and `heldout copy`. Neither overwrites anything."""

import json
import os
import secrets
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from heldout.site.errors import BuildError
from heldout.site.lessons.order import BUILT_IN, built_in
from heldout.site.lessons.settings import read_text
from heldout.site.lessons.syntax import slug
from heldout.site.own.location import ORDER
from heldout.site.own.merge import home_page

STARTER = Path(__file__).parent / "starter"
FOLDERS = ("data", "figures")
HEAD = """title = {title}
id = "{id}" # students' saved work is filed under this: never change or reuse it

# Remove, reorder and regroup lessons as you like. A name is your own lessons/NAME.md if there is
# one, and otherwise the built-in lesson.

[[part]]
title = "To begin"
lessons = ["welcome"]

"""
REQUIREMENT = """# Where the GitHub Pages workflow installs Held Out from.
# Always give a git address: Held Out is not published under its name.
"""
NO_ADDRESS = "# heldout @ git+https://github.com/OWNER/REPOSITORY@COMMIT"


def start(folder: Path) -> str:
    """Write a new course, and return what to tell its teacher."""
    title = folder.resolve().name
    # Random, since courses that are previewed at one address, or opened as files, share storage.
    head = HEAD.format(
        title=json.dumps(title, ensure_ascii=False), id=slug(f"{title} {secrets.token_hex(4)}")
    )
    parts = read_text(BUILT_IN / ORDER)
    installed = metadata.distributions(name="heldout")
    pinned = requirement(next((found.read_text("direct_url.json") for found in installed), None))
    files = {
        ORDER: head + parts[parts.index("[[part]]") :],
        "index.html": home_page(),
        "lessons/welcome.md": read_text(STARTER / "welcome.md"),
        "requirements.txt": f"{REQUIREMENT}{pinned or NO_ADDRESS}\n",
        ".github/workflows/pages.yml": read_text(STARTER / "pages.yml"),
    }
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = "/site/\n/course.html\n/.venv/\n"
    _write({folder / name: text for name, text in files.items()}, [folder / f for f in FOLDERS])
    hosting = "" if pinned else "give Held Out's git address in requirements.txt, and "
    return (
        f"Started a course in {folder}. Choose its lessons in {ORDER}, and run “heldout serve” "
        f"there.\nTo host it on GitHub Pages, {hosting}follow .github/workflows/pages.yml."
    )


def requirement(record: str | None) -> str:
    """From pip's record of an install, a line for the same commit, if other machines can get it."""
    origin = json.loads(record or "{}")
    address, git = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    if git.get("vcs") != "git" or address.scheme != "https":
        return ""
    public = address._replace(netloc=address.netloc.rpartition("@")[2])  # with no password
    return f"heldout @ git+{public.geturl()}@{git['commit_id']}"


def copy_lesson(name: str, course: Path | None) -> Path:
    known = {path.stem: path for path in built_in()}
    if course is None:
        raise BuildError("Run this in your course's folder, or name it with --course.")
    if (lesson := known.get(name.removesuffix(".md"))) is None:
        raise BuildError(f"There is no built-in lesson “{name}”. There are {', '.join(known)}.")
    target = course / "lessons" / lesson.name
    _write({target: read_text(lesson)}, [])
    return target


def _write(files: dict[Path, str], empty: list[Path]) -> None:
    folders = sorted({*empty, *(parent for path in files for parent in path.parents)})
    for path in (*(folder for folder in folders if not folder.is_dir()), *files):
        if os.path.lexists(path):
            raise BuildError(f"{path} is there already, so nothing was written.")
    for folder in folders:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
