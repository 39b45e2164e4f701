"""A lesson cut into screens for a projector. The page sizes each one to fit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from heldout.site.lessons.numbers import BUILD_BLOCK
from heldout.site.lessons.syntax import plain_text

# The room that things take, counted in letters of prose.
LINE = 70
IDEAL = 480  # what a screen should hold
SCRAP = 230  # too little for a screen of its own
LEAD_IN = {"figure": SCRAP, "cell": 340, "proof": 340, "exercise": SCRAP}  # they stand alone
PARTED = IDEAL**2  # the cost of parting a formula, list or table from the words that lead to it


class Block(NamedTuple):
    """What becomes one of the page's top-level elements."""

    place: int
    kind: str
    size: int
    tokens: Sequence[Token]


class Screen(NamedTuple):
    head: str
    blocks: list[int]  # places among the lesson's top-level elements, from its title at 0


def screens(tokens: Sequence[Token]) -> list[Screen]:
    title, summary, *body = _blocks(tokens)
    figures = {_figure(block): block.place for block in body if block.kind == "figure"}
    made = [Screen("", [title.place, summary.place])]
    for head, headings, section in _sections(plain_text(title.tokens[1]), body):
        for number, group in enumerate(_groups(section)):
            places = [block.place for block in (group if number else headings + group)]
            # An exercise that is answered by setting a figure has that figure with it.
            task = group[-1].tokens[0].meta.get("task")
            if task and task.exercise.key.get("figure") in figures:
                places.append(figures[task.exercise.key["figure"]])
            made.append(Screen(head, places))
    return made


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    start = depth = place = 0
    for end, token in enumerate(tokens, 1):
        depth += token.nesting
        if depth == 0:
            own, start = tokens[start:end], end
            if (token.type, token.info.strip()) != ("fence", BUILD_BLOCK):
                yield Block(place, _kind(own), _size(own), own)
                place += 1


def _kind(tokens: Sequence[Token]) -> str:
    first = tokens[0]
    if first.type == "paragraph_open" and first.hidden:
        return "figure"
    return str(first.meta.get("kind") or first.type.removesuffix("_open"))


def _figure(block: Block) -> str:
    (image,) = block.tokens[1].children or []
    return str(image.attrs["src"]).removeprefix("figure:")


def _size(tokens: Sequence[Token]) -> int:
    """With its folds open, so that there is room for an answer."""

    def size(token: Token) -> int:
        match token.type:
            case "inline":
                return len(plain_text(token))
            case "math_block":
                return 2 * LINE
            case "fence" | "code_block":
                return LINE * (1 + token.content.count("\n"))
            case "paragraph_open" | "tr_open" | "container_block_open":
                return 2 * LINE // 3
        return 0

    return sum(map(size, tokens))


def _sections(title: str, body: list[Block]) -> Iterator[tuple[str, list[Block], list[Block]]]:
    """Each section's running head, its headings and its content. Empty ones join the next."""
    trail: dict[str, str] = {}
    head = title
    headings: list[Block] = []
    content: list[Block] = []
    for block in body:
        if block.kind != "heading":
            content += [block] * (block.kind != "hr")
            continue
        if content:
            yield head, headings, content
            headings, content = [], []
        level = block.tokens[0].tag
        trail = {above: words for above, words in trail.items() if above < level}
        trail[level] = plain_text(block.tokens[1])
        head = " · ".join(trail.values())
        headings.append(block)
    yield head, headings, content


def _groups(section: list[Block]) -> Iterator[list[Block]]:
    prose: list[Block] = []
    for block in section:
        if block.kind in LEAD_IN:
            before, lead = _lead_in(prose, block)
            yield from _evenly(before)
            yield [*lead, block]
            prose = []
        elif block.kind == "guess":  # what follows would give it away
            yield from _evenly([*prose, block])
            prose = []
        else:
            prose.append(block)
    yield from _evenly(prose)


def _lead_in(prose: list[Block], block: Block) -> tuple[list[Block], list[Block]]:
    """Parts the prose before a figure or the like from the little that shares its screen."""
    if sum(each.size for each in prose) <= LEAD_IN[block.kind]:
        return [], prose
    *before, last = prose
    if block.kind == "cell" and last.kind == "paragraph" and last.size <= LEAD_IN["cell"]:
        return (before, [last]) if sum(each.size for each in before) > SCRAP else ([], prose)
    return prose, []


def _evenly(prose: list[Block]) -> list[list[Block]]:
    """The cut into screens whose sizes lie closest to the ideal, by least squares."""
    cutting = [0, *(PARTED * _belong_together(*pair) for pair in pairwise(prose))]
    best: list[tuple[int, list[list[Block]]]] = [(0, [])]  # for each number of blocks
    for end in range(1, len(prose) + 1):
        ways = []
        for start, (cost, groups) in enumerate(best):
            miss = sum(block.size for block in prose[start:end]) - IDEAL
            ways.append((cost + cutting[start] + miss**2, [*groups, prose[start:end]]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def _belong_together(first: Block, second: Block) -> bool:
    if second.kind == "paragraph":  # a sentence that runs on, as in "where x is…"
        return first.kind == "math_block" and second.tokens[1].content[:1].islower()
    return second.kind not in ("definition", "guess")
