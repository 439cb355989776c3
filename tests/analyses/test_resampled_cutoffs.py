import numpy as np
import pytest

from support.resampled import made_up
from support.studies import analyze_example, analyze_groups, notice_codes


def first_marker(report):
    return report.to_dict()["markers"][0]


def groups(cases, controls, **design):
    scores, ranking = made_up(cases, controls, **design)
    return scores[ranking.sample.is_case], scores[~ranking.sample.is_case]


def test_cutoffs_are_validated_by_default():
    default, asked = (first_marker(analyze_example(**each)) for each in ({}, {"bootstrap": 2000}))
    validated = default["youden"]["validated"]
    assert validated == asked["youden"]["validated"]
    assert validated["j"] < default["youden"]["j"]
    assert sum(win["share"] for win in validated["wins"]) == pytest.approx(1)
    assert "ci_bootstrap" not in default
    assert asked["ci_bootstrap"] == pytest.approx(asked["ci_logit"], abs=0.01)
    assert first_marker(analyze_example(seed=1))["youden"]["validated"] != validated


def test_large_data_is_validated_only_on_request():
    assert "validated" not in first_marker(analyze_groups(*groups(1000, 4001)))["youden"]
    assert "validated" in first_marker(analyze_groups(*groups(1000, 4001), bootstrap=20))["youden"]


def test_zero_resamples_turns_it_off():
    assert "validated" not in first_marker(analyze_example(bootstrap=0))["youden"]


def test_few_resamples_get_a_caution():
    assert "resampling.few" in notice_codes(analyze_example(bootstrap=1))


def test_another_criterion_is_validated_beside_youdens():
    marker = first_marker(analyze_example(criterion="sensitivity"))
    assert marker["chosen"]["validated"]["sensitivity"] > marker["youden"]["validated"]["sensitivity"]


def test_a_fixed_cutoff_is_not_validated():
    marker = first_marker(analyze_example(criterion="corner", thresholds={"screen_long": 10}))
    assert "validated" not in marker["chosen"]


def test_reversing_a_marker_only_mirrors_its_thresholds():
    cases, controls = groups(30, 40, tied=True)
    high = first_marker(analyze_groups(cases, controls))["youden"]["validated"]
    low = first_marker(analyze_groups(-cases, -controls, "low"))["youden"]["validated"]
    assert (low["j"], low["threshold_ci"]) == (high["j"], [-limit for limit in high["threshold_ci"][::-1]])


def test_separation_has_no_bootstrap_interval():
    report = analyze_groups(range(6, 11), range(1, 6), bootstrap=500)
    assert first_marker(report)["ci_bootstrap"] is None
    assert "resampling.no_variation" in notice_codes(report)


@pytest.mark.parametrize(("direction", "sign"), [("high", 1), ("low", -1)])
def test_the_grey_zone_of_a_worked_example(direction, sign):
    cases, controls = sign * np.arange(5, 15), sign * np.arange(1, 11)
    zone = first_marker(analyze_groups(cases, controls, direction, include="grey_zone"))["grey_zone"]
    assert (zone["rule_out"]["threshold"], zone["rule_in"]["threshold"]) == (sign * 5.5, sign * 9.5)
    found = [(zone[key]["cases"], zone[key]["controls"], zone[key]["lr"]) for key in ("ruled_out", "grey", "ruled_in")]
    assert found == [(1, 5, pytest.approx(0.2)), (4, 4, 1), (5, 1, 5)]
    assert zone["share"] == 0.4
    assert zone["rule_out"]["validated"]["sensitivity"] < 0.9


def test_a_strong_marker_needs_no_grey_zone():
    report = analyze_groups(range(20, 40), range(1, 22), include="grey_zone")
    assert first_marker(report)["grey_zone"]["share"] == 0
    assert "grey_zone.not_needed" in notice_codes(report)


def test_a_constant_marker_is_all_grey():
    report = analyze_groups([1] * 6, [1] * 6, include="grey_zone")
    zone = first_marker(report)["grey_zone"]
    assert (zone["rule_out"], zone["rule_in"], zone["share"]) == (None, None, 1)
    assert {"grey_zone.lacks_sensitivity", "grey_zone.lacks_specificity"} <= set(notice_codes(report))


@pytest.mark.parametrize(("direction", "sign"), [("high", 1), ("low", -1)])
@pytest.mark.parametrize(("minimum", "threshold", "is_youdens"), [(0.7, 19.5, True), (0.9, 18.5, False)])
def test_one_cutoff_that_meets_both_minimums_is_the_same_everywhere(direction, sign, minimum, threshold, is_youdens):
    cases, controls = np.array([2, 3, 4, 19, *range(20, 46)]), np.array([*range(19), 19, 19])
    keywords = {"include": "grey_zone", "min_sensitivity": minimum, "min_specificity": 0.7}
    report = analyze_groups(sign * cases, sign * controls, direction, **keywords)
    marker = first_marker(report)
    zone = marker["grey_zone"]
    assert zone["rule_out"] == zone["rule_in"]
    assert zone["rule_in"]["threshold"] == sign * threshold
    assert (zone["ruled_in"]["cases"], zone["share"]) == (zone["rule_in"]["tp"], 0)
    assert (zone["rule_in"] == marker["youden"]) == is_youdens


def test_noise_is_said_to_meet_a_target_and_its_risk_is_given():
    report = analyze_groups(range(50), range(50), include="grey_zone")
    assert "met the target of 90% sensitivity in this sample" in report.findings
    assert "the risk of the condition was .50" in report.findings
    assert "ruled" not in report.findings
    assert "Greiner" in report.text()


def test_validated_rates_are_those_of_the_printed_cutoff():
    # Two cut-offs nearly tie, so that averaging over the resamples' own would raise the sensitivity.
    report = analyze_groups(np.repeat([1, 2, 4, 5], [2, 13, 8, 18]), np.repeat([1, 2, 4, 5], [37, 23, 8, 4]))
    youden = first_marker(report)["youden"]
    for rate in ("sensitivity", "specificity"):
        assert youden[rate] - 0.05 < youden["validated"][rate] <= youden[rate]
    assert "In an adaptation of that method" in " ".join(report.text().split())


def test_the_range_of_cutoffs_is_named_and_finite():
    text = analyze_groups([1, 2, 2, 3, 3, 3, 1, 3], [1, 1, 2, 2, 3, 3, 3, 2]).text()
    assert "[1.5, 2.5]" in text
    assert "in which no cut-off was best" in " ".join(text.split())
    assert "−∞" not in text
