import math

import numpy as np
import pytest

from rocwise.stats.combination import combination
from rocwise.stats.curve import Sample, rank
from rocwise.stats.folds import held_out, merged
from rocwise.stats.regression import Redundant, Separated
from support.risks import finished, risk_study

DATA = risk_study(1, 200)
MARKERS, IS_CASE = np.array([DATA[name] for name in "abc"]), DATA["state"] == 1


def combined(markers, is_case, weights=None, clusters=None, direction="high"):
    sample = Sample(is_case, weights, clusters)
    return finished(combination([rank(np.array(each, float), sample, direction) for each in markers], 0.95, 7))


def test_coefficients_and_likelihood_ratio_tests_agree_with_statsmodels():
    api = pytest.importorskip("statsmodels.api")
    design, result = api.add_constant(MARKERS.T), combined(MARKERS, IS_CASE)

    def fitted(columns):
        return api.Logit(IS_CASE, design[:, columns]).fit(disp=0, tol=1e-12)

    full = fitted([0, 1, 2, 3])
    assert [result.intercept, *(term.coefficient for term in result.terms)] == pytest.approx(full.params, abs=1e-7)
    assert [result.intercept_se, *(term.se for term in result.terms)] == pytest.approx(full.bse, abs=1e-7)
    assert result.overall == pytest.approx((full.llr, 3, full.llr_pvalue), rel=1e-6)
    for column, term in enumerate(result.terms, start=1):
        assert term.added.chi2 == pytest.approx(2 * (full.llf - fitted([c for c in range(4) if c != column]).llf))
        assert term.beyond[:2] == pytest.approx((2 * (full.llf - fitted([0, column]).llf), 2))
        assert term.odds_ratio.ci == pytest.approx(np.exp(full.conf_int()[column] * design[:, column].std(ddof=1)))
    assert [term.inflation for term in result.terms] == pytest.approx(np.linalg.inv(np.corrcoef(MARKERS)).diagonal())


def test_clustered_rows_get_sandwich_errors_and_wald_tests():
    api = pytest.importorskip("statsmodels.api")
    clusters = np.arange(200) // 4
    options = {"cov_type": "cluster", "cov_kwds": {"groups": clusters, "use_correction": False}}
    model = api.Logit(IS_CASE, api.add_constant(MARKERS.T)).fit(disp=0, tol=1e-12, **options)
    result = combined(MARKERS, IS_CASE, None, clusters)
    assert [term.se for term in result.terms] == pytest.approx(model.bse[1:] * math.sqrt(50 / 49))
    assert result.terms[0].beyond.chi2 == pytest.approx(model.wald_test(np.eye(4)[2:], scalar=True).statistic * 49 / 50)


def test_cross_validation_agrees_with_scikit_learn_on_the_same_folds():
    linear_model, metrics = pytest.importorskip("sklearn.linear_model"), pytest.importorskip("sklearn.metrics")
    rows, sample, _ = merged([rank(each, Sample(IS_CASE)) for each in MARKERS])
    x, y, scores = MARKERS.T[rows], IS_CASE[rows], []

    def risks(training, tested):
        model = linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
        return model.fit(x[training], y[training]).predict_proba(x[tested])[:, 1]

    for repeat in range(5):
        predicted = np.empty(200)
        for held in held_out(sample, 10, 7, repeat):
            predicted[held > 0] = risks(held == 0, held > 0)
        scores.append((metrics.roc_auc_score(y, predicted), metrics.brier_score_loss(y, predicted)))
    result, apparent = combined(MARKERS, IS_CASE), risks(slice(None), slice(None))
    assert (result.validation.auc.value, result.validation.brier) == pytest.approx(np.mean(scores, axis=0), abs=1e-7)
    assert result.apparent_auc == pytest.approx(metrics.roc_auc_score(y, apparent))
    assert result.apparent_brier == pytest.approx(metrics.brier_score_loss(y, apparent))


@pytest.mark.parametrize("is_binary", [False, True])
def test_noise_is_not_reported_as_signal(is_binary):
    random, results = np.random.default_rng(2), []
    for _ in range(40):
        noise = random.normal(size=(10, 100))
        results.append(combined(noise[:4] > 0 if is_binary else noise, np.arange(100) < 50))
    assert 0.45 < np.mean([result.validation.auc.value for result in results]) < 0.52
    assert np.mean([result.apparent_auc for result in results]) > (0.58 if is_binary else 0.66)


def test_the_interval_allows_for_the_folds_shared_rows():
    """On two markers of noise, DeLong's variance alone covers about three times in four."""
    random = np.random.RandomState(4)
    intervals = [combined(random.normal(size=(2, 100)), np.arange(100) < 50).validation.auc.ci for _ in range(60)]
    assert np.mean([low < 0.5 < high for low, high in intervals]) > 0.9


def test_neither_the_order_of_rows_nor_direction_nor_units_change_the_performance():
    expected, order = combined(MARKERS, IS_CASE), np.random.default_rng(3).permutation(200)
    result = combined(MARKERS[:, order] * np.array([[1e-200], [1e200], [1]]), IS_CASE[order], direction="low")
    assert result.validation.auc.value == pytest.approx(expected.validation.auc.value, abs=1e-12)
    assert result.terms[0].coefficient == pytest.approx(expected.terms[0].coefficient * 1e200)


def test_a_table_of_millions():
    """Odds of 1, 2, 3 and 6 are exactly additive on the log scale."""
    weights = np.array([1, 1, 2, 1, 3, 1, 6, 1], dtype=np.int64) * 50_000_000
    result = combined([[0, 0, 1, 1] * 2, [0] * 4 + [1] * 4], np.arange(8) % 2 == 0, weights)
    assert [term.coefficient for term in result.terms] == pytest.approx([math.log(2), math.log(3)])
    assert result.validation.auc.value == pytest.approx(result.apparent_auc, abs=1e-4)


def test_a_marker_made_from_others_is_named_with_them():
    with pytest.raises(Redundant) as refusal:
        combined([*MARKERS, 2 * MARKERS[0] - MARKERS[2] + 5], IS_CASE)
    assert (refusal.value.marker, refusal.value.others) == (3, [0, 2])


def test_separation_takes_firths_fit_unless_rows_are_clustered():
    is_case = MARKERS[0] + MARKERS[2] > -1
    result = combined(MARKERS, is_case)
    assert result.is_penalised
    assert all(0 < term.odds_ratio.ci.low < term.odds_ratio.ci.high < math.inf for term in result.terms)
    with pytest.raises(Separated):
        combined(MARKERS, is_case, None, np.arange(200) // 2)


def test_training_sets_that_are_separated_are_counted():
    is_case = np.argsort(np.argsort(MARKERS[0])) >= 100
    is_case[np.argsort(MARKERS[0])[70]] = True
    validation = combined(MARKERS, is_case).validation
    assert validation.unstable >= validation.repeats
    assert validation.auc.value > 0.98
