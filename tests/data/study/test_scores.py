"""Detection limits, stray text, codes for missing and ordered levels."""

import datetime
from contextlib import nullcontext

import pytest

import rocwise
from rocwise.problems import InputError
from support.binary_files import sav
from support.reading import read
from support.studies import analyze_groups, first_marker, refused

CASES, CONTROLS = [4, 6, 8, 9, 10], [3, 5, 5, 6, 7]
CHOICES = {"state": "state", "markers": {"score": "high"}, "bootstrap": 0}


def data(cases, controls):
    return {"state": [1] * len(cases) + [0] * len(controls), "score": [*cases, *controls]}


def pairs(cases, controls, direction="high", **keywords):
    return first_marker(analyze_groups(cases, controls, direction, bootstrap=0, **keywords))["pairs"]


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize(
    ("cases", "controls", "way", "as_cases", "as_controls"),
    [
        (["<3", ">10"], ["<3", "< 3"], None, [0, 50], [0, 0]),
        (["≤3", "≥10"], [], None, None, None),
        (["<5"], [], None, None, None),
        (["<1"], ["<2"], None, None, None),
        (["≤2", ">=11"], ["<2"], None, [0, 50], [0]),
        (["<1", 0.5], ["<2"], "tie", [0, 0], [0]),
        (["<3.5"], [">20"], "value", [3.5], [20]),
        (["<5"], [">7"], "missing", [], []),
    ],
)
def test_limits_are_ranked_only_where_their_order_is_certain(cases, controls, way, as_cases, as_controls, direction):
    if as_cases is None:
        notice = refused(data(CASES + cases, CONTROLS + controls), **CHOICES)
        assert [fix.changes["limits"]["score"] for fix in notice.fixes] == ["tie", "value", "missing"]
    else:
        found = pairs(CASES + cases, CONTROLS + controls, direction, limits={"score": way})
        assert found == pairs(CASES + as_cases, CONTROLS + as_controls, direction)


@pytest.mark.parametrize(
    ("limit", "nearest", "threshold"),
    [("<0.05", 0.06, 0.05), ("<0.05", 0.05, 0.045), ("<0.05", 0.3, 0.17), ("<1", 1, 0.5), ("≤0.5", 1, 0.75)],
)
def test_a_cutoff_beside_a_limit_stays_within_a_digit_of_the_measured_range(limit, nearest, threshold):
    report = analyze_groups([nearest, 2, 3, 4, 5], [limit] * 5, bootstrap=0)
    assert first_marker(report)["youden"]["threshold"] == pytest.approx(threshold)


def test_a_declared_code_does_not_unsettle_a_limit():
    assert pairs([*CASES, ">10", 999], CONTROLS, missing={"score": 999}) == pairs([*CASES, 11], CONTROLS)


def test_limits_that_cross_cannot_be_tied():
    notice = refused(data([*CASES, ">4"], [*CONTROLS, "<8"]), **CHOICES, limits={"score": "tie"})
    assert [fix.changes["limits"]["score"] for fix in notice.fixes] == ["value", "missing"]


def test_a_marker_of_limits_alone():
    assert pairs([">5"] * 4 + ["<5"], ["<5"] * 5) == {"wins": 20, "ties": 5, "losses": 0}


@pytest.mark.parametrize(("threshold", "is_beyond"), [(2, True), (3, False), (10, False), (12, True)])
def test_a_threshold_past_a_limit_is_asked_about(threshold, is_beyond):
    with pytest.raises(InputError, match="past the detection limit") if is_beyond else nullcontext():
        analyze_groups([*CASES, ">10"], [*CONTROLS, "<3"], thresholds={"score": threshold})


def test_stray_text_is_named_with_the_files_own_rows():
    cells = [*CASES, "haemolysed", *CONTROLS, "12 mg"]
    table = read("Study 7\n\nstate,score\n" + "\n".join(f"{int(row < 6)},{cell}" for row, cell in enumerate(cells)))
    notice = refused(table, **CHOICES)
    assert notice.code == "study.stray_text"
    assert (notice.values["column"], notice.values["rows"]) == ("score", [9, 15])
    assert set(notice.values["values"]) == {"haemolysed", "12 mg"}
    found = rocwise.analyze(table, **CHOICES, **notice.fixes[0].changes).to_dict()
    assert found["markers"][0]["pairs"] == pairs(CASES, CONTROLS)
    assert [(each["reason"], each["cases"], each["controls"]) for each in found["exclusions"]] == [
        ("marker_indeterminate", 1, 1)
    ]


@pytest.mark.parametrize("typed", ["Refused", "refused"])
def test_a_word_can_be_declared_missing(typed):
    assert pairs([*CASES, "Refused"], CONTROLS, missing={"score": typed}) == pairs(CASES, CONTROLS)


WORSE, BETTER = ["high", "High", "medium", "low", "high"], ["low", "low", "medium", "high", "medium"]
LEVELS = {"score": ["Low", "medium", "high"]}


def test_words_wait_for_their_order():
    assert refused(data(WORSE, BETTER), **CHOICES).code == "study.order_levels"


@pytest.mark.parametrize(
    ("direction", "groups", "rule"),
    [("high", (WORSE, BETTER), "“high” or higher"), ("low", (BETTER, WORSE), "“medium” or lower")],
)
def test_levels_in_the_users_order(direction, groups, rule):
    report = analyze_groups(*groups, direction, levels=LEVELS)
    assert first_marker(report)["pairs"] == pairs([3, 3, 2, 1, 3], [1, 1, 2, 3, 2])
    assert f"cut-off of {rule}" in report.findings
    assert "ranked in the order low, medium, and high" in " ".join(report.text().split())


def test_a_word_without_a_place():
    table = data([*WORSE, "unclear"], BETTER)
    notice = refused(table, **CHOICES, levels=LEVELS)
    assert (notice.code, notice.values["values"]) == ("study.unplaced_levels", ["unclear"])
    assert rocwise.analyze(table, **CHOICES, levels=LEVELS, **notice.fixes[0].changes).to_dict()["n"]["excluded"] == 1


def test_a_level_can_be_named_by_its_label_and_is_shown_by_it():
    table = read(sav([(1 + (row in (0, 6, 7, 8, 9)), row, "ab"[row > 4], 1) for row in range(10)]))
    report = rocwise.analyze(
        table, state="site", positive="a", markers={"state": "high"}, levels={"state": [2, "חולה"]}
    )
    assert first_marker(report)["auc"] == 0.8
    assert "“חולה”" in report.text()


def test_true_outranks_false():
    report = analyze_groups([True] * 4 + [False], [False] * 5)
    assert first_marker(report)["auc"] == 0.9
    assert first_marker(report)["chosen"]["criterion"] == "binary"


def test_dates_are_no_marker():
    days = [datetime.date(2020, 1, day) for day in range(1, 6)]
    assert refused(data(days, days), **CHOICES).code == "study.date_marker"
