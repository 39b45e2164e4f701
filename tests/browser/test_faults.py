"""Downloads, storage and workers that fail. Running again must mend it, with no reload."""

import pytest
from playwright.sync_api import expect

from driving import awake, live, press, tool, value, write_code
from serving import Quiet, serving

TABLE = "<xss>x,<xss>y\n" + "".join(f"<xss>{n % 7},<xss>{n * n % 3}\n" for n in range(40))
FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
BLOCKED = "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('blocked') } })"
FULL = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...record) {
  const request = put.apply(this, record);
  this.transaction.abort(); // as a browser does over its quota
  return request;
}"""
WATCHED = """Worker = class extends Worker {
  constructor(...given) { window.lastWorker = super(...given) }
}"""


@pytest.fixture
def spoilt():
    """The endings of the paths that fail, each "missing" or "cut"."""
    return {}


@pytest.fixture
def flaky(new_page, site, spoilt):
    """A page whose server really hangs up, so that the browser's cache plays its part."""

    class Flaky(Quiet):
        def fault(self):
            return next((how for end, how in [*spoilt.items()] if self.path.endswith(end)), None)

        def send_head(self):
            return self.send_error(404) if self.fault() == "missing" else super().send_head()

        def copyfile(self, source, out):
            whole = source.read()
            out.write(whole[: len(whole) // 2] if self.fault() else whole)

    with serving(site, Flaky) as address:
        yield new_page(faults=True, base_url=address)


@pytest.mark.parametrize("ending", [".wasm", ".pack"])
def test_a_start_that_is_cut_off_can_be_retried(flaky, spoilt, ending):
    spoilt[ending] = "cut"
    flaky.goto("figures/density.html?width=10")
    expect(flaky.locator("[data-figure]")).to_have_attribute("data-state", "error")
    spoilt.clear()
    flaky.get_by_role("button", name="Retry").click()
    assert value(live(flaky, "density"), "width") == "10"


def test_a_cell_outlives_cut_downloads_and_a_dead_interpreter(flaky, spoilt):
    page = flaky
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    page.add_init_script(WATCHED)
    page.goto("tools/console.html")
    cell = awake(page.locator("[data-cell]"))
    output, status = cell.locator(".output"), cell.locator(".status")
    spoilt["numpy.pack"] = "cut"
    for code, said in {
        "import js; js.self.close()": "stopped with an error",
        "import os; os.abort()": "Your code is kept",
        "import numpy": "Your code is kept",  # fetched ahead, on its name
        "int(__import__('num' + 'py').ones(3).sum())": "numpy could not be downloaded",
    }.items():
        write_code(cell, code)
        press(cell, "Run")
        expect(status).to_contain_text(said)
    spoilt.clear()
    press(cell, "Run")
    expect(output).to_have_text("3")
    page.evaluate("lastWorker.terminate()")  # which no event reports
    cell.get_by_role("button", name="Run", exact=True).click()
    press(cell, "Stop")
    press(cell, "Run")
    expect(output).to_have_text("3")
    expect(cell.locator(".notes")).to_contain_text("not being saved")


def test_the_workbench_outlives_its_downloads_its_worker_its_file_and_full_storage(
    flaky, spoilt, tmp_path
):
    page = flaky
    page.add_init_script(WATCHED)
    page.goto("tools/workbench.html")
    devtools, origin = page.context.new_cdp_session(page), {"origin": page.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    bench = tool(page, "workbench")
    spoilt["pandas.pack"] = "missing"
    (path := tmp_path / "mine.csv").write_text(TABLE)
    bench.locator("[type=file]").set_input_files(path)
    expect(bench.locator(".refusal")).to_contain_text("pandas.pack is gone")
    path.unlink()
    spoilt["pandas.pack"] = "cut"
    press(bench, "Try again")
    expect(bench.locator(".refusal")).to_contain_text("mine.csv was not read")
    spoilt.clear()
    press(bench, "Try again")
    expect(bench.locator(".preview")).to_contain_text("40 rows")
    expect(bench.locator(".notes")).to_contain_text("blocked or full")

    page.evaluate("lastWorker.terminate()")  # which no event reports
    bench.get_by_role("button", name="Run", exact=True).click()
    press(bench, "Cancel")
    press(bench, "Run")
    page.workers[-1].evaluate("onmessage = () => { throw new Error('killed') }; 0")
    press(bench, "Run")
    expect(bench.locator(".status")).to_contain_text("Try again")
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    press(bench, "Run")
    expect(bench.locator("[data-view=scores]")).to_be_visible()
    expect(bench.locator(".notes")).to_be_empty()
    expect(bench.locator(".results")).to_contain_text("<xss>")
    expect(page.locator("xss")).to_have_count(0)


@pytest.mark.parametrize("spoil", [BLOCKED, FULL], ids=["blocked", "full"])
def test_a_competition_without_storage_says_so_and_lasts_between_pages(page, spoil):
    page.add_init_script(spoil)
    page.goto("tools/competition.html")
    board, solo = tool(page, "competition_board"), tool(page, "competition_solo")
    board.locator(".for-submissions input").first.set_input_files(FILE)
    press(solo, "Submit")
    for part in (board, solo):
        expect(part.locator(".notes")).to_contain_text("blocked or full")
    for address in ("gradebook.html", "competition.html"):
        page.evaluate("to => navigation.navigate(to).finished.then(() => 0)", address)
    expect(tool(page, "competition_board").locator(".status")).to_contain_text("1 file waiting")
    expect(tool(page, "competition_solo").locator("tbody")).to_contain_text("You")
