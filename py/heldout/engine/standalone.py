"""A view on a sheet of its own, which needs no page around it."""

from heldout.chart.lettering import width_of
from heldout.chart.sheet import Sheet, Words
from heldout.chart.styles import Styles
from heldout.chart.typeset import MARGIN, Typesetter
from heldout.engine.figure import Figure, Values
from heldout.engine.regions import key_entries, key_place
from heldout.engine.view import Readout, View

WIDTH, WIDE = 760, 1000  # pixels: what a picture has in a page on a wide screen


def sheet_of(figure: Figure, values: Values, view: View, css: str, *, bare: bool = False) -> Sheet:
    """The picture, with its title, readouts, sentence and settings unless it is `bare`."""
    page = Typesetter(Styles(css), WIDE if figure.wide else WIDTH)
    if not bare:
        page.paragraph(figure.title, page.ink, 18, bold=True)
    place = key_place(view)
    page.parts(view.parts[:place])
    page.key(key_entries(view))
    page.parts(view.parts[place:])
    if not bare:
        page.divide()
        _readouts(page, list(view.readouts))
        page.paragraph(view.sentence, page.ink, 15)
        # No-break spaces keep each setting on one line.
        settings = (
            f"{control.label}: {control.said(values[name])}".replace(" ", "\xa0")
            for name, control in figure.controls.items()
        )
        page.paragraph(" · ".join(settings), page.quiet, 13)
    return page.sheet(figure.title, view.sentence)


def _readouts(page: Typesetter, readouts: list[Readout]) -> None:
    """Side by side, each a label over its number over its note."""
    left, top = 0.0, page.y
    for readout in readouts:
        colour = page.styles.of("div", readout.role)["--word"]
        lines = [
            (readout.label, page.quiet, 13, False),
            (readout.text, colour, 19, True),
            (readout.note, page.quiet, 13, False),
        ]
        width = min(page.width, max(width_of(text, size, bold) for text, _, size, bold in lines))
        if left + width > page.width:
            left, top = 0, page.y
        foot = top
        for text, colour, size, bold in lines:
            foot = page.lines(Words(text, MARGIN + left, foot, colour, size, bold), width)
        left, page.y = left + width + 32, max(page.y, foot + 10)
