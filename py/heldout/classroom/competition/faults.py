"""Saying exactly what is wrong with a file, without listing a thousand rows."""

from collections import Counter
from collections.abc import Sequence

MOST_LISTED = 5
LONGEST = 40  # characters of one id


def listed(items: Sequence[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def fault(words: str, items: Sequence[str]) -> list[str]:
    """A sentence that lists the items, if there are any. "(s)" in the words marks a plural."""
    return [f"{words.replace('(s)', 's' * (len(items) > 1))}: {listed(items)}."] if items else []


def id_faults(ids: Sequence[str], lines: Sequence[int]) -> list[str]:
    """Ids that are empty or come twice."""
    repeated: dict[str, list[str]] = {
        id_: [] for id_, n in Counter(ids).items() if n > 1 or not id_
    }
    if repeated:
        for id_, line in zip(ids, lines, strict=True):
            if id_ in repeated:
                repeated[id_].append(str(line))
    empty = repeated.pop("", [])
    twice = [f"{id_[:LONGEST]} (lines {listed(found)})" for id_, found in repeated.items()]
    return fault("No id on line(s)", empty) + fault("Repeated id(s)", twice)


class FaultyFile(ValueError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__(" ".join(faults))
