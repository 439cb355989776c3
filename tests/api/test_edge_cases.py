"""Inputs on which other ROC tools have gone wrong. Repeated rows are in stats/test_clusters.py."""

import math
import sys

import numpy as np
import pytest

import rocwise
from rocwise.analyses.common.phrases import typed_threshold
from support.studies import analyze_groups, first_marker, notice_codes, refused

CELLS = ("tp", "fp", "fn", "tn")
X, Y = [4, 6, 8, 9, 10, 1, 2, 3, 5, 7], [3, 9, 2, 8, 6, 1, 7, 4, 5, 2]


def fivefold(cases, controls, direction="high", **keywords):
    return analyze_groups(cases * 5, controls * 5, direction, **keywords)


def compared(directions=None, **markers):
    chosen = dict.fromkeys(markers, "high") | (directions or {})
    return rocwise.analyze({"state": [1] * 5 + [0] * 5, **markers}, state="state", markers=chosen)


@pytest.mark.parametrize(("direction", "sign"), [("high", 1), ("low", -1)])
@pytest.mark.parametrize(
    ("cases", "controls"),
    [
        ([1 + 2**-52, 2], [0, 1]),
        ([1.6e308, sys.float_info.max], [1e308, 1.5e308]),
        ([1.7e308], [-1.7e308]),
        ([5e-324], [0]),
        ([0.10004, 0.2], [0.05, 0.10002]),
        ([123456789.02], [123456789.01]),
        ([math.inf], [1, 2]),
        ([1, 2], [-math.inf]),
        ([math.inf], [-math.inf]),
    ],
)
def test_a_threshold_gives_its_own_table_as_reported_and_as_shown(cases, controls, direction, sign):
    cases, controls = ([sign * score for score in scores] for scores in (cases, controls))
    report = fivefold(cases, controls, direction)
    marker = first_marker(report)
    assert (marker["auc"], marker["youden"]["j"]) == (1, 1)
    shown = typed_threshold(report._analysis.markers[0], float(marker["youden"]["threshold"]))
    assert report._analysis.markers[0].is_binary or shown.replace("-", "−") in report.findings
    for typed in (marker["youden"]["threshold"], shown):
        chosen = first_marker(fivefold(cases, controls, direction, thresholds={"score": typed}))["chosen"]
        assert [chosen[cell] for cell in CELLS] == [5 * len(cases), 0, 0, 5 * len(controls)]


@pytest.mark.parametrize(
    ("cases", "controls", "auc"),
    [([2, math.inf], [1, 3], 0.75), ([2e-12, 4e-12], [1e-12, 3e-12], 0.75), (["10", "11"], ["2", "9"], 1)],
    ids=["infinite", "tiny", "stored as text"],
)
def test_scores_count_by_rank(cases, controls, auc):
    report = fivefold(cases, controls)
    assert first_marker(report)["auc"] == auc
    assert "study.rounding_noise" not in notice_codes(report)


def test_rounding_noise_is_ranked_as_given_and_pointed_out():
    report = fivefold([0.1 + 0.2], [0.3])
    assert first_marker(report)["auc"] == 1
    assert "study.rounding_noise" in notice_codes(report)


