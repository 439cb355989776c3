"""For the browser tests. `tools.browser.wait_for_state` waits on body[data-state]."""

import gzip
import re
from pathlib import Path

import pytest

from rocwise.page.places import place_of
from tools.browser import wait_for_state
from tools.environment import NODE_MODULES

# Made up. Of the 100 pairs of a negative (1 to 10) and a positive (6 to 15), 10 are in the wrong order and 5 tie.
CSV = "ill,secret_score\n" + "".join(f"0,{score}\n1,{score + 5}\n" for score in range(1, 11))
AUC = 0.875
PROBE = Path(__file__).parents[1] / "browser" / "probe"
_MAIN_JOB = (Path(__file__).parent / "main-job.js").read_text(encoding="utf-8")


def check_main_job(page):
    """Analyse a small file through the page's public hooks. `page` needs only an `evaluate(script)`."""
    cell = page.evaluate(f"({_MAIN_JOB.strip().rstrip(';')})({CSV!r})")
    assert float(re.search(r"\.\d+", cell)[0]) == pytest.approx(AUC, abs=0.0051)


def settle(page):
    """Wait for the last step, and for any results that arrive after it."""
    page.wait_for_selector("body:not([data-state=loading], [data-state=busy], [data-running])", state="attached")


def press(page, selector):
    page.locator(selector).first.click()
    wait_for_state(page, "done")


def open_file(page, content, name="study.csv"):
    page.set_input_files("#data-file", {"name": name, "mimeType": "text/plain", "buffer": content})
    settle(page)


def choose(page, state, markers, positive=None):
    page.select_option("select[name=state]", state)
    if positive is not None:
        page.select_option("select[name=positive]", positive)
    for marker, direction in markers.items():
        page.locator(f"input[name=marker][value={_quoted(marker)}]").check()
        page.select_option(f"select[name={_quoted(f'direction:{marker}')}]", direction)
    wait_for_state(page, "done")


def _quoted(text):
    return '"' + "".join(f"\\{ord(character):06x}" for character in text) + '"'


def open_view(page, view):
    page.click(f"#views [data-place={place_of(view)}]")
    if view != "analyze":
        page.click(f"#subviews [data-view={view}]")
    settle(page)


def search(page, query):
    """Types in the search box and takes the first suggestion."""
    page.fill("#search", query)
    page.wait_for_selector("#found [data-find]")
    page.keyboard.press("Enter")
    page.wait_for_selector("#found", state="hidden")
    settle(page)


def set_option(page, name, value):
    """Sets a control, first going to the tab that has it and opening its fold."""
    page.wait_for_selector("body:not([data-state=loading], [data-state=busy])", state="attached")
    control = page.locator(f"[name={_quoted(name)}]").first
    for tab in page.locator(".toolbar .tabs button").all():
        if control.count():
            break
        tab.click()
        page.wait_for_selector("body:not([data-state=busy])", state="attached")
    control.evaluate("(control) => control.closest('details')?.setAttribute('open', '')")
    if control.evaluate("(control) => control.tagName") == "SELECT":
        control.select_option(value)
    else:
        control.fill(value)


def aucs(page):
    cells = page.locator("[data-result=auc]").evaluate_all("(all) => all.map((c) => [c.dataset.marker, c.textContent])")
    return {marker: float(text) for marker, text in cells}


def downloaded(page, selector):
    with page.expect_download() as download:
        page.locator(selector).first.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def exported(page, kind):
    page.click("#export-menu summary")
    return downloaded(page, f"#export-menu [data-export={kind}]")


def serious_axe_findings(page):
    page.wait_for_selector("body:not([data-state=busy])", state="attached")  # results fade while they are out of date
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run().then((results) => results.violations)")
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


def asset_path(site, name):
    (path,) = (site / "assets").glob(f"{name}.*.bin")
    return path


def replace_asset(site, name, content):
    asset_path(site, name).write_bytes(gzip.compress(content))
