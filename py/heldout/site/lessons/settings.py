"""Read the files that authors write by hand, so that a mistake in one comes with its line."""

import re
import tomllib
from pathlib import Path
from typing import Any

from heldout.site.lessons.syntax import Place

KINDS: dict[type, str] = {str: "text in quotes", list: "a list in square brackets", dict: "a table"}


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Place(path, line).error("this is not UTF-8 text. Save the file as UTF-8.") from None


class Settings:
    """A TOML file."""

    def __init__(self, path: Path) -> None:
        self.path, self._text = path, read_text(path)
        try:
            self.values = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            found = re.search(r"\(at line (\d+)", str(error))
            line = int(found[1]) if found else len(self._text.splitlines())
            raise Place(path, line).error(f"{error}.") from None

    def place(self, word: str, start: int = 1) -> Place:
        """The first line from `start` that has this key, heading or value. tomllib keeps none."""
        exact = re.escape(word)
        pattern = re.compile(rf"""(["']){exact}\1|(?<![\w-]){exact}\s*=|\[{exact}\]""")
        for number, line in enumerate(self._text.split("\n"), 1):
            if number >= start and pattern.search(line.partition("#")[0]):
                return Place(self.path, number)
        return Place(self.path, start)

    def check(
        self, table: Any, place: Place, needed: dict[str, type], optional: dict[str, type]
    ) -> None:
        """Refuse a table, which starts at `place`, unless it has just these keys and kinds."""
        kinds = needed | optional
        if not isinstance(table, dict):
            raise place.error(f"this must be a table, with the keys {', '.join(kinds)}.")
        for key, value in table.items():
            here = self.place(key, place.line)
            if key not in kinds:
                raise here.error(f"“{key}” is not a setting here: use {', '.join(kinds)}.")
            if not isinstance(value, kinds[key]) or not value:
                raise here.error(f"“{key}” must be {KINDS[kinds[key]]}, and not empty.")
        for key in needed:
            if key not in table:
                raise place.error(f"“{key}” is missing.")
