"""The competition page's leaderboard."""

from functools import partial
from typing import Any

from pyscript import window
from pyscript.ffi import to_js

from heldout.browser import files
from heldout.browser.folders import Found, on_files_or_folders
from heldout.browser.scope import Scope
from heldout.browser.steps import Steps
from heldout.browser.worker import TOOLS, JobError
from heldout.classroom.competition.accepted import MOST_FILES, MOST_UNPACKED, is_junk, is_readable
from heldout.classroom.competition.forms import file_list
from heldout.classroom.forms import options
from heldout.classroom.jobs import for_download
from heldout.classroom.limits import MOST_BYTES
from heldout.engine.words import count
from heldout.markup import inner_html

JOB = "heldout.classroom.competition.jobs:leaderboard"


class Leaderboard:
    def __init__(self, element: Any, scope: Scope) -> None:
        self.find, self.steps = element.querySelector, Steps(element, scope)
        self.key: Any = None
        self.submissions: list[Any] = []
        self.result: dict[str, Any] = {}  # what the job returned; kept, so a reload needs no worker
        self.metric, self.revealed = "", False
        self.steps.add(self.restore)
        for zone, step in ((".for-key", self.take_key), (".for-submissions", self.add)):
            on_files_or_folders(self.find(zone), scope, partial(self.queue, step))
        scope.listen(element, "click", self.on_click)
        scope.listen(
            self.find("[name=metric]"), "change", lambda e: self.queue(self.choose, e.target.value)
        )

    def queue(self, step: Any, *arguments: Any) -> None:
        self.steps.add(partial(step, *arguments))

    def on_click(self, event: Any) -> None:
        match event.target.getAttribute("data-action"):
            case "reveal":
                self.queue(self.reveal, not self.revealed)
            case "remove":
                self.queue(self.remove, self.submissions[int(event.target.value)])
            case "clear":
                if window.confirm("Remove the key and all the submissions from this browser?"):
                    self.queue(self.score, None, [])
            case "csv":
                files.download(*for_download("leaderboard.csv", self.board()["csv"]))
            case "project":
                if window.document.fullscreenElement:
                    window.document.exitFullscreen()
                elif window.document.fullscreenEnabled:
                    self.find(".screen").requestFullscreen()

    async def restore(self) -> None:
        kept, settings = await self.steps.fetch()
        if settings:
            self.key = kept.pop(0) if settings["has_key"] else None
            self.submissions, self.result = kept, settings["result"]
            self.metric, self.revealed = settings["metric"], settings["revealed"]
        self.show()

    async def take_key(self, found: Found) -> None:
        if len(found) > 1:
            raise JobError("The key is one file. Submissions go in the other box.")
        if found[0][1].size > MOST_BYTES:
            raise JobError(f"A key may be at most {MOST_BYTES // 2**20} MB.")
        await self.score(await _copy(*found[0]), self.submissions)

    async def add(self, found: Found) -> None:
        have = {_mark(file.name, file) for file in self.submissions}
        new = [(path, f) for path, f in found if not (is_junk(path) or _mark(path, f) in have)]
        size = sum(file.size for file in self.submissions)
        size += sum(file.size for path, file in new if is_readable(path))
        if len(self.submissions) + len(new) > MOST_FILES or size > MOST_UNPACKED:
            limits = f"{MOST_FILES:,} files and {MOST_UNPACKED // 2**20} MB"
            raise JobError(f"None were added: the limits are {limits}.")
        await self.score(self.key, self.submissions + [await _copy(*pair) for pair in new])

    async def remove(self, file: Any) -> None:
        await self.score(self.key, [other for other in self.submissions if other is not file])

    async def score(self, key: Any, submissions: list[Any]) -> None:
        """Nothing changes unless the job succeeds, so a wrong key leaves the board as it was."""
        self.result = await TOOLS.do(JOB, [key, *submissions], self.steps.say) if key else {}
        if key is not self.key:
            self.metric, self.revealed = "", False
        self.key, self.submissions = key, submissions
        await self.keep()  # first, so that whatever is shown is safe from a reload
        self.show()

    async def choose(self, metric: str) -> None:
        self.metric = metric
        self.show()
        await self.keep()

    async def reveal(self, revealed: bool) -> None:
        self.revealed = revealed
        self.show()
        await self.keep()

    async def keep(self) -> None:
        settings = {"result": self.result, "metric": self.metric, "revealed": self.revealed}
        kept = [self.key] * bool(self.key) + self.submissions
        await self.steps.keep(kept, settings | {"has_key": bool(self.key)})

    def board(self) -> dict[str, str]:
        return self.result["boards"][self.metric][-1 if self.revealed else 0]

    def show(self) -> None:
        labels = self.result.get("labels", {})
        self.find(".screen").hidden = not labels
        self.find(".standings").innerHTML = ""
        if labels:
            self.metric = self.metric if self.metric in labels else next(iter(labels))
            self.find("[name=metric]").innerHTML = inner_html(options(labels, self.metric))
            self.find(".standings").innerHTML = self.board()["html"]
            button = self.find("[data-action=reveal]")
            button.hidden = len(self.result["boards"][self.metric]) == 1
            button.textContent = "Back to public" if self.revealed else "Reveal private scores"
        self.find(".faults").innerHTML = self.result.get("remarks", "")
        self.find(".held").hidden = not (self.key or self.submissions)
        names = [file.name for file in self.submissions]
        self.find(".held ul").innerHTML = inner_html(file_list(self.key and self.key.name, names))
        waiting = f"{count(len(names), 'file')} waiting for the answer key." * bool(names)
        self.steps.say(self.result.get("summary", waiting))


def _mark(path: str, file: Any) -> tuple[str, int, int]:
    return path, file.size, file.lastModified


async def _copy(path: str, file: Any) -> Any:
    """A File named by its whole path, which stays readable if the one on disk changes."""
    content = [await file.arrayBuffer()] if is_readable(path) or path == file.name else []
    return window.File.new(to_js(content), path, to_js({"lastModified": file.lastModified}))


def attach(element: Any, scope: Scope) -> None:
    Leaderboard(element, scope)
