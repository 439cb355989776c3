import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from rocwise.page.charts import as_printed, on_screen
from support.figures import awkward_figures, faults
from support.pages import downloaded, press, set_option, settle
from tools.cache import ROOT
from tools.site import bundle

_MEASURE = """(json) => {
  const drawing = JSON.parse(json);
  return drawing.layouts.map((layout) => {
    const svg = drawChart(drawing, layout);
    svg.style = `position: absolute; inset: 0; width: ${layout.width}px`;
    document.body.replaceChildren(svg);
    const boxes = [...svg.querySelectorAll("text")].map((text) => {
      const { left, top, right, bottom } = text.getBoundingClientRect();
      return [text.textContent, [left, top, right, bottom]];
    });
    return [boxes, layout.width, layout.height];
  });
}"""


def test_no_text_leaves_the_figure_or_covers_another(page, tmp_path):
    (tmp_path / "entry.js").write_text(f'import {{ drawChart }} from "{ROOT}/js/chart.js"; self.drawChart = drawChart;')
    page.add_script_tag(content=bundle(tmp_path / "entry.js").code)
    for name, chart, settings in awkward_figures():
        for drawing in (as_printed(chart, settings.figure_style), on_screen(chart, settings.figure_style)):
            for boxes, width, height in page.evaluate(_MEASURE, drawing):
                assert len(boxes) > 10
                assert not faults(boxes, width, height), name


def saved(page, kind):
    return downloaded(page, f".proof [data-export={kind}]")[1]


def test_the_preview_follows_the_options_and_the_files_match_it(example):
    press(example, "#tab-report")
    press(example, ".presets button")
    example.locator(".pen input").first.fill("#ff00aa")
    example.select_option("[name=figure_x_axis]", "specificity")
    example.select_option("[name=dpi]", "600")
    settle(example)
    example.wait_for_selector(".proof svg:has([stroke='#ff00aa']):has-text('Specificity')")
    across, down = re.search(r"([\d,]+) × ([\d,]+) pixels", example.inner_text(".proof")).groups()
    assert b'width="85mm"' in saved(example, "svg")
    png, tiff = (Image.open(io.BytesIO(saved(example, kind))) for kind in ("png", "tiff"))
    assert (across, f"{tiff.height:,}") == ("2,008", down)
    assert (tiff.size, tiff.mode, tiff.info["dpi"], tiff.info["compression"]) == (
        png.size,
        "RGB",
        (600, 600),
        "tiff_lzw",
    )
    difference = np.abs(np.asarray(tiff, int) - np.asarray(png.convert("RGB"), int))
    assert (difference > 100).mean() < 1e-4  # a band is smoothed a little differently from the whole
    assert (np.asarray(tiff) == (255, 0, 170)).all(axis=2).any()


def test_a_hebrew_pdf_is_made_offline(new_page, single_file_url, tmp_path):
    page = new_page(locale="he", offline=True)
    page.goto(single_file_url)
    press(page, "#example")
    set_option(page, "figure_title", "רמת β-hCG (בשבוע 12)")
    settle(page)
    content = saved(page, "pdf")
    assert b"/FontFile2" in content
    assert b"/Subtype /Image" not in content
    set_option(page, "figure_title", "図")
    settle(page)
    page.click(".proof [data-export=pdf]")
    page.wait_for_selector("#alert :text('図')")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    (tmp_path / "a.pdf").write_bytes(content)
    words = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "a.pdf", "-"], encoding="utf-8")
    found = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)".*>(.*)</word>', words)
    top = min(float(y) for _, y, _ in found)
    from_the_left = [word for _, word in sorted((float(x), word) for x, y, word in found if float(y) < top + 3)]
    assert from_the_left == ["(12", "עובשב)", "β-hCG", "תמר"]
