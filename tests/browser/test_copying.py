"""Copy works where the browser offers no clipboard object, as on a plain-HTTP intranet."""

from support.pages import choose, open_file, press, set_option, settle


def test_copying_needs_no_secure_context(page, site_url):
    page.add_init_script("delete Navigator.prototype.clipboard; delete window.ClipboardItem")
    page.goto(site_url)
    press(page, "#example")
    settle(page)
    page.locator(".copyable [data-copy]").first.click()
    page.wait_for_selector(".copyable .copied")
    page.evaluate(
        """addEventListener("paste", (event) => {
          window.pasted = event.clipboardData.getData("text/html");
          event.stopImmediatePropagation();
        }, true)"""
    )
    page.keyboard.press("Control+V")
    assert "AUC" in page.evaluate("window.pasted")


def test_a_copied_hebrew_table_has_only_direction_marks_and_starts_no_formula(page, site_url):
    page.goto(site_url)
    rows = [f"{row % 2},{row % 7 + 3 * (row % 2)}" for row in range(30)]
    open_file(page, "\n".join(["ill,=1+1", *rows]).encode())
    choose(page, "ill", {"=1+1": "high"})
    set_option(page, "language", "he")
    settle(page)
    page.evaluate(
        """addEventListener("copy", ({ clipboardData }) => {
          window.copied = ["text/plain", "text/html"].map((type) => clipboardData.getData(type));
        })"""
    )
    page.locator("figure[data-name=main] [data-copy]").click()
    text, html = page.evaluate("window.copied")
    (row,) = (line.split("\t") for line in text.splitlines() if "=1+1" in line)
    assert (row[0], len(row)) == ("\u2060=1+1", 11)
    assert 'dir="ltr"' not in html and "\u200f\u200e" in html
