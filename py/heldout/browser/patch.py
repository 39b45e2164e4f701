"""Keep an element in step with a tree of nodes, touching only what changed."""

from typing import Any

from heldout.markup import Action, Node, Path, changes, inner_html


class Region:
    """An element whose content Python owns."""

    def __init__(self, element: Any, shown: Node | None = None) -> None:
        self._root, self._shown = element, shown
        # Crossing into JavaScript is the dear part of a patch, so each text and attribute node
        # is looked up once, and after that a change is a single write.
        self._nodes: dict[tuple[Path, str], Any] = {}

    def show(self, node: Node) -> None:
        if self._shown is None:
            self._replace(node)
        elif node is not self._shown:
            for path, action, name, value in changes(self._shown, node):
                if action == "write" and (path, name) in self._nodes:
                    self._nodes[path, name].nodeValue = value
                else:
                    self._apply(path, action, name, value)
        self._shown = node

    def _replace(self, node: Node) -> None:
        """The reader may already have tabbed to something in what the build drew."""
        focused = self._root.querySelector("[tabindex]:focus")
        place = list(self._root.querySelectorAll("[tabindex]")).index(focused) if focused else None
        self._root.innerHTML = inner_html(node.content)
        if place is not None and (again := self._root.querySelectorAll("[tabindex]").item(place)):
            again.focus()

    def _apply(self, path: Path, action: Action, name: str, value: str) -> None:
        element = self._root
        for index in path:
            element = element.children.item(index)
        if action == "write" and name:
            element.setAttribute(name, value)
            self._nodes[path, name] = element.getAttributeNode(name)
        elif action == "write":
            self._nodes[path, name] = text = element.firstChild
            text.nodeValue = value
        elif action == "append":
            element.insertAdjacentHTML("beforeend", value)
        else:
            self._nodes.clear()
            _take_away(element, action, name, value)


def _take_away(element: Any, action: Action, name: str, value: str) -> None:
    if action == "unset":
        element.removeAttribute(name)
    elif action == "refill":
        element.innerHTML = value
    else:
        for _ in range(element.childElementCount - int(value)):
            element.lastElementChild.remove()
