"""Downloads, storage and workers that fail. Running again must mend it, with no reload."""

import pytest
from playwright.sync_api import expect

from driving import awake, press, tool, write_code

TABLE = "<xss>x,<xss>y\n" + "".join(f"<xss>{n % 7},<xss>{n * n % 3}\n" for n in range(40))
FILE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
BLOCKED = "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('blocked') } })"
FULL = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...record) {
  const request = put.apply(this, record);
  if (!window.roomAgain) this.transaction.abort(); // as a browser does over its quota
  return request;
}"""
WATCHED = """Worker = class extends Worker {
  constructor(...given) { window.lastWorker = super(...given) }
}"""


def cut_off(route):
    whole = route.fetch().body()
    route.fulfill(body=whole[: len(whole) // 2])


def missing(route):
    route.fulfill(status=404)


def test_a_cell_outlives_cut_downloads_and_a_dead_interpreter(new_page):
    page = new_page(faults=True)
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    page.add_init_script(WATCHED)
    page.goto("tools/console.html")
    cell = awake(page.locator("[data-cell]"))
    output, status = cell.locator(".output"), cell.locator(".status")
    # The first is fetched ahead, on its name; the second only when it is imported.
    for name in ("'numpy'", "'num' + 'py'"):
        for death in ("import os; os.abort()", "import js; js.self.close()"):
            write_code(cell, death)
            press(cell, "Run")
        page.context.route("**/numpy-*.pack", cut_off)
        write_code(cell, f"int(__import__({name}).ones(3).sum())")
        press(cell, "Run")
        expect(status).to_contain_text("Your code is kept: run it again.")
        page.context.unroute_all()
        press(cell, "Run")
        expect(output).to_have_text("3")
    page.evaluate("lastWorker.terminate()")  # which no event reports
    cell.get_by_role("button", name="Run", exact=True).click()
    press(cell, "Stop")
    press(cell, "Run")
    expect(output).to_have_text("3")
    expect(cell.locator(".notes")).to_contain_text("not being saved")


def test_the_workbench_outlives_its_downloads_its_worker_its_file_and_full_storage(
    new_page, tmp_path
):
    page = new_page(faults=True)
    page.add_init_script(FULL)
    page.add_init_script(WATCHED)
    page.goto("tools/workbench.html")
    bench = tool(page, "workbench")
    page.context.route("**/pandas-*.pack", missing)
    (path := tmp_path / "mine.csv").write_text(TABLE)
    bench.locator("[type=file]").set_input_files(path)
    expect(bench.locator(".refusal")).to_contain_text("404")
    path.unlink()
    page.context.route("**/pandas-*.pack", cut_off)
    press(bench, "Try again")
    expect(bench.locator(".refusal")).to_contain_text("mine.csv was not read")
    page.context.unroute_all()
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
    page.evaluate("roomAgain = true")
    press(bench, "Run")
    expect(bench.locator("[data-view=scores]")).to_be_visible()
    expect(bench.locator(".notes")).to_be_empty()
    expect(bench.locator(".views")).to_contain_text("<xss>1")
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
