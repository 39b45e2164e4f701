"""Finding what would keep a reader out of a page. Each check returns a list of faults."""

from functools import cache
from pathlib import Path
from typing import get_args

from playwright.sync_api import expect

from heldout.chart.marks import Role
from heldout.site.runtime import npm

WIDE, NARROW = {"width": 1280, "height": 900}, {"width": 360, "height": 700}
ZOOMED = {"width": 640, "height": 450}  # the wide window at 200%
SMALLEST_TEXT = 11  # pixels


def go(page, path):
    """Follow a link within the site, which keeps Python running."""
    page.evaluate(
        "path => navigation.navigate(document.documentElement.dataset.root + path).finished", path
    )


def wake_all(page):
    page.wait_for_function(
        """() => [...document.querySelectorAll("[data-widget]")].every((part) => {
          part.dispatchEvent(new Event("heldout:wake"));
          return part.dataset.state === "live";
        })""",
        polling=50,
        timeout=90_000,
    )


def unfold(page):
    """Open every fold. Long tables and listings are cut short, since axe is slow on them and the
    rest is more of the same."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    expect(page.locator(".tables:not(:has(.series))")).to_have_count(0)
    page.evaluate(
        """() => document.querySelectorAll(
             ":is(.series, .plotted) tbody tr:nth-child(n + 3), .code pre code > :nth-child(n + 12)"
           ).forEach((repeat) => repeat.remove())"""
    )


@cache
def _axe():
    return (npm.packages(Path(__file__).parent / "axe") / "axe-core/axe.min.js").read_text("utf-8")


def violations(page):
    """Of WCAG 2.2, levels A and AA."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())  # the page's policy would refuse a script element
    return page.evaluate(
        """async () => {
          const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
          const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
          const { violations } = await axe.run(options);
          return violations.flatMap(({ id, nodes }) => nodes.map((node) =>
            `${id}: ${node.target} ${node.failureSummary.split("\\n")[1]}`));
        }"""
    )


def misfits(page):
    """Sideways scrolling, and chart text that is too small or runs off the screen."""
    return page.evaluate(
        """(smallest) => {
          const { scrollWidth, clientWidth } = document.documentElement;
          const faults = scrollWidth > clientWidth ? [`${scrollWidth} px in ${clientWidth}`] : [];
          // A figure clips what overflows it, and so would hide this from the page's own width.
          for (const part of document.querySelectorAll(".stage *:not(svg *, .scroller *)")) {
            const { left, right } = part.getBoundingClientRect();
            if (left < 0 || right > clientWidth) faults.push(`${part.className} is cut off`);
          }
          for (const text of document.querySelectorAll(".chart text")) {
            const { left, right, width } = text.getBoundingClientRect();
            if (!width) continue;
            const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().d;
            if (size < smallest) faults.push(`“${text.textContent}” is ${size} px`);
            if (left < 0 || right > clientWidth) faults.push(`“${text.textContent}” is cut off`);
          }
          return faults;
        }""",
        SMALLEST_TEXT,
    )


def undescribed(page):
    """Charts that lack a description or their data, and plots that lack an account."""
    return page.evaluate(
        """() => [
          ...[...document.querySelectorAll(".drawing")].filter((drawing) => {
            const tables = drawing.closest(".chart").querySelector(".tables:has(td)");
            const words = drawing.ariaLabel;
            return words.length < 20 || !tables?.textContent.includes(words);
          }).map((drawing) => `chart “${drawing.ariaLabel}”`),
          ...[...document.querySelectorAll(".output img")]
            .filter((plot) => !/\\d/.test(plot.alt) || !plot.matches(":has(+ .plotted td)"))
            .map((plot) => `plot “${plot.alt}”`),
        ]"""
    )


def contrasts(page):
    """Of each role's words and marks on a chart's ground, which axe leaves undecided."""
    violations(page)  # for its colour arithmetic
    return page.evaluate(
        """() => {
          const { Color, getContrast } = axe.commons.color;
          const probe = document.querySelector(".chart").appendChild(document.createElement("i"));
          const colour = (name) => {
            probe.style.color = `var(${name})`;
            return new Color().parseString(getComputedStyle(probe).color);
          };
          return Object.fromEntries(ROLES.map((role) => {
            probe.className = role;
            const on = (name) => getContrast(colour("--ground"), colour(name));
            return [role, { words: on("--word"), marks: on("--hue") }];
          }));
        }""".replace("ROLES", str(list(get_args(Role))))
    )


def places(page):
    """Where each block, button and output is, once the fonts have come."""
    return page.evaluate(
        """async () => {
          document.body.offsetHeight;
          await document.fonts.ready;
          const parts = "main > *, main button, .editor, .plot, .output, .readout, .colophon";
          return [...document.querySelectorAll(parts)].filter((part) => part.offsetParent)
            .map((part) => {
              const { x, y } = part.getBoundingClientRect();
              return [`${part.localName} ${part.id} ${part.className}`, x, y + scrollY];
            });
        }"""
    )


def jump(before, after):
    """The first thing to have moved by more than a pixel. What follows moves with it."""
    for (name, x, y), (now, x_now, y_now) in zip(before, after, strict=False):
        if name != now or max(abs(x - x_now), abs(y - y_now)) > 1:
            return [f"{name} at {x:.0f}, {y:.0f} became {now} at {x_now:.0f}, {y_now:.0f}"]
    return []
