"""`--lan`: the course over plain http, for a whole class at once."""

import gzip
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from types import SimpleNamespace

import ifaddr
import pytest
import segno
from playwright.sync_api import expect

from driving import awake, live, press, readouts, write_code
from heldout.site import room
from heldout.site.server import Server


@pytest.fixture(scope="module")
def port(site):
    with Server(0, lan=True) as server:
        server.site = site
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def test_everything_works_in_a_page_that_is_not_secure(new_page, port):
    page = new_page(base_url=f"http://room.test:{port}/", service_workers="allow")
    page.goto("")
    assert not page.evaluate("isSecureContext")
    expect(awake(page.locator("[data-widget=offline]"))).to_contain_text("only over https")
    with page.expect_download():
        press(awake(page.locator("[data-widget=progress]")), "Export progress")
    page.goto("lessons/density.html")
    figure = live(page, "density")
    assert readouts(figure)["flagged"] == 11
    figure.get_by_role("button", name="Copy link").click()
    assert f"http://room.test:{port}/lessons/density.html?" in figure.evaluate(
        "f => f.innerText + [...f.querySelectorAll('textarea, input')].map(i => i.value)"
    )
    write_code(cell := awake(page.locator("[data-cell]").first), "print(6 * 7)")
    press(cell, "Run")
    expect(cell.locator(".output")).to_have_text("42")
    page.get_by_role("link", name="Workbench").click()
    press(bench := awake(page.locator("[data-widget=workbench]")), "Cars")
    expect(bench.locator(".preview")).to_contain_text("horsepower")


def test_sixty_first_visits_at_once(new_page, port, site):
    base, paths = f"http://127.0.0.1:{port}", set()
    page = new_page(base_url=base + "/")
    page.on("request", lambda r: r.url.startswith(base) and paths.add(r.url.removeprefix(base)))
    page.goto("lessons/density.html")
    live(page, "density")
    files = {path: (site / path[1:]).read_bytes() for path in sorted(paths)}
    together = threading.Barrier(60)

    def arrives(path):
        _, headers, body = get(port, path, Accept_Encoding="gzip")
        whole = gzip.decompress(body) if headers["Content-Encoding"] else body
        return len(body) if whole == files[path] else None

    def visit(_):
        together.wait()
        with ThreadPoolExecutor(6) as connections:
            return sum(connections.map(arrives, files))

    with ThreadPoolExecutor(60) as students:
        sizes = list(students.map(visit, range(60)))
    assert len(set(sizes)) == 1
    assert sizes[0] < 0.6 * sum(map(len, files.values()))


def test_answers_are_cacheable(port, site):
    wasm = next(site.rglob("*.wasm")).relative_to(site).as_posix()
    _, headers, _ = get(port, f"/{wasm}")
    assert "immutable" in headers["Cache-Control"]
    assert (headers["Content-Type"], headers["Content-Encoding"]) == ("application/wasm", None)
    _, headers, _ = get(port, "/?a=1")
    assert headers["Cache-Control"] == "no-cache"
    assert get(port, "/", If_None_Match=headers["ETag"])[::2] == (304, b"")


@pytest.mark.parametrize(
    "path",
    [
        "/lessons/",
        "/.heldout-site.json",
        "/../mine.txt",
        "/%2e%2e/mine.txt",
        "/%00",
        "/" + "a" * 999,
    ],
    ids=lambda path: path[:20],
)
def test_nothing_but_the_sites_files_is_served(port, site, path):
    (site.parent / "mine.txt").write_text("private")
    assert get(port, path)[0] == 404


def test_the_invitation_has_the_rooms_address_first_and_as_a_qr_code(monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[ifaddr.IP(address, 24, name)])

    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*pair) for pair in found])
    said = room.invitation(8000, room.addresses())
    assert re.findall(r"http://([\d.]+)", said) == ["192.168.1.20", "172.17.0.1"]
    segno.make_qr("http://192.168.1.20:8000/").terminal(code := io.StringIO(), 2, compact=True)
    assert code.getvalue() in said
    assert "no network" in room.invitation(8000, [])
