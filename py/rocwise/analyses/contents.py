"""Every section in the order of the methods paragraph, and every report that needs no data."""

from typing import Any, get_args

from rocwise.analyses import (
    added_value,
    adjusted,
    auc,
    auc_bootstrap,
    auc_derivation,
    binormal,
    calibration,
    combination,
    comparison,
    confidence_bands,
    convex_hull,
    curves_from_points,
    cutoff_stability,
    cutoffs,
    decision_curve,
    difference_band,
    distributions,
    dominance,
    fitted_models,
    fixed_rates,
    grey_zone,
    internal_validation,
    mcnemar,
    monotone_transform,
    multiclass,
    non_inferiority,
    null_hypothesis,
    partial_auc,
    participants,
    precision_recall,
    sample_size,
    stard,
    subgroups,
    threshold_sweep,
    tpr_at_fpr,
    training_validation,
    venkatraman,
    worked_example,
)
from rocwise.analyses.section import Calculator, Part, Section

PARTS: tuple[Part, ...] = get_args(Part)

SECTIONS: tuple[Section[Any], ...] = (
    participants.SECTION,
    auc.SECTION,
    cutoffs.SECTION,
    dominance.SECTION,
    tpr_at_fpr.SECTION,
    convex_hull.SECTION,
    distributions.SECTION,
    threshold_sweep.SECTION,
    auc_derivation.SECTION,
    monotone_transform.SECTION,
    internal_validation.SECTION,
    cutoff_stability.SECTION,
    grey_zone.SECTION,
    training_validation.SECTION,
    difference_band.SECTION,
    venkatraman.BETWEEN_MARKERS,
    confidence_bands.SECTION,
    partial_auc.SECTION,
    fixed_rates.SECTION,
    auc_bootstrap.SECTION,
    comparison.SECTION,
    mcnemar.SECTION,
    binormal.SECTION,
    non_inferiority.SECTION,
    null_hypothesis.SECTION,
    subgroups.SECTION,
    venkatraman.BETWEEN_SUBGROUPS,
    fitted_models.SECTION,
    precision_recall.SECTION,
    combination.SECTION,
    calibration.SECTION,
    decision_curve.SECTION,
    added_value.SECTION,
    adjusted.SECTION,
    training_validation.EXTERNAL,
    multiclass.SECTION,
    stard.SECTION,
)

_CALCULATORS: tuple[Calculator[Any, Any], ...] = (
    curves_from_points.CALCULATOR,
    worked_example.CALCULATOR,
    sample_size.CALCULATOR,
)
CALCULATORS = {calculator.name: calculator for calculator in _CALCULATORS}


def in_part(part: str) -> list[Section[Any]]:
    return [section for section in SECTIONS if section.part == part]
