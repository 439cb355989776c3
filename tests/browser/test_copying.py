"""Copy works where the browser offers no clipboard object, as on a plain-HTTP intranet."""

from support.pages import press, settle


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
