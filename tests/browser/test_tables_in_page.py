from support.pages import aucs, exported, open_view, serious_axe_findings, settle
from tools.browser import wait_for_state


def test_four_counts_give_a_report_and_more_categories_open_as_data(app):
    open_view(app, "two-by-two")
    for cell, count in {"tp": "26", "fp": "14", "fn": "15", "tn": "58"}.items():
        app.fill(f"[name={cell}]", count)
    app.keyboard.press("Tab")
    wait_for_state(app, "done")
    app.wait_for_selector("#panel-two-by-two :text('7.18')")
    assert serious_axe_findings(app) == []
    assert b"Likelihood" in exported(app, "svg")[1]

    app.get_by_text("More than two categories?").click()
    app.fill("[name=typed_counts]", "Rating Normal Abnormal\n1 33 3\n2 6 2\n3 6 2\n4 11 11\n5 2 33")
    app.get_by_role("button", name="Analyze these counts").click()
    app.get_by_role("button", name="Abnormal counts the cases").click()
    settle(app)
    assert aucs(app) == {"Rating": 0.893}
