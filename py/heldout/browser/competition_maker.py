"""The competition page's form, which turns a table into a pack and a key."""

from functools import partial
from typing import Any

from pyscript import window

from heldout.browser import files
from heldout.browser.scope import Scope
from heldout.browser.steps import Steps
from heldout.browser.worker import TOOLS, JobError
from heldout.classroom.competition.forms import feature_boxes, reading_choices
from heldout.classroom.forms import items, options
from heldout.classroom.limits import MOST_BYTES
from heldout.markup import inner_html

JOBS = "heldout.classroom.competition.jobs:"
FIELDS = ("kind", "test", "public", "seed")
KEY_UNSAVED = "You have the last pack but not its answer key, which would be lost. Go on?"


class Maker:
    def __init__(self, element: Any, scope: Scope) -> None:
        self.find, self.steps = element.querySelector, Steps(element, scope)
        self.form, self.table = self.find("form"), list[Any]()
        self.reading: dict[str, str] = {}  # the teacher's answers about how to read the table
        self.choices: dict[str, list[str]] = {}  # and the questions
        self.about: dict[str, Any] = {}
        # Kept whole: with a fresh seed, making it again would not match a pack handed out.
        self.made: dict[str, Any] = {}
        self.steps.add(self.restore)
        files.on_files(self.find(".drop"), scope, self.on_files)
        scope.listen(element, "change", self.on_change)
        scope.listen(self.form, "submit", self.on_submit)
        scope.listen(self.find(".made"), "click", self.on_click)

    async def on_files(self, chosen: list[Any]) -> None:
        if chosen:
            self.steps.add(partial(self.take, chosen[0]))

    def on_change(self, event: Any) -> None:
        field = event.target
        if field.name == "outcome":
            self.steps.add(partial(self.describe, self.table, self.reading, field.value))
        elif field.name in self.choices:
            reading = self.reading | {field.name: field.value}
            self.steps.add(partial(self.describe, self.table, reading))
        elif field.type != "file":
            self.steps.add(self.keep)

    def on_submit(self, event: Any) -> None:
        event.preventDefault()
        if self.made.get("saved") != ["pack"] or window.confirm(KEY_UNSAVED):
            self.steps.add(self.make)

    def on_click(self, event: Any) -> None:
        if (name := event.target.getAttribute("data-action")) in ("pack", "key"):
            files.download(*self.made[name])
            self.made["saved"] = sorted({name, *self.made.get("saved", [])})
            self.steps.add(self.keep)

    async def restore(self) -> None:
        self.table, settings = await self.steps.fetch()
        if settings:
            self.reading, self.choices = settings["reading"], settings["choices"]
            self.about, self.made = settings["about"], settings["made"]
            for name, value in settings["fields"].items():
                self.form.elements.namedItem(name).value = value
        self.show()

    async def take(self, file: Any) -> None:
        if file.size > MOST_BYTES:
            raise JobError(f"A table may be at most {MOST_BYTES // 2**20} MB.")
        await self.describe([files.new_file(file.name, await files.read(file))], {})

    async def describe(self, table: list[Any], reading: dict[str, str], outcome: str = "") -> None:
        about = await TOOLS.do(
            JOBS + "describe", table, self.steps.say, outcome=outcome, reading=reading
        )
        self.choices = about["choices"] | (self.choices if table is self.table else {})
        self.table, self.reading, self.about = table, reading, about
        self.show()
        await self.keep()

    async def make(self) -> None:
        fields, keep = self.fields(), self.ticked()
        self.made = await TOOLS.do(
            JOBS + "make",
            self.table,
            self.steps.say,
            reading=self.reading,
            outcome=self.find("[name=outcome]").value,
            kind=fields["kind"] or None,
            test_share=float(fields["test"]) / 100,
            public_share=float(fields["public"]) / 100,
            seed=fields["seed"].strip(),
            keep=keep,
            drop=[name for name in self.about["columns"] if name not in keep],
        )
        await self.keep()
        self.show()
        self.steps.say("Made. Download both files now: they belong together.")

    def fields(self) -> dict[str, str]:
        return {name: self.form.elements.namedItem(name).value for name in FIELDS}

    def ticked(self) -> list[str]:
        return [box.value for box in self.form.querySelectorAll("[name=feature]:checked")]

    async def keep(self) -> None:
        if "columns" in self.about:
            self.about["drop"] = sorted(set(self.about["columns"]) - set(self.ticked()))
        settings = {name: getattr(self, name) for name in ("reading", "choices", "about", "made")}
        await self.steps.keep(self.table, settings | {"fields": self.fields()})

    def show(self) -> None:
        about = self.about
        self.steps.say(about.get("question") or about.get("problem") or about.get("summary", ""))
        asking = "question" in about
        self.find(".how").innerHTML = inner_html(
            reading_choices(self.choices, self.reading, asking)
        )
        self.form.hidden = "columns" not in about
        if "columns" in about:
            names = {name: name for name in about["columns"]}
            self.find("[name=outcome]").innerHTML = inner_html(options(names, about["outcome"]))
            del names[about["outcome"]]
            boxes = feature_boxes(names, about["drop"], about["suspects"])
            self.find(".features div").innerHTML = inner_html(boxes)
            self.find(".read").innerHTML = inner_html(items(about["notes"]))
        self.find(".made").hidden = not self.made
        self.find(".made .feedback").innerHTML = self.made.get("html", "")


def attach(element: Any, scope: Scope) -> None:
    Maker(element, scope)
