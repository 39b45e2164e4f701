"""A study's results, as a page shows them."""

from heldout.chart import Axis, Line, Panel, Ranges, Table
from heldout.chart.data_tables import data_fold
from heldout.classroom.workbench import charts, fit_charts, method_charts
from heldout.classroom.workbench.charts import short
from heldout.classroom.workbench.forms import button, notes, select
from heldout.classroom.workbench.study import Result, Study
from heldout.engine import View
from heldout.engine.regions import picture
from heldout.engine.words import percent
from heldout.markup import Node

RARE = {"0.005": "0.5%", "0.01": "1%", "0.02": "2%", "0.05": "5%"}


def _card(name: str, title: str, view: View) -> Node:
    parts = [Node("h3", {}, title), picture(view), Node("p", {"class": "said"}, view.sentence)]
    parts += data_fold(view.parts)
    return Node("section", {"class": "card chart", "data-view": name}, parts)


def results(study: Study, for_competition: bool) -> list[Node]:
    take = [
        button("predictions", "Download predictions"),
        button("script", "Download Python script"),
    ]
    if for_competition:
        names = {result.name: result.name for result in study.results}
        take += [
            select("model", "Submit", names, study.leader.name),
            button("submission", "Save submission"),
        ]
    return [
        notes(study.warnings, "warnings"),
        _card("scores", "Scores on the held-out rows", _scores(study)),
        notes(study.notes),
        Node("div", {"class": "buttons"}, take),
        _card("tuning", "Choosing k and the bandwidth", method_charts.tuning(study)),
        _card("encoding", "What the models were given", method_charts.encoding(study)),
    ]


def _scores(study: Study) -> View:
    ranked = sorted(study.results, key=lambda result: result.losses.mean())
    accuracy, places = bool(study.problem.classes), [-place for place in range(len(ranked))]
    words = percent if accuracy else short
    rows = Axis(
        "", 0.4 - len(ranked), 0.6, tuple(places), lambda at: ranked[-int(at)].name, grid=False
    )

    def panel(label: str, intervals: list[tuple[float, ...]], with_zero: bool) -> Panel:
        estimate, low, high = zip(*intervals, strict=True)
        x = charts.axis_around("", [*low, *high, *[0] * with_zero])._replace(label=label)
        zero = [Line(0, (rows.low, rows.high), thin=True, dashed=True, guide=True)] * with_zero
        bars = Ranges(estimate, places, low, high, role="heldout", name="Models")
        ends = zip(ranked, estimate, strict=True)
        about = f"{label}: " + ", ".join(f"{r.name} {short(value)}" for r, value in ends) + "."
        return Panel(x, rows, [*zero, bars], width=340, height=116, description=about)

    def row(result: Result) -> list[str]:
        setting, (score, low, high), gap = (
            result.fitted.contender.setting,
            result.score,
            study.gap(result),
        )
        verdict = "behind" if gap.excludes_zero else "too close to call"
        return [
            result.name + f" ({setting} = {result.fitted.setting:g})" * bool(setting),
            words(score),
            f"{words(low)} to {words(high)}",
            "the leader" if result is study.leader else verdict,
        ]

    name, loss = ("Accuracy", "share wrong") if accuracy else ("RMSE", "squared error")
    parts: list[Panel | Table] = [
        panel(f"{name}, with its 95% interval", [r.score for r in ranked], False),
        panel(f"Extra {loss}, row by row", [study.gap(r) for r in ranked], True),
        Table(
            "",
            ("Model", name, "95% interval", "Paired with the leader"),
            list(map(row, ranked)),
            words=(0, 3),
        ),
    ]
    close = [r.name for r in ranked[1:] if not study.gap(r).excludes_zero]
    lead = (
        f"cannot tell it apart from: {', '.join(close)}"
        if close
        else "put it clearly ahead of the rest"
    )
    blind = "commonest class" if accuracy else "mean"
    caution = " Rows of one group or time are alike, so the intervals are too narrow." * (
        study.plan.split != "random"
    )
    return View(
        parts,
        [],
        f"{ranked[0].name} leads, and these "
        f"{len(study.split.test):,} rows {lead}. The baseline always "
        f"predicts the training {blind}.{caution} Changing your choices to "
        f"improve this score makes it flatter you.",
    )


def views(study: Study, across: str, up: str, rare: str, lines: list[int]) -> list[Node]:
    """The views of one or two numeric features, with the means to choose them."""
    names = charts.drawable(study)
    if not names:
        return [
            Node("p", {}, "The curve, the density and the scaling panels need a numeric feature.")
        ]
    across = across if across in names else names[0]
    others = [name for name in names if name != across]
    pair = [across, up if up in others else others[0]] if others else [across]
    rare = rare if rare in RARE else "0.01"
    choices = [select("across", "Look at", dict(zip(names, names, strict=True)), across)]
    if others:
        choices.append(select("up", "and", dict(zip(others, others, strict=True)), pair[1]))
    choices.append(select("rare", "Flag bars under", RARE, rare))
    shown = [Node("div", {"class": "buttons"}, choices)]
    try:
        if study.problem.classes:
            shown.append(_card("fit", "The boundaries", fit_charts.boundaries(study, pair)))
        else:
            shown.append(_card("fit", "The fitted curves", fit_charts.curves(study, across)))
        shown.append(
            _card("density", "What is rare", charts.density(study, across, float(rare), lines))
        )
        if others:
            shown.append(_card("scaling", "Three rulers", charts.scaling(study, pair)))
    except ValueError as error:
        shown.append(notes([str(error)], "warnings"))
    return shown
