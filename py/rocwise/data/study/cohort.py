"""A validation cohort: another table, given the development study's column names and prepared in the same way."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any

from rocwise.data.dataset import Dataset
from rocwise.data.study.categories import missing_rows, own_value
from rocwise.data.study.study import Study, build_study
from rocwise.problems import Fix, InputError, Notice, OpenQuestions, Questions, Said
from rocwise.settings import Settings
from rocwise.settings.expressions import parse
from rocwise.settings.options import own_settings
from rocwise.settings.reading import ReadingOptions, reading_choices
from rocwise.settings.study import StudyOptions

_MOST_OFFERED = 6
_OF_DEVELOPMENT_ALONE = ("split", "group", "states", "base", "covariates")
_BY_COLUMN = ("missing", "real_values", "text_as_number", "text_as_lowest", "text_as_highest", "limits", "levels")
_OPTIONAL_ROLES = ("weight", "cluster", "filter")
# The cohort can have its own answer to any of these, but what is validated stays as it was developed.
_ITS_OWN = {*own_settings(ReadingOptions), *own_settings(StudyOptions), "confirmed_thresholds"} - {
    *_OF_DEVELOPMENT_ALONE,
    *("markers", "combine", "time", "reader"),
}


@dataclass(frozen=True, eq=False)
class ValidationData:
    """The second table, which is read when its own settings are known."""

    read: Callable[[Settings], Dataset]
    _tables: dict[str, Dataset] = field(default_factory=dict)

    def table(self, settings: Settings) -> Dataset:
        if (key := json.dumps(reading_choices(settings))) not in self._tables:
            self._tables[key] = self.read(settings)
        return self._tables[key]


def preparation(study: Study, options: Settings) -> dict[str, Any]:
    """The settings that make another table into the same kind of study, with whatever was inferred spelled out."""
    made = {name: getattr(options, name) for name in own_settings(StudyOptions) if name not in _OF_DEVELOPMENT_ALONE}
    covariates = [each for each in study.covariates if each.name in options.combine]
    sources = [*(marker.source for marker in study.markers), *(each.scores for each in covariates)]
    made["markers"] = {marker.name: marker.direction for marker in study.markers}
    made["levels"] = {each.column.name: each.column.levels for each in sources if each.levels and each.column.levels}
    made["levels"] |= options.levels
    made["covariate_types"] = {each.name: "categorical" if each.categories else "numeric" for each in covariates}
    made["category_names"] = {name: each for name, each in options.category_names.items() if name in options.combine}
    return made


def renamed(table: Dataset, settings: Settings) -> Dataset:
    """The table with each column under the name that it had in the development study."""
    for own in settings.validation_columns.values():
        table[table.own_name(own)]  # refuses a misspelt name
    wanted = dict.fromkeys([*settings.file_columns, *settings.validation_columns])
    sources = {name: table.own_name(settings.validation_columns.get(name, name)) for name in wanted}
    columns = []
    for column in table.columns:
        names = [name for name, source in sources.items() if source == column.name]
        if not names and column.name not in sources:
            columns.append(column)
        columns += [column if name == column.name else replace(column, name=name) for name in names]
    new_names = {source: name for name, source in sources.items()}
    doubts = tuple(each._replace(columns=[new_names.get(name, name) for name in each.columns]) for each in table.doubts)
    return replace(
        table, columns=tuple(columns), doubts=doubts, weight=table.weight and new_names.get(table.weight, table.weight)
    )


def _column_questions(table: Dataset, settings: Settings) -> Iterator[Notice]:
    names = [column.name for column in table.columns]
    spare = [name for name in names if name not in settings.file_columns]
    for wanted in dict.fromkeys(name for name in settings.file_columns if name not in names):
        likeliest = sorted(spare, key=lambda name: -SequenceMatcher(None, wanted.casefold(), name.casefold()).ratio())
        answers = [
            Fix(
                "cohorts.fix.column",
                {"validation_columns": {**settings.validation_columns, wanted: name}},
                {"column": name},
            )
            for name in likeliest[:_MOST_OFFERED]
        ]
        if roles := [role for role in _OPTIONAL_ROLES if getattr(settings, role) == wanted]:
            answers.append(Fix("cohorts.fix.no_column", dict.fromkeys(roles)))
        answers += [Fix("cohorts.fix.no_filter", {"where": None})] * bool(
            settings.where and wanted in parse(settings.where).columns
        )
        yield Notice("cohorts.which_column", *answers, column=wanted)


def fitted_to(table: Dataset, settings: Settings) -> Settings:
    """Asks for any column that a `renamed` table lacks, and drops what was said of cells that it does not hold."""
    Questions([*table.open_questions(settings.file_columns), *_column_questions(table, settings)]).ask()
    columns = {column.name: column for column in table.columns}
    known = {*columns, *settings.columns_in_use}

    def held(name: str, values: tuple[str, ...]) -> tuple[str, ...]:
        if (column := columns.get(name)) is None:
            return values
        rows = {value: missing_rows(column, {name: (own_value(column, value),)}) for value in values}
        return tuple(value for value in values if (rows[value] & ~column.missing).any())

    changes: dict[str, Any] = {
        setting: {name: value for name, value in getattr(settings, setting).items() if name in known}
        for setting in _BY_COLUMN
    }
    changes["missing"] = {name: held(name, codes) for name, codes in changes["missing"].items()}
    for setting in ("ignored_columns", "text_as_missing"):
        changes[setting] = tuple(name for name in getattr(settings, setting) if name in known)
    for setting in ("negative", "excluded"):
        changes[setting] = held(settings.state or "", getattr(settings, setting))
    return replace(settings, **changes)


def cohort_settings(development: Study, settings: Settings) -> Settings:
    own = settings.validation_settings or {}
    if foreign := [name for name in own if name not in _ITS_OWN]:
        raise InputError(
            "cohorts.not_its_own", Fix("cohorts.fix.again", {"validation_settings": None}), setting=foreign[0]
        )
    made = replace(Settings(), **preparation(development, settings), validation_columns=settings.validation_columns)
    return made.changed(own)


def cohort_study(data: ValidationData, choices: str) -> Study:
    """`choices` is the `cohort_settings` as JSON, by which the study can be kept."""
    settings = Settings().changed(json.loads(choices))
    table = renamed(data.table(settings), settings)
    return build_study(table, fitted_to(table, settings))


def outcome_question(development: Study, study: Study) -> Iterator[Notice]:
    """The same code can be labelled as the disease in one file and as its absence in the other."""
    ours, theirs = development.state, study.state
    controls = {ours.categories.label(value).casefold() for value in ours.negative}
    labels = {value: theirs.categories.label(value) for value in theirs.positive}
    if any(label.casefold() in controls and label != value for value, label in labels.items()):
        answers = (
            Fix(
                "questions.answer.positive",
                {"positive": (value,), "negative": None},
                {"value": theirs.categories.titled(value)},
            )
            for value in (*theirs.negative, *theirs.positive)
        )
        yield Notice("cohorts.outcome_turned", *answers, column=theirs.categories.column.name)


def about_the_cohort(error: InputError, settings: Settings) -> InputError:
    """The same questions, said of the validation file, with answers that hold for that file alone."""

    def answer(fix: Fix) -> Fix:
        if "validation_columns" in fix.changes or "validation_settings" in fix.changes:
            return fix
        return fix._replace(changes={"validation_settings": {**(settings.validation_settings or {}), **fix.changes}})

    def is_allowed(fix: Fix) -> bool:
        return fix.changes.keys() <= {*_ITS_OWN, "validation_columns", "validation_settings"}

    return OpenQuestions(
        [
            Notice("cohorts.in_file", *map(answer, filter(is_allowed, each.fixes)), problem=Said(each))
            for each in error.notices
        ]
    )
