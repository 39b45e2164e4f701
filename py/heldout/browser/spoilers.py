"""Keep the presenter's own answers off the projector until they are asked for."""

from typing import Any

from heldout.browser import storage
from heldout.browser.scope import Scope

UNVEIL = '<button type="button" class="unveil">Show my saved answer</button>'


def hide(main: Any, scope: Scope) -> None:
    """When the scope ends, all is as it was."""
    for fold in main.querySelectorAll("details[open]"):
        fold.open = False
        scope.callback(fold.setAttribute, "open", "")
    for exercise in main.querySelectorAll("[data-exercise]"):
        work = storage.get(exercise.dataset.exercise)
        if (work and (work.text or work.mark)) or exercise.querySelector("[data-moved]"):
            _veil(exercise, scope)


def _veil(exercise: Any, scope: Scope) -> None:
    feedback = exercise.querySelector(".feedback")
    feedback.insertAdjacentHTML("beforebegin", UNVEIL)
    button = feedback.previousElementSibling
    exercise.classList.add("veiled")

    def unveil() -> None:
        exercise.classList.remove("veiled")
        button.remove()

    def on_click(_: object) -> None:
        unveil()
        exercise.closest("main").focus()

    scope.listen(button, "click", on_click)
    scope.callback(unveil)
