"""Yes/no tests, typed tables and bands. The answers are those of epiR, vcd and DTComPair on the aSAH data."""

import json
import math
import re

import numpy as np
import pytest

import rocwise
from rocwise.analyses.contents import SECTIONS
from rocwise.document.blocks import Figure, ReportTable, printed
from rocwise.document.figure import Labels, Line
from rocwise.document.text import plain

ANSWERS = {
    (26, 14, 15, 58): {
        "sensitivity": (0.6341463415, 0.469362548, 0.7787721379),
        "specificity": (0.8055555556, 0.6953310667, 0.8894162133),
        "ppv": (0.65, 0.4831555464, 0.7937175091),
        "npv": (0.7945205479, 0.6838384008, 0.8801869017),
        "accuracy": (0.7433628319, 0.6526482854, 0.8209061966),
        "lr_positive": (3.261324042, 1.930236321, 5.510327618),
        "lr_negative": (0.4541631623, 0.2988046688, 0.6902977081),
        "diagnostic_odds_ratio": (7.180952381, 3.03013338, 17.01775817),
        "kappa": (0.4420228163, 0.2699229984, 0.6141226341),
    },
    (12, 0, 29, 72): {
        "sensitivity": (0.2926829268, 0.1612985697, 0.4553739832),
        "specificity": (1, 0.9500559163, 1),
        "ppv": (1, 0.7353515306, 1),
        "npv": (0.7128712871, 0.6143105616, 0.7985449692),
        "accuracy": (0.7433628319, 0.6526482854, 0.8209061966),
        "lr_negative": (0.7073170732, 0.5808996971, 0.8612458304),
        "kappa": (0.3452547453, 0.1899598167, 0.5005496738),
    },
}
WFNS = {"grade": [1, 2, 3, 4, 5], "poor": [2, 12, 1, 8, 18], "good": [37, 20, 3, 8, 4]}
BY_GRADE = [
    (0.09492419249, 0.02411557379, 0.3736424602),
    (1.053658537, 0.5757939845, 1.928113773),
    (0.5853658537, 0.06291529162, 5.446262329),
    (1.756097561, 0.7126628448, 4.327261714),
    (7.902439024, 2.868800246, 21.76817386),
]
PAIRED = {
    "poor": [1] * 4 + [0] * 4,
    "s100b": ["Positive", "Negative", "Positive", "Negative"] * 2,
    "wfns": ["Yes", "Yes", "No", "No"] * 2,
    "n": [26, 13, 0, 2, 12, 23, 2, 35],
}


def close(expected):
    return pytest.approx(expected, rel=1e-8)


def table(counts, **keywords):
    return rocwise.two_by_two(**dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True)), **keywords)


def paired(data=PAIRED, **keywords):
    return rocwise.analyze(data, state="poor", **{"markers": ["s100b", "wfns"], "weight": "n", **keywords})


def graded(**keywords):
    return rocwise.analyze(
        WFNS, cases_column="poor", controls_column="good", counts_of="grade", bootstrap=0, **keywords
    )


def one_test(words, counts=(20, 5, 5, 20), **keywords):
    """`words` are the positive result and the negative one."""
    data = {"ill": np.repeat([1, 0, 1, 0], counts), "x": np.repeat([words[0]] * 2 + [words[1]] * 2, counts).tolist()}
    return rocwise.analyze(data, state="ill", **{"markers": ["x"], **keywords})


def stopped(make, *arguments, **keywords):
    with pytest.raises(rocwise.InputError) as raised:
        make(*arguments, **keywords)
    return raised.value


def block(report, kind, name):
    return next(each for each in printed(report._document.blocks) if isinstance(each, kind) and each.name == name)


@pytest.mark.parametrize("counts", ANSWERS)
def test_a_typed_table_and_a_yes_no_marker_match_r(counts):
    for found in (table(counts).to_dict(), one_test(("pos", "neg"), counts).to_dict()["markers"][0]["chosen"]):
        for measure, expected in ANSWERS[counts].items():
            assert (found[measure], *found[f"{measure}_ci"]) == close(expected), measure


def test_a_typed_table_has_the_keys_of_a_cutoff():
    assert table((26, 14, 15, 58)).to_dict().keys() >= graded().to_dict()["markers"][0]["youden"].keys()


