import pytest

from rocwise.i18n import Translator
from support.pages import open_view, press, serious_axe_findings
from support.studies import analyze_example
from tools.browser import wait_for_state


def key(page, name):
    page.keyboard.press(name)
    wait_for_state(page, "done")


def enter(page, name, text, state="done"):
    page.fill(f"[name='{name}']", text)
    page.keyboard.press("Tab")
    wait_for_state(page, state)


def cells(page, table, rows="tbody tr"):
    return page.locator(f"figure.table[data-name={table}] {rows}").locator("td").all_inner_texts()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(params=[("en", 1300), ("he", 380)], ids=["en-wide", "he-phone"])
def opened(request, new_page, site_url):
    language, width = request.param
    page = new_page(locale=language, viewport={"width": width, "height": 900})
    page.goto(site_url)
    wait_for_state(page, "ready")
    return page, Translator(language)


def test_typed_curves_are_compared_and_a_falling_one_is_named(opened):
    page, words = opened
    open_view(page, "curves")
    enter(page, "curves:A", "0.4\t0.7")
    enter(page, "curves:B", "(70%, 90%) (.4, .5)")
    assert ".64" in page.inner_text("#report .prose")
    assert page.locator("[data-code='curves.notice.ends_added']").count() == 1
    page.focus("input[name=working]")
    key(page, "Space")
    assert cells(page, "breakpoints_A_B")[3:9] == [".70", ".50", ".20", ".85†", ".90", "−.05"]
    enter(page, "at_fpr", "0.2")
    assert cells(page, "heights") == [".35", ".25"]
    page.wait_for_selector("figure[data-name=gap_A_B] svg")
    assert fits(page)
    assert not serious_axe_findings(page)

    enter(page, "curves:B", "(.2, .6) (.5, .4)", "error")
    assert "(.5, .4)" in page.inner_text("#report [role=alert]")
    assert page.input_value("[name='curves:A']") == "0.4\t0.7"
    page.get_by_role("button", name=words.plain("curves.examples.dominates"), exact=True).press("Enter")
    wait_for_state(page, "done")
    assert "(0.7, 0.65)" in page.input_value("[name='curves:B']")
    assert ".48" in page.inner_text("#report .prose")


def test_curves_are_added_named_removed_and_exported(app):
    open_view(app, "curves")
    press(app, "button:text('Add a curve')")
    enter(app, "curves:C", "(0, 1)")
    app.click("summary:text('Names of the curves')")
    enter(app, "labels:C", "<Perfect>")
    assert cells(app, "dominance").count("<Perfect> dominates") == 2
    press(app, "button:has-text('Remove A')")
    assert "<Perfect> dominates B" in app.inner_text("#report .prose")
    app.click("#export-menu summary")
    with app.expect_download() as download:
        app.click("#export-menu [data-export=html]")
    assert "&lt;Perfect&gt;" in download.value.path().read_text(encoding="utf-8")


def test_one_threshold_drives_the_ten_rows_by_keyboard_and_pointer(opened):
    page, _ = opened
    open_view(page, "working")
    scores = page.locator("figure[data-name=scores_score] live-chart")
    curve = page.locator("figure[data-name=point_score] live-chart")
    drawn = scores.inner_html()
    assert cells(page, "at_threshold") == [".600", "1.000", ".800", ".800"]

    page.focus("input[name=threshold]")
    key(page, "ArrowLeft")
    assert cells(page, "at_threshold") == [".800", ".400", ".600", ".800"]
    assert cells(page, "sweep_score", "tr.highlighted")[0] == "1, 5, 8, 10"
    assert page.get_attribute("input[name=threshold]", "aria-valuetext") == "≥ 0.375"
    assert scores.inner_html() != drawn

    curve.focus()
    key(page, "ArrowRight")
    assert cells(page, "at_threshold") == ["1.000", ".200", ".600", ".800"]
    assert page.input_value("input[name=threshold]") == "1"

    scores.hover()
    box = scores.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + 40, steps=12)
    page.mouse.up()
    wait_for_state(page, "done")
    assert cells(page, "at_threshold") == [".000", "1.000", ".500", ".800"]

    page.select_option("select[name=transform]", "rank")
    wait_for_state(page, "done")
    assert cells(page, "transform_score") == ["1", "2.5", "5.5", "8.5", "10"]
    assert fits(page)
    assert not serious_axe_findings(page)


def test_the_example_studys_dominance_and_working(opened):
    page, words = opened
    expected = analyze_example(words.language, include=["dominance", "roads"]).to_dict()
    press(page, "#example")
    press(page, "#tab-compare")
    assert f"{expected['dominance'][0]['crossings'][0]:.3f}"[1:] in page.inner_text("#section-dominance .lead")
    page.select_option("select[name=rival]", expected["dominance"][1]["second"])
    wait_for_state(page, "done")
    assert f"{expected['dominance'][1]['gained']:.4f}"[1:] in page.inner_text("#section-dominance .row .table")
    press(page, "[data-code='dominance.noise.unknown'] button")
    page.wait_for_selector("body:not([data-running])")
    assert page.locator("#section-dominance svg", has_text="95%").count() == 1
    assert page.locator("#section-hull tr.highlighted").count() == 1
    assert fits(page)
    assert not serious_axe_findings(page)

    open_view(page, "working")
    press(page, "#sidebar [data-changes*='tab:working']")
    assert page.inner_text("#section-working-roads").count(expected["markers"][0]["roads"]["by_pairs"]) == 4
    before = cells(page, "at_threshold")
    page.focus("#report input[type=range]")
    key(page, "ArrowRight")
    after = cells(page, "at_threshold")
    assert float(after[0]) < float(before[0])
    assert after[3] == before[3]
    assert fits(page)
    assert not serious_axe_findings(page)
