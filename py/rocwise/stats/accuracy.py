"""The 2x2 table at a threshold, and the measures of accuracy that follow from it."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.stats.curve import Curve, Ranking, Sample
from rocwise.stats.intervals import Estimate, Interval, clopper_pearson, critical_z
from rocwise.stats.special import expit, logit

CELLS = ("tp", "fp", "fn", "tn")
MEASURES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
OVERALL = ("accuracy", "diagnostic_odds_ratio", "kappa")  # each sums up the whole table
ALL_MEASURES = (*MEASURES, *OVERALL)
# Which cells are counted above and below the line in sensitivity, specificity, PPV, NPV and accuracy.
_HITS = np.array([[1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 1]], dtype=float)
_TRIALS = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]], dtype=float)
# Each likelihood ratio is a cell's share of the cases over another's share of the controls.
_OF_CASES, _OF_CONTROLS = [0, 2], [1, 3]
_HALVINGS = 50


class Accuracy(NamedTuple):
    point: int
    threshold: float
    tp: int
    fp: int
    fn: int
    tn: int
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    accuracy: Estimate  # the proportion classified correctly; like kappa, at the sample's own prevalence
    diagnostic_odds_ratio: Estimate
    kappa: Estimate
    prevalence: float  # at which the predictive values hold

    @property
    def j(self) -> float:
        return self.sensitivity.value + self.specificity.value - 1

    @property
    def correct(self) -> float:
        return self.accuracy.value

    @property
    def has_empty_cell(self) -> bool:
        return 0 in (self.tp, self.fp, self.fn, self.tn)


def cells_at(curve: Curve, points: Indices) -> Floats:
    tp, fp = curve.tp[points], curve.fp[points]
    return np.stack([tp, fp, curve.cases - tp, curve.controls - fp]).astype(float)


def accuracy(ranking: Ranking, threshold: float, confidence: float = 0.95, prevalence: float | None = None) -> Accuracy:
    point = ranking.curve.point(threshold)
    found = accuracy_between(ranking, 0, point, confidence)._replace(point=point, threshold=threshold)
    return at_prevalence(found, prevalence)


def accuracy_between(ranking: Ranking, start: int, stop: int, confidence: float) -> Accuracy:
    """Of calling positive the values between two points of the curve. Its LR+ is that band's likelihood ratio."""
    curve, sample = ranking.curve, ranking.sample
    tp, fp = int(curve.tp[stop] - curve.tp[start]), int(curve.fp[stop] - curve.fp[start])
    by_cluster = None
    if sample.clusters is not None:
        by_cluster = cells_by_cluster(sample, (ranking.levels >= start) & (ranking.levels < stop))
    return accuracy_of_table((tp, fp, curve.cases - tp, curve.controls - fp), confidence, by_cluster)


def cells_by_cluster(sample: Sample, called: Bools) -> Floats:
    ill = sample.is_case
    quadrants = (called & ill, called & ~ill, ~called & ill, ~called & ~ill)
    return np.stack([sample.sum_by_cluster(rows) for rows in quadrants])


def accuracy_of_table(
    counts: tuple[int, int, int, int], confidence: float, by_cluster: Floats | None = None
) -> Accuracy:
    """From TP, FP, FN and TN alone, so with no threshold."""
    tp, fp, fn, tn = counts
    table = measures(np.array(counts, dtype=float)[:, None], confidence, None, by_cluster)[:, :, 0].tolist()
    estimates = {name: Estimate(value, Interval(*ci)) for name, (value, *ci) in zip(ALL_MEASURES, table, strict=True)}
    if (ratio := estimates["diagnostic_odds_ratio"].value) in (0, math.inf):
        estimates["diagnostic_odds_ratio"] = Estimate(ratio, _cornfield_interval(counts, confidence, by_cluster))
    return Accuracy(1, math.nan, tp, fp, fn, tn, **estimates, prevalence=(tp + fn) / sum(counts))


