"""No words in a figure lie on other words or are cut off, on a phone or on a wide screen."""

import pytest

from heldout import figures
from heldout.engine.regions import regions

# Puts a drawing into the page, and says what is wrong with its words.
INSPECT = """(figure, regions) => {
  const all = (selector) => [...figure.querySelectorAll(selector)];
  for (const name in regions) all(`.${name}`)[0].outerHTML = regions[name];

  // An element's box is larger than its ink, by a line's leading or a knob's room for a finger.
  const ink = (words, element, x, y) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return { words, element, left: left + x, right: right - x, top: top + y, bottom: bottom - y };
  };
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const spill = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom);
  const texts = all(".drawing text:not(:empty)").map((t) => ink(t.textContent, t, -1, 3.5));
  const knobs = all(".handle").map((knob) => ink(`the handle ${knob.ariaLabel}`, knob, 9, 9));

  const faults = [];
  texts.forEach((text, place) => {
    for (const other of [...texts.slice(place + 1), ...knobs]) {
      if (meet(text, other)) faults.push(`“${text.words}” meets “${other.words}”`);
    }
    const panel = text.element.closest(".panel").getBoundingClientRect();
    if (spill(text, panel) > 4) faults.push(`“${text.words}” leaves its panel`);
  });
  for (const { scrollWidth, clientWidth, textContent } of all(".reading, .readout dd, .picture")) {
    if (scrollWidth > clientWidth + 1) faults.push(`“${textContent.slice(0, 40)}” is cut off`);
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
