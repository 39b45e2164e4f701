"""The job that turns a figure's sheet into PNG or PDF. The page has laid it out already."""

from typing import Any

from heldout.chart.sheet import from_json
from heldout.chart.to_matplotlib import to_matplotlib
from heldout.classroom.jobs import Say, Upload, for_download


def picture(files: list[Upload], say: Say, sheet: list[Any], name: str) -> dict[str, Any]:
    say(f"Drawing {name}…")
    return {"file": for_download(name, to_matplotlib(from_json(sheet), name.rpartition(".")[2]))}
