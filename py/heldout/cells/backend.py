"""The matplotlib backend for cells: `plt.show()` puts the open figures in the output."""

import base64
import io
import sys
from functools import partial
from typing import Any

from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg

from heldout.cells.display import Screen
from heldout.cells.output import Block
from heldout.cells.plotted import account

FigureCanvas = FigureCanvasAgg


def plot(figure: Any) -> Block:
    """A figure, drawn finely enough for a dense screen."""
    picture, size = io.BytesIO(), figure.get_size_inches()
    figure.savefig(picture, format="png", dpi=160, pil_kwargs={"compress_level": 1})
    pixels = [round(100 * inches) for inches in size]
    return "image", "png", base64.b64encode(picture.getvalue()).decode(), pixels, *account(figure)


def show(*args: object, **kwargs: object) -> None:
    try:
        if isinstance(screen := sys.stdout, Screen):
            for number in pyplot.get_fignums():
                screen.show(partial(plot, pyplot.figure(number)))
    finally:
        pyplot.close("all")
