import json

import numpy as np
import pytest

from rocwise.analyses.contents import CALCULATORS
from rocwise.data.readers import MAX_BYTES
from rocwise.export.xlsx import plain_workbook
from rocwise.i18n import Translator
from rocwise.page import bridge
from rocwise.page.views.panels import TABS
from support.screens import Screens

# Made up. Of the 100 pairs of a negative (1 to 10) and a positive (6 to 15), 10 are in the wrong order and 5 tie.
CSV = "ill,score,other\n" + "".join(f"0,{score},{score % 3}\n1,{score + 5},{score % 4}\n" for score in range(1, 11))


@pytest.fixture
def page():
    return Screens()


@pytest.fixture
def analysed(page):
    return page.open(CSV).edit("state", "ill").tick("score")


def test_results_follow_the_choices(page):
    assert page.open(CSV).state == "ready"
    assert " checked" not in page.shown["sidebar"]
    assert page.edit("state", "ill").state == "ready"
    assert page.tick("score").aucs == {"score": 0.875}
    assert page.edit("direction:score", "low").aucs == {"score": 0.125}
    assert page.edit("positive", "0").aucs == {"score": 0.875}
    assert list(page.tick("other").tick("score", False).aucs) == ["other"]


def test_an_unclear_positive_value_is_asked_for(page):
    page.open(CSV.replace("\n0,", "\n2,")).edit("state", "ill").tick("score")
    assert (page.state, page.aucs) == ("ready", {})
    assert page.answer("1 is positive").aucs == {"score": 0.875}


def test_each_outcome_keeps_its_own_positive_value(analysed):
    analysed.edit("direction:score", "high").edit("positive", "0").edit("state", "other")
    assert analysed.bridge.session.settings.positive == ()
    assert analysed.edit("state", "ill").aucs == {"score": 0.125}


@pytest.mark.parametrize("bad", [b"%PDF-1.7 ...", b"", b"$FL2 cut short", b'{"format": "rocwise-analysis"'])
def test_a_refused_file_leaves_the_open_one(analysed, bad):
    analysed.open(bad, "bad.sav")
    assert (analysed.state, analysed.aucs) == ("error", {"score": 0.875})
    assert analysed.edit("@alert", None).state == "done"


def test_a_file_past_the_limit_is_refused_unread(analysed):
    analysed.ask("open", name="huge.csv", size=MAX_BYTES + 1, number=2)
    assert "250" in analysed.text("alert")
    assert analysed.aucs == {"score": 0.875}


def test_a_mistyped_setting_changes_nothing(analysed):
    analysed.edit("confidence", "90%", typed=True).edit("confidence", "ninety", typed=True)
    assert (analysed.state, analysed.bridge.session.settings.confidence) == ("error", 0.9)
    assert 'value="ninety"' in analysed.shown["report"]
    assert "not ninety" in analysed.text()


def test_stray_text_is_one_step_from_missing(page):
    page.open(CSV + "1,haemolysed,1\n").edit("state", "ill").tick("score")
    assert page.state == "error"
    assert page.press("study.stray_text").aucs == {"score": 0.875}


def test_worded_levels_are_put_in_order(page):
    page.open("ill,grade\n" + "0,low\n0,medium\n1,high\n1,medium\n" * 3).edit("state", "ill").tick("grade")
    assert page.aucs == {}
    assert page.edit("levels:grade", ["low", "medium", "high"]).aucs == {"grade": 0.875}


def test_one_column_per_group(page):
    page.open("sick,well\n" + "".join(f"{score + 5},{score}\n" for score in range(1, 11)))
    assert list(page.edit("cases_column", "sick").edit("controls_column", "well").aucs.values()) == [0.875]


def test_a_corrected_copy_keeps_the_choices_and_another_file_does_not(analysed):
    assert analysed.open(CSV + "1,20,1\n").aucs == {"score": 0.886}
    assert analysed.open(CSV, "another.csv").aucs == {}


def test_a_marker_comes_back_as_it_was(analysed):
    analysed.tick("other").edit("direction:score", "low").edit("thresholds:score", "7").edit("comparator", "score")
    before = analysed.shown["restore_state"]["saved"]
    assert analysed.tick("score", False).tick("score").shown["restore_state"]["saved"] == before


def test_a_look_elsewhere_loses_nothing(analysed):
    assert analysed.edit("header_row", "0").aucs == {}
    assert analysed.edit("header_row", "1").aucs == {"score": 0.875}
    assert analysed.open("Two lines\nof prose", "").edit("@back", True).aucs == {"score": 0.875}
    assert analysed.open("a,b\n1,2", "wrong.csv").open(CSV).aucs == {"score": 0.875}


def test_each_sheet_keeps_its_own_choices(page):
    rows = [line.split(",") for line in CSV.split()]
    book = plain_workbook({"2023": rows, "2024": rows[:-2], "Notes": [["Note"], ["Made up"]]}, rtl=False)
    page.open(book).edit("state", "ill").tick("score").edit("eligible", "777").edit("@tab", "report")
    assert "777" not in page.edit("sheet", "2024").shown["report"]
    assert page.state == "done"
    assert page.edit("sheet", "Notes").state == "ready"
    assert "777" in page.edit("sheet", "2023").shown["report"]
    page.edit("sheet", "2024").open(book)
    assert page.bridge.session.table.source.sheet == "2024"