def score_statistic(a, m, b, n, ratio):
    """Koopman's, with the constrained estimates found on a grid that closes in on them."""
    low, high = 1e-12, min(1, 1 / ratio) - 1e-12
    for _ in range(8):
        p = np.linspace(low, high, 41)
        likelihood = a * np.log(ratio * p) + (m - a) * np.log1p(-ratio * p) + b * np.log(p) + (n - b) * np.log1p(-p)
        best = int(likelihood.argmax())
        low, high = p[max(best - 1, 0)], p[min(best + 1, 40)]
    first, second = ratio * low, low
    return (a - m * first) ** 2 / (m * first * (1 - first)) + (b - n * second) ** 2 / (n * second * (1 - second))


@pytest.mark.parametrize("counts", [(12, 0, 29, 72), (5, 0, 0, 5), (1, 0, 300, 9), (40, 13, 0, 7), (0, 4, 9, 30)])
def test_an_empty_cell_leaves_the_limit_at_which_the_score_test_rejects(counts):
    (tp, fp, fn, tn), found = counts, table(counts).result.measures
    for a, b, (low, high) in ((tp, fp, found.lr_positive_ci), (fn, tn, found.lr_negative_ci)):
        if 0 in (a, b):
            limit, other = (high, low) if a == 0 else (low, high)
            assert other == (0 if a == 0 else math.inf)
            assert score_statistic(a, tp + fn, b, fp + tn, limit) == pytest.approx(3.841458821, rel=1e-4)


def test_two_yes_no_tests_are_compared_unasked_and_match_r():
    (found,) = paired().to_dict()["cutoff_comparisons"]
    for measure, p, expected in (
        ("sensitivity", "p_chi_square", (-0.3170731707, 13, 0.0003114909768)),
        ("specificity", "p_chi_square", (0.2916666667, 17.64, 2.669149803e-05)),
        ("ppv", "p", (0.122972973, 4.502138916, 0.03385248424)),
        ("npv", "p", (-0.1541974008, 10.78273344, 0.001024512768)),
    ):
        assert [found[measure][key] for key in ("difference", "chi_square", p)] == close(expected)
    for measure, expected in (
        ("lr_positive", (1.666666667, 0.2526676097, 2.021729752, 0.04320427851, 1.015728622, 2.734763714)),
        ("lr_negative", (4.784482759, 0.6670703965, 2.346645767, 0.01894325481, 1.294266299, 17.68668108)),
    ):
        assert [*(found[measure][key] for key in ("ratio", "se_log", "z", "p")), *found[measure]["ci"]] == close(
            expected
        )


def test_rows_entered_twice_for_each_subject_give_the_same_paired_tests():
    once = {key: np.repeat(values, PAIRED["n"]).tolist() for key, values in PAIRED.items() if key != "n"}
    twice = {key: values * 2 for key, values in once.items()} | {"id": [*range(113)] * 2}
    single, double = paired().to_dict(), paired(twice, weight=None, cluster="id").to_dict()
    for measure in ("ppv", "npv", "lr_positive", "lr_negative"):
        found, expected = (each["cutoff_comparisons"][0][measure] for each in (double, single))
        assert [found["p"], *found["ci"]] == close([expected["p"], *expected["ci"]])
    for key in ("accuracy_ci", "diagnostic_odds_ratio_ci", "kappa_ci"):
        assert double["markers"][0]["chosen"][key] == close(single["markers"][0]["chosen"][key])


@pytest.mark.parametrize("keywords", [{}, {"style": "medical"}, {"markers": ["wfns"]}, {"prevalence": 0.1}], ids=str)
def test_yes_no_tests_are_reported_with_no_talk_of_cutoffs(keywords):
    report = paired(**keywords)
    assert re.findall(r"(?i).{20}(?:cut-?off|youden|threshold|bootstrap|or higher|ranked).{20}", report.text()) == []
    assert "sensitivity" in report.findings and "AUC" not in report.findings


@pytest.mark.parametrize(
    "words",
    [("POS", "neg"), ("+", "-"), ("Reactive", "Non-reactive"), ("Detected", "Not detected"), ("חיובי", "שלילי")],
)
def test_usual_pairs_of_words_need_no_question(words):
    assert one_test(words).markers["x"].cutoff().sensitivity == 0.8


