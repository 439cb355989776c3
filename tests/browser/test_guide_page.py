import pytest

from support.pages import open_view, serious_axe_findings
from tools.browser import wait_for_state

_FITS = "document.documentElement.scrollWidth <= innerWidth"


def open_guide(page):
    open_view(page, "guide")
    page.wait_for_selector(".guide live-chart svg")


def distance_from_top(page, anchor):
    return abs(page.locator(f"#{anchor}").bounding_box()["y"])


def test_a_table_leads_to_its_chapter_and_the_data_stay_open(app):
    app.click("#example")
    wait_for_state(app, "done")
    app.click("#tab-cutoffs")
    app.click("figure[data-name=validated_cutoffs] [data-explain]")
    app.get_by_role("button", name="Read it in the guide").click()
    app.wait_for_selector(".guide figure[data-name=decision-figure] svg")
    assert distance_from_top(app, "guide-cutoffs") < 80
    app.click(".contents a[href='#guide-clusters']")
    assert distance_from_top(app, "guide-clusters") < 80
    open_view(app, "analyze")
    app.wait_for_selector("figure[data-name=validated_cutoffs]")


def test_a_figure_can_be_saved_without_any_data(app):
    open_guide(app)
    with app.expect_download() as download:
        app.click("figure[data-name=thresholds-curve] [data-export=svg]")
    assert "Sensitivity" in download.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("locale", ["en", "he"])
def test_it_fits_a_phone_and_is_accessible(new_page, site_url, locale):
    page = new_page(locale=locale, viewport={"width": 380, "height": 800})
    page.goto(site_url)
    wait_for_state(page, "ready")
    open_guide(page)
    assert page.evaluate(_FITS)
    assert serious_axe_findings(page) == []
