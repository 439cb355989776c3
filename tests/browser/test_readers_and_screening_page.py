"""A reader study and a screen in the browser: their figures are drawn, their controls work, and they export."""

import io
import zipfile

from support.pages import aucs, downloaded, exported, press, serious_axe_findings, set_option, settle


def open_example_of(page, kind):
    press(page, "#example")
    set_option(page, "study_kind", kind)
    settle(page)
    page.get_by_role("button", name="Open a made-up example").click()
    page.wait_for_selector(f"[data-name={'reader_areas' if kind == 'readers' else 'screening'}]")
    settle(page)


def test_a_reader_study(app):
    open_example_of(app, "readers")
    app.wait_for_selector("[data-name=roc] .chart svg")
    assert serious_axe_findings(app) == []
    with zipfile.ZipFile(io.BytesIO(exported(app, "docx")[1])) as package:
        assert "Obuchowski" in package.read("word/document.xml").decode()
        assert sum(name.endswith(".png") for name in package.namelist()) == 3


def test_a_screen(app):
    open_example_of(app, "screening")
    app.wait_for_selector("[data-name=volcano] .chart svg")
    press(app, "#sort-auc")
    app.wait_for_selector("th[aria-sort=descending]")
    values = list(aucs(app).values())
    assert values == sorted(values, reverse=True)
    assert serious_axe_findings(app) == []
    with zipfile.ZipFile(io.BytesIO(downloaded(app, "#section-screening [data-export=xlsx]")[1])) as package:
        assert package.read("xl/worksheets/sheet2.xml").count(b"<row ") == 401
    app.get_by_role("button", name="Analyse the best 5 in full").click()
    app.wait_for_selector("[data-code='screening.selection.caution']")
    assert len(aucs(app)) == 5