def test_other_words_are_asked_about():
    answers = stopped(one_test, ("Blue", "Clear")).notice.fixes
    (blue,) = (fix.changes for fix in answers if fix.values["value"] == "Blue")
    assert one_test(("Blue", "Clear"), **blue).markers["x"].cutoff().tp == 20


def test_a_positive_word_that_marks_the_controls_is_asked_about():
    no, _ = stopped(one_test, ("No", "Yes")).notice.fixes
    assert one_test(("No", "Yes"), **no.changes).markers["x"].cutoff().tp == 20


def test_spellings_are_merged_and_inconclusive_results_are_asked_about():
    data = {"ill": [1] * 9 + [0] * 9, "x": ["Positive", "pos", "Invalid"] * 3 + ["Negative", "neg", "+ve"] * 3}
    (leave_out,) = stopped(rocwise.analyze, data, state="ill", markers=["x"]).notice.fixes
    report = rocwise.analyze(data, state="ill", markers=["x"], **leave_out.changes)
    found = report.markers["x"].cutoff()
    assert (found.tp, found.fp, found.fn, found.tn, report.participants.excluded) == (6, 3, 0, 6, 3)


def test_grades_of_plus_signs_are_not_taken_for_a_yes_no_test():
    data = {"ill": [1] * 9 + [0] * 9, "x": ["++", "+", "-"] * 6}
    assert stopped(rocwise.analyze, data, state="ill", markers=["x"]).notice.values["levels"] == "-, +, ++"


def test_a_criterion_is_not_ignored_in_silence():
    assert "yes_no.no_criterion" in [notice.code for notice in paired(criterion="corner").notices]


@pytest.mark.parametrize("direction", ["high", "low"])
def test_interval_likelihood_ratios_match_r_in_either_direction(direction):
    strata = graded(strata={"grade": [5, 2, 3, 4]}, markers={"grade": direction}).to_dict()["markers"][0]["strata"]
    assert [(each["cases"], each["controls"]) for each in strata] == list(zip(WFNS["poor"], WFNS["good"], strict=True))
    for found, expected in zip(strata, BY_GRADE, strict=True):
        assert (found["lr"], *found["lr_ci"]) == close(expected)


@pytest.mark.parametrize("typed", ["2; 4", "2 4", "2, 4", ["2", 4], "2,4,4"])
def test_limits_as_people_type_them(typed):
    rows = block(graded(strata={"grade": typed}), ReportTable, "strata").rows
    assert [plain(row[1]) for row in rows] == ["1", "2–3", "≥ 4"]


def test_bands_of_named_levels():
    data = {**WFNS, "grade": [*"ABCDE"]}
    report = rocwise.analyze(
        data, cases_column="poor", controls_column="good", counts_of="grade", strata={"grade": "c"}
    )
    assert [plain(row[1]) for row in block(report, ReportTable, "strata").rows] == ["A, B", "C to E"]


@pytest.mark.parametrize(
    ("strata", "code"),
    [
        ({"grade": "2,4"}, "strata.one_or_two"),
        ({"grade": 50}, "strata.outside"),
        ({"grade": 1}, "strata.outside"),
        ({"grade": "high"}, "settings.not_a_number"),
        ({"grade": np.linspace(1.1, 5, 30)}, "strata.too_many"),
        ({"poor": 3}, "study.not_a_marker"),
    ],
)
def test_limits_that_cannot_be_used(strata, code):
    assert stopped(graded, strata=strata).code == code


def test_post_test_probabilities_follow_the_odds():
    found = graded(strata={"grade": [2, 3, 4, 5]}, pre_test="20%").to_dict()["markers"][0]["post_test"]
    for row, ratios in zip(found, BY_GRADE, strict=True):
        assert (row["post_test"], *row["post_test_ci"]) == close([each / (4 + each) for each in ratios])


def test_without_a_pre_test_probability_they_are_the_predictive_values():
    (found,) = graded(include="post_test").to_dict()["markers"]
    expected = [found["youden"]["ppv"], 1 - found["youden"]["npv"]]
    assert [row["post_test"] for row in found["post_test"]] == close(expected)


