"""A table's preview, and the form that says what to do with it."""

import json
from collections.abc import Mapping
from typing import Any

from heldout.classroom.forms import checkbox, labelled
from heldout.classroom.giveaways import is_id_like
from heldout.classroom.outcomes import kind_of
from heldout.classroom.workbench.forms import notes, select
from heldout.classroom.workbench.plan import MOST_CLASSES, Plan
from heldout.classroom.workbench.source import Source
from heldout.engine.words import count
from heldout.markup import Node

ROWS = 6
TYPES = {"number": "number", "text": "text", "date": "date"}
ENCODINGS = {
    "": "Work it out",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
TASKS = {"regression": "an amount (regression)", "classification": "a class (classification)"}
SPLITS = {"random": "at random", "group": "by group", "time": "by time"}


def preview(source: Source, name: str) -> list[Node]:
    table = source.table
    head = [
        Node(
            "th",
            {},
            [
                Node("div", {}, column),
                select(f"type:{i}", f"Type of {column}", TYPES, kind, shown=False),
            ],
        )
        for i, (column, kind) in enumerate(table.types.items())
    ]
    rows = [
        Node("tr", {}, list(map(_cell, row)))
        for row in table.frame.head(ROWS).itertuples(index=False)
    ]
    grid = Node("table", {}, [Node("thead", {}, [Node("tr", {}, head)]), Node("tbody", {}, rows)])
    if table.sheets:
        choice = select(
            "sheet", "Sheet", dict(zip(table.sheets, table.sheets, strict=True)), table.sheet
        )
    else:
        asked = source.reading.get("encoding") or ""
        encodings = ENCODINGS if asked in ENCODINGS else ENCODINGS | {asked: asked}
        choice = select("encoding", "Text encoding", encodings, asked)
    size = f"{count(len(table.frame), 'row')} and {count(len(table.types), 'column')}"
    return [
        Node("p", {}, [Node("b", {}, name), Node("span", {}, f": {size}.")]),
        Node(
            "div",
            {"class": "frame", "tabindex": "0", "role": "group", "aria-label": "The first rows"},
            [grid],
        ),
        notes(table.notes),
        Node("div", {"class": "buttons"}, [choice]),
    ]


def _cell(value: Any) -> Node:
    if value is None or value != value:
        return Node("td", {"class": "missing"}, "missing")
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return Node("td", {}, text.removesuffix(" 00:00:00")[:40])


def settled(source: Source, asked: Mapping[str, Any]) -> Plan:
    """The choices so far, with a likely one wherever there is none that fits this table."""
    frame, pack = source.table.frame, source.pack
    names = [name for name in frame if not (pack and name == pack.id_column)]
    outcome = pack.outcome if pack else asked.get("outcome")
    if outcome not in names:
        likely = (
            n
            for n in names[::-1]
            if frame[n].dtype.kind in "iuf" or 1 < frame[n].nunique() <= MOST_CLASSES
        )
        outcome = next((name for name in likely if not is_id_like(frame[name])), names[-1])
    features = asked.get("features")
    if features is None or any(name not in names for name in features):
        features = [n for n in names if n != outcome and not is_id_like(frame[n])] or names
    return Plan(
        str(outcome),
        [name for name in features if name != outcome],
        pack.kind if pack else asked.get("task") or kind_of(frame[outcome]),
        asked.get("split", "random"),
        asked["by"] if asked.get("by") in names else names[0],
        asked.get("seed", 0),
    )


def plan_form(source: Source, plan: Plan) -> list[Node]:
    frame, pack = source.table.frame, source.pack
    names = {name: name for name in frame if not (pack and name == pack.id_column)}
    tasks = {task: TASKS[task] for task in TASKS if not pack or task == pack.kind}
    boxes = [
        checkbox(
            "features",
            json.dumps(name),
            name,
            " looks like an id" * is_id_like(frame[name]),
            name in plan.features,
        )
        for name in names
        if name != plan.outcome
    ]
    seed = Node(
        "input",
        {"type": "number", "name": "seed", "min": "0", "max": "999999", "value": str(plan.seed)},
    )
    first = [
        select("outcome", "Predict", {plan.outcome: plan.outcome} if pack else names, plan.outcome),
        select("task", "as", tasks, str(plan.task)),
    ]
    last = [
        select("split", "Hold out a fifth of the rows", SPLITS, plan.split),
        select("by", "using the column", names, plan.by),
        labelled("Seed", seed),
    ]
    return [
        Node("div", {"class": "buttons"}, first),
        Node(
            "fieldset", {"class": "features"}, [Node("legend", {}, "From these features"), *boxes]
        ),
        Node("div", {"class": "buttons"}, last),
    ]
