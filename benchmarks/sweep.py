#!/usr/bin/env python3
"""Time every control of every figure, and every move to a lesson, beside their baselines.

    sweep.py SITE [FIGURE ...]

A control's cost is main-thread time (script, style, layout, paint) per step, on a first visit, over
20 steps spread across its range. It is taken with the figure's options at their defaults and at
their last, and the worse counts. Its limit is half of what the untuned Observable Plot page costs
in the same run. A control that shows the figure as busy is listed with no limit. The script time of
the slowest single step is shown too: it is usually the first, before any cache is filled.

A move's time runs from following a link until the lesson's first figure is live. Its limit is a
fifth of the time that the same lesson takes on a first visit. Naming figures leaves moves out.
"""

import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from compare import QUIET, WATCH, baselines, serving, site_parser, visit
from playwright.sync_api import Browser, Page, sync_playwright

STEPS = 20
NAMES = "[...new Set([...document.querySelectorAll('[data-figure] input')].map(i => i.name))]"
SLIDE = """async ([name, steps]) => {
  const figure = document.querySelector('[data-figure]');
  const inputs = [...figure.querySelectorAll(`input[name="${name}"]`)];
  const start = inputs.findIndex((input) => input.checked);
  let [busy, slowest] = [false, 0];
  for (let step = 1; step <= steps; step++) {
    const input = inputs[(start + step) % inputs.length];
    if (input.type === 'radio') input.checked = true;
    else if (input.type === 'number') input.value = step;
    else input.value = +input.min + (input.max - input.min) * ((step * 0.382) % 1);
    const before = performance.now();
    input.dispatchEvent(new Event('input', {bubbles: true}));
    slowest = Math.max(slowest, performance.now() - before);
    busy ||= figure.dataset.state === 'busy';
    while (figure.dataset.state === 'busy') await new Promise((go) => setTimeout(go, 50));
    if (figure.dataset.state !== 'live') throw new Error(`${name} broke the figure`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return [busy, slowest];
}"""
LAST_OPTIONS = """() => {
  const options = document.querySelectorAll('.options label:last-child input:not(:checked)');
  options.forEach((option) => option.click());
  return options.length;
}"""
MOVE = """async (address) => {
  const start = performance.now();
  await navigation.navigate(address).finished;
  const figure = document.querySelector('[data-figure]');
  while (figure.dataset.state !== 'live') await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def open_live(browser: Browser, address: str) -> Page:
    page = browser.new_page(service_workers="block")
    page.add_init_script(WATCH)
    page.goto(address)
    page.wait_for_function("() => seen.live", timeout=90_000)
    page.wait_for_timeout(300)
    return page


def control_costs(page: Page) -> Iterator[tuple[str, float, bool, float]]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def busy_ms() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")

    def measure(name: str) -> tuple[float, bool, float]:
        page.wait_for_timeout(100)
        start = busy_ms()
        shows_busy, slowest = page.evaluate(SLIDE, [name, STEPS])
        return (busy_ms() - start) / STEPS, shows_busy, slowest

    for name in page.evaluate(NAMES):
        passes = [measure(name)]
        if page.evaluate(LAST_OPTIONS):
            passes.append(measure(name))
        yield name, *map(max, zip(*passes, strict=True))
        page.click("[data-action=reset]")


def move_times(browser: Browser, base: str) -> Iterator[tuple[str, float, float]]:
    reader = open_live(browser, base + "index.html")
    for link in reader.eval_on_selector_all(".contents li a", "all => all.map(a => a.href)"):
        # Straight to the first figure, since none is woken before it is in sight.
        html = reader.request.get(link).text()
        address = link + "#" + html.partition('data-figure="')[2].partition('"')[0]
        with (first := open_live(browser, address)).context:
            first_ms = first.evaluate("seen.live")
        yield Path(link).stem, reader.evaluate(MOVE, address), first_ms


def main() -> int:
    parser = site_parser(__doc__)
    parser.add_argument("figures", nargs="*")
    args = parser.parse_args()
    names = args.figures or sorted(path.stem for path in args.site.glob("figures/*.html"))
    with sync_playwright() as playwright, serving(args.site) as (base, _):
        plot = statistics.median(
            visit(playwright, baselines(), "plot.html")["redraw_ms"] for _ in range(3)
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        costs, busy, shares = [], [], []
        for figure in names:
            with (page := open_live(browser, f"{base}figures/{figure}.html")).context:
                for name, cost, shows_busy, slowest in control_costs(page):
                    (busy if shows_busy else costs).append(cost)
                    note = "shows busy" if shows_busy else f"slowest step {slowest:4.1f}"
                    note += "  OVER" * (cost > plot / 2 and not shows_busy)
                    print(f"{figure:<24}{name:<12}{cost:7.1f} ms  {note}", flush=True)
        for lesson, moved, first in () if args.figures else move_times(browser, base):
            shares.append(moved / first)
            print(f"{lesson:<28}move {moved:5.0f} ms, first visit {first:5.0f} ms", flush=True)
    over = sum(cost > plot / 2 for cost in costs)
    print(
        f"{len(costs)} controls: median {statistics.median(costs):.1f} ms, worst {max(costs):.1f}, "
        f"{over} over the limit of {plot / 2:.1f}; {len(busy)} show busy, worst "
        f"{max(busy, default=0):.0f} ms; worst move {max(shares, default=0):.2f} of a first visit "
        "(limit 0.20)"
    )
    return 1 if over or max(shares, default=0) > 0.2 else 0


if __name__ == "__main__":
    sys.exit(main())
