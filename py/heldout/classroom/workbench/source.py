"""The table on the workbench: the user's file, or the training rows of a competition's pack."""

from typing import Any, NamedTuple

import pandas as pd

from heldout.classroom.competition.pack import Pack, read_pack
from heldout.classroom.jobs import Upload
from heldout.classroom.tables import Table, read_table
from heldout.classroom.tables.words import folded


class Source(NamedTuple):
    file: str  # the one that a script should read
    table: Table
    reading: dict[str, Any]  # the options that it was read with
    pack: Pack | None


def open_source(upload: Upload, reading: dict[str, Any]) -> Source:
    pack = read_pack(upload.content)
    if pack is None:
        return Source(upload.name, read_table(upload.content, **reading), reading, None)
    # Ids and labels go back to the teacher, so they must stay as they were written.
    as_written = [pack.id_column, *[pack.outcome] * (pack.kind == "classification")]
    reading = {**reading, "types": reading.get("types", {}) | dict.fromkeys(as_written, "text")}
    return Source("train.csv", read_table(pack.train, **reading), reading, pack)


def test_rows(source: Source, pack: Pack) -> pd.DataFrame:
    """The pack's test rows, read as its training rows were."""
    types = {name: kind for name, kind in source.table.types.items() if name != pack.outcome}
    reading: dict[str, Any] = {"decimal": source.table.decimal, **source.reading, "types": types}
    test = read_table(pack.test, **reading).frame
    for name in (name for name, kind in types.items() if kind == "text" and name != pack.id_column):
        spellings = {folded(value): value for value in source.table.frame[name].dropna().unique()}
        given = test[name].dropna().unique()
        test[name] = test[name].map({value: spellings.get(folded(value), value) for value in given})
    return test
