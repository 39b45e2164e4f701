"""A leaderboard as a table, with an error bar in each row."""

import math
from collections.abc import Mapping, Sequence

from heldout.classroom.competition.metrics import Metric
from heldout.classroom.competition.ranking import Standing
from heldout.engine.words import count
from heldout.learn import Interval
from heldout.markup import Node

TITLES = {"public": "Public leaderboard", "private": "Private leaderboard", "all": "Leaderboard"}
LEGEND = (
    "Bars are 95% intervals. ● marks the leader and those whose difference from the leader, taken "
    "row by row, could be chance; ○ marks those clearly behind, even if their bars overlap."
)


def board(
    standings: Sequence[Standing],
    metric: Metric,
    part: str,
    rows: int,
    before: Sequence[Standing] = (),
) -> list[Node]:
    """With `before`, the public standings, each row slides in from its place there."""
    low, high = _span([row.score for row in standings])
    was = {row.name: (place, row) for place, row in enumerate(before)}
    typical = standings[len(standings) // 2].score.estimate

    def number(value: float) -> str:
        return _number(value, metric, typical)

    body = []
    for place, row in enumerate(standings):
        cells = [
            Node("td", {"class": "rank"}, str(row.rank)),
            Node("th", {"scope": "row", "title": row.name}, row.name),
            Node("td", {"class": "score"}, number(row.score.estimate)),
            _bar(row, low, high, f"{number(row.score.low)} to {number(row.score.high)}"),
        ]
        attributes = {"class": "near" if row.near_leader else "behind"}
        if was:
            old_place, old = was[row.name]
            cells.insert(1, _move(old.rank - row.rank))
            cells.append(Node("td", {"class": "was"}, number(old.score.estimate)))
            attributes["style"] = f"--from:{old_place - place}"
        body.append(Node("tr", attributes, cells))

    ends = [Node("span", {}, number(low)), Node("span", {}, number(high))]
    head = [
        Node("th", {"class": "rank"}, "#"),
        *[Node("th", {"class": "move"}, "Move")] * bool(was),
        Node("th", {}, "Entry"),
        Node("th", {"class": "score"}, metric.label),
        Node("th", {"class": "bar"}, [Node("div", {}, ends)]),
        *[Node("th", {"class": "was"}, "Public")] * bool(was),
    ]
    better = "Higher" if metric.higher_is_better else "Lower"
    table = [Node("thead", {}, [Node("tr", {}, head)]), Node("tbody", {}, body)]
    return [
        Node("h3", {}, TITLES[part]),
        Node("p", {}, f"{count(rows, 'row')}. {better} is better. {_verdict(standings, before)}"),
        Node("table", {"class": "board", "data-part": part}, table),
        Node("p", {"class": "legend"}, LEGEND),
    ]


def remarks(title: str, by_name: Mapping[str, str]) -> list[Node]:
    items = [
        Node("li", {}, [Node("b", {}, f"{name}: "), Node("span", {}, words)])
        for name, words in by_name.items()
    ]
    return [Node("h4", {}, title), Node("ul", {"class": "remarks"}, items)] if items else []


def _verdict(standings: Sequence[Standing], before: Sequence[Standing]) -> str:
    if len(standings) < 2:
        return ""
    near = sum(row.near_leader for row in standings[1:])
    words = (
        f"{count(near, 'other entry', 'other entries')} cannot be told apart from the leader."
        if near
        else "The leader is clearly ahead of all the rest."
    )
    if before:
        now = next(row.rank for row in standings if row.name == before[0].name)
        fate = "still first" if now == 1 else f"now in place {now}"
        words += f" First in public, and {fate}: {before[0].name}."
    return words


def _number(value: float, metric: Metric, typical: float) -> str:
    """A whole board has the same decimals: four digits of a typical score."""
    if metric.name == "accuracy":
        return f"{value:.1%}"
    decimals = max(3 - math.floor(math.log10(typical)), 0) if typical else 4
    return f"{value:.3g}" if value >= 1e9 or decimals > 8 else f"{value:,.{decimals}f}"


def _span(scores: Sequence[Interval]) -> tuple[float, float]:
    """One wild entry must not squash everybody else's bar."""
    low, highs = min(score.low for score in scores), sorted(score.high for score in scores)
    wild = 3 * highs[len(highs) // 2] or math.inf
    high = max(end for end in highs if end <= wild)
    return low, high if high > low else low + max(low, 1)


def _bar(row: Standing, low: float, high: float, interval: str) -> Node:
    at, left, right = (f"{min((value - low) / (high - low), 1):.1%}" for value in row.score)
    words = f"{interval}; {'could be the best' if row.near_leader else 'clearly behind'}"
    attributes = {
        "class": "off" if row.score.estimate > high else "",
        "style": f"--at:{at};--low:{left};--high:{right}",
        "role": "img",
        "aria-label": words,
        "title": words,
    }
    return Node("td", {"class": "bar"}, [Node("div", attributes)])


def _move(places: int) -> Node:
    way, sign = ("up", "▲") if places > 0 else ("down", "▼")
    if not places:
        return Node("td", {"class": "move"}, "–")
    words = {"class": f"move {way}", "aria-label": f"{way} {abs(places)}"}
    return Node("td", words, f"{sign}{abs(places)}")
