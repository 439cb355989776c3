"""Exclusions, weights, minimum sizes, column names, and the layout with a column per group."""

import numpy as np
import pytest

import rocwise
from support.binary_files import sav
from support.reading import read
from support.studies import analyze_groups, first_marker, notice_codes, refused

DATA = {"state": [1] * 5 + [0] * 5, "x": [4, 6, 8, 9, 10, 1, 2, 3, 5, 7], "y": [3, 9, 2, 8, 6, 1, 7, 4, 5, 2]}
CHOICES = {"state": "state", "markers": {"x": "high", "y": "high"}, "bootstrap": 0}
BY_GROUP = {"cases_column": "ill", "controls_column": "well", "bootstrap": 0}


def results(data, **keywords):
    return rocwise.analyze(data, **CHOICES | keywords).to_dict()


def test_exclusion_is_listwise_and_each_row_counts_once():
    more = {"state": [None, 1, 0, 0], "x": [None, None, 3, 4], "y": [1, None, None, None]}
    found = results({name: more[name] + DATA[name] for name in DATA})
    assert found["n"] == {"cases": 5, "controls": 5, "excluded": 4}
    assert [tuple(each.values()) for each in found["exclusions"]] == [
        ("state_missing", "state", 0, 0, 1),
        ("marker_missing", "x", 1, 0, 0),
        ("marker_missing", "y", 0, 2, 0),
    ]
    assert found["markers"] == results(DATA)["markers"]


def with_blank_rows(negative):
    rows = [f"{state or negative},{x},{y},1" for state, x, y in zip(*DATA.values(), strict=True)]
    return read("\n".join(["state,x,y,count", *rows[:5], "", ",,,", *rows[5:]]))


@pytest.mark.parametrize("weight", [None, "count"])
@pytest.mark.parametrize("negative", ["0", ""])
def test_blank_rows_are_not_participants(negative, weight):
    found = results(with_blank_rows(negative), empty_is_negative=not negative, weight=weight)
    assert (found["n"], found["exclusions"]) == ({"cases": 5, "controls": 5, "excluded": 0}, [])


def test_blank_rows_are_not_offered_as_negative():
    assert refused(with_blank_rows("1"), **CHOICES).code == "study.one_state"


@pytest.mark.parametrize("seed", range(5))
def test_weights_equal_repeated_rows_in_any_order(seed):
    random = np.random.RandomState(seed)
    data = {"state": random.randint(0, 2, 40), **{name: random.randint(0, 9, 40).astype(float) for name in "xyz"}}
    data["x"][:3], counts = np.nan, random.randint(0, 5, 40)
    rows = random.permutation(np.repeat(np.arange(40), counts))
    choices = {"markers": {"x": "high", "y": "low", "z": "high"}, "prevalence": 0.2}
    weighted = rocwise.analyze({**data, "count": counts}, **CHOICES | choices, weight="count")
    repeated = results({name: cells[rows] for name, cells in data.items()}, **choices)
    assert "participants.zero_weights" in notice_codes(weighted)
    for key in ("n", "exclusions", "markers"):
        assert weighted.to_dict()[key] == repeated[key]
    assert weighted.to_dict()["omnibus"] == pytest.approx(repeated["omnibus"], rel=1e-10)


def test_a_billion_participants():
    marker = results({**DATA, "count": [10**8] * 10}, weight="count")["markers"][0]
    assert (marker["auc"], marker["pairs"]["wins"], marker["youden"]["tp"]) == (0.88, 22 * 10**16, 5 * 10**8)
    assert marker["youden"]["specificity_ci"] == pytest.approx([0.6 - 4.294e-5, 0.6 + 4.294e-5], abs=1e-8)


@pytest.mark.parametrize("weight", [0.5, -1, "two", float("inf")])
def test_a_weight_that_is_no_count(weight):
    data = {**DATA, "count": [1, 1, weight, *[1] * 7]}
    notice = refused(data, **CHOICES, weight="count")
    assert (notice.code, notice.values["row"], notice.values["value"]) == ("study.not_frequencies", 3, weight)
    assert results(data, **notice.fixes[0].changes) == results(DATA)


def test_a_missing_weight_is_a_counted_exclusion():
    assert results({**DATA, "count": [None, *[2] * 9]}, weight="count")["n"] == {
        "cases": 8,
        "controls": 10,
        "excluded": 1,
    }