@pytest.mark.parametrize("pre_test", [0.2, 0.0001])
def test_the_nomograms_line_meets_each_scale_at_the_right_label(pre_test):
    marks = block(table((90, 9, 10, 91), prevalence=pre_test), Figure, "nomogram").chart.marks
    line = next(mark for mark in marks if isinstance(mark, Line))
    left, right, middle, _ = (mark for mark in marks if isinstance(mark, Labels))

    def reading(scale, height, to_line):
        slope, start = np.polyfit(scale.y, [to_line(float(text)) for text in scale.texts], 1)
        return slope * height + start

    def log_odds(percent):
        return math.log(percent / (100 - percent))

    assert reading(left, line.y[0], log_odds) == pytest.approx(log_odds(100 * pre_test))
    assert reading(middle, sum(line.y) / 2, math.log) == pytest.approx(math.log(10))
    assert reading(right, line.y[1], log_odds) == pytest.approx(log_odds(100 * pre_test) + math.log(10))


@pytest.mark.parametrize(("language", "style"), [("en", "medical"), ("he", "apa")])
def test_any_small_table_is_reported_without_a_nan(language, style):
    for counts in np.ndindex(2, 2, 2, 2):
        if counts[0] + counts[2] and counts[1] + counts[3]:
            report = table([7 * each for each in counts], language=language, style=style)
            assert "nan" not in report.text().lower()
            json.dumps([report.to_dict(), block(report, Figure, "nomogram").chart], allow_nan=False)


def test_tests_that_agree_or_never_err_are_reported_without_a_nan():
    for counts in ([20, 0, 0, 5, 3, 0, 0, 20], [20, 0, 0, 0, 0, 0, 0, 20], [0, 9, 0, 0, 0, 0, 9, 0]):
        report = paired({**PAIRED, "n": counts}, markers={"s100b": "high", "wfns": "high"}, pre_test=0.3)
        assert "nan" not in report.text().lower()


@pytest.mark.parametrize(
    ("counts", "code"),
    [
        ((1, 2, 3, None), "two-by-two.incomplete"),
        ((0, 2, 0, 4), "two-by-two.empty_group"),
        ((1.5, 2, 3, 4), "settings.not_whole"),
        ((-1, 2, 3, 4), "settings.not_whole"),
    ],
)
def test_counts_that_make_no_table(counts, code):
    assert stopped(table, counts).code == code


def test_counts_of_a_billion_do_not_overflow():
    found = table((8 * 10**8, 10**8, 2 * 10**8, 9 * 10**8)).result.measures
    assert (found.diagnostic_odds_ratio, *found.kappa_ci) == pytest.approx((36, 0.7, 0.7), abs=1e-4)


@pytest.mark.parametrize("others", [["wfns"], ["score"]])
@pytest.mark.parametrize("design", [{}, {"split": "half", "training": 0}, {"group": "half"}], ids=str)
def test_every_analysis_takes_a_yes_no_test(others, design):
    rows = {key: np.repeat(values, PAIRED["n"]).tolist() for key, values in PAIRED.items() if key != "n"}
    rows |= {"score": (np.arange(113) % 17 + 5 * np.array(rows["poor"])) / 2, "half": np.arange(113) % 2}
    include = [section.key for section in SECTIONS if section.optional and "binary" in section.designs]
    report = paired(rows, markers=["s100b", *others], weight=None, include=include, bootstrap=50, **design)
    assert "nan" not in re.findall("[a-z]+", report.text())
    assert report.to_dict()["markers"][0]["chosen"]["criterion"] == "binary"


@pytest.mark.parametrize(("sign", "units"), [("%", {}), ("", {"x": "%"})])
def test_limits_in_percent_suit_a_column_in_percent(sign, units):
    data = {"y": [0, 1] * 20, "x": [f"{row + 0.1 + 9 * (row % 2)}{sign}" for row in range(40)]}
    report = rocwise.analyze(data, state="y", markers=["x"], strata={"x": "20%"}, units=units, bootstrap=0)
    assert [plain(row[1]) for row in block(report, ReportTable, "strata").rows] == ["< 20%", "≥ 20%"]
    assert [each.controls for each in report.strata.markers[0].strata] == [10, 10]
