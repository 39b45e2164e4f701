"""Doing what a reader does, in a Playwright page."""

from playwright.sync_api import expect
from pytest import approx  # noqa: PT013


def live(page, name):
    """Scroll to a figure, and wait until it is live."""
    return awake(page.locator(f'[data-figure="{name}"]'))


def awake(part):
    """Scroll to a cell, an exercise or a tool, and wait until it can be used."""
    part.scroll_into_view_if_needed()
    expect(part).to_have_attribute("data-state", "live")
    return part


def press(part, name):
    """Press a button, and wait for what it starts."""
    part.get_by_role("button", name=name, exact=True).click()
    expect(part).to_have_attribute("data-state", "live", timeout=90_000)


def write_code(part, code):
    part.locator(".cm-content").press("ControlOrMeta+a")
    part.page.keyboard.insert_text(code)


def open_figure(page, name, query=""):
    page.goto(f"figures/{name}.html{query}")
    return live(page, name)


def readouts(figure):
    pairs = figure.locator("output").evaluate_all("all => all.map(o => [o.name, o.dataset.value])")
    return {name: float(value) if value else None for name, value in pairs}


def close_to(expected):
    """For comparing with `readouts`, in which a value may be None."""
    return {
        name: None if number is None else approx(number, 1e-6, 1e-9)
        for name, number in expected.items()
    }


def value(figure, name):
    return figure.evaluate(
        "(f, name) => f.querySelector('form').elements.namedItem(name).value", name
    )


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_back(page, pattern):
    """Keep matching requests waiting. Returns a function that lets them go."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()

    return release


SET_CONTROLS = """(figure, values) => {
  for (const [name, value] of Object.entries(values)) {
    const inputs = [...figure.querySelectorAll(`input[name="${name}"]`)];
    const input = inputs.find((i) => i.type !== "radio" || i.value === value);
    if (input.type === "radio") input.checked = true;
    else input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}"""


def set_controls(figure, values):
    """Set each input as a reader would; one that only a handle moves is sent its event."""
    figure.evaluate(SET_CONTROLS, {name: str(wanted) for name, wanted in values.items()})
    expect(figure).to_have_attribute("data-state", "live")
