"""The student pack: a zip of training rows, test inputs and a sample submission."""

import io
import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from heldout.classroom.competition.archives import members, open_zip, unpack
from heldout.classroom.outcomes import Kind, kind_of
from heldout.classroom.tables import read_table

TABLES = ("train.csv", "test.csv", "sample_submission.csv")
FACTS = re.compile(r"^Outcome: (.+?)\r?\nId column: (.+?)\r?\nKind: (regr|class)", re.MULTILINE)
README = """A class competition

Outcome: {outcome}
Id column: {id_column}
Kind: {kind}

train.csv              rows to learn from, with their outcomes
test.csv               rows whose outcomes you are to predict
sample_submission.csv  what to hand in, with the same guess for every row

Open this zip in the course's workbench and save a submission there, or use any other tool.
Hand in a CSV file with the columns id and prediction, and one row for each id in test.csv.
The order of the rows does not matter. Put your name in the name of the file.
{probabilities}
Some test rows give the public score and the rest give the private one, which is revealed at the
end. You are not told which are which.
"""
PROBABILITIES = """
A prediction is a label, spelt as in train.csv. To be scored by log loss too, add a column of
probabilities for each label, named p_ and then the label. If the labels are 0 and 1, the
prediction itself may be the probability of 1.
"""


@dataclass(frozen=True)
class Pack:
    train: bytes
    test: bytes
    outcome: str
    id_column: str
    kind: Kind


def write_pack(pack: Pack, sample: bytes) -> bytes:
    probabilities = PROBABILITIES * (pack.kind == "classification")
    readme = README.format(**vars(pack), probabilities=probabilities).encode()
    files = zip((*TABLES, "README.txt"), (pack.train, pack.test, sample, readme), strict=True)
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files:
            member = ZipInfo(name)  # with no date, so that one seed always gives the same bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return out.getvalue()


def read_pack(content: bytes) -> Pack | None:
    """None unless this is a zip with a pack's tables. Raises ValueError if those are unusable."""
    archive = open_zip(content)
    inside = {PurePosixPath(p).name.lower(): m for p, m in members(archive)} if archive else {}
    if archive is None or not inside.keys() >= set(TABLES):
        return None

    def read(name: str) -> bytes:
        try:
            return unpack(archive, inside[name]) if name in inside else b""
        except ValueError as error:
            raise ValueError(f"The pack’s {name} cannot be read. {error}") from None

    train, test = read("train.csv"), read("test.csv")
    if facts := FACTS.search(read("readme.txt").decode(errors="replace")):
        kind: Kind = "regression" if facts[3] == "regr" else "classification"
        return Pack(train, test, facts[1], facts[2], kind)
    # One made elsewhere, as Kaggle's are, has to be worked out from its tables.
    frame, inputs = read_table(train).frame, read_table(test, as_text=True).cells.columns
    outcomes = [name for name in frame.columns if name not in inputs]
    if len(outcomes) != 1:
        raise ValueError("In a pack, train.csv has exactly one column that test.csv lacks.")
    sample = read_table(read("sample_submission.csv"), as_text=True).cells.columns
    id_column = next((name for name in sample if name in inputs), inputs[0])
    return Pack(train, test, outcomes[0], id_column, kind_of(frame[outcomes[0]]))
