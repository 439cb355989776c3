"""Each row's predicted risk, for the user to take away."""

from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.as_marker import as_marker
from rocwise.analyses.combination.equation import risks
from rocwise.analyses.combination.frozen import frozen_in
from rocwise.analyses.combination.model import fitted
from rocwise.arrays import Bools, Floats
from rocwise.problems import InputError
from rocwise.stats.combination import held_out_by_row
from rocwise.stats.special import expit


class Predictions(NamedTuple):
    """One value for each row of the study's table; NaN where a row has none."""

    predicted_risk: Floats  # by the published equation
    predicted_positive: Floats  # 1 at or above the model's cut-off, else 0
    cross_validated_risk: Floats  # by the model fitted without that row's fold


def predictions(analysis: Analysis) -> Predictions:
    study, frozen = analysis.study, frozen_in(analysis)
    if not analysis.settings.combine:
        raise InputError("combination.no_model")
    held_out = np.full(len(study.kept), np.nan)
    if frozen is not None and frozen.model is not None:
        equation = frozen.model.equation
    else:
        model, _, equation = fitted(analysis)
        held_out = _spread(expit(held_out_by_row(model, model.validation.typical)), analysis.training.study.kept)
    risk, cutoff = risks(equation, study), as_marker(analysis).cutoff
    calls = np.full(len(risk), np.nan) if cutoff is None else (risk >= cutoff.accuracy.threshold).astype(float)
    return Predictions(_spread(risk, study.kept), _spread(calls, study.kept), held_out)


def _spread(values: Floats, kept: Bools) -> Floats:
    spread = np.full(len(kept), np.nan)
    spread[kept] = values
    return spread
