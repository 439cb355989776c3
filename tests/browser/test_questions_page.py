from pathlib import Path

from support.pages import aucs, open_file, serious_axe_findings, settle

TRAPS = Path(__file__).parents[1] / "data/study/traps"


def answer(page, label):
    page.get_by_role("button", name=label).first.click()
    settle(page)


def test_questions_stand_together_in_place_of_the_results(app):
    open_file(app, (TRAPS / "limits-and-999.csv").read_bytes())
    app.select_option("select[name=state]", "disease")
    app.check("input[name=marker][value=troponin]")
    settle(app)
    asked = ["Is 999 a code for missing in troponin?", "What does this text mean?"]
    assert app.locator(".questions h3").all_inner_texts() == asked
    assert serious_axe_findings(app) == []
    answer(app, "Treat 999 as missing")
    app.locator(".questions button").first.dispatch_event("click", {"detail": 2})  # the rest of a double click
    settle(app)
    assert aucs(app) == {}
    answer(app, "Treat as missing")
    assert aucs(app) == {"troponin": 0.805}
    answer(app, "Take back")
    assert (app.locator(".questions h3").all_inner_texts(), aucs(app)) == (asked[:1], {})
