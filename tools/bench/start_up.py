"""From navigation to a ready engine with empty caches, beside stock Pyodide importing numpy; and the sizes."""

import shutil
import statistics
from collections.abc import Iterator
from functools import partial

from tools import browser, environment, packs
from tools.bench.harness import Bench, medians
from tools.bench.table import Row

# The page's own clock, so that the driver's delays are not counted.
_WATCH = """
window.moments = {};
new MutationObserver(() => {
  const seen = { usable: document.querySelector("#data-file") && document.querySelector("#assets"),
                 ready: document.querySelector("body[data-state=ready]") };
  for (const name in seen) if (seen[name]) moments[name] ??= performance.now() / 1000;
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
"""
_FIRST_SCREEN = "Math.max(moments.usable, performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000)"
_DOWNLOADED = "performance.getEntries().reduce((bytes, entry) => bytes + (entry.encodedBodySize ?? 0), 0)"
_STOCK = """<!doctype html><link rel="icon" href="data:,"><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location).href] });
pyodide.pyimport("numpy");
document.body.dataset.state = "ready";
</script>"""


def run(bench: Bench) -> Iterator[Row]:
    urls = {"site": bench.site_url, "single file": bench.single_file_url, "stock": _stock_site(bench)}
    first_screens: dict[str, list[float]] = {"site": [], "single file": []}
    downloads = {}

    def start(name: str) -> float:
        with bench.blank_page() as page:
            page.add_init_script(_WATCH)
            page.goto(urls[name], wait_until="commit")
            browser.wait_for_state(page, "ready")
            if name in first_screens:
                first_screens[name].append(page.evaluate(_FIRST_SCREEN))
            downloads[name] = page.evaluate(_DOWNLOADED) / 1e6
            return float(page.evaluate("moments.ready"))

    site, single, stock = medians(*(partial(start, name) for name in urls))
    peer = "stock Pyodide, import numpy"
    yield Row("Ready, site", site, peer=stock, peer_name=peer)
    yield Row("Ready, single file", single, peer=stock, peer_name=peer)
    for name, times in first_screens.items():
        yield Row(f"First screen, {name}", statistics.median(times))
    yield Row("Download until ready", downloads["site"], "MB")
    yield Row("Single file", (bench.site / "rocwise.html").stat().st_size / 1e6, "MB")


def _stock_site(bench: Bench) -> str:
    folder = shutil.copytree(packs.PYODIDE, bench.scratch / "stock")
    numpy = next(wheel for wheel in environment.wheels("page") if wheel.name.startswith("numpy"))
    shutil.copy(numpy, folder)
    (folder / "index.html").write_text(_STOCK % numpy.name, encoding="utf-8")
    return bench.host(folder)
