"""Tidy text: markers of missing values, and one category spelled several ways."""

import re
import unicodedata
from collections import Counter

import pandas as pd

from heldout.classroom.tables.model import quoted

# These say "missing" anywhere. The rest do so only among numbers or dates: a garage may be "None".
ALWAYS_MISSING = {
    *("", "na", "n/a", "n.a.", "nan", "null", "<na>", "(null)", "\\n", "?", "#n/a", "#na", "#nv"),
    *("#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
}
MISSING = ALWAYS_MISSING | {
    *("-", "--", "---", "–", "—", "−", ".", "..", "...", "…", ":", "*", "??", "n.a", "n.d.", "nd"),
    *("none", "nil", "missing", "unknown", "nat", "n/d", "k.a.", "tbd", "(blank)", "no data"),
    *("not available", "not applicable", "inf", "-inf", "+inf", "infinity", "-infinity"),
}


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def folded(text: str) -> str:
    """The same for spellings that differ only in case, spacing or how an accent is stored."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def tidy(name: str, cells: list[str], notes: list[str]) -> pd.Series:
    counts = Counter(cells)
    markers = {cell for cell in counts if cell.lower() in ALWAYS_MISSING}
    values = [cell for cell in counts if cell not in markers]
    if "NA" in markers and _are_codes(values):
        markers.remove("NA")
    if "Na" in markers or "Nan" in markers:  # sodium, and a name
        markers -= {"Na", "Nan"}
    changes: dict[str, str | None] = dict.fromkeys(markers)
    if named := sorted(markers - {""}):
        notes.append(f"In {quoted(name)}, read {', '.join(map(quoted, named))} as missing.")

    usual: dict[str, str] = {}
    merged = {}
    for cell in sorted(values, key=lambda cell: (-counts[cell], cell.islower() or cell.isupper())):
        key = folded(cell)
        if usual.setdefault(key, cell) != cell:
            merged[cell] = usual[key]
    if merged and len(usual) <= max(20, len(cells) // 2):  # in ids, letter case matters
        changes |= merged
        pairs = [f"{quoted(cell)} as {quoted(merged[cell])}" for cell in list(merged)[:5]]
        more = f", and {len(merged) - 5} more such spellings" if len(merged) > 5 else ""
        notes.append(f"In {quoted(name)}, read {', '.join(pairs)}{more}.")
    shared = {cell: cell for cell in counts} | changes  # one string in memory for each value
    return pd.Series(list(map(shared.__getitem__, cells)), dtype="str")


def _are_codes(values: list[str]) -> bool:
    """Is NA one of these, as Namibia is among countries and North America among regions?"""
    codes = [value for value in values if re.fullmatch("[A-Z]{2,5}", value)]
    pairs = [code for code in codes if len(code) == 2 and code != "NO"]
    regions = {"EMEA", "APAC", "LATAM"}.intersection(codes)
    return not values or (bool(pairs or regions) and len(codes) * 2 >= len(values))