def test_the_files_own_weight_applies_visibly():
    table = read(sav([(state, x, "a", 3) for state, x in zip(DATA["state"], DATA["x"], strict=True)]))
    choices = {"state": "state", "positive": 1, "markers": {"screening_score": "high"}}
    report = rocwise.analyze(table, **choices)
    assert report.to_dict()["n"]["cases"] == 15
    assert "as many participants as its value of count" in " ".join(report.text().split())
    assert rocwise.analyze(table, **choices, unweighted=True).to_dict()["n"]["cases"] == 5


@pytest.mark.parametrize(
    ("columns", "keywords", "code"),
    [
        ({"y": [None, *range(9)]}, {}, "study.too_few"),
        ({"y": [None] * 10}, {}, "questions.nearly_empty"),
        ({"id": [1, 1, *range(2, 10)]}, {"cluster": "id"}, "study.too_few_subjects"),
        ({"count": [10**9] * 10}, {"weight": "count"}, "study.too_many_participants"),
        ({}, {"markers": {}}, "study.choose_markers"),
        ({}, {"markers": {"state": "high"}}, "study.state_as_marker"),
        ({}, {"markers": {"z": "high"}}, "read.no_such_column"),
        ({}, {"markers": {"x": "high", "X": "low"}}, "read.no_such_column"),
        ({}, {"missing": {"z": 99}}, "read.no_such_column"),
        ({}, {"thresholds": {"state": 1}}, "study.not_a_marker"),
    ],
)
def test_refusals(columns, keywords, code):
    assert refused(DATA | columns, **CHOICES | keywords).code == code


def test_names_in_another_letter_case_or_spacing():
    data = {"Dx": DATA["state"], "Long  screen": DATA["x"], "Y": DATA["y"], "Count": [2] * 10}

    def analysed(state, x, y, count):
        choices = {"thresholds": {x: 5}, "missing": {y: 9}, "labels": {x: "Screen"}, "combine": [x, y], "weight": count}
        return rocwise.analyze(data, state=state, markers={x: "high", y: "low"}, **choices, bootstrap=0)

    typed, exact = analysed("dx", "long  Screen ", "y", "COUNT"), analysed("Dx", "Long screen", "Y", "Count")
    assert (typed.to_dict(), typed.settings) == (exact.to_dict(), exact.settings)


def test_a_column_per_group_counts_gaps_but_not_tails_or_blank_rows():
    table = read("Ill,Well,Score\n4,1,\n,2,\n6,3,\n\n8,5,\n9,7,\n10,<1,\n,6,\n,4,\n")
    report = rocwise.analyze(table, **BY_GROUP, markers={"score": "low"})
    assert report.to_dict()["n"] == {"cases": 5, "controls": 8, "excluded": 1}
    expected = analyze_groups([4, 6, 8, 9, 10], [1, 2, 3, 5, 7, 0, 6, 4], "low")
    assert first_marker(report)["pairs"] == first_marker(expected)["pairs"]
    assert "5 in the Ill group and 8 in the Well group" in report.findings


def test_stray_text_in_a_group_is_named_by_the_files_column_and_row():
    table = read("ill,well\n4,1\n6,2\n8,lost\n9,5\n10,7\n3,3\n")
    notice = refused(table, **BY_GROUP)
    assert (notice.values["column"], notice.values["rows"]) == ("well", [4])
    assert rocwise.analyze(table, **BY_GROUP, **notice.fixes[0].changes).to_dict()["n"]["excluded"] == 1


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"controls_column": None}, "choose_group_columns"),
        ({"controls_column": "ill"}, "same_group_column"),
        ({"markers": {"ill": "high"}}, "stacked_marker"),
        ({"weight": "count"}, "stacked_design"),
        ({"group": "count"}, "stacked_design"),
    ],
)
def test_refusals_with_a_column_per_group(keywords, code):
    data = {"ill": DATA["x"], "well": DATA["y"], "count": [1] * 10}
    assert refused(data, **BY_GROUP | keywords).code == f"study.{code}"


def test_the_files_own_weight_is_not_dropped_silently_with_a_column_per_group():
    table = read(sav([(x, y, "a", 3) for x, y in zip(DATA["x"], DATA["y"], strict=True)]))
    choices = {"cases_column": "state", "controls_column": "screening_score"}
    notice = refused(table, **choices)
    assert rocwise.analyze(table, **choices, **notice.fixes[0].changes).to_dict()["n"]["cases"] == 10
