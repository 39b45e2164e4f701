"""Keep one answer or one cell in step with storage, and tell the student what they need to know."""

import time
from collections.abc import Callable
from typing import Any

from heldout.browser import storage
from heldout.browser.addresses import address_of
from heldout.browser.focus import Place
from heldout.browser.patch import Region
from heldout.browser.scope import Scope
from heldout.classroom.progress import Work, merged, switched
from heldout.markup import Node

NOT_SAVING = "Your work is not being saved, because this browser’s storage is blocked or full. "


class Saved:
    """`revised` is what to say of work that was written for another revision."""

    def __init__(self, element: Any, scope: Scope, name: str, revision: str, revised: str) -> None:
        self._scope, self._name, self._revision, self._revised = scope, name, revision, revised
        self._notes_element = element.querySelector(".notes")
        self._notes = Region(self._notes_element)
        self._place = Place(element, scope)
        self._seen: Work | None = None

    @property
    def work(self) -> Work:
        return self._seen or Work("", self._revision)

    def start(self, show: Callable[[Work], None], already: str = "") -> None:
        """`show` puts work into the page, where `already` was written while Python was starting."""
        self._show = show
        self._scope.listen(self._notes_element, "click", self._on_click)
        storage.watch(self._scope, self._load)
        self._load(self._name)
        if already and already != self.work.text:
            self.replace(already)

    def save(self, **changes: Any) -> None:
        self._put(self.work._replace(**changes))

    def replace(self, text: str) -> None:
        """Show other text, and keep the present text to come back to."""
        self._put(merged(Work(text, self._revision), self.work))
        self._show(self.work)

    def _put(self, work: Work) -> None:
        self._seen = storage.put(self._name, work._replace(time=time.time()), self._seen)
        self._explain()

    def _load(self, name: str) -> None:
        if name == self._name:
            self._seen = storage.get(name)
            self._show(self.work)
            self._explain()

    def _on_click(self, event: Any) -> None:
        match event.target.getAttribute("data-action"):
            case "swap":
                self._put(switched(self.work))
                self._show(self.work)
            case "discard":
                self.save(others=(), marks=())
        self._place.recover()

    def _explain(self) -> None:
        notes = []
        if not storage.is_saving():
            export = Node(
                "a", {"href": address_of("index.html#progress")}, "Export it before you leave."
            )
            notes.append([Node("span", {}, NOT_SAVING), export])
        if self.work.text and self.work.revision != self._revision:
            notes.append([Node("span", {}, self._revised)])
        if others := len(self.work.others):
            kept = "Another version of yours is" if others == 1 else f"{others} other versions are"
            swap, discard = (
                Node("button", {"type": "button", "data-action": action}, words)
                for action, words in (("swap", "Switch"), ("discard", "Discard"))
            )
            notes.append([Node("span", {}, f"{kept} kept."), swap, discard])
        self._notes.show(Node("div", {}, [Node("p", {}, note) for note in notes]))
