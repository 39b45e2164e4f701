"""The competition page's solo mode. It needs only numpy, so it runs in the page."""

from typing import Any

from heldout.browser import shelf
from heldout.browser.scope import Scope, say
from heldout.classroom.competition.solo import Solo
from heldout.classroom.competition.solo_view import moral, progress, solo_view
from heldout.markup import inner_html

MOST_ATTEMPTS = 2000


class Game:
    """What is kept is the list of moves: playing them again gives the same game."""

    def __init__(self, element: Any, scope: Scope) -> None:
        self.element, self.scope, self.form = element, scope, element.querySelector("form")
        self.start(0)
        scope.run(self.restore())

    def start(self, draw: int) -> None:
        self.draw, self.solo, self.moves = draw, Solo(draw), list[list[Any]]()

    async def restore(self) -> None:
        _, kept = await shelf.fetch(self.element)
        if kept:
            self.start(kept["draw"])
            for move in kept["moves"]:
                self.play(move)
        self.scope.listen(self.form, "submit", self.on_submit)
        self.scope.listen(self.form, "click", self.on_click)
        self.show()
        self.element.dataset.state = "live"

    def play(self, move: list[Any]) -> None:
        self.moves.append(move)
        match move:
            case ["submit", k, shift]:
                self.solo.submit(k, shift)
            case ["peek"]:
                self.solo.peek()

    def on_submit(self, event: Any) -> None:
        event.preventDefault()
        if not self.allowed()["submit"]:
            return
        k, shift = (float(self.form.elements.namedItem(name).value) for name in ("k", "shift"))
        self.play(["submit", int(k), shift])
        self.changed()

    def on_click(self, event: Any) -> None:
        action = event.target.getAttribute("data-action")
        if action == "again":
            self.start(self.draw + 1)
        elif action in ("peek", "reveal") and self.allowed()[action]:
            self.play([action])
        else:
            return
        self.changed()

    def changed(self) -> None:
        self.show()
        self.scope.run(self.keep())

    async def keep(self) -> None:
        await shelf.keep(self.element, [], {"draw": self.draw, "moves": self.moves})

    def allowed(self) -> dict[str, bool]:
        revealed, attempts = ["reveal"] in self.moves, len(self.solo.attempts)
        room = not revealed and attempts < MOST_ATTEMPTS
        return {
            "submit": room,
            "peek": room and attempts > 0,
            "reveal": attempts > 0 and not revealed,
            "again": True,
        }

    def show(self) -> None:
        revealed = ["reveal"] in self.moves
        # Not `disabled`, which would throw the keyboard's focus off the button just pressed.
        for action, can in self.allowed().items():
            button = self.form.querySelector(f"[data-action={action}]")
            button.disabled, button.ariaDisabled = False, str(not can).lower()
        say(self.element, moral(self.solo) if revealed else progress(self.solo))
        shown = inner_html(solo_view(self.solo, revealed))
        self.element.querySelector(".standings").innerHTML = shown


def attach(element: Any, scope: Scope) -> None:
    Game(element, scope)
