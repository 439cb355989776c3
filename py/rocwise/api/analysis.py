"""Reading a table, and analysing it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import CALCULATORS
from rocwise.analyses.results import compute_all
from rocwise.api.idle import check_keywords, check_names
from rocwise.api.keywords import AnalyzeKeywords, ReadKeywords
from rocwise.api.signatures import with_keywords
from rocwise.api.study_report import StudyReport
from rocwise.data.dataset import Dataset
from rocwise.data.readers import read_file, read_path
from rocwise.data.readers.memory import from_columns
from rocwise.data.study.cohort import ValidationData, fitted_to, renamed
from rocwise.data.study.names import with_own_names
from rocwise.data.study.study import build_study
from rocwise.export.saved import kind_of, loads
from rocwise.problems import InputError
from rocwise.settings import Settings
from rocwise.settings.conditions import is_empty
from rocwise.settings.kinds import is_blank
from rocwise.settings.options import AnyOptions, own_settings
from rocwise.settings.reading import ReadingOptions, reading_choices

_IN_MEMORY = "a table in memory"


@with_keywords(ReadKeywords)
def read_table(path: str | os.PathLike[str], **options: Unpack[ReadKeywords]) -> Dataset:
    """Read a data file, for `analyze` or `screen`. The keywords overrule what the reader works out.

    The result's `to_dict()` gives each column's values: codes rather than labels, and None for missing.
    """
    return read_path(path, **reading_choices(ReadingOptions().changed(options)))


@with_keywords(AnalyzeKeywords)
def analyze(
    data: Any, *, saved: str | os.PathLike[str] | None = None, **keywords: Unpack[AnalyzeKeywords]
) -> StudyReport:
    """Analyse a study's markers, and give a report to read, plot or export.

    >>> report = analyze("study.csv", state="diagnosis", markers={"screen_long": "high", "wellbeing": "low"})
    >>> round(report.markers["screen_long"].auc, 2)
    0.87

    data: a file's path, a pandas DataFrame, a mapping of column names to values, or what `read_table` gave.
    state: the column that holds the outcome.
    positive: the outcome that makes a case. It may be left out only for 0/1, true/false and yes/no.
    markers: each column's direction, "high" or "low"; or a list of columns in which cases are higher.
    validate_on: a second cohort, in any form that `data` can take.
    saved: the path of a saved analysis to start from. The other keywords overrule it.

    Raises `InputError` for bad input, and where the data can be read two ways; its message gives each answer.
    """
    second = keywords.get("validate_on")
    named = keywords if is_blank(second) else {**keywords, "validate_on": _file_name(second)}
    settings = settled(Settings(), saved, named)
    analysis = prepared(data, settings, keywords)
    if settings.validate_on is not None:
        second = _found_beside(settings.validate_on, data, saved) if second is None else second
        if second is not None:
            analysis = replace(analysis, validation_data=ValidationData(partial(_second_table, second)))
    return StudyReport(analysis, compute_all(analysis))


def _file_name(data: object) -> str:
    """What a saved analysis calls the validation cohort. It holds no folder's name."""
    return Path(data).name if isinstance(data, str | os.PathLike) else _IN_MEMORY


def _found_beside(name: str, *files: object) -> Path | None:
    folders = (Path(each).expanduser().parent for each in files if isinstance(each, str | os.PathLike))
    return next((path for folder in folders if (path := folder / Path(name).name).is_file()), None)


def _second_table(data: Any, settings: Settings) -> Dataset:
    unused = [name for name, value in reading_choices(settings).items() if not is_empty(value)]
    if unused and not isinstance(data, str | os.PathLike):
        raise InputError("export.already_read", setting=unused[0])
    return _table(data, settings)


def _table(data: Any, settings: Settings) -> Dataset:
    if isinstance(data, str | os.PathLike):
        return read_path(data, **reading_choices(settings))
    return data if isinstance(data, Dataset) else from_columns(data)


def prepared(data: Any, settings: Settings, keywords: Mapping[str, object]) -> Analysis:
    """The study, checked and with every question about it answered."""
    unused = [name for name in own_settings(ReadingOptions) if not is_blank(keywords.get(name))]
    if unused and not isinstance(data, str | os.PathLike):
        raise InputError("export.already_read", setting=unused[0])
    table, settings = _table(data, settings), settings.in_force()
    if settings.frozen is not None:
        table = renamed(table, settings)
        settings = fitted_to(table, settings)
    settings = with_own_names(settings, table)
    analysis = Analysis(build_study(table, settings), settings)
    check_names(analysis)
    check_keywords(analysis, keywords)
    analysis.check()
    return analysis


def settled(defaults: AnyOptions, path: str | os.PathLike[str] | None, keywords: Mapping[str, object]) -> AnyOptions:
    """The defaults, overruled by the saved analysis at `path` and then by the keywords."""
    if path is not None:
        kind, raw = loads(read_file(path))
        if kind != kind_of(defaults):
            raise InputError("command.other_kind", command=kind if kind in CALCULATORS else "analyze")
        defaults = defaults.changed(raw)
    return defaults.told(keywords)
