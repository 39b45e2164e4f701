"""The parts of the competition page's forms that depend on the teacher's files."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from heldout.classroom.forms import checkbox, labelled, options
from heldout.markup import Node

QUESTIONS = {"sheet": "Sheet", "encoding": "Encoding", "decimal": "Decimal mark", "dates": "Dates"}


def reading_choices(
    choices: Mapping[str, list[str]], chosen: Mapping[str, str], asking: bool
) -> list[Node]:
    """A menu for each thing about a table that the reader cannot settle by itself."""
    menus = []
    for name, values in choices.items():
        items = options({value: value for value in values}, chosen.get(name, ""))
        if asking and name not in chosen:
            items.insert(0, Node("option", {"selected": "", "disabled": ""}, "Choose…"))
        menus.append(labelled(QUESTIONS.get(name, name), Node("select", {"name": name}, items)))
    return menus


def feature_boxes(
    names: Iterable[str], dropped: Collection[str], suspects: Mapping[str, str]
) -> list[Node]:
    return [checkbox("feature", n, n, suspects.get(n, ""), n not in dropped) for n in names]


def file_list(key: str | None, submissions: Sequence[str]) -> list[Node]:
    items = [Node("li", {}, f"The key: {key}")] if key else []
    for place, name in enumerate(submissions):
        button = {"type": "button", "data-action": "remove", "value": str(place)}
        remove = Node("button", button | {"aria-label": f"Remove {name}"}, "Remove")
        items.append(Node("li", {}, [Node("span", {}, name), remove]))
    return items