def test_pair_counts_beyond_32_bits():
    size = 60_000
    scores = np.concatenate([np.arange(size) + size // 2, np.arange(size)])
    data = {"state": np.repeat([1, 0], size), "x": scores, "y": scores // 1000}
    found = rocwise.analyze(data, state="state", markers={"x": "high", "y": "high"}, bootstrap=0).to_dict()
    x, y = found["markers"]
    assert x["pairs"] == {"wins": 3_149_985_000, "ties": 30_000, "losses": 449_985_000}
    assert (x["auc"], y["auc"], y["pairs"]["ties"]) == (0.875, 0.875, 30_000_000)
    # Half of each group's placements are 1, and the others are spread evenly from a half to 1.
    assert x["se_delong"] == pytest.approx(math.sqrt(2 * (5 / 192) / size), rel=1e-4)
    assert x["se_hanley_mcneil"] == pytest.approx(x["se_delong"], rel=1e-3)
    assert x["z"] == pytest.approx(0.375 / math.sqrt((2 * size + 1) / (12 * size**2)))
    assert (x["youden"]["j"], len(x["youden"]["tied_thresholds"])) == (0.5, 30_001)
    assert found["comparisons"][0]["correlation"] == pytest.approx(1, abs=1e-3)


def test_complete_separation():
    report = analyze_groups(range(6, 11), range(1, 6))
    marker = first_marker(report)
    assert (marker["auc"], marker["ci_delong"], marker["ci_logit"]) == (1, None, None)
    assert marker["ci"][0] < 0.9 < marker["ci"][1] == 1
    assert "area.separation" in notice_codes(report)
    assert "[1.00, 1.00]" not in report.text() and "[1.000, 1.000]" not in report.text()


def test_a_constant_marker():
    report = fivefold([3], [3])
    assert (first_marker(report)["auc"], first_marker(report)["youden"]) == (0.5, None)
    assert {"area.constant", "cutoff.none"} <= set(notice_codes(report))


def test_no_variance_in_a_difference():
    report = compared(x=X, log_x=np.log(X))
    (pair,) = report.to_dict()["comparisons"]
    assert (pair["difference"], pair["z"], pair["p"], pair["ci"]) == (0, 0, 1, None)
    assert "comparison.same_order" in notice_codes(report)


def test_a_difference_that_cannot_be_tested():
    report = compared(perfect=[1] * 5 + [0] * 5, constant=[1] * 10, x=X)
    pair, overall = report.to_dict()["comparisons"][0], report.to_dict()["omnibus"]
    assert (pair["difference"], pair["p"], pair["p_holm"], overall["p"]) == (0.5, None, None, None)
    assert "comparison.no_variance" in notice_codes(report)


def test_a_duplicate_marker_adds_no_degree_of_freedom():
    found = compared(x=X, y=Y, copy=X).to_dict()
    pair = found["comparisons"][0]
    assert found["omnibus"] == pytest.approx({"chi2": pair["z"] ** 2, "df": 1, "p": pair["p"]})


def test_the_direction_is_never_guessed():
    report = fivefold([1, 2, 4], [3, 5, 6])
    assert first_marker(report)["auc"] == 1 / 9
    assert "area.below_chance" in notice_codes(report)


def test_a_negated_marker_declared_low_changes_only_its_threshold():
    plain, negated = compared(x=X, y=Y).to_dict(), compared({"y": "low"}, x=X, y=np.negative(Y)).to_dict()
    assert (negated["comparisons"], negated["markers"][0]) == (plain["comparisons"], plain["markers"][0])
    high, low = plain["markers"][1], negated["markers"][1]
    assert {key for key in high if high[key] != low[key]} == {"direction", "youden"}
    assert low["youden"]["threshold"] == -high["youden"]["threshold"]
    for key in (*CELLS, "sensitivity_ci", "ppv", "lr_negative"):
        assert low["youden"][key] == high["youden"][key]
    assert low["youden"]["validated"]["j"] == high["youden"]["validated"]["j"]


def test_states_coded_1_and_2_have_no_default():
    data = {"state": [1] * 5 + [2] * 5, "x": X}
    assert refused(data, state="state", markers={"x": "high"}).code == "study.choose_positive"


def test_a_third_state_is_never_dropped_silently():
    data = {"state": [1] * 5 + [0] * 5 + [9], "x": [*X, 4]}
    notice = refused(data, state="state", positive=1, negative=0, markers={"x": "high"})
    assert (notice.code, notice.values["values"]) == ("study.unassigned_values", ("9",))


@pytest.mark.parametrize(
    ("cases", "controls", "tied"), [([4, 6, 6], [1, 4, 4, 6, 6, 7], [2.5, 5]), ([2, 4], [1, 3], [1.5, 3.5])]
)
def test_tied_optima_are_neither_lost_nor_averaged(cases, controls, tied):
    report = fivefold(cases, controls)
    youden = first_marker(report)["youden"]
    assert (youden["tied_thresholds"], youden["threshold"], youden["sensitivity"]) == (tied, tied[0], 1)
    assert "cutoff.tied" in notice_codes(report)


def test_positive_is_at_or_above():
    report = fivefold([10, 11, 12], [8, 9, 10], thresholds={"score": 10})
    chosen = first_marker(report)["chosen"]
    assert (chosen["sensitivity"], chosen["specificity"]) == (1, 2 / 3)
    assert "≥ 10," in report.findings


@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_an_empty_cell(prevalence):
    report = analyze_groups(range(6, 11), [1, 2, 3, 4, 7], thresholds={"score": 7.5}, prevalence=prevalence)
    chosen = first_marker(report)["chosen"]
    assert (chosen["ppv"], chosen["lr_positive"], chosen["lr_positive_ci"][1]) == (1, "Infinity", "Infinity")
    assert f"∞ [{chosen['lr_positive_ci'][0]:.2f}, ∞]" in report.text()
    assert "An empty cell" in " ".join(report.text().split())
    assert "nan" not in report.text().lower()


def test_a_subgroup_of_one_class_gets_no_area():
    data = {"state": [1] * 5 + [0] * 11, "x": X + Y[:6], "site": ["a"] * 10 + ["b"] * 6}
    report = rocwise.analyze(data, state="state", markers={"x": "high"}, group="site")
    whole, lacking = report.to_dict()["groups"]
    assert (whole["markers"][0]["auc"], lacking["markers"][0]["auc"]) == (0.88, None)
    assert f"groups.{lacking['status']}" in notice_codes(report)


@pytest.mark.parametrize("language", ["en", "he"])
def test_any_small_study_is_reported_without_a_nan(language):
    random = np.random.RandomState(len(language) + ord(language[0]))
    for _ in range(25):
        scores = random.choice([-math.inf, 0, 0, 1, 2.5, 1e300, math.inf], random.randint(1, 4))
        data = {"state": [1] * 6 + [0] * 6, **{name: random.choice(scores, 12) for name in "xyz"}}
        report = rocwise.analyze(
            data,
            state="state",
            markers={"x": "high", "y": "low", "z": "high"},
            thresholds={"z": random.choice(scores)},
            criterion=random.choice(["youden", "corner", "cost", "sensitivity", "specificity"]),
            prevalence=[None, 0.02][random.randint(2)],
            bootstrap=0,
            language=language,
        )
        assert "nan" not in report.text().lower()
        assert "—" not in report.findings
