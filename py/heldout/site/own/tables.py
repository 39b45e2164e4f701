"""A teacher's tables, read as people save them and written as plain CSV."""

import json
import re
from pathlib import Path
from typing import Any

from heldout.site.errors import BuildError
from heldout.site.lessons.settings import KINDS, Settings
from heldout.site.progress import tell

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls")  # the last only to be told how to save it
READING: dict[str, type] = dict.fromkeys(("sheet", "encoding", "decimal", "dates"), str)
READING["types"] = dict
NAME = re.compile(r"\w[\w .()-]*")


def tables_in(folder: Path) -> list[Path]:
    """Without hidden files, or the lock that Excel keeps beside an open one."""
    found = sorted(folder.glob("[!.~]*"))
    return [path for path in found if path.suffix.lower() in ENDINGS and path.is_file()]


def add_tables(folder: Path, target: Path) -> None:
    """Add each table to those in `target`, and to the workbench's list of them."""
    paths = tables_in(folder)
    asked, offered = _asked(folder / "tables.toml", [path.name for path in paths]), ""
    for path in paths:
        name, options = f"{path.stem}.csv", asked.get(path.name, {})
        if not NAME.fullmatch(path.stem):
            raise BuildError(f"{path}: name it with letters, digits, spaces and hyphens only.")
        if name.casefold() in (taken.name.casefold() for taken in target.iterdir()):
            raise BuildError(f"{path}: the course already has a table “{path.stem}”. Rename this.")
        _convert(path, target / name, options)
        entry = {"title": options.get("title", path.stem), "plan": options.get("plan", {})}
        offered += f"{_toml(name)} = {_toml(entry)}\n"
    listing = target / "tables.toml"
    listing.write_text(offered + listing.read_text(encoding="utf-8"), encoding="utf-8")


def _toml(value: Any) -> str:
    return json.dumps(value, separators=(", ", " = "), ensure_ascii=False, default=str)


def _asked(path: Path, files: list[str]) -> dict[str, dict[str, Any]]:
    if not path.exists():
        return {}
    settings = Settings(path)
    for name, options in settings.values.items():
        place = settings.place(name)
        if name not in files:
            raise place.error(f'there is no table “{name}”. A heading is written ["my-table.csv"].')
        settings.check(options, place, {}, {"title": str, "plan": dict, **READING})
    return settings.values


def _convert(path: Path, plain: Path, options: dict[str, Any]) -> None:
    from heldout.classroom.tables import TableError, read_table  # pandas is slow to import

    try:
        table = read_table(path, **{key: options[key] for key in READING if key in options})
    except TableError as error:
        ways = " or ".join(f"{k} = {_toml(v)}" for k, some in error.choices.items() for v in some)
        advice = f' In data/tables.toml, under ["{path.name}"], set {ways}.' * bool(ways)
        raise BuildError(f"{path}: {error}{advice}") from None
    if "plan" in options:
        _check_plan(path, options["plan"], list(table.types))
    for note in table.notes:
        tell(f"{path.name}: {note}")
    table.frame.to_csv(plain, index=False, na_rep="NA", lineterminator="\n")
    kinds = " ".join(table.types[column] for column in table.frame)
    plain.with_suffix(".kinds").write_text(kinds, encoding="utf-8")


def _check_plan(path: Path, plan: dict[str, Any], columns: list[str]) -> None:
    from heldout.classroom.workbench import Plan

    settings = Settings(path.with_name("tables.toml"))
    place = settings.place("plan", settings.place(path.name).line)
    for key in plan:
        if key not in Plan._fields:
            raise place.error(f"“{key}” is not part of a plan: use {', '.join(Plan._fields)}.")
    if not isinstance(features := plan.get("features", []), list):
        raise place.error(f"“features” must be {KINDS[list]}.")
    for name in (*filter(None, [plan.get("outcome"), plan.get("by")]), *features):
        if name not in columns:
            raise place.error(f"{path.name} has no column “{name}”, but {', '.join(columns)}.")
