"""Clustered rows, against Obuchowski's (1997) formulas written out pair by pair."""

import numpy as np
import pytest

import rocwise
from rocwise.stats import delong
from rocwise.stats.accuracy import accuracy
from rocwise.stats.auc import area
from rocwise.stats.curve import Sample, rank


def made_up(seed, subjects=25):
    """Subjects of unequal size, some with both states; two markers with ties."""
    random = np.random.RandomState(seed)
    clusters = np.repeat(np.arange(subjects), random.randint(1, 5, subjects))
    is_case = random.rand(len(clusters)) < random.rand(subjects)[clusters]
    scores = np.round(2 * (random.normal(size=subjects)[clusters] + random.normal(size=(2, len(clusters))) + is_case))
    return scores, is_case, clusters


def obuchowski(scores, is_case, clusters):
    subjects, m, n = np.unique(clusters), is_case.sum(), (~is_case).sum()
    of_cases, of_controls = [], []
    for marker in scores:
        psi = (np.sign(marker[is_case][:, None] - marker[~is_case]) + 1) / 2
        of_cases.append([(psi.mean(axis=1)[clusters[is_case] == i] - psi.mean()).sum() for i in subjects])
        of_controls.append([(psi.mean(axis=0)[clusters[~is_case] == i] - psi.mean()).sum() for i in subjects])
    v10, v01 = np.array(of_cases), np.array(of_controls)
    i10, i01, i = len(set(clusters[is_case])), len(set(clusters[~is_case])), len(subjects)
    s10, s01 = i10 / ((i10 - 1) * m) * v10 @ v10.T, i01 / ((i01 - 1) * n) * v01 @ v01.T
    s11 = i / (i - 1) * v10 @ v01.T
    return s10 / m + s01 / n + (s11 + s11.T) / (m * n)


@pytest.mark.parametrize("seed", range(8))
def test_variances_and_covariances_are_obuchowskis(seed):
    scores, is_case, clusters = made_up(seed)
    sample, expected = Sample(is_case, clusters=clusters), obuchowski(scores, is_case, clusters)
    rankings = [rank(scores[0], sample), rank(-scores[1], sample, "low")]
    assert delong.covariance(rankings) == pytest.approx(expected, rel=1e-10)
    assert area(rankings[0]).se ** 2 == pytest.approx(expected[0, 0], rel=1e-10)


def test_one_row_per_subject_is_delongs():
    scores, is_case, _ = made_up(1)
    alone, plain = Sample(is_case, clusters=np.arange(len(is_case))), Sample(is_case)
    found, expected = (delong.covariance([rank(each, sample) for each in scores]) for sample in (alone, plain))
    assert found == pytest.approx(expected)
    found, expected = (accuracy(rank(scores[0], sample), 1) for sample in (alone, plain))
    for measure in ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative"):
        assert getattr(found, measure).ci == pytest.approx(getattr(expected, measure).ci)


def test_weights_within_clusters_equal_expanded_rows():
    scores, is_case, clusters = made_up(2)
    weights = np.random.RandomState(0).randint(1, 4, len(is_case)).astype(np.int64)
    rows = np.repeat(np.arange(len(weights)), weights)
    weighted = rank(scores[0], Sample(is_case, weights, clusters))
    expanded = rank(scores[0][rows], Sample(is_case[rows], clusters=clusters[rows]))
    assert (area(weighted).se, area(weighted).p) == pytest.approx((area(expanded).se, area(expanded).p))
    assert accuracy(weighted, 1).ppv.ci == pytest.approx(accuracy(expanded, 1).ppv.ci)


def test_a_variance_that_is_only_rounding_error_is_zero():
    """Each subject's case is just above its control, so the two placements cancel."""
    scores = [10 * subject + state for state in (0, 1) for subject in range(7)]
    data = {"state": [0] * 7 + [1] * 7, "x": scores, "y": scores, "subject": [*range(7)] * 2}
    markers = {"x": "high", "y": "low"}
    found = rocwise.analyze(data, state="state", markers=markers, cluster="subject", bootstrap=0).to_dict()
    for marker in found["markers"]:
        assert (marker["se_clustered"], marker["ci_method"]) == (0, "score")
        assert marker["p"] == pytest.approx(0.6547, abs=1e-4)  # Mann-Whitney's, for seven and seven
    assert found["comparisons"][0]["p"] is None


def test_rows_entered_twice_are_no_more_precise():
    data = {"state": [1] * 5 + [0] * 5, "score": [4, 6, 8, 9, 10, 1, 2, 3, 5, 7], "subject": list(range(10))}
    twice, choices = {name: cells * 2 for name, cells in data.items()}, {"state": "state", "markers": {"score": "high"}}
    (single,) = rocwise.analyze(data, **choices, bootstrap=0).to_dict()["markers"]
    (found,) = rocwise.analyze(twice, **choices, bootstrap=0, cluster="subject").to_dict()["markers"]
    assert (found["se_clustered"], found["se_delong"]) == pytest.approx((0.1131, 0.0754), abs=5e-5)
    assert found["ci"] == pytest.approx(single["ci"])
    for key in ("sensitivity_ci", "specificity_ci", "lr_negative_ci"):
        assert found["youden"][key] == pytest.approx(single["youden"][key])
