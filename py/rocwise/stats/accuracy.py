"""The 2x2 table at a threshold, and the measures of accuracy that follow from it."""

from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import Estimate, Interval, clopper_pearson, critical_z
from rocwise.stats.special import expit, logit

CELLS = ("tp", "fp", "fn", "tn")
MEASURES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
# Cells are ordered TP, FP, FN, TN. Each of the first four measures is one cell over itself plus another.
_HITS, _MISSES = [0, 3, 0, 3], [2, 1, 1, 2]
# Each likelihood ratio is a cell's share of the cases over another's share of the controls.
_OF_CASES, _OF_CONTROLS = [0, 2], [1, 3]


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
    prevalence: float  # at which the predictive values hold

    @property
    def j(self) -> float:
        return self.sensitivity.value + self.specificity.value - 1

    @property
    def correct(self) -> float:
        return (self.tp + self.tn) / (self.tp + self.fp + self.fn + self.tn)


def cells_at(curve: Curve, points: Indices) -> Floats:
    tp, fp = curve.tp[points], curve.fp[points]
    return np.stack([tp, fp, curve.cases - tp, curve.controls - fp]).astype(float)


def accuracy(ranking: Ranking, threshold: float, confidence: float = 0.95, prevalence: float | None = None) -> Accuracy:
    curve, sample = ranking.curve, ranking.sample
    point = curve.point(threshold)
    cells = cells_at(curve, np.array([point]))
    by_cluster = None
    if sample.clusters is not None:
        called, ill = ranking.levels < point, sample.is_case
        quadrants = (called & ill, called & ~ill, ~called & ill, ~called & ~ill)
        by_cluster = np.stack([sample.sum_by_cluster(rows) for rows in quadrants])
    table = measures(cells, confidence, None, by_cluster)[:, :, 0].tolist()
    tp, fp, fn, tn = (int(cell) for cell in cells[:, 0])
    estimates = {name: Estimate(value, Interval(*ci)) for name, (value, *ci) in zip(MEASURES, table, strict=True)}
    own_prevalence = curve.cases / (curve.cases + curve.controls)
    return at_prevalence(Accuracy(point, threshold, tp, fp, fn, tn, **estimates, prevalence=own_prevalence), prevalence)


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
    """An array of MEASURES by (value, lower limit, upper limit) by threshold.

    `by_cluster` splits a single table's cells by subject, and widens the intervals to match.
    """
    hits, trials = cells[_HITS], cells[_HITS] + cells[_MISSES]
    shares = hits / trials
    effective = trials if by_cluster is None else _effective_trials(by_cluster)
    low, high = clopper_pearson(np.nan_to_num(shares * effective), np.nan_to_num(effective), confidence)
    ratios = _likelihood_ratios(cells, confidence, by_cluster)
    table = np.concatenate([np.stack([shares, low, high], axis=1), ratios])
    if prevalence is not None:
        table[2:4] = _predictive_values(ratios, prevalence)
    return table


def _likelihood_ratios(cells: Floats, confidence: float, by_cluster: Floats | None) -> Floats:
    """With intervals on the log scale (Simel et al., 1991)."""
    a, b, m, n = cells[_OF_CASES], cells[_OF_CONTROLS], cells[_OF_CASES].sum(axis=0), cells[_OF_CONTROLS].sum(axis=0)
    if by_cluster is None:
        variance = 1 / a - 1 / m + 1 / b - 1 / n
    else:
        cases, controls = by_cluster[_OF_CASES], by_cluster[_OF_CONTROLS]
        influence = cases / a - cases.sum(axis=0) / m - controls / b + controls.sum(axis=0) / n
        variance = np.square(influence).sum(axis=1, keepdims=True)
    ratio = (a / m) / (b / n)
    reach = np.where((a > 0) & (b > 0) & (variance > 0), np.exp(critical_z(confidence) * np.sqrt(variance)), np.nan)
    return np.stack([ratio, ratio / reach, ratio * reach], axis=1)


def _effective_trials(by_cluster: Floats) -> Floats:
    """How many independent rows would be as precise as the clustered ones (Korn & Graubard, 1998)."""
    hits, trials = by_cluster[_HITS], by_cluster[_HITS] + by_cluster[_MISSES]
    total = trials.sum(axis=1, keepdims=True)
    share = hits.sum(axis=1, keepdims=True) / total
    variance = np.square(hits - share * trials).sum(axis=1, keepdims=True) / total**2
    # With no variation to go by, a subject's rows are taken to agree fully.
    if_alike = total**2 / np.square(trials).sum(axis=1, keepdims=True)
    effective: Floats = np.where(variance > 0, np.minimum(share * (1 - share) / variance, total), if_alike)
    return effective
