"""Start-up: bring each part of the page to life as the reader reaches it."""

from functools import cache
from importlib import import_module
from typing import Any

from pyscript import document, window

from heldout.browser import keeper, location, navigation
from heldout.browser.scope import Scope, report


def start() -> None:
    """What each page's `<script type="py">` calls."""
    document.dispatchEvent(window.Event.new("heldout:started"))
    navigation.keep_interpreter(enliven)
    keeper.start()


def enliven(scope: Scope) -> None:
    location.attach(scope)
    for element in document.querySelectorAll("[data-widget]"):
        _wake_when_needed(element, scope)


def _wake_when_needed(element: Any, scope: Scope) -> None:
    """An element with data-widget="NAME" goes to `attach` in the module of that name."""

    @cache
    def wake() -> None:
        element.dataset.awake = ""
        try:
            import_module(f"heldout.browser.{element.dataset.widget}").attach(element, scope)
        except Exception as error:  # one broken part must not stop the rest
            report(element, error)

    scope.when_near(element, wake)
    scope.listen(window, "beforeprint", lambda _: wake())
    if element.querySelector("[data-moved]"):  # used while Python was starting
        wake()
    scope.listen(element, "heldout:wake", lambda _: wake())