def at_prevalence(found: Accuracy, prevalence: float | None) -> Accuracy:
    if prevalence is None:
        return found
    ratios = np.array([[ratio.value, *ratio.ci] for ratio in (found.lr_positive, found.lr_negative)])
    ppv, npv = (Estimate(value, Interval(*ci)) for value, *ci in _predictive_values(ratios, prevalence).tolist())
    return found._replace(ppv=ppv, npv=npv, prevalence=prevalence)


@np.errstate(divide="ignore")
def _predictive_values(ratios: Floats, prevalence: float) -> Floats:
    """Bayes' rule on the logit scale, which carries the ratios' intervals over (Mercaldo et al., 2007)."""
    log_odds = logit(prevalence) + np.log(ratios)
    return np.stack([expit(log_odds[0]), expit(-log_odds[1])[[0, 2, 1]]])


@np.errstate(divide="ignore", invalid="ignore")  # an empty cell gives an infinite or undefined measure
def measures(cells: Floats, confidence: float, prevalence: float | None, by_cluster: Floats | None = None) -> Floats:
    """An array of ALL_MEASURES by (value, lower limit, upper limit) by threshold.

    `by_cluster` splits a single table's cells by subject, and widens the intervals to match.
    """
    z, trials = critical_z(confidence), _TRIALS @ cells
    shares = _HITS @ cells / trials
    effective = trials if by_cluster is None else _effective_trials(by_cluster)
    low, high = clopper_pearson(np.nan_to_num(shares * effective), np.nan_to_num(effective), confidence)
    proportions = np.stack([shares, low, high], axis=1)
    ratios = _likelihood_ratios(cells, effective[:2], z, by_cluster)
    if prevalence is not None:
        proportions[2:4] = _predictive_values(ratios, prevalence)
    overall = np.stack([proportions[4], _odds_ratio(cells, z, by_cluster), _kappa(cells, z, by_cluster)])
    return np.concatenate([proportions[:4], ratios, overall])


def _likelihood_ratios(cells: Floats, effective: Floats, z: float, by_cluster: Floats | None) -> Floats:
    """With intervals on the log scale (Simel et al., 1991), or Koopman's (1984) where the ratio is 0 or infinite.

    `effective` holds the numbers of independent cases and controls.
    """
    a, b, m, n = cells[_OF_CASES], cells[_OF_CONTROLS], cells[_OF_CASES].sum(axis=0), cells[_OF_CONTROLS].sum(axis=0)
    if by_cluster is None:
        variance = 1 / a - 1 / m + 1 / b - 1 / n
    else:
        cases, controls = by_cluster[_OF_CASES], by_cluster[_OF_CONTROLS]
        influence = cases / a - cases.sum(axis=0) / m - controls / b + controls.sum(axis=0) / n
        variance = np.square(influence).sum(axis=1, keepdims=True)
    ratio = (a / m) / (b / n)
    reach = np.where((a > 0) & (b > 0) & (variance > 0), np.exp(z * np.sqrt(variance)), np.nan)
    low = np.where(ratio == np.inf, 1 / _koopman_limit(effective[1], a / m, effective[0], z), ratio / reach)
    high = np.where(ratio == 0, _koopman_limit(effective[0], b / n, effective[1], z), ratio * reach)
    return np.stack([ratio, np.where(ratio == 0, 0, low), np.where(ratio == np.inf, np.inf, high)], axis=1)


def _koopman_limit(m: Floats, share: Floats, n: Floats, z: float) -> Floats:
    """The upper score limit for the ratio of 0 in `m` to a `share` of `n` (Koopman, 1984).

    With a zero count, the score equation is a quadratic in u, which is m times the first group's fitted odds.
    """
    b, square = share * n, z * z
    u = 2 * square * b / (b + square + np.sqrt(np.maximum((b + square) ** 2 - 4 * b * share * square, 0)))
    limit: Floats = u / (m + u) * (1 + n * (square - u) / u**2)
    return limit


