"""Make the manual's pictures from the built page in dist/: python -m tools.pictures

The picture of the manuscript needs LibreOffice and pdftoppm.
"""

import io
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from tools import serve
from tools.browser import chromium, wait_for_state
from tools.cache import ROOT

DOCS = ROOT / "docs"
MANUSCRIPT = "manuscript.docx"
_WIDTH = 1280
# The steps of the tutorial that have a picture, and the height of the window for each.
_HEIGHTS = {"question": 740, "summary": 865, "cutoffs": 1060, "report": 705}
_NAMES = {
    "group_names:cases": "Depression",
    "group_names:controls": "No depression",
    "labels:diagnosis": "Interview diagnosis",
    "labels:screen_long": "Long screen",
    "labels:screen_short": "Short screen",
    "labels:wellbeing": "Well-being",
}


def _settle(page: Page) -> None:
    page.wait_for_selector("body:not([data-state=loading], [data-state=busy], [data-running])", state="attached")


def _click(page: Page, selector: str) -> None:
    page.locator(selector).locator("visible=true").first.click()
    _settle(page)


def _type(page: Page, name: str, text: str) -> None:
    field = page.locator(f'input[name="{name}"]').first
    field.evaluate("(field) => field.closest('details')?.setAttribute('open', '')")
    field.fill(text)
    field.blur()
    _settle(page)


def _download(page: Page, label: str, path: Path) -> Path:
    with page.expect_download() as download:
        _click(page, f'button:text-is("{label}")')
    download.value.save_as(path)
    return path


def follow_tutorial(page: Page, folder: Path) -> Iterator[str]:
    """Takes the steps of docs/tutorial.md, and names each screen that it stops at. Downloads go to `folder`."""
    yield "welcome"
    data = _download(page, "Download the example (made-up data)", folder / "example-study.xlsx")
    page.set_input_files("#data-file", data)
    page.select_option("select[name=state]", "diagnosis")
    for marker in ("screen_long", "screen_short", "wellbeing"):
        page.check(f"input[name=marker][value={marker}]")
        _settle(page)
    yield "question"
    _click(page, 'button:has-text("Lower")')
    _click(page, "#tab-summary")
    yield "summary"
    _click(page, 'button:text-is("See who and why")')
    yield "data"

    _click(page, "#tab-cutoffs")
    _type(page, "prevalence", "10%")
    _type(page, "probes:screen_long", "10")
    yield "cutoffs"
    _click(page, 'button:text-is("Use in the report")')
    yield "chosen"
    _click(page, 'button:text-is("It was prespecified")')
    yield "prespecified"
    _click(page, "#tab-compare")
    yield "compare"

    _click(page, "#tab-report")
    page.select_option("select[name=style]", "medical")
    for name, text in _NAMES.items():
        _type(page, name, text)
    for column in ("age", "clinic"):
        _click(page, f"input[name=baseline][value={column}]")
    _click(page, 'button:text-is("One column")')
    yield "report"
    _download(page, "Word report", folder / MANUSCRIPT)
    for label, name in (("Figure as TIFF", "figure.tiff"), ("Saved analysis (no data)", "analysis.json")):
        _click(page, "#export-menu summary")
        yield "export"
        _download(page, label, folder / name)


def _save(picture: Image.Image, path: Path) -> None:
    """With a palette, which makes the file a third of the size."""
    path.parent.mkdir(exist_ok=True)
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def _screen(page: Page, height: int) -> Image.Image:
    page.set_viewport_size({"width": _WIDTH, "height": height})
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def _first_pages(document: Path) -> Image.Image:
    """The manuscript's first two pages, side by side."""
    folder, pdf = document.parent, document.with_suffix(".pdf")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", document], cwd=folder, check=True)
    subprocess.run(["pdftoppm", "-png", "-r", "75", "-l", "2", pdf, "page"], cwd=folder, check=True)
    left, right = map(Image.open, sorted(folder.glob("page-*.png")))
    gap = 12
    both = Image.new("RGB", (left.width + right.width + 3 * gap, left.height + 2 * gap), "lightgrey")
    both.paste(left, (gap, gap))
    both.paste(right, (left.width + 2 * gap, gap))
    return both


def main() -> None:
    with serve.hosted(ROOT / "dist") as address, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        example, page = (browser.new_page(viewport={"width": _WIDTH, "height": 900}) for _ in range(2))
        for each in (example, page):
            each.goto(address)
            wait_for_state(each, "ready")
        _click(example, "#example")
        _save(_screen(example, 1180), DOCS / "screenshot.png")
        for step in follow_tutorial(page, Path(folder)):
            if step in _HEIGHTS:
                _save(_screen(page, _HEIGHTS[step]), DOCS / f"pictures/{step}.png")
        _save(_first_pages(Path(folder) / MANUSCRIPT), DOCS / "pictures/manuscript.png")


if __name__ == "__main__":
    main()
