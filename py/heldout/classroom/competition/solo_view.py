"""What the solo competition shows. Nothing private is in it until the reveal."""

import math

from heldout.chart import Axis, Label, Line, Mark, Panel, Role
from heldout.chart.data_tables import data_fold
from heldout.classroom.competition.board_view import board
from heldout.classroom.competition.solo import MSE, PARTS, Solo
from heldout.engine.words import count
from heldout.markup import Node


def solo_view(game: Solo, revealed: bool) -> list[Node]:
    part = "private" if revealed else "public"
    before = game.standings("public") if revealed else []
    nodes = board(game.standings(part), MSE, part, len(PARTS[part]), before)
    if len(game.kept) > 1:
        history = _history(game, revealed)
        nodes.append(Node("div", {"class": "chart"}, [history.node(0), *data_fold([history])]))
    return nodes


def progress(game: Solo) -> str:
    if not game.attempts:
        return "Submit to see your public score."
    last, best = game.attempts[-1], game.kept[-1]
    just_now = "" if last.automatic else f"That scored {last.public:.1f} in public. "
    return f"{just_now}Your best of {count(len(game.attempts), 'submission')} is {best.public:.1f}."


def moral(game: Solo) -> str:
    """Says only what happened, since with so few countries luck can go either way."""
    first, best = game.kept[0], game.kept[-1]
    if best is first:
        return (
            f"Your first try stood: {best.public:.1f} in public and {best.private:.1f} in private. "
            "The two differ because the countries do."
        )
    words = (
        f"Over {count(len(game.attempts), 'submission')} your public error went from "
        f"{first.public:.1f} to {best.public:.1f}, and your private error from "
        f"{first.private:.1f} to {best.private:.1f}. "
    )
    if best.automatic:
        start = next(a for a in reversed(game.kept) if not a.automatic)
        gain = round(start.public, 1) - round(best.public, 1)  # to agree with what is shown
        change = round(best.private, 1) - round(start.private, 1)
        effect = f"added {change:.1f} to" if change >= 0 else f"by luck took {-change:.1f} off"
        return words + (
            f"The random nudges took {gain:.1f} off the public error, and {effect} the private "
            "one. They were chosen to suit the public countries, and knew nothing of the rest."
        )
    if best.private >= first.private:
        return words + "What helped on the public countries did not help on the rest."
    if first.private - best.private < first.public - best.public:
        return words + "Only part of the gain carried over to the countries that you never saw."
    return words + "This time the gain carried over. Play again, and let the machine peek."


def _history(game: Solo, revealed: bool) -> Panel:
    curves: dict[str, tuple[Role, list[float]]] = {
        "Public": ("rival", [attempt.public for attempt in game.kept])
    }
    if revealed:
        curves["Private"] = ("heldout", [attempt.private for attempt in game.kept])
    n, top = len(game.kept), max(max(scores) for _, scores in curves.values())
    marks: list[Mark] = []
    for name, (role, scores) in curves.items():
        crowded = any(0 < other[-1] - scores[-1] < top / 6 for _, other in curves.values())
        marks += [
            Line(
                range(1, n + 1), scores, steps=True, role=role, dashed=name == "Private", name=name
            ),
            Label(n, scores[-1], name, "end", dy=14 if crowded else -12, role=role),
        ]
    ticks = tuple(sorted({1, (n + 1) // 2, n}))
    return Panel(
        Axis("Submissions", 1, n, ticks),
        Axis("Error of the entry you kept (years²)", 0, 25 * math.ceil(top * 1.15 / 25)),
        marks,
        height=220,
        description=moral(game) if revealed else progress(game),
    )