def test_missing_codes_may_be_separated_by_commas(page):
    page.open(CSV + "0,999,1\n0,-99,1\n").edit("state", "ill").tick("score")
    assert page.edit("missing:score", "999, -99", typed=True).aucs == {"score": 0.875}
    assert "semicolons" in page.edit("missing:score", "999,-99", typed=True).text()


def test_a_value_that_has_left_the_file_can_be_let_go(page):
    page.open(CSV + "9,3,1\n").edit("state", "ill").tick("score").edit("role:1", "positive").edit("role:9", "excluded")
    assert page.open(CSV).press("study.no_such_value").aucs == {"score": 0.875}


def test_a_table_of_counts_is_one_step_from_weights(page):
    page.open("ill,rating,people\n" + "".join(f"0,{r},{10 - r}\n1,{r},{r + 4}\n" for r in range(1, 6)))
    assert page.edit("state", "ill").tick("rating").aucs == {}
    assert page.press("questions.counts").aucs["rating"] > 0.6


@pytest.mark.parametrize(("setting", "value"), [("group", "age"), ("probabilities", "wellbeing")])
def test_the_summary_points_to_what_holds_up_an_export(page, setting, value):
    page.ask("example").edit(setting, value).edit("@tab", "data")
    assert page.bridge.export([], "xlsx")[0] in ({"refused": True}, {"unfinished": True})
    assert "holds up the exports" in page.edit("@tab", "summary").finish().text()


def test_an_example_does_not_cost_the_typed_curves(page):
    typed = page.edit("@view", "curves").edit("curves:A", "(0.2, 0.9)").shown["report"]
    assert page.press_labelled("Touching").press_labelled("A jump").shown["report"] != typed
    assert page.press_labelled("Back to my curves").shown["report"] == typed


def test_a_saved_analysis_opens_on_a_file_without_its_unused_columns(analysed):
    _, saved = analysed.edit("missing:other", "9").bridge.export([], "json")
    without = "\n".join(line.rpartition(",")[0] for line in CSV.split())
    assert Screens().open(saved, "kept.json").open(without).aucs == {"score": 0.875}


@pytest.mark.parametrize("data_first", [True, False])
def test_a_saved_analysis_opens_before_or_after_its_data(analysed, data_first):
    analysed.edit("direction:score", "low").edit("prevalence", "0.1")
    _, saved = analysed.bridge.export([], "json")
    fresh, steps = Screens(), [(CSV,), (saved, "kept.json")]
    for step in steps if data_first else reversed(steps):
        fresh.open(*step)
    assert fresh.shown["report"] == analysed.shown["report"]


def test_a_restarted_engine_shows_the_same_screen(analysed):
    analysed.edit("@view", "plan").edit("auc", "0.9").edit("@view", "analyze").edit("@language", "he")
    fresh = Screens().ask("restore", CSV.encode(), restore_state=analysed.shown["restore_state"])
    assert (fresh.shown["sidebar"], fresh.shown["report"]) == (analysed.shown["sidebar"], analysed.shown["report"])
    assert fresh.edit("@view", "plan").shown["report"] == analysed.edit("@view", "plan").shown["report"]


def test_the_report_keeps_a_language_of_its_own(analysed):
    assert "תוצאות" in analysed.edit("@language", "he").text()
    analysed.edit("language", "en")
    assert "Results" in analysed.text()
    assert "תקן הזהב" in analysed.text("sidebar")


def test_the_example_changes_language_until_it_is_changed(page):
    assert "screen_long" not in page.ask("example").edit("@language", "he").aucs
    hebrew = page.edit("prevalence", "0.1").aucs
    assert page.edit("@language", "en").aucs == hebrew


def test_validation_arrives_after_the_first_results_and_can_be_stopped(page):
    assert page.ask("example").shown["running"]
    assert len(page.aucs) == 3
    assert not page.edit("@tab", "cutoffs").edit("@paused", True).shown["running"]
    assert "Bootstrap Internal Validation" not in page.text()
    assert "Bootstrap Internal Validation" in page.edit("@paused", False).finish().text()


def test_nothing_but_a_new_marker_is_sorted(analysed, monkeypatch):
    analysed.tick("other").finish()
    sorts = []
    monkeypatch.setattr(
        np, "argsort", lambda values, real=np.argsort, **how: sorts.append(len(values)) or real(values, **how)
    )
    analysed.edit("thresholds:score", "7").edit("prevalence", "0.2").edit("@language", "he")
    analysed.edit("direction:score", "low").tick("other", False).tick("other")
    assert analysed.aucs["score"] == 0.125
    assert 20 not in sorts


@pytest.mark.parametrize("language", ["en", "he"])
def test_every_view_has_something_to_show(page, language):
    page.edit("@language", language).ask("example")
    for name, value in [
        *(("@tab", tab) for tab in TABS),
        *(("@view", view) for view in (*CALCULATORS, "guide")),
    ]:
        page.edit(name, value).finish()
        if value == "two-by-two":  # it starts empty
            page.answer(Translator(language).plain("two-by-two.example"))
        assert page.state != "error"
        assert len(page.text()) > 300, value


def test_a_fault_comes_back_as_an_error_reply():
    reply, _ = bridge.handle(json.dumps({"op": "edit", "args": {"edits": [{"name": "nonsense", "value": 1}]}}), [])
    assert "nonsense" in json.loads(reply)["error"]["message"]
