"""Turn a table into a student pack and an answer key."""

import random
import secrets
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from heldout.classroom.competition.key import read_key
from heldout.classroom.competition.pack import Pack, write_pack
from heldout.classroom.giveaways import giveaways
from heldout.classroom.limits import LARGEST
from heldout.classroom.outcomes import Kind, check_magnitude, kind_of
from heldout.classroom.spreadsheet import FORMULA
from heldout.classroom.tables.model import quoted
from heldout.engine.words import count

PACK_NAME, KEY_NAME = "student-pack.zip", "answer-key.csv"
FEWEST_ROWS = 4
STEADY = 30  # a score on fewer rows than this is mostly luck


class Competition(NamedTuple):
    pack: bytes
    key: bytes
    summary: str
    notes: list[str]
    seed: int


def make_competition(
    frame: pd.DataFrame,
    outcome: str,
    *,
    kind: Kind | None = None,
    test_share: float = 0.3,
    public_share: float = 0.5,
    seed: int | None = None,
    keep: Collection[str] = (),
    drop: Collection[str] = (),
) -> Competition:
    """`keep` and `drop` overrule what would be done with a column."""
    outcome = column_named(frame, outcome)
    if not (0 < test_share < 1 and 0 < public_share < 1):
        raise ValueError("The test and public shares must be more than none and less than all.")
    usable = usable_rows(frame, outcome)
    kind = kind or kind_of(usable[outcome])
    if kind == "regression" and usable[outcome].dtype.kind not in "iuf":
        raise ValueError(f"{quoted(outcome)} is not a number, so it can only be classified.")
    features, notes = _features(usable, outcome, keep, drop)
    if lost := len(frame) - len(usable):
        notes.append(f"Left out {count(lost, 'row')} with no outcome.")

    # Not the course's own shuffle: its 2³² seeds could all be tried against a public table.
    seed = secrets.randbits(96) if seed is None else seed
    chance, n = random.Random(seed), len(usable)
    rows = _for_writing(usable[[*features, outcome]].iloc[chance.sample(range(n), n)], notes)
    # A letter stops R and spreadsheets from rewriting an id as 1e+05.
    low = 10 ** len(str(n * 100))
    rows.insert(0, "id", [f"r{number}" for number in chance.sample(range(low, 10 * low), n)])
    outcome = rows.columns[-1]

    tested = min(max(round(n * test_share), 2), n - 2)
    public = min(max(round(tested * public_share), 1), tested - 1)
    train, test = rows.iloc[tested:], rows.iloc[:tested]
    usage = chance.sample(["Public", "Private"], tested, counts=[public, tested - public])
    guess = train[outcome].mean() if kind == "regression" else train[outcome].mode().iloc[0]
    pack = Pack(_csv(train), _csv(test.drop(columns=outcome)), outcome, "id", kind)
    key = _csv(test[["id", outcome]].assign(Usage=usage))
    if kind == "classification" and not read_key(key).has_classes:
        notes.append("The key’s labels will be scored as numbers. For accuracy, make them words.")
    return Competition(
        write_pack(pack, _csv(test[["id"]].assign(prediction=guess))),
        key,
        f"{kind.capitalize()} of {quoted(outcome)} from {count(len(features), 'feature')}: "
        f"{n - tested:,} training rows and {tested:,} test rows, of which {public:,} "
        f"{'is' if public == 1 else 'are'} public.",
        notes + _cautions(train, test, kind, min(public, tested - public)),
        seed,
    )


def column_named(frame: pd.DataFrame, name: str) -> str:
    names = [str(column) for column in frame.columns]
    alike = [name] if name in names else [n for n in names if n.casefold() == name.casefold()]
    if len(alike) != 1:
        raise ValueError(f"There is no column {quoted(name)}. The table has: {', '.join(names)}.")
    return alike[0]


def usable_rows(frame: pd.DataFrame, outcome: str) -> pd.DataFrame:
    if frame[outcome].dtype.kind == "M":
        raise ValueError(f"{quoted(outcome)} is a date. An outcome is a number or a label.")
    usable = frame[frame[outcome].notna() & ~frame[outcome].isin([float("inf"), -float("inf")])]
    check_magnitude(usable[outcome], LARGEST)
    if len(usable) < FEWEST_ROWS:
        raise ValueError(f"A competition needs at least {FEWEST_ROWS} rows with an outcome.")
    if usable[outcome].nunique() < 2:
        raise ValueError(f"{quoted(outcome)} is the same in every row: there is nothing to learn.")
    return usable


def _features(
    frame: pd.DataFrame, outcome: str, keep: Collection[str], drop: Collection[str]
) -> tuple[list[str], list[str]]:
    kept, dropped = ({column_named(frame, name) for name in names} for names in (keep, drop))
    notes = []
    for name, giveaway in giveaways(frame, outcome).items():
        if giveaway.drop and name not in kept:
            dropped.add(name)
        done = "Left out" if name in dropped else "Take care with"
        notes.append(f"{done} {quoted(name)}: it {giveaway.why}.")
    features = [name for name in frame.columns if name != outcome and name not in dropped]
    if not features:
        raise ValueError(" ".join(["No feature is left to predict from: keep one.", *notes]))
    return features, notes


def _for_writing(rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The outcome comes last. Its labels stay as they are, since submissions must match them."""
    written: dict[str, pd.Series] = {}
    taken = {"id", "usage"}
    for name, column in rows.items():
        if column.dtype.kind == "f" and (column.dropna().abs() < 2**53).all():
            column = column.astype("Int64") if (column.dropna() % 1 == 0).all() else column
        elif column.dtype.kind == "O" and name != rows.columns[-1]:
            risky = {
                text: _inert(text) for text in column.dropna().unique() if FORMULA.search(text)
            }
            if risky:
                column = column.map(risky).fillna(column)
                notes.append(f"Text like a formula in {quoted(str(name))} got an apostrophe.")
        heading = _inert(" ".join(str(name).split()))
        while heading.casefold() in taken:
            heading = f"source_{heading}"
        if heading != name:
            notes.append(f"{quoted(str(name))} is called {quoted(heading)} in the pack.")
        taken.add(heading.casefold())
        written[heading] = column
    return pd.DataFrame(written)


def _inert(text: str) -> str:
    return FORMULA.sub(r"\1'", text)


def _cautions(train: pd.DataFrame, test: pd.DataFrame, kind: Kind, fewest: int) -> list[str]:
    notes = []
    learnt, asked = (
        pd.util.hash_pandas_object(part.drop(columns="id"), index=False) for part in (train, test)
    )
    if twins := int(asked.isin(learnt).sum()):
        notes.append(f"Training rows repeat {count(twins, 'test row')}, outcome and all.")
    unseen = int((~test.iloc[:, -1].isin(train.iloc[:, -1])).sum())
    if kind == "classification" and unseen:
        notes.append(f"No training row has the label of {count(unseen, 'test row')}.")
    labels = pd.concat([train.iloc[:, -1], test.iloc[:, -1]]).unique()
    if risky := next((v for v in labels if isinstance(v, str) and FORMULA.search(v)), None):
        notes.append(
            f"A spreadsheet may take the label {quoted(risky)} for a formula. Labels are kept "
            "as they are, so rename it in the table if you did not write it yourself."
        )
    if fewest < STEADY:
        notes.append(
            f"A score on {count(fewest, 'row')} owes much to luck: expect wide error bars."
        )
    return notes


def _csv(rows: pd.DataFrame) -> bytes:
    return rows.to_csv(index=False, lineterminator="\n").encode()
