"""The workbench page. It keeps the file and the choices; the worker does all the rest."""

import json
from functools import partial
from typing import Any

from heldout.browser import files
from heldout.browser.scope import RUNTIME, Scope, fetch_text
from heldout.browser.steps import Steps
from heldout.browser.worker import TOOLS, JobError
from heldout.classroom.limits import MOST_BYTES
from heldout.markup import Node, inner_html

MEANINGS = {".": "The point is the decimal mark", ",": "The comma is the decimal mark"}


class Workbench:
    def __init__(self, element: Any, scope: Scope) -> None:
        self._element = element
        self._file: Any = None
        # `reading` holds read_table's options, and `folder` is where a script finds the file.
        self._state = _fresh()
        self._columns: list[str] = []
        self._undecided: tuple[Any, dict[str, Any]] | None = None  # a file that needs an answer
        self._steps = Steps(element, scope)
        self._steps.add(self._restore)
        scope.listen(element, "click", self._on_click)
        scope.listen(element, "change", self._on_change)
        scope.listen(self._part("textarea"), "paste", self._on_paste)
        files.on_files(self._part(".drop"), scope, self._on_files)

    def _part(self, selector: str) -> Any:
        return self._element.querySelector(selector)

    async def _do(self, job: str, file: Any, state: dict[str, Any], **more: Any) -> dict[str, Any]:
        return await TOOLS.do(
            f"heldout.classroom.workbench.jobs:{job}",
            [file],
            self._steps.say,
            reading=state["reading"],
            plan=state["plan"],
            **more,
        )

    async def _keep(self, message: str = "") -> None:
        await self._steps.keep([self._file], self._state)
        self._steps.say(message)

    async def _restore(self) -> None:
        kept, state = await self._steps.fetch()
        if kept:
            await self._open(kept[0], state)

    async def _open(self, file: Any, state: dict[str, Any]) -> None:
        """Nothing on the page changes unless the file can be read."""
        problem = self._part(".refusal")
        problem.innerHTML = ""
        reply: dict[str, Any]
        if file.size > MOST_BYTES:
            reply = {"refused": f"It is over the limit of {MOST_BYTES // 2**20} MB.", "choices": {}}
        else:
            try:
                reply = await self._do("preview", file, state)
            except JobError as error:  # no fault of the file, which may be the only copy
                reply = {"refused": str(error), "choices": {}, "again": True}
        if "refused" in reply:
            self._undecided = file, state
            problem.innerHTML = inner_html(_refusal(file.name, reply, bool(self._file)))
            self._steps.say("")
            return
        self._file, self._state, self._columns = (
            file,
            state | {"plan": reply["plan"]},
            reply["columns"],
        )
        self._part(".preview").innerHTML, self._part(".plan").innerHTML = (
            reply["preview"],
            reply["form"],
        )
        self._part(".results").innerHTML = self._part(".views").innerHTML = ""
        self._part(".setup").hidden = False
        await self._keep()

    async def _on_files(self, chosen: list[Any]) -> None:
        if chosen:
            self._steps.add(partial(self._take, chosen[0]))

    async def _take(self, file: Any) -> None:
        if file.size <= MOST_BYTES:  # a copy, since a file that changes on disk becomes unreadable
            file = files.new_file(file.name, await file.arrayBuffer())
        await self._open(file, _fresh())

    def _on_paste(self, event: Any) -> None:
        event.preventDefault()
        text = event.clipboardData.getData("text/plain")
        self._steps.add(partial(self._open, files.new_file("pasted.tsv", text), _fresh()))

    async def _open_bundled(self, name: str, listed: dict[str, Any]) -> None:
        file = files.new_file(name, await fetch_text(f"{RUNTIME}data/{name}"))
        reading = {"types": listed["types"]} if listed.get("types") else {}
        state = {"plan": listed.get("plan", {}), "reading": reading, "folder": "data/"}
        await self._open(file, _fresh() | state)

    def _on_click(self, event: Any) -> None:
        target = event.target
        match action := target.getAttribute("data-action"):
            case "bundled":
                self._steps.add(
                    partial(self._open_bundled, target.value, json.loads(target.dataset.listed))
                )
            case "decide" if self._undecided:
                file, state = self._undecided
                self._steps.add(
                    partial(
                        self._open,
                        file,
                        state | {"reading": state["reading"] | json.loads(target.value)},
                    )
                )
            case "run":
                self._steps.add(self._run)
            case "predictions" | "script" | "submission":
                self._steps.add(partial(self._export, action))

    def _on_change(self, event: Any) -> None:
        field = event.target
        if field.closest(".preview"):
            self._steps.add(partial(self._reread, field.name, json.loads(field.value)))
        elif field.closest(".plan"):
            self._steps.add(partial(self._replan, field.name, self._plan_in_form()))
        elif field.closest(".views"):
            self._state["shown"] = self._state["shown"] | {field.name: json.loads(field.value)}
            self._steps.add(self._show_views)

    async def _reread(self, name: str, value: str) -> None:
        reading, plan = self._state["reading"], self._state["plan"]
        if name.startswith("type:"):
            column = self._columns[int(name.removeprefix("type:"))]
            reading = reading | {"types": reading.get("types", {}) | {column: value}}
            plan = plan | {"task": None} if column == plan["outcome"] else plan
        else:  # the columns may now have other names
            reading, plan = {name: value or None}, {}
        await self._open(self._file, self._state | {"reading": reading, "plan": plan})

    def _plan_in_form(self) -> dict[str, Any]:
        form = self._part(".plan")
        plan = {field.name: json.loads(field.value) for field in form.querySelectorAll("select")}
        seed = form.querySelector("[name=seed]")
        seed.value = str(whole := min(abs(int(float(seed.value or 0))), int(seed.max)))
        ticked = form.querySelectorAll("[name=features]:checked")
        return plan | {"seed": whole, "features": [json.loads(box.value) for box in ticked]}

    async def _replan(self, changed: str, plan: dict[str, Any]) -> None:
        if changed == "outcome":
            await self._open(self._file, self._state | {"plan": plan | {"task": None}})
            return
        self._state["plan"] = plan
        self._part(".results").innerHTML = self._part(".views").innerHTML = ""
        await self._keep()

    async def _run(self) -> None:
        self._part(".results").innerHTML = (await self._do("run", self._file, self._state))["html"]
        await self._show_views()

    async def _show_views(self) -> None:
        reply = await self._do("views", self._file, self._state, shown=self._state["shown"])
        self._part(".views").innerHTML = reply["html"]
        await self._keep("Done.")

    async def _export(self, what: str) -> None:
        model = json.loads(field.value) if (field := self._part("[name=model]")) else ""
        reply = await self._do(
            "export", self._file, self._state, what=what, model=model, folder=self._state["folder"]
        )
        files.download(*reply["file"])
        self._steps.say(f"Saved {reply['file'][0]}.")


def _fresh() -> dict[str, Any]:
    return {"reading": {}, "plan": {}, "shown": {}, "folder": ""}


def _refusal(name: str, reply: dict[str, Any], has_table: bool) -> list[Node]:
    kept = " The table already loaded is unchanged." * has_table
    offers = [
        (MEANINGS.get(value, f"{option.capitalize()}: {value}"), {option: value})
        for option, values in reply["choices"].items()
        for value in values
    ] + [("Try again", {})] * ("again" in reply)
    answers = [
        Node("button", {"type": "button", "data-action": "decide", "value": json.dumps(how)}, label)
        for label, how in offers
    ]
    words = f"{name} was not read. {reply['refused']}{kept}"
    return [Node("p", {}, words), Node("div", {"class": "buttons"}, answers)]


def attach(element: Any, scope: Scope) -> None:
    Workbench(element, scope)
