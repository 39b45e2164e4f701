"""Tell a course folder, and find the one that a command means."""

from pathlib import Path

from heldout.site.errors import BuildError

ORDER = "course.toml"
SOURCES = (ORDER, "index.html", "data", "figures", "lessons", "static")


def is_course(folder: Path) -> bool:
    # A checkout keeps its own list among its lessons.
    return (folder / ORDER).is_file() and not (
        folder.name == "lessons" and (folder.parent / "pyscript.toml").exists()
    )


def find(given: Path | None) -> Path | None:
    """The folder given, or else the course that the working folder is in, if any."""
    if given is None:
        return next(filter(is_course, (Path.cwd(), *Path.cwd().parents)), None)
    if not is_course(given):
        raise BuildError(f"{given} is not a course folder. “heldout new” starts one.")
    return given.resolve()
