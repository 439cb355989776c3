"""Variances and covariances of areas, from placement values (DeLong et al., 1988; Obuchowski, 1997, for clusters)."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.stats.curve import Curve, Ranking, Sample

_CELLS_AT_ONCE = 1 << 16
NEGLIGIBLE = 1e-12  # a variance this small beside its parts is rounding error


def case_deviations(curve: Curve) -> Floats:
    """At each level, the share of controls that a case outranks, less its mean (the area)."""
    return _centred(curve.fp, curve.cases_at, curve.cases, -0.5 / curve.controls)


def control_deviations(curve: Curve) -> Floats:
    """At each level, the share of cases that outrank a control, less its mean (the area)."""
    return _centred(curve.tp, curve.controls_at, curve.controls, 0.5 / curve.cases)


def _centred(others_passed: Counts, counts: Counts, size: int, scale: float) -> Floats:
    # The mean comes from whole numbers, so that a group whose placements are all equal gets exact zeros.
    doubled = others_passed[:-1] + others_passed[1:]
    deviations: Floats = doubled - int(doubled @ counts) / size
    deviations *= scale
    return deviations


def placement_variances(curve: Curve) -> tuple[float, float]:
    """The variances of the cases' and of the controls' placements, dividing by the group's size."""
    return (
        _sum_of_squares(case_deviations(curve), curve.cases_at) / curve.cases,
        _sum_of_squares(control_deviations(curve), curve.controls_at) / curve.controls,
    )


def _sum_of_squares(deviations: Floats, counts: Counts) -> float:
    return float(np.einsum("i,i,i->", deviations, deviations, counts))


def variance(curve: Curve) -> float:
    """Of the area, for independent rows."""
    of_cases, of_controls = placement_variances(curve)
    return of_cases / (curve.cases - 1) + of_controls / (curve.controls - 1)


def covariance(rankings: Sequence[Ranking]) -> Floats:
    """The covariance matrix of the areas of markers measured on one sample, respecting its clusters."""
    sample = rankings[0].sample
    if sample.clusters is not None:
        total = _clustered(rankings, sample)
        # A subject's cases and controls can cancel exactly, and what rounding leaves would pass for great precision.
        varies = np.diag(total) > [NEGLIGIBLE * variance(ranking.curve) for ranking in rankings]
        return np.where(np.outer(varies, varies), total, 0.0)
    by_cell = [_scaled_deviations(ranking.curve) for ranking in rankings]
    total, batch = np.zeros((len(rankings), len(rankings))), _CELLS_AT_ONCE // len(rankings)
    for start in range(0, len(sample.is_case), batch):
        rows = slice(start, start + batch)
        cells = (2 * ranking.levels[rows] + sample.is_case[rows] for ranking in rankings)
        block = np.stack([each.take(own, mode="clip") for each, own in zip(by_cell, cells, strict=True)])
        weighted = block if sample.weights is None else block * sample.weights[rows]
        total += weighted @ block.T
    return total


def _scaled_deviations(curve: Curve) -> Floats:
    """A control's and then a case's at each level, such that their products sum to a covariance."""
    scaled = np.empty(2 * len(curve.scores))
    np.divide(control_deviations(curve), math.sqrt(curve.controls * (curve.controls - 1)), out=scaled[::2])
    np.divide(case_deviations(curve), math.sqrt(curve.cases * (curve.cases - 1)), out=scaled[1::2])
    return scaled


def _clustered(rankings: Sequence[Ranking], sample: Sample) -> Floats:
    is_case = sample.is_case
    cases = np.stack([sample.sum_by_cluster(case_deviations(r.curve)[r.levels] * is_case) for r in rankings])
    controls = np.stack([sample.sum_by_cluster(control_deviations(r.curve)[r.levels] * ~is_case) for r in rankings])
    cases, controls = cases / sample.cases, controls / sample.controls
    (with_cases, with_controls), subjects = sample.subjects, cases.shape[1]
    shared = cases @ controls.T
    total: Floats = (
        cases @ cases.T * with_cases / (with_cases - 1)
        + controls @ controls.T * with_controls / (with_controls - 1)
        + (shared + shared.T) * subjects / (subjects - 1)
    )
    return total