def delta_variance(slopes: Floats, cells: Floats, by_cluster: Floats | None) -> Floats:
    """By the delta method, from a measure's slope in each cell. The measure must not depend on the table's total."""
    if by_cluster is None:
        return np.asarray((cells * np.square(slopes)).sum(axis=0))
    return np.asarray(np.square(slopes.T @ by_cluster).sum(axis=1))


def _odds_ratio(cells: Floats, z: float, by_cluster: Floats | None) -> Floats:
    """The diagnostic odds ratio, with its interval on the log scale (Glas et al., 2003).

    With an empty cell its finite limit takes a search, which is left to `accuracy_of_table`.
    """
    tp, fp, fn, tn = cells
    ratio = tp * tn / (fp * fn)
    reach = np.exp(z * np.sqrt(delta_variance(1 / np.stack([tp, -fp, -fn, tn]), cells, by_cluster)))
    reach = np.where(cells.min(axis=0) > 0, reach, np.nan)
    low, high = np.where(ratio == 0, 0, ratio / reach), np.where(ratio == np.inf, np.inf, ratio * reach)
    return np.stack([ratio, low, high])


def _cornfield_interval(counts: tuple[int, int, int, int], confidence: float, by_cluster: Floats | None) -> Interval:
    """The score interval of an odds ratio of 0 or infinity (Cornfield, 1956), without a continuity correction.

    Its finite limit is the odds ratio of the table with the same margins at which Pearson's statistic reaches z².
    """
    cells = np.array(counts, dtype=float)
    if by_cluster is not None:
        with np.errstate(divide="ignore", invalid="ignore"):
            cells *= np.tile(_effective_trials(by_cluster)[:2, 0] / (_TRIALS[:2] @ cells), 2)
    tp, fp, fn, tn = cells.tolist()
    is_zero, square = tp * tn == 0, critical_z(confidence) ** 2
    a, d, b, c = (tp, tn, fp, fn) if is_zero else (fp, fn, tp, tn)  # a or d is empty
    low, high = 0.0, min(b, c)
    for _ in range(_HALVINGS):
        x = (low + high) / 2
        statistic = x * x * (1 / (a + x) + 1 / (d + x) + 1 / (b - x) + 1 / (c - x))
        low, high = (x, high) if statistic < square else (low, x)
    limit = (a + x) * (d + x) / ((b - x) * (c - x))
    return Interval(0.0, limit) if is_zero else Interval(1 / limit, math.inf)


def _kappa(cells: Floats, z: float, by_cluster: Floats | None) -> Floats:
    """Cohen's (1960) kappa. The delta method gives the variance of Fleiss, Cohen and Everitt (1969)."""
    tp, fp, fn, tn = cells
    cases, controls, positive, negative = tp + fn, fp + tn, tp + fp, fn + tn
    scale = positive * controls + cases * negative
    kappa = 2 * (tp * tn - fp * fn) / scale
    scale_slopes = np.stack([controls + negative, controls + positive, cases + negative, cases + positive])
    slopes = (2 * np.stack([tn, -fn, -fp, tp]) - kappa * scale_slopes) / scale
    variance = delta_variance(slopes, cells, by_cluster)
    reach = np.where(variance > 0, z * np.sqrt(variance), np.nan)
    return np.stack([kappa, np.maximum(kappa - reach, -1), np.minimum(kappa + reach, 1)])


def _effective_trials(by_cluster: Floats) -> Floats:
    """How many independent rows would be as precise as the clustered ones (Korn & Graubard, 1998)."""
    hits, trials = _HITS @ by_cluster, _TRIALS @ by_cluster
    total = trials.sum(axis=1, keepdims=True)
    share = hits.sum(axis=1, keepdims=True) / total
    variance = np.square(hits - share * trials).sum(axis=1, keepdims=True) / total**2
    # With no variation to go by, a subject's rows are taken to agree fully.
    if_alike = total**2 / np.square(trials).sum(axis=1, keepdims=True)
    effective: Floats = np.where(variance > 0, np.minimum(share * (1 - share) / variance, total), if_alike)
    return effective
