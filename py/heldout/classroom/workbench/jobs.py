"""The workbench page's jobs. Each is given everything, since a cancel replaces the worker."""

import json
import re
from functools import lru_cache
from typing import Any

from heldout.classroom.jobs import Say, Upload, for_download
from heldout.classroom.tables import TableError
from heldout.classroom.workbench import exports, results_view, setup_view
from heldout.classroom.workbench.source import Source, open_source
from heldout.classroom.workbench.study import Study, compare
from heldout.markup import inner_html

Options = dict[str, Any]

_studies: dict[str, tuple[Source, Study]] = {}  # the last one only


@lru_cache(maxsize=1)
def _source(upload: Upload, reading: str) -> Source:
    return open_source(upload, json.loads(reading))


def _study(upload: Upload, say: Say, reading: Options, plan: Options) -> tuple[Source, Study]:
    source, key = _source(upload, json.dumps(reading)), json.dumps(plan)
    if key not in _studies or _studies[key][0] is not source:
        _studies.clear()
        _studies[key] = source, compare(source.table.frame, setup_view.settled(source, plan), say)
    return _studies[key]


def preview(files: list[Upload], say: Say, reading: Options, plan: Options) -> Options:
    say(f"Reading {files[0].name}…")
    try:
        source = _source(files[0], json.dumps(reading))
    except TableError as error:
        return {"refused": str(error), "choices": error.choices}
    except ValueError as error:  # a faulty pack
        return {"refused": str(error), "choices": {}}
    settled = setup_view.settled(source, plan)
    return {
        "preview": inner_html(setup_view.preview(source, files[0].name)),
        "form": inner_html(setup_view.plan_form(source, settled)),
        "columns": list(source.table.types),
        "plan": settled._asdict(),
    }


def run(files: list[Upload], say: Say, reading: Options, plan: Options) -> Options:
    source, study = _study(files[0], say, reading, plan)
    return {"html": inner_html(results_view.results(study, source.pack is not None))}


def views(
    files: list[Upload], say: Say, reading: Options, plan: Options, shown: Options
) -> Options:
    source, study = _study(files[0], say, reading, plan)
    across, up, rare = (shown.get(name, "") for name in ("across", "up", "rare"))
    return {"html": inner_html(results_view.views(study, across, up, rare, source.table.lines))}


def export(
    files: list[Upload],
    say: Say,
    reading: Options,
    plan: Options,
    what: str,
    model: str,
    folder: str,
) -> Options:
    source, study = _study(files[0], say, reading, plan)
    stem = re.sub(r"\W+", "-", files[0].name.rpartition(".")[0]).strip("-") or "table"
    if what == "submission" and source.pack:
        return {
            "file": for_download(
                "submission.csv", exports.submission(source, source.pack, study, model)
            )
        }
    if what == "script":
        return {
            "file": for_download(
                f"{stem}-workbench.py", exports.script(source, study, folder + source.file)
            )
        }
    return {"file": for_download(f"{stem}-predictions.csv", exports.predictions(source, study))}
