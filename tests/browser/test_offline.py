"""The service worker: saving the course, and meeting a new version of it."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import heldout
from driving import awake, live, press, readouts, write_code
from heldout.site import offline
from heldout.site.build import build
from serving import Quiet, serving

PLOT = 'import pandas as pd\nprint(len(pd.read_csv("data/auto.csv").plot().lines))'
LESSON = "# One\n\nVersion {}.\n\n![](figure:density)\n\n```python cell mine\nprint(1)\n```\n"


class Host:
    """A static server under a sub-path, whose site can be changed, damaged or stopped."""

    def __init__(self, site):
        self.site, self.broken, self.asked, self.caching = site, "", [], ""
        self.stack, host = ExitStack(), self

        class Handler(Quiet):
            def translate_path(self, path):
                self.directory = str(host.site)
                host.asked.append(path)
                return super().translate_path(path.removeprefix("/ml"))

            def end_headers(self):
                if host.caching:
                    self.send_header("Cache-Control", host.caching)
                super().end_headers()

            def copyfile(self, source, output):
                content = source.read()
                cut = host.broken and self.path.endswith(host.broken)
                output.write(content[: len(content) // 2] if cut else content)

        self.base = self.stack.enter_context(serving(site, Handler)) + "ml/"
        self.stop = self.stack.close


@pytest.fixture
def visit(new_page):
    with ExitStack() as stack:

        def start(site, **options):
            stack.callback((host := Host(site)).stop)
            return host, new_page(base_url=host.base, service_workers="allow", **options)

        yield start


@pytest.fixture
def versions(source, tmp_path):
    """Two deploys, which differ in a lesson and in the runtime."""
    for number in (1, 2):
        (source / "lessons" / "one.md").write_text(LESSON.format(number))
        with (source / "static" / "page.css").open("a") as styles:
            styles.write(f":root {{ --version: {number} }}")
        build(tmp_path / f"v{number}", source)
    return tmp_path / "v1", tmp_path / "v2"


def saver(page):
    page.goto("")
    return awake(page.locator("[data-widget=offline]"))


def save(page):
    press(panel := saver(page), "Save for offline")
    return panel.locator(".status")


def version(page):
    """As the text has it, and as the styles do."""
    page.goto("lessons/one.html")
    live(page, "density")
    styled = page.evaluate("getComputedStyle(document.body).getPropertyValue('--version')")
    return page.locator(".lede").inner_text(), styled


def update(page):
    """Look for a new version, as a browser does on a visit, and say how its install ended."""
    return page.evaluate(
        """async () => {
          const { installing: next } = await (await navigator.serviceWorker.ready).update();
          while (next && !["activated", "redundant"].includes(next.state))
            await new Promise((go) => next.addEventListener("statechange", go));
          return next?.state;
        }"""
    )


def test_everything_works_once_saved_and_the_server_is_stopped(visit, site):
    host, page = visit(site)
    expect(save(page)).to_contain_text("The whole course now works offline")
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    refusals = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {refusal["errorId"] for refusal in refusals} <= {"in-incognito"}
    host.stop()
    devtools.send("Network.clearBrowserCache")

    paths = [p.relative_to(site).as_posix() for p in site.rglob("[!.]*") if p.is_file()]
    paths = sorted(set(paths) - {"course.html", offline.NAME})
    sizes = "all => Promise.all(all.map(async p => (await (await fetch(p)).blob()).size))"
    assert page.evaluate(sizes, paths) == [(site / path).stat().st_size for path in paths]

    page.goto("lessons/what-a-model-keeps.html?knn-vs-line.k=7#knn-vs-line")
    wanted = heldout.figure("knn-vs-line", k=7).readouts
    assert readouts(live(page, "knn-vs-line")) == pytest.approx(wanted)
    page.get_by_role("link", name="Console").click()
    write_code(
        cell := awake(page.locator("[data-cell=console]")), PLOT + "\n__import__('open'+'pyxl');"
    )
    press(cell, "Run")
    expect(cell.locator(".status")).to_have_text("Done.")
    expect(cell.locator(".output img")).to_be_visible()
    page.goto("tools/workbench.html")
    press(bench := awake(page.locator("[data-widget=workbench]")), "Cars")
    expect(bench.locator(".preview")).to_contain_text("horsepower")
    expect(saver(page).locator(".status")).to_contain_text("Saved: all")


def test_one_visit_keeps_the_lessons_and_says_that_more_is_left(visit, site):
    host, page = visit(site)
    expect(saver(page).locator(".status")).to_contain_text("MB still to save")
    host.stop()
    page.goto("figures/density.html?width=10")
    assert readouts(live(page, "density")) == heldout.figure("density", width=10).readouts


def test_a_save_that_is_cut_off_says_so_and_goes_on_from_there(visit, site):
    host, page = visit(site, faults=True)
    host.broken = "pandas.pack"
    expect(save(page)).to_contain_text("Not saved")
    host.broken, host.asked = "", []
    expect(save(page)).to_contain_text("Saved: all")
    assert not [path for path in host.asked if "matplotlib" in path or "wasm" in path]


def test_a_new_deploy_arrives_whole_or_not_at_all_and_keeps_work(visit, versions):
    host, page = visit(versions[0], faults=True)
    expect(save(page)).to_contain_text("Saved: all")
    assert version(page) == ("Version 1.", "1")
    write_code(awake(page.locator("[data-cell]")), "print('my own')")

    host.site, host.broken = versions[1], "course.css"
    assert update(page) == "redundant"
    assert version(page) == ("Version 1.", "1")

    update(page)  # let the try that the visit began come to its end
    host.broken, host.asked = "", []
    assert update(page) == "activated"
    expect(page.locator(".newer")).to_be_visible()
    assert not [path for path in host.asked if path.endswith((".pack", ".wasm"))]
    host.stop()

    press(cell := awake(page.locator("[data-cell]")), "Run")  # the old page, still open
    expect(cell.locator(".output")).to_have_text("my own")
    assert version(page) == ("Version 2.", "2")
    press(cell := awake(page.locator("[data-cell]")), "Run")
    expect(cell.locator(".output")).to_have_text("my own")
    expect(saver(page).locator(".status")).to_contain_text("Saved: all")


def test_an_author_sees_an_edit_on_the_first_reload(visit, versions):
    for site in versions:
        offline.make_preview(site)
    host, page = visit(versions[0])
    host.caching = "no-cache"  # as in `heldout serve`. Else a browser guesses, from a file's age.
    expect(saver(page).locator(".status")).to_contain_text("MB still to save")
    host.site = versions[1]
    assert version(page) == ("Version 2.", "2")
