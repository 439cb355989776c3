"""Nothing leaves the device, and nothing of the user's stays on it."""

import re
import shutil
import time
from functools import partial
from pathlib import Path

import pytest

from support.pages import check_main_job, replace_asset
from tools import serve

LEAKS = (Path(__file__).parent / "leaks.js").read_text(encoding="utf-8")
ROUTES = {"fetch", "xhr", "socket", "events", "import"}
UNTIL_DONE = """new Promise((done) => setInterval(() => document.body.dataset.state == "error" && done(), 50))"""


@pytest.fixture
def outsider():
    """A second origin on loopback: its address, and the paths that it was asked for."""
    heard = set()

    class Listener(serve.QuietHandler):
        def do_GET(self):
            heard.add(self.path[1:])
            self.send_error(404)

    with serve.in_background(Listener) as address:
        yield address, heard


def test_the_policy_names_no_other_origin(site):
    for name in ("index.html", "rocwise.html"):
        html = (site / name).read_text(encoding="utf-8")
        found = re.search(r'"Content-Security-Policy" content="(default-src \'none\';[^"]*)"', html)
        assert found.start() < min(html.index("<script"), html.index("<style"))
        sources = {source for rule in found[1].split(";") for source in rule.split()[1:] if "sha256" not in source}
        allowed = {"'none'", "'wasm-unsafe-eval'", "'unsafe-inline'", "data:", "blob:"}
        assert sources <= allowed | ({"'self'"} if name == "index.html" else set())
        assert "'unsafe-inline'" not in re.search("script-src[^;]*", found[1])[0]


def test_the_worker_is_bound_by_the_policy(any_browser, site, tmp_path, outsider):
    """The worker's script is swapped for one that tries to call out. Without the policy, it gets through."""
    address, heard = outsider
    copy = shutil.copytree(site, tmp_path / "site")
    replace_asset(copy, "worker", f"{LEAKS}; await leak({address!r}); setTimeout(() => {{ throw 'done' }})".encode())
    index = (copy / "index.html").read_text(encoding="utf-8")
    (copy / "unbound.html").write_text(index.replace("Content-Security-Policy", "nothing"), encoding="utf-8")

    with serve.hosted(copy) as url:
        any_browser.goto(url)
        any_browser.evaluate(UNTIL_DONE)
        assert heard == set()
        any_browser.goto(url + "unbound.html")
        any_browser.evaluate(UNTIL_DONE)
        assert heard == ROUTES


def test_the_worker_cannot_reach_even_its_own_host(any_browser, site, tmp_path):
    heard, copy = set(), shutil.copytree(site, tmp_path / "site")

    class Host(serve.QuietHandler):
        def do_GET(self):
            heard.add(self.path[1:])
            super().do_GET()

    with serve.in_background(partial(Host, directory=copy)) as address:
        replace_asset(
            copy, "worker", f"{LEAKS}; await leak({address!r}); setTimeout(() => {{ throw 'done' }})".encode()
        )
        any_browser.goto(address)
        any_browser.evaluate(UNTIL_DONE)
    assert "" in heard
    assert heard & ROUTES == set()


def test_neither_the_page_nor_the_real_worker_can_call_out(new_page, either_url, outsider):
    address, heard = outsider
    page = new_page(strict=False)
    page.goto(either_url)
    check_main_job(page)
    attempt = f"async () => {{ {LEAKS}; await leak({address!r}); }}"
    page.workers[0].evaluate(attempt)
    page.evaluate(attempt)
    page.evaluate(
        """(url) => {
          navigator.sendBeacon(url + "beacon");
          const tags = `<img src=${url}img><iframe src=${url}frame></iframe><link rel=stylesheet href=${url}css>`;
          document.body.insertAdjacentHTML("beforeend", `${tags}<form id=out action=${url}form></form>`);
          document.getElementById("out").submit();
        }""",
        address,
    )
    time.sleep(0.5)
    assert heard == set()
    assert page.workers[0].evaluate("origin") == "null"


def test_an_analysis_asks_only_for_the_sites_files_and_stores_nothing_else(page, site):
    asked = []

    class Recorder(serve.QuietHandler):
        def parse_request(self):
            asked.append(self.raw_requestline.decode().split()[:2])
            return super().parse_request()

    with serve.in_background(partial(Recorder, directory=site)) as address:
        elsewhere = []
        page.context.on("request", lambda request: elsewhere.append(request.url))
        page.goto(address)
        check_main_job(page)
        page.evaluate("navigator.serviceWorker.ready")
        cached = page.evaluate(
            "caches.keys().then(([name]) => caches.open(name)).then((c) => c.keys()).then((r) => r.map((e) => e.url))"
        )
    files = {"/", *(f"/{path.relative_to(site).as_posix()}" for path in site.rglob("*"))}
    assert all(method == "GET" and path in files for method, path in asked), asked
    assert all(url.startswith((address, "data:", "blob:")) for url in elsewhere), elsewhere
    assert cached and all(url.removeprefix(address[:-1]) in files for url in cached)
    assert page.evaluate("indexedDB.databases()") == page.context.cookies() == []
    assert "secret" not in page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state, location.href])")
