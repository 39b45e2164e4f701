#!/usr/bin/env python3
"""Time each download, from the click until the file is saved, on a first visit.

    exports.py SITE

Every figure is saved in every format. The very first PNG and PDF also fetch and start matplotlib,
so they are shown apart. The baseline is a redraw in stock PyScript, which is a matplotlib PNG.
"""

import statistics
import time
from collections import defaultdict

from compare import baselines, serving, site_parser, visit
from playwright.sync_api import Locator, sync_playwright
from tools import LONG, csv_of, new_page, random_table, seconds, upload


def saving(part: Locator, name: str) -> float:
    button = part.get_by_role("button", name=name)
    button.focus()
    start = time.perf_counter()
    with part.page.expect_download(timeout=LONG) as download:
        part.page.keyboard.press("Enter")
    download.value.path()
    return time.perf_counter() - start


def main() -> None:
    parser = site_parser(__doc__)
    site, times = parser.parse_args().site, defaultdict(list)
    with sync_playwright() as playwright, serving(site) as (base, _):
        stock = visit(playwright, baselines(), "stock.html")
        print(f"stock PyScript: first PNG {stock['live_ms']:.0f} ms, then {stock['redraw_ms']:.0f}")
        with new_page(playwright) as page:
            page.goto(base + "figures/knn-vs-line.html")
            for path in sorted(site.glob("figures/*.html")):
                page.wait_for_selector("[data-figure][data-state=live]")
                page.evaluate("to => navigation.navigate(to).finished.then(() => 0)", path.name)
                figure = page.locator("[data-figure][data-state=live]")
                figure.get_by_text("Download", exact=True).click()
                for kind in ("SVG", "CSV", "PNG", "PDF"):
                    times[kind].append((saving(figure, kind), path.stem))
                page.wait_for_timeout(1000)  # Chromium drops downloads that come too fast
            for kind, ((first, _), *later) in times.items():
                middle, (worst, which) = statistics.median(t for t, _ in later), max(later)
                print(
                    f"{kind} first {first:.2f} s, median {middle:.2f}, worst {worst:.2f} ({which})"
                )
            page.goto(base + "tools/workbench.html")
            seconds(bench := page.locator("[data-widget]"), bench.scroll_into_view_if_needed)
            for rows in (1000, 100_000):
                table = upload(f"{rows}.csv", csv_of(*random_table(rows, 8)))
                seconds(bench, lambda at=table: bench.locator("[type=file]").set_input_files(at))
                seconds(bench, bench.get_by_role("button", name="Run").click)
                print(
                    f"predictions for {rows:,} rows {saving(bench, 'Download predictions'):.2f} s"
                )


if __name__ == "__main__":
    main()
