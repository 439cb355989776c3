"""`roc` and `compare_aucs`."""

import inspect
import math

import numpy as np
import pytest

import rocwise
from support.studies import analyze_example, tied_scores

OUTCOMES, SCORES = [0] * 5 + [1] * 5, [1, 2, 3, 5, 7, 4, 6, 8, 9, 10]


def test_a_curve_by_hand():
    curve = rocwise.roc(OUTCOMES, SCORES)
    assert (curve.auc, curve.se) == pytest.approx((0.88, 0.113137), abs=1e-6)
    assert (curve.fpr[0], curve.tpr[0], curve.thresholds[0], curve.thresholds[1]) == (0, 0, math.inf, 9.5)
    assert len(curve.fpr) == len(curve.tpr) == len(curve.thresholds) == 11
    assert curve.cutoff().tied_thresholds == (3.5, 5.5, 7.5)
    assert curve.cutoff("specificity", min_specificity=1).threshold == 7.5
    at = curve.at(6, prevalence=0.2)
    assert (at.tp, at.fp, at.sensitivity, at.ppv) == pytest.approx((4, 1, 0.8, 0.5))
    assert "\n" not in repr(curve) + repr(at)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_scikit_learn(seed):
    metrics = pytest.importorskip("sklearn.metrics")
    (scores,), is_case = tied_scores(seed)
    weights = np.random.RandomState(seed).randint(1, 4, len(scores))
    curve = rocwise.roc(is_case, scores + 0.5, weights=weights, direction="high")
    fpr, tpr, _ = metrics.roc_curve(is_case, scores, sample_weight=weights, drop_intermediate=False)
    assert curve.auc == pytest.approx(metrics.roc_auc_score(is_case, scores, sample_weight=weights), rel=1e-12)
    assert (curve.fpr, curve.tpr) == (pytest.approx(fpr), pytest.approx(tpr))


def test_a_series_lends_its_name_and_is_matched_by_position():
    pandas = pytest.importorskip("pandas")
    outcomes = pandas.Series(["well"] * 5 + ["ill"] * 5, index=range(10, 0, -1))
    curve = rocwise.roc(outcomes, pandas.Series(SCORES, name="CRP"), positive="ill")
    assert (curve.auc, curve.label) == (0.88, "CRP")
    assert curve.to_frame()["tp"].tolist()[-1] == 5


def test_it_gives_what_a_report_gives():
    report = analyze_example()
    study, curve = report._analysis.study, report.markers["wellbeing"]
    columns = study.table.to_dict()
    keep = study.kept.tolist()
    outcomes, *scores = (
        [x for x, kept in zip(columns[name], keep, strict=True) if kept]
        for name in ("diagnosis", "screen_long", "wellbeing")
    )
    first, own = rocwise.roc(outcomes, scores[0]), rocwise.roc(outcomes, scores[1], direction="low")
    entry = report.to_dict()["markers"][2]
    assert (own.auc, list(own.ci), own.p, own.se) == (entry["auc"], entry["ci"], entry["p"], entry["se_delong"])
    assert own.cutoff() == curve.cutoff()
    assert rocwise.compare_aucs(first, own).p == pytest.approx(report.comparisons["screen_long", "wellbeing"].p)


def test_a_question_is_answered_in_its_own_keywords():
    outcomes, falling = np.repeat([0, 1], 30), np.arange(60.0, 0, -1)
    with pytest.raises(rocwise.InputError, match="direction='low'"):
        rocwise.roc(outcomes, falling)
    assert [rocwise.roc(outcomes, falling, direction=way).auc for way in ("low", "high")] == [1, 0]
    coded = [*SCORES, 999, 999]
    with pytest.raises(rocwise.InputError, match="missing="):
        rocwise.roc([*OUTCOMES, 0, 0], coded)
    assert rocwise.roc([*OUTCOMES, 0, 0], coded, missing={"y_score": [999]}).excluded == 2


def test_a_paired_comparison_uses_the_rows_that_both_have():
    (first, second), is_case = tied_scores(3, markers=2)
    gaps = np.where(np.arange(45) % 9 == 0, np.nan, second)
    found = rocwise.compare_aucs(*(rocwise.roc(is_case, each + 0.5) for each in (first, gaps)))
    kept = ~np.isnan(gaps)
    assert found == rocwise.compare_aucs(*(rocwise.roc(is_case[kept], each[kept] + 0.5) for each in (first, second)))
    assert found.n == 40


def test_curves_of_other_participants_are_not_paired():
    one, other = rocwise.roc(OUTCOMES, SCORES), rocwise.roc(OUTCOMES[::-1], [9, 8, 2, 7, 6, 5, 4, 3, 1, 10])
    for second in (other, rocwise.roc(OUTCOMES * 2, SCORES * 2)):
        with pytest.raises(rocwise.InputError, match="paired=False"):
            rocwise.compare_aucs(one, second)
    found = rocwise.compare_aucs(one, other, paired=False)
    assert (found.difference, found.se) == pytest.approx((one.auc - other.auc, math.hypot(one.se, other.se)))


@pytest.mark.parametrize(
    "step",
    [
        lambda: rocwise.roc([0, 1], [1, 2, 3]),
        lambda: rocwise.roc([1, 2] * 5, SCORES),
        lambda: rocwise.roc(OUTCOMES, np.ones((10, 2))),
        lambda: rocwise.roc(OUTCOMES, SCORES, colour="red"),
        lambda: rocwise.roc(OUTCOMES, [1] * 10).cutoff(),
        lambda: rocwise.roc(OUTCOMES, SCORES).cutoff(min_specificity=0.9),
        lambda: rocwise.roc(OUTCOMES, SCORES).at("high"),
        lambda: rocwise.analyze({"y": OUTCOMES, "x": SCORES}, state="y", markers=["x"], first_threshold_row=4),
    ],
)
def test_bad_input_is_refused(step):
    with pytest.raises(rocwise.InputError):
        step()


def test_curves_share_an_axes_and_take_line_keywords():
    axes = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    curve = rocwise.roc(OUTCOMES, SCORES)
    assert curve.plot(axes, color="red", lw=3) is curve.plot(axes, label="again") is axes
    _, first, second = axes.lines
    assert (first.get_color(), first.get_linewidth(), second.get_color() != "red") == ("red", 3, True)
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["y_score (AUC .880)", "again"]


def test_keywords_show_in_the_signature():
    assert {"data", "state", "markers", "prevalence"} <= inspect.signature(rocwise.analyze).parameters.keys()


@pytest.mark.native
def test_the_typed_keywords_match_the_settings():
    from tools import keywords

    assert keywords.PATH.read_text(encoding="utf-8") == keywords.source(), "run python -m tools.keywords"
