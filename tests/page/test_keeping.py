"""Nothing that the user has chosen or typed is lost."""

import io
import json
import zipfile

import pytest

from rocwise.export.xlsx import plain_workbook
from support.screens import Screens

# Made up. Of the 100 pairs of a negative (1 to 10) and a positive (6 to 15), 10 are in the wrong order and 5 tie.
CSV = "ill,score,other\n" + "".join(f"0,{score},{score % 3}\n1,{score + 5},{score % 4}\n" for score in range(1, 11))
WIDER = "\n".join(f"{line},{place or 'extra'}" for place, line in enumerate(CSV.split()))
NARROWER = "\n".join(line.rpartition(",")[0] for line in CSV.split())


@pytest.fixture
def page():
    return Screens().open(CSV).edit("state", "ill").tick("score").tick("other")


def choices(page):
    return page.shown["restore_state"]["saved"]


def saved(page):
    return page.bridge.export([], "json")[1]


def test_every_step_is_undone_and_redone_in_order():
    page = Screens().edit("@view", "plan").edit("@view", "analyze")
    steps = [
        lambda: page.open(CSV),
        lambda: page.edit("state", "ill"),
        lambda: page.edit("tick", ["score", "other"]),
        lambda: page.edit("direction:score", "low"),
        lambda: page.edit("header_row", "0"),
        lambda: page.ask("example"),
        lambda: page.open(WIDER, "wider.csv"),
        lambda: page.edit("@view", "plan").edit("auc", "0.9"),
    ]
    seen = [choices(page), *(choices(step()) for step in steps)]
    assert [choices(page.edit("@undo", True)) for _ in steps] == seen[-2::-1]
    assert (page.shown["report"], page.shown["travel"]) == ("", {"undo": False, "redo": True})
    assert [choices(page.edit("@redo", True)) for _ in steps] == seen[1:]


def test_undo_brings_back_the_data_and_shows_where_the_change_was(page):
    before = page.aucs
    assert page.open("a,b\n1,2", "wrong.csv").edit("@undo", True).aucs == before
    page.edit("@tab", "cutoffs").edit("prevalence", "0.1").edit("@tab", "data").edit("@undo", True)
    assert page.shown["restore_state"]["tab"] == "cutoffs"
    assert not page.edit("confidence", "0.9").shown["travel"]["redo"]


def test_typing_in_a_field_is_one_step(page):
    before = choices(page)
    for typed in ("0", "0.1", "0.12"):
        page.edit("prevalence", typed, typed=True, action=7)
    assert (choices(page.edit("@undo", True)), page.state) == (before, "done")


def test_undo_leaves_the_language_alone(page):
    page.edit("@language", "he").edit("@undo", True)
    assert (page.bridge.session.language, page.bridge.session.settings.language) == ("he", "he")
    assert list(page.aucs) == ["score"]


def test_work_is_unsaved_from_the_first_choice_until_it_is_saved():
    page = Screens()
    assert not page.ask("example").edit("@tab", "compare").edit("@language", "he").shown["unsaved"]
    assert page.edit("prevalence", "0.1").shown["unsaved"]
    saved(page)
    assert not page.ask("refresh").shown["unsaved"]
    assert not page.open(CSV).shown["unsaved"]
    assert page.edit("@view", "curves").edit("curves:A", "(0.2, 0.9)").shown["unsaved"]
    assert Screens().open(CSV).edit("state", "ill").open("a,b\n1,2", "wrong.csv").shown["unsaved"]


def test_a_refused_value_stays_and_holds_up_the_export(page):
    page.edit("@tab", "cutoffs").edit("prevalence", "5", typed=True).edit("criterion", "corner")
    assert page.state == "error"
    assert 'value="5"' in page.shown["report"]
    assert "% sign" in page.edit("@tab", "summary").text("alert")
    assert page.bridge.export([], "xlsx") == ({"refused": True}, None)
    assert page.ask("refresh").shown["restore_state"]["tab"] == "cutoffs"
    assert page.edit("prevalence", "5%", typed=True).finish().state == "done"
    assert page.bridge.export([], "xlsx")[1]


def test_a_refused_value_can_be_discarded_and_goes_with_its_marker(page):
    page.edit("thresholds:other", "high", typed=True)
    assert (page.state, page.tick("other", False).state, page.tick("other").state) == ("error", "done", "error")
    assert page.press("settings.not_a_number").shown["restore_state"]["tab"] == "cutoffs"
    assert page.edit("@discard", "thresholds:other").state == "done"


def test_a_walk_through_the_outcome_list_keeps_the_markers(page):
    before = choices(page.edit("direction:score", "low").edit("thresholds:score", "7").edit("positive", "1"))
    for column in ("score", "other", "score", "ill"):
        page.edit("state", column)
    assert choices(page) == before


def test_a_corrected_file_keeps_the_choices_and_says_so(page):
    assert list(page.open(WIDER).aucs) == ["score", "other"]
    assert "reused" in page.text("alert")
    assert page.press("screen.reused").aucs == {}
    assert list(page.edit("@undo", True).open(NARROWER).aucs) == ["score"]
    assert "lack: other" in page.text("alert")


def test_a_file_of_another_name_is_offered_the_choices(page):
    assert page.open(WIDER, "study v2.csv").aucs == {}
    assert list(page.press("screen.same_columns").aucs) == ["score", "other"]


def test_another_sheet_says_that_it_took_the_choices():
    rows = [line.split(",") for line in CSV.split()]
    page = Screens().open(plain_workbook({"2023": rows, "2024": rows[:-2]}, rtl=False))
    assert "reused" in page.edit("state", "ill").tick("score").edit("sheet", "2024").text("alert")


def test_a_saved_analysis_outlasts_a_wrong_file_and_names_what_it_lacks(page):
    fresh = Screens().open(saved(page), "kept.json").open(NARROWER, "wrong.csv")
    assert "needs the column other" in fresh.text("alert")
    assert fresh.open(CSV).aucs == page.aucs


@pytest.mark.parametrize(
    ("setting", "value"), [("thresholds", {"gone": 1}), ("labels", {"gone": "Gone"}), ("include", ["gone"])]
)
def test_a_saved_analysis_is_checked_as_the_library_checks_it(page, setting, value):
    edited = json.loads(saved(page))
    edited["settings"][setting] = value
    fresh = Screens().open(CSV).open(json.dumps(edited), "kept.json")
    assert ("gone" in fresh.text("alert"), fresh.aucs) == (True, {})


def test_editing_an_example_does_not_cost_the_typed_curves():
    page = Screens().edit("@view", "curves")
    mine = page.edit("curves:A", "(0.2, 0.9)").shown["report"]
    edited = page.press_labelled("Touching").edit("curves:B", "(0.5, 0.8)").shown["report"]
    assert page.press_labelled("A jump").answer("Back to my curves").shown["report"] == mine
    assert page.answer("Back to my curves (2)").shown["report"] == edited


def test_cancel_stays_cancelled_and_the_export_claims_no_resamples():
    page = Screens().ask("example").edit("@paused", True).edit("prevalence", "0.1").edit("@tab", "cutoffs")
    assert not page.shown["running"]
    with zipfile.ZipFile(io.BytesIO(page.bridge.export([], "xlsx")[1])) as book:
        assert "bootstrap" not in book.read("xl/sharedStrings.xml").decode().lower()
    assert "Internal validation" in page.ask("refresh").text("alert")
    assert page.press("screen.export_without").shown["running"]
