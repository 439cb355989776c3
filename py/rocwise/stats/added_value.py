"""What one marker adds to a base model: the likelihood-ratio test, and the gains in AUC, IDI, NRI and net benefit.

The IDI and the continuous NRI are those of Pencina et al. (2008, 2011).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rocwise.arrays import Floats
from rocwise.memo import Steps
from rocwise.stats import cross_validation, regression
from rocwise.stats.auc import count_pairs
from rocwise.stats.cross_validation import out_of_fold, partitions, within_folds_auc
from rocwise.stats.curve import Curve, Ranking, Sample, rank
from rocwise.stats.folds import merged, row_weights
from rocwise.stats.intervals import Estimate
from rocwise.stats.net_benefit import net_benefit
from rocwise.stats.regression import NestedTest
from rocwise.stats.special import expit, logit

_UNMOVED = 1e-12  # a change of risk this small is rounding error


@dataclass(frozen=True, eq=False)
class AddedValue:
    auc_base: float  # apparent, as are `auc_full`, `idi` and `nri`
    auc_full: float
    auc_gain: Estimate  # cross-validated
    test: NestedTest
    odds_ratio: Estimate  # per unit
    odds_ratio_per_sd: Estimate
    idi: float
    nri: float
    is_penalised: bool
    curves: tuple[Curve, Curve]  # apparent, without and with the marker
    held_out: list[tuple[Curve, Curve]]  # the same of the out-of-fold log odds, for each repeat

    def net_benefit_gain(self, threshold: float, prevalence: float | None) -> float:
        """Cross-validated. A stated prevalence first moves the risks from the sample's odds to its own."""
        cases, controls = self.curves[0].cases, self.curves[0].controls
        own = cases / (cases + controls)
        share = prevalence or own

        def benefit(curve: Curve) -> float:
            risks = expit(curve.scores + logit(share) - logit(own))
            return float(net_benefit(Curve(risks, curve.cases_at, curve.controls_at), np.array([threshold]), share)[0])

        return sum(benefit(full) - benefit(base) for base, full in self.held_out) / len(self.held_out)


def added_value(base: Sequence[Ranking], marker: Ranking, confidence: float, seed: int) -> Steps[AddedValue]:
    """The terms are finite. It raises `Redundant` or `Separated`."""
    rows, sample, _ = merged([*base, marker])
    design, _, sds = regression.standardised([*base, marker], rows, row_weights(sample))
    yield from regression.variance_inflation(design, row_weights(sample))
    full = yield from regression.fit_model(design, sample, 0.04)
    without = yield from regression.fit_model(design[:-1], sample, 0.06)
    last = len(base) + 1
    test = yield from full.test([last], 0.08)
    ci = yield from full.interval(last, confidence, 0.1)
    curves = rank(without.scores, sample).curve, rank(full.scores, sample).curve
    auc_base, auc_full = (count_pairs(curve).auc for curve in curves)
    change, coefficient = expit(full.scores) - expit(without.scores), float(full.fit.coefficients[last])

    repeats = partitions(sample, seed)
    before = yield from out_of_fold(without, repeats, 0.1, 0.5)
    after = yield from out_of_fold(full, repeats, 0.5, 1.0)
    pairs = [(first.ranking, second.ranking) for first, second in zip(before, after, strict=True)]
    gains = [
        within_folds_auc(second, partition) - within_folds_auc(first, partition)
        for (first, second), partition in zip(pairs, repeats, strict=True)
    ]
    return AddedValue(
        auc_base,
        auc_full,
        cross_validation.gain(sum(gains) / len(gains), auc_full - auc_base, pairs, 1, confidence),
        test,
        regression.odds_ratio(coefficient, ci, 1 / float(sds[-1])),
        regression.odds_ratio(coefficient, ci),
        _cases_less_controls(change, sample),
        _cases_less_controls(np.sign(change) * (np.abs(change) > _UNMOVED), sample),
        full.is_penalised,
        curves,
        [(first.curve, second.curve) for first, second in pairs],
    )


def _cases_less_controls(values: Floats, sample: Sample) -> float:
    weighted = values * row_weights(sample)
    return float(weighted[sample.is_case].sum() / sample.cases - weighted[~sample.is_case].sum() / sample.controls)
