"""A fitted model as its coefficients alone, which can score anyone in any study."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rocwise.analyses.common.terms import Term
from rocwise.arrays import Floats
from rocwise.data.study import Study
from rocwise.data.study.answers import added
from rocwise.data.study.covariates import Covariate
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.stats.combination import Combination
from rocwise.stats.curve import Ranking, rank
from rocwise.stats.special import expit

_MOST_ANSWERS = 6


class Coefficient(NamedTuple):
    column: str
    value: float
    places: int  # the decimals that keep the printed equation's log odds right to about .001
    category: str | None = None
    reference: str | None = None


class Equation(NamedTuple):
    intercept: float
    coefficients: tuple[Coefficient, ...]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(each.column for each in self.coefficients))

    def categories(self, column: str) -> list[str]:
        """The reference first; none for a quantity."""
        own = [each for each in self.coefficients if each.column == column]
        return list(dict.fromkeys(name for each in own for name in (each.reference, each.category) if name))


def equation_of(model: Combination, terms: Sequence[Term]) -> Equation:
    coefficients = []
    for term, fitted in zip(terms, model.terms, strict=True):
        largest = float(np.abs(term.ranking.curve.scores[[0, -1]]).max())
        places = min(max(3 + math.ceil(math.log10(largest)), 3), 20)
        coefficients.append(Coefficient(term.column, fitted.coefficient, places, term.category, term.reference))
    return Equation(model.intercept, tuple(coefficients))


def risks(equation: Equation, study: Study) -> Floats:
    """One for each of the study's rows."""
    Questions(each for column in equation.columns for each in _unknown_categories(equation, study, column)).ask()
    log_odds = np.full(len(study.sample.is_case), equation.intercept)
    for each in equation.coefficients:
        log_odds += each.value * _values(each, study)
    found: Floats = expit(log_odds)
    return found


def ranked_risks(equation: Equation, study: Study) -> Ranking:
    return rank(risks(equation, study), study.sample)


def _values(coefficient: Coefficient, study: Study) -> Floats:
    covariate = study.covariate(coefficient.column)
    values = study.marker(coefficient.column).scores if covariate is None else covariate.scores.values[study.kept]
    if not np.isfinite(values).all():
        raise InputError("covariates.infinite", column=coefficient.column)
    if coefficient.category is None:
        return values
    assert covariate is not None
    is_category = [name.casefold() == coefficient.category.casefold() for name in covariate.categories]
    return np.array(is_category, dtype=float)[values.astype(np.intp)]


def _unknown_categories(equation: Equation, study: Study, column: str) -> Iterator[Notice]:
    """The equation has no coefficient for a category that it never saw, and would score it as the reference."""
    known, covariate, options = equation.categories(column), study.covariate(column), study.options
    if bool(known) != bool(covariate and covariate.categories):
        kind = "categorical" if known else "numeric"
        changes = {
            "covariate_types": {**options.covariate_types, column: kind},
            "markers": {name: way for name, way in options.markers.items() if name != column or not known},
        }
        yield Notice("covariates.other_type", Fix(f"covariates.fix.{kind}", changes), column=column)
    elif covariate is not None and known:
        for name, cells in _held(covariate, study).items():
            if name.casefold() not in map(str.casefold, known):
                answers = [
                    Fix(
                        "covariates.fix.same_as",
                        added(options, "category_names", column, [f"{cell}->{other}" for cell in cells]),
                        {"category": other},
                    )
                    for other in known[:_MOST_ANSWERS]
                ]
                answers.append(Fix("covariates.fix.missing", added(options, "missing", column, cells)))
                yield Notice("covariates.unknown_category", *answers, column=column, category=name, known=known)


def _held(covariate: Covariate, study: Study) -> dict[str, list[str]]:
    """The categories that the study's rows hold, each with the cell values that make it."""
    places = np.flatnonzero(np.bincount(covariate.scores.values[study.kept].astype(np.intp))).tolist()
    cells = covariate.scores.recoded
    return {covariate.categories[place]: [cell for cell in cells if cells[cell] == place] for place in places}
