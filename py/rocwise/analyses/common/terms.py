"""Markers and covariates as the terms of a regression, and the reasons why one cannot be fitted."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.data.study import Marker, Study
from rocwise.data.study.covariates import Covariate
from rocwise.data.study.scores import Scores
from rocwise.memo import Steps
from rocwise.problems import Fix, InputError, Notice
from rocwise.stats.curve import Ranking, rank
from rocwise.stats.regression import Redundant, Separated

T = TypeVar("T")

MAX_CELLS = 20_000_000  # rows times terms, which keeps the fits within the page's memory
MAX_TERMS = 100
PER_TERM = 10  # members of the smaller group, below which coefficients are unstable (Peduzzi et al., 1996)


class Term(NamedTuple):
    """A quantity, or the indicator of one category against the `reference` category."""

    column: str
    label: str
    unit: str
    ranking: Ranking
    source: Scores
    category: str | None = None
    reference: str | None = None


def rows_of_model(analysis: Analysis, marker: Marker, columns: Sequence[str]) -> Analysis:
    """Those that have this marker, and any other marker among the model's columns."""
    return analysis.with_all(marker, *(each for each in analysis.markers if each.name in columns))


def terms_of(analysis: Analysis, setting: str, columns: Sequence[str]) -> list[Term]:
    """`setting` is the one that names these columns, from which a refused one can be taken out."""
    study, terms = analysis.study, []
    for column in columns:
        label, unit = analysis.label(study.table[column]), analysis.settings.units.get(column, "")
        own = [Term(column, label, unit, *each) for each in _column_terms(analysis, column)]
        scores = own[0].ranking.curve.scores if own else np.zeros(1)
        if len(scores) == 1:
            raise InputError("covariates.constant", leave_out(analysis, setting, column), column=label)
        if not (math.isfinite(scores[0]) and math.isfinite(scores[-1])):
            raise InputError("covariates.infinite", leave_out(analysis, setting, column), column=label)
        terms += own
        if len(terms) > MAX_TERMS or len(terms) * len(study.sample.is_case) > MAX_CELLS:
            raise InputError("covariates.too_large", most=MAX_CELLS, terms=MAX_TERMS)
    return terms


def _column_terms(analysis: Analysis, column: str) -> list[tuple[Ranking, Scores, str | None, str | None]]:
    study = analysis.study
    if (covariate := study.covariate(column)) is None:
        marker = study.marker(column)
        return [(marker.ranking, marker.source, None, None)]
    # Kept by the sample and not by the study, so that choosing another model's covariates refits only that model.
    return analysis.memo.keyed((_covariate_terms, covariate, study.sample), lambda: _covariate_terms(covariate, study))


def _covariate_terms(covariate: Covariate, study: Study) -> list[tuple[Ranking, Scores, str | None, str | None]]:
    values, names = covariate.scores.values[study.kept], covariate.categories
    if not names:
        return [(rank(values, study.sample), covariate.scores, None, None)]
    first, *others = np.flatnonzero(np.bincount(values.astype(np.intp))).tolist()
    return [
        (rank((values == place).astype(float), study.sample), covariate.scores, names[place], names[first])
        for place in others
    ]


def leave_out(analysis: Analysis, setting: str, column: str) -> Fix:
    kept = [each for each in getattr(analysis.settings, setting) if each != column]
    return Fix("covariates.fix.leave_out", {setting: kept})


def rankings(terms: Sequence[Term]) -> tuple[Ranking, ...]:
    return tuple(term.ranking for term in terms)


def attempt(job: Callable[..., Steps[T]], *arguments: Any) -> Steps[T | Redundant | Separated]:
    """A refusal is kept like a result, so that it can be worded with the labels of the moment."""
    try:
        return (yield from job(*arguments))
    except (Redundant, Separated) as refusal:
        return refusal.with_traceback(None)


def refusal(analysis: Analysis, setting: str, terms: Sequence[Term], reason: Redundant | Separated) -> InputError:
    if isinstance(reason, Separated):
        return InputError("covariates.separated", column=analysis.settings.cluster)
    term = terms[reason.marker]
    others = list(dict.fromkeys(terms[place].label for place in reason.others))
    code = "covariates.redundant" if others else "covariates.constant"
    return InputError(code, leave_out(analysis, setting, term.column), column=term.label, others=others)


def small_sample_notices(analysis: Analysis, terms: int) -> list[Notice]:
    smaller = min(analysis.study.sample.subjects)
    return [Notice("combination.small", size=smaller, terms=terms, wanted=PER_TERM)] * (smaller < PER_TERM * terms)


def labels(terms: Sequence[Term]) -> list[str]:
    return list(dict.fromkeys(term.label for term in terms))
