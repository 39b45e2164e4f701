"""What the tools keep between visits."""

import json
from pathlib import Path

from playwright.sync_api import expect

from driving import press, tool

STORED = json.loads((Path(__file__).parents[1] / "stored" / "shelf-1.json").read_text("utf-8"))
PUT = """(records) => new Promise((done) => {
  const opening = indexedDB.open("heldout:1:some/course/:held-out:", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("shelf");
    for (const [key, { files, ...rest }] of Object.entries(records))
      store.put({ files: files.map(({ name, text }) => new File([text], name)), ...rest }, key);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def test_version_1_opens_and_can_be_worked_on(page):
    page.goto("index.html")
    tool(page, "progress")  # until Python has started, IndexedDB is a stand-in
    page.evaluate(PUT, STORED)
    page.goto("tools/competition.html")
    maker = tool(page, "competition_maker")
    expect(maker.get_by_role("checkbox", name="z")).not_to_be_checked()
    with page.expect_download() as download:
        maker.get_by_role("button", name="answer key").click()
    assert download.value.path().read_text().startswith("id,y,Usage\nr11718,9,Private\n")
    expect(tool(page, "competition_solo").locator(".status")).to_contain_text("to the private one")
    board = tool(page, "competition_board")
    expect(board.locator("tbody .score")).to_have_text(["1.000", "7.000"])
    board.get_by_text("Files kept").click()
    press(board, "Remove bo.csv")
    expect(board.locator("tbody .score")).to_have_text(["7.000"])

    page.evaluate("navigation.navigate('workbench.html').finished.then(() => 0)")
    bench = tool(page, "workbench")
    expect(bench.locator(".preview")).to_contain_text("mine.csv: 20 rows")
    expect(bench.get_by_label("Seed")).to_have_value("7")
    expect(bench.locator("[name=features]:checked + span")).to_have_text(["kind", "z"])


def test_one_tabs_settings_are_never_joined_to_another_tabs_files(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("tools/competition.html")
    first, second = tool(page, "competition_board"), tool(other, "competition_board")
    key, *submissions = (
        {"name": file["name"], "mimeType": "text/csv", "buffer": file["text"].encode()}
        for file in STORED["competition_board"]["files"]
    )
    first.locator(".for-submissions input").first.set_input_files(submissions)
    first.locator(".for-key input").set_input_files(key)
    press(first, "Reveal private scores")
    second.locator(".for-submissions input").first.set_input_files(submissions[0])
    expect(second.locator(".status")).to_contain_text("1 file waiting")
    press(first, "Back to public")

    other.reload()
    second = tool(other, "competition_board")
    expect(second.locator("tbody th")).to_have_text(["ada.csv", "bo.csv"])
    expect(second.locator(".held li")).to_have_count(3)
