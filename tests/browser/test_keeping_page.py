"""Losing nothing: leaving, Back, undo, refused choices and Cancel."""

from support.pages import CSV, aucs, choose, exported, open_file, press, set_option, settle
from tools.browser import wait_for_state


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_undo_back_and_leaving(example):
    def key(name):
        example.keyboard.press(name)
        settle(example)

    assert not asks_before_leaving(example)
    example.uncheck("[name=marker][value=wellbeing]")
    settle(example)
    assert asks_before_leaving(example)
    key("Control+z")
    assert example.is_checked("[name=marker][value=wellbeing]")
    key("Control+Shift+z")
    assert len(aucs(example)) == 2

    press(example, "#tab-cutoffs")
    example.locator("[name=prevalence]").press_sequentially("0.25", delay=400)
    press(example, "[data-travel=undo]")
    assert example.input_value("[name=prevalence]") == ""
    press(example, "#tab-compare")
    example.go_back()
    example.wait_for_selector("#tab-cutoffs[aria-current]")
    example.go_back()
    example.wait_for_selector("#tab-summary[aria-current]")

    exported(example, "json")
    settle(example)
    assert not asks_before_leaving(example)
    assert example.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_control_shows_what_is_in_force(app):
    open_file(app, CSV.encode())
    choose(app, "ill", {"secret_score": "high"})
    app.focus("[name=state]")
    for name in ("ArrowDown", "ArrowUp"):
        app.keyboard.press(name)
        settle(app)
    assert list(aucs(app)) == ["secret_score"]

    set_option(app, "encoding", "utf-16")
    wait_for_state(app, "error")
    assert app.input_value("[name=encoding]") == "utf-8"

    press(app, "#alert button:has-text('Dismiss')")
    set_option(app, "prevalence", "5")
    app.click("#tab-summary")
    app.click("#export-menu summary")
    app.click("#export-menu [data-export=docx]")
    app.wait_for_selector("[name=prevalence][aria-invalid]:focus")
    assert app.input_value("[name=prevalence]") == "5"


def test_every_cancel_button_works(app):
    def is_stopped():
        settle(app)
        return app.locator("#section-validation .progress", has_text="Stopped").count() == 1

    downloads = []
    app.on("download", downloads.append)
    rows = "".join(f"{row % 2},{row + 2000 * (row % 2)}.5\n" for row in range(6000))  # too many to finish meanwhile
    open_file(app, f"ill,score\n{rows}".encode())
    choose(app, "ill", {"score": "high"})
    set_option(app, "bootstrap", "100000")
    app.click("#tab-cutoffs")
    app.click("#section-validation [data-command=cancel]")
    assert is_stopped()
    for place in ("#status", "#section-validation"):
        app.click("#section-validation .progress button")
        app.click("#export-menu summary")
        app.click("#export-menu [data-export=docx]")
        app.wait_for_selector("#status [data-text=preparing]")
        app.click(f"{place} [data-command=cancel]")
        assert is_stopped()
    set_option(app, "prevalence", "0.1")
    assert is_stopped()
    assert downloads == []
