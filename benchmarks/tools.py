#!/usr/bin/env python3
"""Time code cells, the workbench and the competition through their pages, in one run.

    tools.py SITE

A first plot, which uses pandas and matplotlib, is timed from navigation in a new browser, beside
the stock PyScript baseline. Memory is the size of the worker's heap, which never shrinks.
"""

import io
import shutil
import statistics
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from compare import QUIET, baselines, serving, site_parser, visit
from playwright.sync_api import Locator, Page, Playwright, expect, sync_playwright

SCRATCH = TemporaryDirectory()
LONG = 900_000  # milliseconds
HEAP = "async (at) => (await (await import(at)).started)._module.HEAPU8.length / 1e6"


@contextmanager
def new_page(playwright: Playwright) -> Iterator[Page]:
    with playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=QUIET
    ) as browser:
        yield browser.new_page(service_workers="block")


def seconds(part: Locator, action: Callable[[], object]) -> float:
    """From an action until the part is at rest again."""
    element, start = part.element_handle(), time.perf_counter()
    action()
    part.page.wait_for_function("e => e.dataset.state === 'live'", arg=element, timeout=LONG)
    return time.perf_counter() - start


def cell_runs(playwright: Playwright, base: str) -> tuple[float, ...]:
    with new_page(playwright) as page:
        page.goto(base + "lessons/density.html")
        cell = page.locator("[data-cell]").first
        seconds(cell, cell.scroll_into_view_if_needed)
        run = cell.get_by_role("button", name="Run").click
        first = seconds(cell, run)
        since_navigation = page.evaluate("performance.now()") / 1000
        expect(cell.locator("img[src^='data:']")).to_have_count(1)
        second = seconds(cell, run)
        cell.locator(".cm-content").fill("1")
        return since_navigation, first, second, seconds(cell, run)


def upload(name: str, content: bytes) -> Path:
    """On disk, since handing the bytes to the browser would take longer than reading them."""
    (path := Path(SCRATCH.name, name)).write_bytes(content)
    return path


def csv_of(columns: list[str], table: np.ndarray) -> bytes:
    np.savetxt(out := io.BytesIO(), table, "%.6g", ",", header=",".join(columns), comments="")
    return out.getvalue()


def random_table(rows: int, features: int) -> tuple[list[str], np.ndarray]:
    table = np.random.RandomState(rows).normal(size=(rows, features + 1)).round(4)
    table[:, -1] += np.sin(2 * table[:, 0])
    return [f"x{i}" for i in range(features + 1)], table


def workbench(playwright: Playwright, base: str, rows: int, features: int) -> str:
    content = csv_of(*random_table(rows, features))
    with new_page(playwright) as page:
        page.goto(base + "tools/workbench.html")
        bench = page.locator("[data-widget]")
        seconds(bench, bench.scroll_into_view_if_needed)
        seconds(bench, bench.get_by_role("button", name="Cars").click)  # starts the worker
        picker = bench.locator("[type=file]")
        read = seconds(bench, lambda: picker.set_input_files(upload("big.csv", content)))
        expect(bench.locator(".preview")).to_contain_text(f"{rows:,} rows")
        run = seconds(bench, bench.get_by_role("button", name="Run").click)
        expect(bench.locator("[data-view=density]")).to_have_count(1)
        runtime = page.evaluate("document.documentElement.dataset.runtime")
        heap = page.workers[0].evaluate(HEAP, runtime + "interpreter.js")
    return (
        f"read {read:5.1f} s ({len(content) / 1e6:.1f} MB), compare and "
        f"draw {run:5.1f} s, heap {heap:.0f} MB"
    )


def scoring(playwright: Playwright, base: str, entries: int) -> float:
    random, ids = np.random.RandomState(entries), np.arange(1000)
    key = csv_of(["id", "y"], np.column_stack([ids, random.normal(size=1000)]))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for entry in range(entries):
            guesses = np.column_stack([random.permutation(ids), random.normal(size=1000)])
            archive.writestr(f"{entry}.csv", csv_of(["id", "prediction"], guesses))
    with new_page(playwright) as page:
        page.goto(base + "tools/competition.html")
        board = page.locator("[data-widget=competition_board]")
        seconds(board, board.scroll_into_view_if_needed)
        pickers = board.locator("[type=file]")
        seconds(board, lambda: pickers.nth(0).set_input_files(upload("key.csv", key)))
        spent = seconds(
            board, lambda: pickers.nth(1).set_input_files(upload("all.zip", packed.getvalue()))
        )
        expect(board.locator(".status")).to_contain_text(f"{entries} ")
        return spent


def main() -> None:
    parser = site_parser(__doc__)
    with sync_playwright() as playwright, serving(parser.parse_args().site) as (base, _):
        runs = [
            (
                visit(playwright, baselines(), "stock.html")["live_ms"] / 1000,
                *cell_runs(playwright, base),
            )
            for _ in range(3)
        ]
        stock, opened, first, second, empty = map(statistics.median, zip(*runs, strict=True))
        print(f"stock PyScript live {stock:.1f} s")
        print(f"first plot {first:.1f} s from Run, {stock / first:.1f}x sooner (goal 2)")
        print(f"first plot {opened:.1f} s from navigation, {stock / opened:.1f}x sooner")
        print(f"second run {second:.2f} s; a cell that does nothing {empty:.2f} s", flush=True)
        for rows, features in ((1000, 8), (100_000, 1), (100_000, 8), (100_000, 50)):
            print(
                f"workbench {rows:>7,} by {features:<2}",
                workbench(playwright, base, rows, features),
                flush=True,
            )
        few, many = (scoring(playwright, base, entries) for entries in (50, 500))
        print(f"scoring 50 submissions {few:.1f} s, 500 {many:.1f} s: {many / few:.1f}x for 10x")


if __name__ == "__main__":
    main()
