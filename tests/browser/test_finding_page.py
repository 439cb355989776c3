"""Finding one's way: tabs, search, Explain, and a phone's small screen."""

from support.pages import open_file, press, search, settle
from tools.browser import wait_for_state

IN_VIEW = """(element) => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
}"""
# Made up: six markers of falling strength.
SIX = "ill,a,b,c,d,e,f\n" + "".join(
    f"{row % 2},{','.join(f'{row * step % 41 + row % 2 * (25 - step) + 0.5}' for step in (3, 5, 7, 11, 13, 17))}\n"
    for row in range(80)
)


def is_in_view(page, selector):
    return page.locator(selector).first.evaluate(IN_VIEW)


def test_six_markers_go_from_file_to_word_in_five_actions(new_page, site_url):
    page = new_page(viewport={"width": 1440, "height": 900})
    page.goto(site_url)
    open_file(page, SIX.encode())
    page.select_option("[name=state]", "ill")
    press(page, "#tick-all")
    settle(page)
    assert page.locator("[data-result=auc]").count() == 6
    assert is_in_view(page, "[data-name=roc] live-chart")
    assert page.evaluate("document.documentElement.scrollHeight") <= 2700
    page.click("#export-menu summary")
    with page.expect_download() as download:
        page.click("#export-menu [data-export=docx]")
    assert download.value.suggested_filename == "study-roc.docx"

    page.click("#untick-all")
    wait_for_state(page, "ready")
    press(page, "[name=marker][value=b]")
    page.click("[name=marker][value=e]", modifiers=["Shift"])
    settle(page)
    assert page.locator("[name=marker]:checked").count() == 4


def test_search_contents_and_explain_keep_ones_place(example):
    search(example, "prevalence")
    assert example.evaluate("document.activeElement.name") == "prevalence"
    search(example, "convex hull")
    assert is_in_view(example, "#section-hull h2")
    assert is_in_view(example, ".on-this-tab")
    example.click(".on-this-tab button:has-text('McNemar')")
    assert (
        example.locator("#section-mcnemar h2").bounding_box()["y"]
        > example.locator(".toolbar").bounding_box()["height"]
    )

    explain = example.locator("#section-mcnemar [data-explain]").first
    explain.focus()
    place = example.evaluate("scrollY")
    example.keyboard.press("Enter")
    example.wait_for_selector("#explanation:focus-within")
    assert is_in_view(example, "#explanation")
    example.keyboard.press("Escape")
    assert example.is_hidden("#explanation")
    assert (explain.evaluate("(button) => button === document.activeElement"), example.evaluate("scrollY")) == (
        True,
        place,
    )

    press(example, "#tab-cutoffs")
    assert is_in_view(example, "#section-thresholds h2")


def test_a_phone_shows_what_blocks_the_result_and_fits_long_names(new_page, site_url):
    page = new_page(locale="he", viewport={"width": 380, "height": 700})
    page.goto(site_url)
    long = "N_terminal_pro_B_type_natriuretic_peptide_at_admission"
    names = ("Decompensated_heart_failure_confirmed", "No_heart_failure_after_adjudication")
    rows = "".join(f"{names[row % 2]},{row + 9 * (1 - row % 2)}.5\n" for row in range(30))
    open_file(page, f"outcome,{long}\n{rows}".encode())
    page.select_option("[name=state]", "outcome")
    settle(page)
    assert is_in_view(page, ".jump.blocked")
    page.select_option("[name=positive]", names[0])
    press(page, "[name=marker]")
    page.locator(".card").evaluate("(card) => card.scrollIntoView()")
    assert is_in_view(page, ".card table")
    assert page.locator(".card .scroller").evaluate("(box) => box.scrollWidth <= box.clientWidth")
