"""No words in a figure lie on other words or are cut off, on a phone or on a wide screen."""

import pytest

from heldout import figures
from heldout.engine.regions import regions

# Puts a drawing into the page, and says what is wrong with its words.
INSPECT = """(figure, regions) => {
  for (const [name, html] of Object.entries(regions)) figure.querySelector(`.${name}`).outerHTML = html;
  // A line's box has room for accents and leading, which may overlap. This is the ink's box.
  const ink = (words, element, inset) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = inset;
    return { words, element, left: left + x, right: right - x, top: top + y, bottom: bottom - y };
  };
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const texts = all(".drawing text").filter((t) => t.textContent).map((t) => ink(t.textContent, t, [-1, 3.5]));
  const knobs = all(".handle").map((knob) => ink(`the handle ${knob.ariaLabel}`, knob, [9, 9]));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const faults = [];
  texts.forEach((text, place) => {
    for (const other of [...texts.slice(place + 1), ...knobs]) {
      if (meet(text, other)) faults.push(`“${text.words}” meets “${other.words}”`);
    }
    const panel = text.element.closest(".panel").getBoundingClientRect();
    const spill = Math.max(panel.left - text.left, text.right - panel.right, panel.top - text.top, text.bottom - panel.bottom);
    if (spill > 4) faults.push(`“${text.words}” leaves its panel`);
  });
  for (const box of all(".reading, .readout dd, .picture")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`“${box.textContent.slice(0, 40)}” is cut off`);
  }
  const sentence = figure.querySelector(".sentence").firstChild;
  for (const { index } of sentence.data.matchAll(/k-NN/g)) {
    const name = new Range();
    name.setStart(sentence, index);
    name.setEnd(sentence, index + 4);
    if (name.getClientRects().length > 1) faults.push("“k-NN” breaks at its hyphen");
  }
  return faults;
}"""


def draw(shown, figure, values):
    """Show a setting, drawn natively so that no Python need start. Returns its faults."""
    parts = regions(figure, values, figure.draw(**values))
    return shown.evaluate(INSPECT, {name: node.html() for name, node in parts.items()})


@pytest.mark.parametrize("width", [360, 1280])
def test_words_are_whole_and_apart_at_every_extreme(new_page, width):
    page = new_page(java_script_enabled=False, viewport={"width": width, "height": 900})
    faults = {}
    for figure in map(figures.load, figures.ids()):
        page.goto(f"figures/{figure.id}.html")
        # Without this class the figure is as narrow as it is in a lesson.
        page.evaluate("document.body.classList.remove('alone')")
        assert page.evaluate("document.fonts.check('13px \"Source Sans 3\"')")
        for values in figure.settings_to_try():
            for fault in draw(page.locator("[data-figure]"), figure, values):
                faults.setdefault(f"{figure.id}: {fault}", values)
    assert faults == {}
