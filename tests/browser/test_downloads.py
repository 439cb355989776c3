import io
import json
import struct
from xml.etree import ElementTree

import docx
import openpyxl
import pytest

import rocwise
from rocwise.data.example import example_columns
from rocwise.i18n import Translator
from support import hostile
from support.pages import aucs, choose, downloaded, exported, open_file, press, set_option, settle
from support.studies import analyze_example


def word_text(content):
    document = docx.Document(io.BytesIO(content))
    cells = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
    return [paragraph.text for paragraph in document.paragraphs], cells, len(document.inline_shapes)


@pytest.mark.parametrize("language", ["en", "he"])
def test_word_from_the_page_reads_as_word_from_the_library(new_page, site_url, language, tmp_path):
    page = new_page(locale=language)
    page.goto(site_url)
    press(page, "#example")
    set_option(page, "prevalence", "7%")  # and at once: the export must wait for it, and for the validation
    name, content = exported(page, "docx")
    expected = analyze_example(language, prevalence=0.07).export(tmp_path / "library.docx").read_bytes()
    assert name == "roc.docx"
    assert word_text(content) == word_text(expected)
    assert word_text(content)[2] == 1


def test_every_format_downloads_with_the_network_off(new_page, single_file_url):
    page = new_page(offline=True)
    page.goto(single_file_url)
    press(page, "#example")
    set_option(page, "figure_title", "Our <figure>")
    set_option(page, "dpi", "600")
    files = {kind: exported(page, kind)[1] for kind in ("xlsx", "html", "svg", "png", "R", "sps", "json")}
    auc = analyze_example().to_dict()["markers"][0]["auc"]
    summary = openpyxl.load_workbook(io.BytesIO(files["xlsx"])).worksheets[0]
    assert pytest.approx(auc, abs=1e-12) in [cell for row in summary.values for cell in row]
    assert b"image/svg+xml" in files["html"]
    assert "Our <figure>" in "".join(ElementTree.fromstring(files["svg"]).itertext())
    assert struct.unpack(">I", files["png"][16:20]) == (5 * 600,)
    assert b"pROC" in files["R"]
    assert b"ROC " in files["sps"]
    assert json.loads(files["json"])["settings"]["dpi"] == 600


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_examples_workbook_holds_the_example(new_page, site_url, language, tmp_path):
    page = new_page(locale=language)
    page.goto(site_url)
    name, content = downloaded(page, "#welcome [data-export=example]")
    (tmp_path / name).write_bytes(content)
    assert rocwise.read_table(tmp_path / name).to_dict() == example_columns(Translator(language))
    assert len(openpyxl.load_workbook(tmp_path / name).sheetnames) == 2
    open_file(page, content, name)
    assert page.locator("input[name=marker]").count() == len(example_columns(Translator(language)))


def test_a_saved_analysis_reopens(example):
    example.select_option("[name='direction:wellbeing']", "high")
    name, content = exported(example, "json")
    settle(example)
    turned = aucs(example)
    example.uncheck("input[name=marker][value=wellbeing]")
    open_file(example, content, name)
    assert aucs(example) == turned


def test_printing_gives_the_whole_report_from_any_tab(example):
    press(example, "#tab-data")
    example.click("#export-menu summary")
    example.evaluate("new MutationObserver(() => window.printed ??= document.querySelector('.printer')?.srcdoc)"
                     ".observe(document.body, { childList: true })")  # fmt: skip
    example.click("[data-export=print]")
    settle(example)
    assert "Statistical Methods" in example.evaluate("window.printed")


def test_a_copy_keeps_its_italics(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(site_url)
    press(page, "#example")
    settle(page)
    page.evaluate("document.querySelectorAll('#report details:not(.menu)').forEach((fold) => (fold.open = true))")
    for place, markup in ((".copyable", "<i>p</i>"), ("figure.table:has([data-copy])", "<table")):
        page.locator(f"{place} [data-copy]").first.click()
        page.wait_for_selector(f"{place} .copied")
        copied = page.evaluate(
            "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then((b) => b.text())"
        )
        assert markup in copied
        assert "<button" not in copied


def test_hostile_names_stay_text(app, tmp_path):
    path = hostile.write_csv(tmp_path / "odd.csv", hostile.hostile_columns())
    state, *markers = rocwise.read_table(path).to_dict()
    open_file(app, path.read_bytes(), "<img src=x>.csv")
    choose(app, state, dict.fromkeys(markers, "high"), hostile.POSITIVE)
    assert len(aucs(app)) == 3
    for tab in app.locator(".tabs button").all():
        tab.click()
        settle(app)
        assert app.locator("#workspace :is(script, img, r)").count() == 0
    assert any("<script>" in text for text in word_text(exported(app, "docx")[1])[0])
    assert "<script>" in "".join(ElementTree.fromstring(exported(app, "svg")[1]).itertext())


def test_the_single_file_gives_up_its_licences(page, single_file_url):
    page.goto(single_file_url)
    settle(page)
    assert b"numpy" in downloaded(page, "[data-command=licences]")[1]
