import pytest

from rocwise.page.places import PLACES
from support.pages import CSV, aucs, open_file, open_view, press, serious_axe_findings, settle

SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.parametrize(
    ("locale", "scheme", "width"),
    [("en", "light", 1300), ("en", "dark", 380), ("he", "light", 380), ("he", "dark", 1300)],
)
def test_every_view_passes_axe_and_fits_the_screen(new_page, site_url, locale, scheme, width):
    page = new_page(locale=locale, color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(site_url)
    faults = {}

    def check(view):
        settle(page)
        page.locator("details:not(.menu)").evaluate_all("(all) => all.forEach((fold) => (fold.open = true))")
        if found := serious_axe_findings(page) + ["too wide"] * (page.evaluate(SPILL) > 0):
            faults[view] = found

    check("welcome")
    page.click("#welcome [data-view=working]")
    check("ten rows")
    open_view(page, "analyze")
    press(page, "#example")
    page.locator(".card [data-explain]").first.click()
    page.wait_for_selector("#explanation:not([hidden])")
    page.locator("#search").fill("test")
    page.wait_for_selector("#found [data-find]")
    check("an explanation, and the search box's list")
    page.keyboard.press("Escape")
    for button in page.locator(".toolbar .tabs button").all():
        button.click()
        check(button.get_attribute("id"))
    for view in ("guide", *PLACES["calculators"]):
        open_view(page, view)
        check(view)
    open_file(page, CSV.encode())
    open_file(page, b"%PDF-1.7")
    check("preview, with a refusal")
    assert faults == {}


def test_the_main_job_by_keyboard(app):
    def tab_to(selector):
        for _ in range(60):
            if app.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            app.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def key(name):
        app.keyboard.press(name)
        settle(app)

    app.on("filechooser", lambda _: None)  # early, since Playwright starts listening without waiting
    tab_to("[data-command=choose]")
    with app.expect_file_chooser() as chooser:
        key("Enter")
    chooser.value.set_files({"name": "study.csv", "mimeType": "text/csv", "buffer": CSV.encode()})
    settle(app)
    for selector, name in [
        ("[name=state]", "ArrowDown"),
        ("[name=marker]", "Space"),
        ("[name^=direction]", "ArrowDown"),
    ]:
        tab_to(selector)
        key(name)
        assert app.evaluate("(selector) => document.activeElement.matches(selector)", selector)
    assert aucs(app) == {"secret_score": 0.125}
    tab_to("#export-menu summary")
    key("Enter")
    tab_to("[data-export=docx]")
    with app.expect_download() as download:
        key("Enter")
    assert download.value.suggested_filename == "study-roc.docx"
    tab_to("live-chart")
    key("ArrowRight")
    assert app.inner_text(".tip")


def test_the_progress_bar_passes_axe(example):
    settle(example)
    example.evaluate(
        """() => {
          document.querySelector("#status").classList.add("shown");
          document.querySelector("#status span").textContent = "Computing…";
          for (const part of document.querySelectorAll("#status [hidden]")) part.hidden = false;
        }"""
    )
    example.wait_for_selector("#status progress", state="visible")
    assert serious_axe_findings(example) == []
