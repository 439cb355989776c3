"""The covariate-adjusted ROC curve (Janes & Pepe, 2009), from a linear model of the marker in the controls.

A case's placement value is the share of the controls' residuals above its own, so this is the residuals' ROC curve.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.memo import Steps
from rocwise.stats import regression
from rocwise.stats.auc import count_pairs
from rocwise.stats.bootstrapped import Bootstrapped
from rocwise.stats.curve import Curve, Ranking, rank
from rocwise.stats.folds import row_weights
from rocwise.stats.intervals import Interval
from rocwise.stats.resampling import Batch, BootstrapSpec, resample

_GRID = 2.0**32  # residuals tie when they agree to one part in this many of the marker's standard deviation
_RIDGE = 1e-12  # keeps a resample solvable when its controls lack a category


@dataclass(frozen=True, eq=False)
class Adjusted:
    auc: float
    curve: Curve
    explained: float  # the share of the controls' variance that the covariates explain
    design: Floats
    values: Floats  # the marker, standardised, and turned so that cases are higher


def adjusted(covariates: Sequence[Ranking], marker: Ranking) -> Steps[Adjusted]:
    """The terms are finite. It raises `Redundant` for a covariate whose effect the controls cannot show."""
    sample, rows = marker.sample, np.arange(len(marker.levels))
    weights = row_weights(sample) * ~sample.is_case
    design = regression.standardised(covariates, rows, weights)[0]
    yield from regression.variance_inflation(design, weights)
    values = marker.curve.sign * regression.standardised([marker], rows, row_weights(sample))[0][1]
    slopes = np.linalg.solve((design * weights) @ design.T, (design * weights) @ values)
    residuals = values - regression.log_odds(slopes, design)
    curve = rank(np.rint(residuals * _GRID), sample).curve
    spread = float(np.square(values - slopes[0]) @ weights)
    explained = 1 - float(np.square(residuals) @ weights) / spread if spread > 1e-20 else 0.0
    return Adjusted(count_pairs(curve).auc, curve, max(explained, 0.0), design, values)


def interval(plan: BootstrapSpec, found: Adjusted, confidence: float) -> Steps[Interval]:
    return Bootstrapped(found.auc, (yield from resampled(plan, found))).estimate(confidence).ci


def resampled(plan: BootstrapSpec, found: Adjusted) -> Steps[Floats]:
    """The adjusted AUC in each resample, with the controls' model fitted afresh."""
    design, values, is_case = found.design, found.values, plan.sample.is_case
    controls, of_controls = design[:, ~is_case], values[~is_case]
    upper = np.triu_indices(len(design))
    row_bits = len(values).bit_length()

    def statistic(batch: Batch) -> Floats:
        times = batch.multiplicities
        drawn = times[:, ~is_case]
        products = np.empty((len(times), len(design), len(design)))
        for row, column in zip(*upper, strict=True):
            products[:, row, column] = products[:, column, row] = drawn @ (controls[row] * controls[column])
        products += _RIDGE * plan.sample.controls * np.eye(len(design))
        slopes = np.linalg.solve(products, (drawn @ (controls * of_controls).T)[..., None])[..., 0]
        residuals = np.tile(values, (len(times), 1))
        for place in range(1, len(design)):  # the constant moves everyone alike
            residuals -= slopes[:, place, None] * design[place]
        # A row's number rides in the low bits of its residual, since sorting is far quicker than argsort.
        residuals *= min(_GRID, 2.0 ** (61 - row_bits) / max(np.abs(residuals).max(), 1))
        keys = np.rint(residuals).astype(np.int64) << row_bits | np.arange(len(values), dtype=np.int64)
        keys.sort(axis=1)
        order = (keys & ((1 << row_bits) - 1)).astype(np.intp)
        weights = times.take(order + len(values) * np.arange(len(times))[:, None], mode="clip")
        cases = weights * is_case[order]
        return _areas(keys >> row_bits, cases, weights - cases)

    (areas,) = yield from resample(plan, [statistic])
    return areas


def _areas(rising: Counts, cases: Floats, controls: Floats) -> Floats:
    """Of each row of sorted scores, with ties counting half."""
    pairs, is_tied = cases.sum(axis=1) * controls.sum(axis=1), rising[:, 1:] == rising[:, :-1]

    def above(these: Floats, others: Floats) -> Floats:
        below = np.cumsum(others, axis=1) - others
        if is_tied.any():
            below[:, 1:][is_tied] = 0
            np.maximum.accumulate(below, axis=1, out=below)
        total: Floats = np.einsum("ij,ij->i", these, below)
        return total

    areas: Floats = (
        0.5 + (above(cases, controls) - above(controls, cases)) / (2 * pairs)
        if is_tied.any()
        else above(cases, controls) / pairs
    )
    return areas
