"""A lesson's tokens as HTML. A reference that leads nowhere is an error, with its file and line."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import urlsplit

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from heldout.site.code import highlight
from heldout.site.lessons.course import Course
from heldout.site.lessons.definitions import Definition
from heldout.site.lessons.lesson import Lesson
from heldout.site.lessons.numbers import BUILD_BLOCK
from heldout.site.lessons.screens import screens
from heldout.site.lessons.syntax import dialect
from heldout.site.lessons.tex import mathml

BLOCKS = {
    "definition": "Definition",
    "guess": "Guess first",
    "exercise": "Exercise",
    "proof": "Proof",
    "step": "Step",
}
FOLDS = {"hint": "Hint", "solution": "Solution", "reveal": "Check your guess"}
OPTIONS = dialect().options


class Renderer(RendererHTML):
    """Each public method draws the token of its name. `root` leads to the site's root."""

    def __init__(self, course: Course, root: str) -> None:
        super().__init__()
        self._course, self._root = course, root
        self._steps = 0

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        link = str(tokens[idx].attrs["href"])
        if env.get("unlinked"):
            return ""
        if urlsplit(link).scheme in ("http", "https", "mailto"):
            return f'<a href="{escape(link)}" rel="noreferrer">'
        address, words = self._course.follow(link, env["lesson"], tokens[idx].meta["place"])
        address = link if link.startswith("#") else self._root + address
        empty = tokens[idx + 1].type == "link_close"
        return f'<a href="{escape(address)}">' + escape(words) * empty

    def link_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "" if env.get("unlinked") else "</a>"

    def term(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        definition = self._course.definition(token.info, token.meta["place"])
        if env.get("unlinked"):
            return escape(token.content)
        tip = statement(self._course, definition)
        link = self._term_link(definition, token.content)
        return f'<span class="term">{link}<span role="note">{tip}</span></span>'

    def _term_link(self, definition: Definition, words: str) -> str:
        return f'<a href="{self._root}{definition.address}">{escape(words)}</a>'

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        name = str(tokens[idx].attrs["src"]).removeprefix("figure:")
        return str(env["widgets"].figure(name, env["lesson"].figures[name]))

    def cell(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(env["widgets"].cell(tokens[idx].meta["cell"]))

    def exercise(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        def draw(part: Sequence[Token]) -> Markup:
            return Markup(self.render(part, options, env))

        task = tokens[idx].meta["task"]
        number = env["lesson"].figures.get(task.exercise.key.get("figure"))
        return str(env["widgets"].exercise(task, draw, number))

    def math_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        math = mathml(tokens[idx].content, "inline", tokens[idx].meta["place"])
        stop = _stop_after_math(tokens, idx + 1)
        return f'<span class="tied">{math}{stop}</span>' if stop else math

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        words = escape(tokens[idx].content.removeprefix(_stop_after_math(tokens, idx)), quote=False)
        return words.replace("k-NN", '<span class="tied">k-NN</span>')  # not to break at its hyphen

    def math_block(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        math = mathml(tokens[idx].content, "block", tokens[idx].meta["place"])
        return f'<div class="formula">{math}</div>\n'

    def fence(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        language, code = tokens[idx].info.strip(), tokens[idx].content
        if language == BUILD_BLOCK:
            return ""
        if language.startswith("python "):
            raise tokens[idx].meta["place"].error(f"a “{language}” block cannot stand here.")
        shown = highlight(code) if language == "python" else escape(code)
        return f'<pre tabindex="0"><code>{shown}</code></pre>\n'

    def table_open(self, *_: Any) -> str:
        return '<div class="table" tabindex="0"><table>\n'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def container_block_open(
        self, tokens: Sequence[Token], idx: int, options: Any, env: Any
    ) -> str:
        kind, title, place = (tokens[idx].meta[key] for key in ("kind", "title", "place"))
        if kind in FOLDS:
            summary = f"<summary>{escape(title or FOLDS[kind])}</summary>"
            return f'<details class="fold {kind}">{summary}\n'
        if kind not in BLOCKS:
            raise place.error(f"“{kind}” is not a kind of block: use {', '.join(BLOCKS | FOLDS)}.")
        heading, anchor = BLOCKS[kind], ""
        if kind == "proof":
            self._steps = 0
        elif kind == "step":
            self._steps += 1
            heading += f" {self._steps}"
        if kind == "definition":
            anchor = f' id="{tokens[idx].meta["definition"].anchor}"'
        elif title:
            heading += f" · {title}"
        return f'<div class="block {kind}"{anchor}><p class="block-title">{escape(heading)}</p>\n'

    def container_block_close(
        self, tokens: Sequence[Token], idx: int, options: Any, env: Any
    ) -> str:
        meta = tokens[idx].meta
        if meta["kind"] in FOLDS:
            return "</details>\n"
        return (self._kin(meta["definition"]) if "definition" in meta else "") + "</div>\n"

    def _kin(self, definition: Definition) -> str:
        links = ", ".join(map(self._term_link, self._course.needs(definition), definition.needs))
        also = f"Also called {escape(', '.join(definition.also))}. " * bool(definition.also)
        words = also + f"Builds on {links}." * bool(links)
        return f'<p class="kin">{words}</p>' if words else ""


def _stop_after_math(tokens: Sequence[Token], idx: int) -> str:
    """Punctuation straight after a formula, which must not be left to start a line."""
    if 0 < idx < len(tokens) and (tokens[idx - 1].type, tokens[idx].type) == (
        "math_inline",
        "text",
    ):
        text = tokens[idx].content
        return text[: len(text) - len(text.lstrip(".,;:?!)"))]
    return ""


def statement(course: Course, definition: Definition) -> str:
    """A definition's first paragraph with no links, for showing away from its lesson."""
    children = definition.statement.children or []
    return Renderer(course, "").renderInline(children, OPTIONS, {"unlinked": True})


def render(course: Course, lesson: Lesson, widgets: Any) -> str:
    """`widgets` draws the figures, cells and exercises. The plan of its screens comes last."""
    env = {"lesson": lesson, "widgets": widgets}
    content = Renderer(course, "../").render(lesson.tokens, OPTIONS, env)
    plan = escape(json.dumps(screens(lesson.tokens), ensure_ascii=False, separators=(",", ":")))
    return f'{content}<template data-screens="{plan}"></template>'
