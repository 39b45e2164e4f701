"""docs/api.md has every command, option and public name, each as the code has it now."""

import inspect
import json
import re
from importlib import import_module
from typing import get_args, get_origin, get_type_hints

import pytest
from typer.main import get_command

import heldout
from heldout.chart import Mark
from heldout.paths import COURSE
from heldout.site import cli

TEXT = (COURSE / "docs" / "api.md").read_text("utf-8")
COMMANDS = get_command(cli.app).commands
PARTS = "notebook data learn engine chart classroom.tables classroom.workbench"
MODULES = ["heldout", *(f"heldout.{part}" for part in PARTS.split())]
NOT_MADE_BY_USERS = {"Control", "Figure", "Snapshot", "Study"}
CODE = re.compile(r"`([^`]+)`")


def section(level, title):
    return re.search(rf"(?ms)^{level} `{re.escape(title)}`\n(.*?)(?=^(?:##|{level}) |\Z)", TEXT)[1]


def rows(text):
    """The cells of each table row that starts with code."""
    return [line[1:-1].split("|") for line in text.splitlines() if line.startswith("| `")]


def words_in(kind):
    """The words that a type such as `Literal["a", "b"] | None` allows."""
    return {kind} if isinstance(kind, str) else set().union(*map(words_in, get_args(kind)))


def test_the_commands():
    usages = [
        " ".join([name, *(p.name.upper() for p in command.params if p.opts[0][0] != "-")])
        for name, command in COMMANDS.items()
    ]
    assert sorted(re.findall(r"### `heldout (.*)`", TEXT)) == sorted(usages)


@pytest.mark.parametrize("usage", re.findall(r"### `(heldout .*)`", TEXT))
def test_a_commands_options(usage):
    options = {p.opts[0]: p for p in COMMANDS[usage.split()[1]].params if p.opts[0][0] == "-"}
    listed = {name: row for row in rows(section("###", usage)) for name in CODE.findall(row[0])}
    assert set(listed) == set(options)
    for name, (_, default, meaning) in listed.items():
        option = options[name]
        assert (default.strip() == "Required") == option.required, name
        has_one = option.default is not None and not option.is_flag and not option.required
        assert CODE.findall(default) == [str(option.default)] * has_one, name
        if choices := words_in(get_type_hints(getattr(cli, usage.split()[1]))[option.name]):
            assert set(CODE.findall(meaning)) == choices, name


def public(module):
    """By name, less the functions that `heldout` itself offers."""
    own = [n for n, v in vars(module).items() if callable(v) and inspect.getmodule(v) is module]
    found = {name: getattr(module, name) for name in getattr(module, "__all__", own)}
    elsewhere = [] if module is heldout else [heldout.figure, heldout.read_table]
    return {n: v for n, v in found.items() if n[0] != "_" and v not in elsewhere}


class Shown(str):
    __repr__ = str.__str__


def call(name, function, without=()):
    """As the reference writes it: no annotations, double quotes, and … for a function."""

    def plain(parameter):
        value = parameter.default
        if value is not parameter.empty and (callable(value) or isinstance(value, str)):
            value = Shown("…" if callable(value) else json.dumps(value))
        return parameter.replace(annotation=parameter.empty, default=value)

    given = inspect.signature(function).parameters.values()
    return name + str(
        inspect.Signature([plain(p) for p in given if p.name not in ("self", *without)])
    )


def entry(name, value):
    if inspect.isfunction(value):
        return call(name, value)
    if not inspect.isclass(value) or get_origin(value) or issubclass(value, Exception):
        return name
    if name in NOT_MADE_BY_USERS or value.__module__.startswith("heldout.classroom.tables"):
        return name
    shared = inspect.signature(Mark).parameters if Mark in value.__mro__[1:] else ()
    return call(name, value, without=shared)


def methods(kind):
    found = inspect.getmembers(kind, inspect.isfunction)
    return {call(f".{name}", method) for name, method in found if name[0] != "_"}


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("heldout")]
    assigned = re.findall(r"self\.(\w+)", "".join(map(inspect.getsource, ours)))
    fields = [*assigned, *dir(kind), *getattr(kind, "__dataclass_fields__", ())]
    return methods(kind) | {f".{name}" for name in fields}


def dotted(text):
    return {code for code in CODE.findall(text) if code.startswith(".")}


@pytest.mark.parametrize("title", MODULES)
def test_names_and_signatures(title):
    listed = [code for row in rows(section("##", title)) for code in CODE.findall(row[0])]
    assert sorted(listed) == sorted(entry(*pair) for pair in public(import_module(title)).items())


@pytest.mark.parametrize("title", MODULES)
def test_methods_attributes_and_allowed_words(title):
    text, names = section("##", title), public(import_module(title))
    common = dotted(re.sub(r"(?m)^\|.*", "", text))
    for head, words in rows(text):
        for name in re.findall(r"`(\w+)", head):
            value = names[name]
            if allowed := words_in(value):
                assert set(CODE.findall(words)) == allowed, name
            elif inspect.isclass(value) and not get_origin(value):
                assert dotted(words) <= members(value), name
                if title not in ("heldout.chart", "heldout.engine"):  # only the engine calls theirs
                    assert methods(value) <= dotted(words) | common, name


def test_a_notebook_can_complete_the_names():
    assert dir(heldout) == sorted(heldout.__all__)
