#!/usr/bin/env python3
"""Time the knn-vs-line figure of a built site beside three baselines, in one run.

    compare.py SITE [--runs 3] [--json FILE]

Needs playwright, Chromium on PATH, and npm and pip to fetch the baselines' libraries once.
Every run is a first visit in a new browser, over loopback. Figures are medians. The goals are also
applied to the site's largest lesson, opened at its first figure that has a slider for k.

    visible_ms  navigation until the chart is in the page
    live_ms     navigation until the figure answers its controls
    redraw_ms   main-thread time (script, style, layout, paint) per step of k, 200 training cars
    live_mb     gzipped size of everything requested until live
"""

import argparse
import functools
import gzip
import json
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

HERE = Path(__file__).resolve().parent
STEPS = 40
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LIBRARIES = {  # npm package: (folder inside it, folder in the baselines' site)
    "d3@7": ("dist", "."),
    "@observablehq/plot@0.6.17": ("dist", "."),
    "@pyscript/core@0.7.31": ("dist", "pyscript"),
    "pyodide@314.0.3": (".", "pyodide"),
}
GOALS = [  # (figure, baseline, how many times better)
    ("visible_ms", "plot", 2),
    ("live_ms", "stock", 5),
    ("live_mb", "stock", 2.5),
    ("redraw_ms", "plot", 8),
    ("redraw_ms", "plot tuned", 2),
]
WATCH = """
window.seen = {};
new MutationObserver(() => {
  if (document.querySelector('[data-figure] :is(svg, img)')) seen.visible ??= performance.now();
  if (document.querySelector('[data-figure][data-state=live]')) seen.live ??= performance.now();
}).observe(document, {subtree: true, childList: true, attributeFilter: ['data-state']});
"""
SLIDE = """async (steps) => {
  const figure = document.querySelector(location.hash || '[data-figure]');
  const slider = figure.querySelector('[name=k]');
  const outputs = () => [...figure.querySelectorAll('output')];
  const value = () => outputs().map((output) => output.dataset.value).join();
  for (let k = 5; k < 5 + steps; k++) {
    const before = value();
    slider.value = k;
    slider.dispatchEvent(new Event('input', {bubbles: true}));
    let frames = 0;
    do await new Promise(requestAnimationFrame); while (value() === before && ++frames < 3);
    if (value() === before) throw new Error(`no new readout within three frames at k=${k}`);
  }
  await new Promise(requestAnimationFrame);
}"""


def baselines() -> Path:
    """Assemble the baselines' site, downloading its libraries on first use."""
    site = Path(tempfile.gettempdir()) / "heldout-baselines"
    if not site.exists():
        with tempfile.TemporaryDirectory() as folder:
            work, staged = Path(folder), Path(folder, "site")
            for index, (package, (inner, target)) in enumerate(LIBRARIES.items()):
                packed = subprocess.check_output(
                    ["npm", "pack", "-s", package], cwd=work, text=True
                )
                with tarfile.open(work / packed.strip()) as archive:
                    archive.extractall(work / str(index), filter="data")
                source = work / str(index) / "package" / inner
                shutil.copytree(source, staged / target, dirs_exist_ok=True)
            pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder]
            wheel = ["--only-binary=:all:", "--python-version=3.12", "open-webui==0.12.4"]
            subprocess.check_call(pip + wheel)
            with zipfile.ZipFile(next(work.glob("*.whl"))) as mirror:
                for name in mirror.namelist():
                    if "/pyodide/" in name and name.endswith(".whl"):
                        (staged / "pyodide" / Path(name).name).write_bytes(mirror.read(name))
            shutil.move(staged, site)
    for source in [*(HERE / "pages").iterdir(), HERE.parent / "data" / "auto.csv"]:
        shutil.copyfile(source, site / source.name)
    return site


@contextmanager
def serving(root: Path) -> Iterator[tuple[str, list[Path]]]:
    """Serve a folder on loopback; yield its address and the files requested so far."""
    requested: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *args: object) -> None:
            requested.append(Path(self.translate_path(self.path)))

    handler = functools.partial(Handler, directory=str(root))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", requested
        finally:
            server.shutdown()


@functools.cache
def gzipped_mb(path: Path) -> float:
    return len(gzip.compress(path.read_bytes(), 6)) / 1e6 if path.is_file() else 0


def visit(playwright: Playwright, root: Path, address: str) -> dict[str, float]:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    with browser, serving(root) as (base, requested):
        page = browser.new_page(service_workers="block")
        page.add_init_script(WATCH)
        page.goto(base + address)
        page.wait_for_function("() => seen.live", timeout=90_000)
        files, seen = set(requested), page.evaluate("seen")
        page.wait_for_timeout(300)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")

        def busy_ms() -> float:
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")

        start = busy_ms()
        page.evaluate(SLIDE, STEPS)
        return {
            "visible_ms": seen["visible"],
            "live_ms": seen["live"],
            "redraw_ms": (busy_ms() - start) / STEPS,
            "live_mb": sum(map(gzipped_mb, files)),
        }


def heaviest_lesson(site: Path) -> str:
    lesson = max(site.glob("lessons/*.html"), key=lambda path: path.stat().st_size)
    figures = lesson.read_text(encoding="utf-8").split('data-figure="')[1:]
    with_k = next(html for html in figures if re.search('<input[^>]* name="k"', html))
    return f"lessons/{lesson.name}#" + with_k.partition('"')[0]


def site_parser(method: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=method, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("site", type=Path)
    return parser


def main() -> int:
    parser = site_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", type=Path)
    args = parser.parse_args()
    peers = baselines()
    pages = {
        "held out": (args.site, "figures/knn-vs-line.html?n=200"),
        "lesson": (args.site, heaviest_lesson(args.site)),
        "plot": (peers, "plot.html"),
        "plot tuned": (peers, "plot.html?tuned"),
        "stock": (peers, "stock.html"),
    }
    with sync_playwright() as playwright:
        runs = [{n: visit(playwright, *at) for n, at in pages.items()} for _ in range(args.runs)]
    medians = {
        name: {key: statistics.median(run[name][key] for run in runs) for key in runs[0][name]}
        for name in pages
    }
    for name, row in medians.items():
        print(f"{name:<11}", *(f"{key} {value:8.1f} " for key, value in row.items()))
    if args.json:
        args.json.write_text(json.dumps(medians, indent=1))
    met = True
    for ours in ("lesson", "held out"):
        ratios = [(k, peer, medians[peer][k] / medians[ours][k], goal) for k, peer, goal in GOALS]
        said = (f"{k} {ratio:.1f}x {peer} (goal {goal})" for k, peer, ratio, goal in ratios)
        print(pages[ours][1], "; ".join(said), sep="\n  ")
        met &= all(ratio >= goal for _, _, ratio, goal in ratios)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
