"""Data that can be read two ways give no result until the user answers. The files in traps/ are made up."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest

import rocwise
from rocwise.cli import main
from rocwise.i18n import LANGUAGES, Translator
from rocwise.problems import InputError
from rocwise.settings import Settings
from rocwise.settings.options import options_of
from support.studies import analyze_groups, first_marker

TRAPS = Path(__file__).parent / "traps"
PLAIN = {"state": "y", "markers": ["x"], "bootstrap": 0}


def asked(data, **keywords):
    try:
        rocwise.analyze(data, **PLAIN | keywords)
    except InputError as error:
        for words in map(Translator, LANGUAGES):
            assert error.explained(words, str)
        return list(error.notices)
    return []


def codes(data, **keywords):
    return [notice.code.partition(".")[2] for notice in asked(data, **keywords)]


def answered(data, choice, **keywords):
    """The results once each question in turn has had its answer at this place."""
    while questions := asked(data, **keywords):
        changes = questions[0].fixes[choice].changes
        assert keywords | changes != keywords
        keywords |= changes
    return rocwise.analyze(data, **PLAIN | keywords).to_dict()


def with_scores(scores, **columns):
    return {"y": np.arange(len(scores)) % 2, "x": scores, **columns}


@pytest.mark.parametrize(
    ("name", "code", "auc", "size", "auc_as_read"),
    [
        ("code-999.csv", "missing_code", 0.827, 180, 0.662),
        ("code-9-on-a-scale.csv", "missing_code", 0.783, 180, 0.626),
        ("code-minus-1.csv", "missing_code", 0.772, 180, 0.818),
        ("code-labelled-missing.sav", "labelled_missing", 0.783, 180, 0.626),
        ("counts-sparse.csv", "counts", 0.824, 200, 0.695),
        ("counts-by-sex.csv", "counts", 0.801, 200, 0.593),
        ("filter-variable.sav", "filter", 0.822, 100, 0.671),
    ],
)
def test_one_step_each_way(name, code, auc, size, auc_as_read):
    assert codes(TRAPS / name) == [code]
    record = answered(TRAPS / name, 0)
    assert record["markers"][0]["auc"] == pytest.approx(auc, abs=5e-4)
    assert record["n"]["cases"] + record["n"]["controls"] == size
    assert answered(TRAPS / name, 1)["markers"][0]["auc"] == pytest.approx(auc_as_read, abs=5e-4)


def test_filtered_rows_are_counted():
    report = rocwise.analyze(TRAPS / "filter-variable.sav", **PLAIN, filter="filter_$", include="stard")
    assert [each["reason"] for each in report.to_dict()["exclusions"]] == ["filtered"]
    assert "Another 100 were excluded (not selected by" in report.findings
    assert "Filtered out" in report.text()


def test_a_code_is_asked_about_before_the_limit_that_it_seems_to_pass():
    choices = {"state": "disease", "markers": ["troponin"]}
    assert codes(TRAPS / "limits-and-999.csv", **choices) == ["missing_code", "stray_text"]
    record = answered(TRAPS / "limits-and-999.csv", 0, **choices)
    assert (record["markers"][0]["auc"], record["n"]) == (0.805, {"cases": 10, "controls": 10, "excluded": 5})
    assert "limit_order_unknown" in codes(TRAPS / "limits-and-999.csv", **choices, real_values={"troponin": 999})


SCALE, WIDE = [1, 2, 3, 4, 5] * 4, list(range(20, 1500, 37))


@pytest.mark.parametrize(
    ("scores", "found"),
    [
        ([*SCALE, 999], ["999"]),
        ([*SCALE, -99, 88, 9999], ["-99", "88", "9999"]),
        ([*SCALE, 8, 9], ["8", "9"]),
        ([*SCALE, -9, -8], ["-9", "-8"]),
        ([0, 1] * 6 + [9], ["9"]),
        ([*WIDE, 999, 999, 999], ["999"]),
        ([*WIDE, 999], []),
        ([*range(5, 96, 5), 99, 99], []),  # percentages
        ([*range(7, 61), 99], []),
        ([*range(7, 61), 99, 99], ["99"]),
        ([*SCALE, -1], []),
        ([-1, 0, 1] * 5, []),
        (list(range(-9, 10)), []),
        ([1, 3, 5, 7, 9] * 3, []),
        ([6, 7, 9] * 4, []),
        ([0, 1, 2, 3, 4, 5, 6, 7] * 3 + [9], []),  # the tail of a count
    ],
)
def test_which_values_look_like_codes(scores, found):
    questions = asked(with_scores(scores), markers={"x": "high"})
    assert [code for question in questions for code in question.values["values"]] == found


def test_99_is_real_in_a_column_named_as_a_percentage():
    data = {"y": [0, 1] * 10 + [1], "blasts %": [*range(20), 99]}
    assert codes(data, markers=["blasts %"]) == []


def test_a_code_that_matches_nothing_is_refused():
    data = with_scores([*range(10, 90, 4), 97, 98])
    assert codes(data, missing={"x": 999}) == ["no_such_code"]
    assert answered(data, 0, missing={"x": 999})["n"]["excluded"] == 0
    assert "code_range" in codes(data, missing={"x": "90-100"})
    assert answered(data, 0, missing={"x": "90-100"})["n"]["excluded"] == 2


def test_repeated_subjects():
    (question,) = asked(TRAPS / "repeated-ids.csv")
    assert (question.values["column"], question.values["subjects"]) == ("patient_id", 10)
    interval = answered(TRAPS / "repeated-ids.csv", 0)["markers"][0]["ci_logit"]
    assert interval == pytest.approx([0.47, 0.98], abs=5e-3)
    assert answered(TRAPS / "repeated-ids.csv", -1)["markers"][0]["ci_logit"][0] > 0.6


@pytest.mark.parametrize(
    ("name", "is_asked"),
    [("ID", True), ("PatientID", True), ("מספר נבדק", True), ("site_id", False), ("patient_age", False)],
)
def test_which_columns_identify_subjects(name, is_asked):
    data = with_scores(range(20), **{name: [f"P{row // 2}" for row in range(20)]})
    assert codes(data) == ["repeated_subjects"] * is_asked


def test_a_count_beside_one_row_per_subject_is_a_measurement():
    data = with_scores(range(20), count=[3, 1, 4, 1, 5] * 4)
    assert (codes(data), codes({**data, "id": range(20)})) == (["counts"], [])


def test_a_cross_table_needs_no_telling_name():
    rows = [(y, x, sex, 3 + (7 * x + y + sex) % 5) for y in (0, 1) for x in range(1, 6) for sex in (0, 1)]
    data = dict(zip(("y", "x", "sex", "how many"), zip(*rows, strict=True), strict=True))
    assert [question.values["column"] for question in asked(data)] == ["how many"]


def test_counts_by_group_are_asked_about():
    choices = {"state": None, "markers": None, "cases_column": "Abnormal", "controls_column": "Normal"}
    assert codes(TRAPS / "rating-by-group.csv", **choices) == ["counts_by_group"]
    counted = answered(TRAPS / "rating-by-group.csv", 0, **choices)
    assert (round(counted["markers"][0]["auc"], 3), counted["n"]) == (
        0.893,
        {"cases": 51, "controls": 58, "excluded": 0},
    )
    assert answered(TRAPS / "rating-by-group.csv", 1, **choices)["markers"][0]["auc"] == 0.4


def test_labels_outrank_0_and_1():
    assert codes(TRAPS / "zero-is-disease.sav") == ["choose_positive"]
    assert (
        "100 in the Disease group and 100 in the Healthy group"
        in rocwise.analyze(TRAPS / "zero-is-disease.sav", **PLAIN | {"markers": {"x": "low"}}, positive=0).findings
    )


def test_a_nearly_empty_marker_can_be_dropped():
    (question,) = asked(TRAPS / "nearly-empty-marker.csv", markers=list("abc"))
    assert "It is missing in 9 of 10 rows" in Translator().plain(question.code, **question.values)
    record = answered(TRAPS / "nearly-empty-marker.csv", 0, markers=list("abc"))
    assert [marker["name"] for marker in record["markers"]] == ["a", "b"]


def test_an_order_is_proposed_for_titres_and_grades():
    assert answered(TRAPS / "titres.csv", 0, markers=["titre"])["markers"][0]["auc"] == 0.96
    (question,) = asked(with_scores(["2+", "neg", "trace", "+", "+++"] * 2))
    assert question.fixes[0].changes == {"levels": {"x": ("neg", "trace", "+", "2+", "+++")}}


def test_each_kind_of_text_is_settled_on_its_own():
    path, choices = TRAPS / "laboratory-text.xlsx", {"state": "dx", "markers": ["a"]}
    assert codes(path, **choices) == ["text.number", "text.lowest", "stray_text"]
    by_hand = {"12.5*": 12.5, "15.1 H": 15.1, "<LOD": 0, "BDL": 0, "ND": 0, "haemolysed": None}
    data = rocwise.read_table(path).to_dict()
    expected = answered({**data, "a": [by_hand.get(cell, cell) for cell in data["a"]]}, 0, **choices)
    assert answered(path, 0, **choices)["markers"][0]["pairs"] == expected["markers"][0]["pairs"]


def test_text_beyond_the_range_ties_with_results_past_a_limit():
    settled = {"text_as_lowest": {"score": "bdl"}, "text_as_highest": {"score": ">ULOQ"}, "bootstrap": 0}
    report = analyze_groups([4, 6, 8, "BDL", ">ULOQ"], [3, 5, 20, "<2", ">ULOQ"], **settled)
    by_hand = analyze_groups([4, 6, 8, 0, 30], [3, 5, 20, 0, 30], bootstrap=0)
    assert first_marker(report)["pairs"] == first_marker(by_hand)["pairs"]
    assert "were ranked below every measured value" in " ".join(report.text().split())


REVERSED = {"y": [0] * 20 + [1] * 20, "x": [*range(15, 35), *range(20)], "z": [*range(16, 36), *range(20)]}


def test_only_an_undeclared_direction_is_asked_about():
    assert codes(REVERSED, markers={"x": "high"}) == []
    assert codes({**REVERSED, "x": [*range(1, 21), *range(20)]}) == []  # under .5, but not clearly
    first, _ = asked(REVERSED, markers=["x", "z"])
    assert [each.values["column"] for each in asked(REVERSED, **first.fixes[0].changes)] == ["z"]
    assert [each["direction"] for each in answered(REVERSED, 0, markers=["x", "z"])["markers"]] == ["low", "low"]


def test_answers_are_kept_in_the_saved_analysis(tmp_path):
    data = with_scores([*range(19), 999], id=np.arange(20) // 2)
    assert codes(data) == ["missing_code", "repeated_subjects"]
    report = rocwise.analyze(data, **PLAIN, real_values={"x": 999}, ignored_columns="id")
    assert rocwise.analyze(data, saved=report.export(tmp_path / "saved.json")).to_dict() == report.to_dict()


@pytest.mark.parametrize("name", ["code-minus-1.csv", "filter-variable.sav", "repeated-ids.csv", "zero-is-disease.sav"])
def test_the_commands_answers_work_as_printed(name, capsys):
    def offered(*more):
        status = main(["analyze", str(TRAPS / name), "--state", "y", "--marker", "x:high", "--bootstrap", "0", *more])
        lines = capsys.readouterr().err.splitlines()
        return status, [shlex.split(line.rpartition(": ")[2]) for line in lines if line.startswith("  ")]

    status, answers = offered()
    assert (status, [offered(*answer) for answer in answers]) == (2, [(0, [])] * max(len(answers), 2))


def test_blanks_in_a_subgroup_column_leave_no_one_out():
    data = with_scores(range(40), site=["a", "a", "b", "b"] * 9 + [None] * 4)
    assert rocwise.analyze(data, **PLAIN, group="site").to_dict()["n"]["excluded"] == 0


@pytest.mark.parametrize("folder", ["reference", "reference/further"])
def test_the_reference_studies_are_asked_nothing(shared, folder):
    studies = sorted((shared / folder).glob("*.study.json"))
    assert studies
    for path in studies:
        choices = {key: value for key, value in json.loads(path.read_text()).items() if key in options_of(Settings)}
        choices |= {"bootstrap": None} if Settings().changed(choices).design != "binary" else {}
        assert codes(path.with_name(path.name.replace(".study.json", ".csv")), **choices) == []
