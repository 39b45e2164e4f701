"""Read static/chart.css, so that a saved picture has the page's look with no second copy of it."""

import re
from typing import NamedTuple

VARIABLE = re.compile(r"var\((--[\w-]+)(?:,\s*([^()]*))?\)")


class Rule(NamedTuple):
    weight: tuple[int, int]  # CSS's specificity: classes, then tags
    around: set[str]
    own: set[str]
    declared: dict[str, str]


def _names(selector: str) -> list[str]:
    return re.findall(r"\.?[\w-]+", selector)


class Styles:
    """The rules whose selectors are made of tags and classes. Others are for a live page.

    A variable that the file does not set takes its fallback, which gives the light theme.
    """

    def __init__(self, css: str) -> None:
        rules = []
        for selectors, body in re.findall(
            r"([^{}]+)\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", css)
        ):
            if re.fullmatch(r"[\w\s.,-]+", selectors):
                declared = dict(re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", body))
                for selector in selectors.split(","):
                    *around, own = selector.split()
                    weight = selector.count("."), len(_names(selector))
                    rules.append(
                        Rule(weight, set(_names(" ".join(around))), set(_names(own)), declared)
                    )
        self._rules = sorted(rules, key=lambda rule: rule.weight)
        self._root = self._declared({".chart"}, set())
        if not self._root:
            raise ValueError("The pictures’ style sheet has no rule for .chart.")

    def _declared(self, own: set[str], around: set[str]) -> dict[str, str]:
        matching = (rule for rule in self._rules if rule.own <= own and rule.around <= around)
        return {name: value for rule in matching for name, value in rule.declared.items()}

    def of(self, tag: str, classes: str = "", within: str = "") -> dict[str, str]:
        """An element's properties and variables, resolved. `within` is a class around it."""
        own = {tag, *(f".{name}" for name in classes.split())}
        declared = self._root | self._declared(own, {".chart", f".{within}"})

        def resolved(value: str) -> str:
            return VARIABLE.sub(lambda var: resolved(declared.get(var[1], var[2] or "")), value)

        return {name: resolved(value) for name, value in declared.items()}
