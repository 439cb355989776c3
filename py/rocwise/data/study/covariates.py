"""Columns that enter a model without being markers, such as age and sex."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import categories, missing_rows, own_value
from rocwise.data.study.scores import Scores, read_scores
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text

_MOST_CODES = 8


@dataclass(frozen=True, eq=False)
class Covariate:
    """A quantity, or a set of categories. `scores` has one value for each row of the table."""

    scores: Scores  # for categories, each row's place among them
    categories: tuple[str, ...] = ()  # their names; none for a quantity

    @property
    def name(self) -> str:
        return self.scores.column.name

    @property
    def missing(self) -> Bools:
        return self.scores.missing | self.scores.indeterminate


def read_covariates(table: Dataset, options: StudyOptions) -> tuple[Covariate, ...]:
    """A marker that is named in a model enters it as it was read for its own curve, and is not among these."""
    questions, found = Questions(), []
    for name in (*options.covariate_types, *options.category_names):
        table[name]  # refuses a misspelt name
    for name in options.covariate_columns:
        with questions.gathering():
            found.append(_read(table, name, options))
    questions.ask()
    return tuple(found)


def _read(table: Dataset, name: str, options: StudyOptions) -> Covariate:
    column = table[name]
    if name == options.state:
        raise InputError("covariates.is_outcome", without_covariate(name, options), column=name)
    if column.is_date:
        raise InputError("covariates.is_date", without_covariate(name, options), column=name)
    kind = options.covariate_types.get(name)
    if kind == "categorical" or (kind is None and _names_categories(column, options)):
        return _categorical(column, options)
    scores = read_scores(table, name, options)
    if kind is None:
        Questions(_type_question(scores, options)).ask()
    return Covariate(scores)


def without_covariate(name: str, options: StudyOptions) -> Fix:
    roles = {role: getattr(options, role) for role in ("combine", "base", "covariates")}
    changes = {role: [each for each in names if each != name] for role, names in roles.items() if name in names}
    return Fix("covariates.fix.leave_out", changes)


def _names_categories(column: Column, options: StudyOptions) -> bool:
    """Whether it holds words, or codes that all have labels."""
    if column.kind == "text":
        return not column.limits
    if not column.value_labels:
        return False
    numbers = column.numbers[~missing_rows(column, options.missing)]
    return all(cell_text(number) in column.value_labels for number in np.unique(numbers))


def _categorical(column: Column, options: StudyOptions) -> Covariate:
    """Values that have the same name, in any letter case, are one category."""
    found, renamed = categories(column, options.missing), _new_names(column, options)
    names: dict[str, str] = {}
    places = {}
    for value in found.values:
        name = renamed.get(value, found.label(value))
        names.setdefault(name.casefold(), name)
        places[value] = float(list(names).index(name.casefold()))
    values: Floats = np.array([*places.values(), np.nan])[found.codes]
    missing = found.codes < 0
    return Covariate(Scores(column, values, missing, missing & False, places), tuple(names.values()))


def _new_names(column: Column, options: StudyOptions) -> dict[str, str]:
    renamed = {}
    for typed in options.category_names.get(column.name, ()):
        value, _, name = typed.partition("->")
        if not value.strip() or not name.strip():
            raise InputError("covariates.not_a_renaming", column=column.name, value=typed)
        renamed[own_value(column, value.strip())] = name.strip()
    return renamed


def _type_question(scores: Scores, options: StudyOptions) -> Iterator[Notice]:
    """1, 2, 3 may count something, or stand for three hospitals. With two values both readings give one model."""
    name, values = scores.column.name, scores.values[~scores.missing & ~scores.indeterminate]
    if scores.levels or not len(values) or values.min() not in (0, 1) or values.max() > _MOST_CODES:
        return
    if np.all(values == np.floor(values)) and len(codes := np.unique(values)) > 2:
        answers = (
            Fix(f"covariates.fix.{kind}", {"covariate_types": {**options.covariate_types, name: kind}})
            for kind in ("categorical", "numeric")
        )
        yield Notice("covariates.which_type", *answers, column=name, values=codes.tolist())
