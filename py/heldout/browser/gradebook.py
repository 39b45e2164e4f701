"""The gradebook page."""

import json
from functools import partial
from typing import Any

from pyodide.ffi import JsException

from heldout.browser import files, storage
from heldout.browser.scope import Scope
from heldout.browser.steps import Steps
from heldout.browser.worker import JobError
from heldout.classroom import progress
from heldout.classroom.exercises import Exercise
from heldout.classroom.gradebook import Gradebook
from heldout.classroom.gradebook_view import report
from heldout.classroom.jobs import for_download
from heldout.engine.words import count
from heldout.markup import Node, inner_html

MOST_STUDENTS = 1000


def attach(element: Any, scope: Scope) -> None:
    book = Gradebook([Exercise(*row) for row in json.loads(element.dataset.exercises)])
    problems, shown = map(element.querySelector, (".problems", ".report"))
    steps = Steps(element, scope)

    async def add(file: Any) -> None:
        try:
            progress.check_size(file.size)
            if book.add(file.name, progress.read_file(await files.read(file), storage.COURSE)):
                return
            why = "it is a copy of a file that is already here"
        except (progress.ProgressError, JsException) as error:
            why = str(error)
        left_out = Node("li", {}, f"{file.name} was left out: {why}.")
        problems.insertAdjacentHTML("beforeend", left_out.html())

    async def mark(chosen: list[Any]) -> None:
        if len(book.students) + len(chosen) > MOST_STUDENTS:
            raise JobError(f"None were added: the limit is {MOST_STUDENTS:,} files.")
        steps.say(f"Marking {count(len(chosen), 'file')}…")
        try:
            for file in chosen:
                await add(file)
        finally:  # after Cancel too, so that the table and its CSV agree
            shown.innerHTML = inner_html(report(book))
        left_out = problems.childElementCount
        steps.say(
            count(len(book.students), "student")
            + (f", and {count(left_out, 'file')} left out." if left_out else ".")
        )

    async def take(chosen: list[Any]) -> None:
        steps.add(partial(mark, chosen))

    def on_click(event: Any) -> None:
        if event.target.getAttribute("data-action") == "csv":
            files.download(*for_download("gradebook.csv", book.csv()))

    element.dataset.state = "live"
    steps.say("")
    scope.listen(shown, "click", on_click)
    files.on_files(element, scope, take)
