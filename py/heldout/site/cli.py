"""The `heldout` command."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from heldout.paths import COURSE
from heldout.site.errors import BuildError
from heldout.site.own.location import find
from heldout.site.progress import tell

app = typer.Typer(
    help="Held Out: a first course in machine learning that runs wholly in the browser.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
CourseFolder = Annotated[
    Path | None,
    typer.Option(help="Your own course. By default the one you are in, or else Held Out itself."),
]


@app.command()
def new(folder: Annotated[Path, typer.Argument(help="Nothing in it is overwritten.")]) -> None:
    """Start a course of your own, from the built-in lessons and any that you add."""
    from heldout.site.own.start import start

    print(start(folder))


@app.command()
def copy(
    lesson: Annotated[str, typer.Argument(help="Such as density.")], course: CourseFolder = None
) -> None:
    """Copy a built-in lesson into your own course, where your version replaces it."""
    from heldout.site.own.start import copy_lesson

    print(f"Copied the lesson to {copy_lesson(lesson, find(course))}")


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Serve the whole room's network.")] = False,
    course: CourseFolder = None,
) -> None:
    """Build the course, serve it to this machine, and rebuild it when a source changes."""
    from heldout.site import watch

    watch.serve(port, open_browser=not no_open, lan=lan, course=find(course))


@app.command()
def build(
    out: Annotated[Path, typer.Argument(help="A new or empty folder, or an earlier build.")],
    single_file: Annotated[
        bool, typer.Option("--single-file", help="Make OUT one HTML file, which opens from disk.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Print no closing line.")] = False,
    course: CourseFolder = None,
) -> None:
    """Write the course as static files, for any web server, or as one file that needs none."""
    from heldout.site.build import build, build_single_file

    (build_single_file if single_file else build)(out, find(course) or COURSE)
    if not quiet:
        print(f"Built the course in {out}")


@app.command()
def split(
    table: Annotated[Path, typer.Argument(help="A CSV, TSV or xlsx file.")],
    outcome: Annotated[str, typer.Option(help="The column that students are to predict.")],
    out: Annotated[Path, typer.Option(help="The folder for the pack and the key.")] = Path(),
    kind: Annotated[
        Literal["regression", "classification"] | None,
        typer.Option(help="Worked out from the outcome, unless given."),
    ] = None,
    test: Annotated[float, typer.Option(help="The share of rows to hold out.")] = 0.3,
    public: Annotated[float, typer.Option(help="The share of those that is public.")] = 0.5,
    seed: Annotated[int | None, typer.Option(min=0, help="Unguessable, unless given.")] = None,
    keep: Annotated[list[str] | None, typer.Option(help="Keep this suspect column.")] = None,
    drop: Annotated[list[str] | None, typer.Option(help="Leave out this column.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Which sheet of a workbook.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1252.")] = None,
    decimal: Annotated[Literal[".", ","] | None, typer.Option(help="The decimal mark.")] = None,
    dates: Annotated[
        Literal["day first", "month first"] | None, typer.Option(help="How 01/02/2024 is read.")
    ] = None,
) -> None:
    """Make a competition from a table: a pack for the students, and a separate answer key."""
    from heldout.classroom.competition.splitting import make_competition
    from heldout.classroom.tables import read_table
    from heldout.site.competition import explained, save

    with explained(table):
        read = read_table(table, sheet=sheet, encoding=encoding, decimal=decimal, dates=dates)
        made = make_competition(
            read.frame,
            outcome,
            kind=kind,
            test_share=test,
            public_share=public,
            seed=seed,
            keep=keep or (),
            drop=drop or (),
        )
    save(made, out, read.notes)


@app.command()
def score(
    answers: Annotated[Path, typer.Argument(help="The answer key.")],
    submissions: Annotated[list[Path], typer.Argument(help="Files, folders or zips.")],
    metric: Annotated[
        Literal["mse", "rmse", "mae", "accuracy", "logloss"] | None,
        typer.Option(
            help="What to rank by. MSE for numbers and accuracy for labels, unless given."
        ),
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Show no private score.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, with intervals.")] = False,
) -> None:
    """Score submissions against an answer key. Exits with 1 if any could not be scored."""
    from heldout.site.competition import print_scores

    if not print_scores(answers, submissions, metric, public, csv):
        raise typer.Exit(1)


def main() -> None:
    try:
        app(prog_name="heldout")
    except (BuildError, OSError) as error:
        tell(str(error))
        sys.exit(1)
