"""Every numeric column as a marker. What would be asked of each column is asked once for them all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import own_value
from rocwise.data.study.codes import code_number, may_hold_codes, unmatched_codes
from rocwise.data.study.scores import read_scores
from rocwise.data.study.study import Study
from rocwise.data.study.texts import text_kind
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import StudyOptions

# The setting that says of one column what an answer in `read_as` says of them all.
_SETTING_OF = {
    "missing": "missing",
    "real": "real_values",
    "number": "text_as_number",
    "lowest": "text_as_lowest",
    "highest": "text_as_highest",
}
# The questions that are pooled, and the answer that each has besides "missing".
_POOLED = {
    "questions.missing_code": "real",
    "questions.labelled_missing": "real",
    "questions.text.number": "number",
    "questions.text.lowest": "lowest",
    "questions.text.highest": "highest",
    "study.stray_text": "missing",
}
_MOST_UNPOOLED = 5
_CELLS_AT_ONCE = 1 << 16
_LONG_CODE = 100
_WIDESPREAD = 0.05  # of the columns


@dataclass(frozen=True, eq=False)
class Screened:
    columns: list[Column]
    values: list[Floats]  # one per row of the table; NaN where there is none
    not_numeric: list[str]
    notices: tuple[Notice, ...]


def screened(study: Study) -> Screened:
    options, table = study.options, study.table
    if study.sample.clusters is not None and study.sample.clusters.max() + 1 < len(study.sample.clusters):
        ways = (Fix(f"screening.answer.{way}", {"one_row": way}) for way in ("first", "mean"))
        raise InputError("screening.clustered", *ways, column=options.cluster)
    taken = {*options.columns_in_use, *options.ignored_columns, study.weight}
    spare = [column for column in table.columns if column.name not in taken]
    columns = [column for column in spare if column.text_codes is None or _holds_numbers(column)]
    if not columns:
        raise InputError("screening.no_columns")
    names = {column.name for column in columns}
    Questions(study.as_read.open_questions(names)[:_MOST_UNPOOLED]).ask()
    Questions(unmatched_codes([column for column in columns if column.name in options.missing], options)).ask()
    read, notices = _read(columns, table, options)
    values = [read.get(place, column.numbers) for place, column in enumerate(columns)]
    return Screened(columns, values, [each.name for each in spare if each.name not in names], notices)


def for_columns(columns: Iterable[Column], options: StudyOptions, read_as: Mapping[str, str]) -> dict[str, Any]:
    """The answers in `read_as`, as the settings of these columns."""
    changes = {setting: dict(getattr(options, setting)) for setting in _SETTING_OF.values()}
    for column in columns:
        for typed, meaning in read_as.items():
            if _holds(column, value := own_value(column, typed)):
                own = changes[_SETTING_OF[meaning]]
                own[column.name] = (*own.get(column.name, ()), value)
    return changes


def _holds(column: Column, value: str) -> bool:
    return value in column.texts or bool(np.any(column.numbers == code_number(value)))


def _holds_numbers(column: Column) -> bool:
    """Mostly numbers, or some numbers among results that were too low or too high to measure."""
    if column.kind != "text":
        return column.kind == "number"
    are_limits = all(text in column.limits or text_kind(text) in ("lowest", "highest") for text in column.texts)
    return are_limits and not np.isnan(column.numbers).all()


def _needing_care(columns: list[Column], options: StudyOptions) -> Iterator[int]:
    """The places of the columns that cannot be taken as they stand. It finds the others a block at a time."""
    spoken_of = {*options.missing, *options.levels}
    codes = [code_number(own_value(columns[0], value)) for value in options.read_as]
    step = max(_CELLS_AT_ONCE // len(columns[0].numbers), 1)
    for start in range(0, len(columns), step):
        own = columns[start : start + step]
        block = np.array([column.numbers for column in own])
        suspect = may_hold_codes(block) | (np.isin(block, codes).any(axis=1) if codes else False)
        for place, (column, is_suspect) in enumerate(zip(own, suspect.tolist(), strict=True), start):
            if is_suspect or column.texts or column.value_labels or column.levels or column.name in spoken_of:
                yield place


def _read(columns: list[Column], table: Dataset, options: StudyOptions) -> tuple[dict[int, Floats], tuple[Notice, ...]]:
    """The values of the columns that need care, by their places."""
    careful = {place: columns[place] for place in _needing_care(columns, options)}
    read, asked = _attempt(careful, table, options, options.read_as)
    # Among thousands of columns, some hold a -1 or a 99 that only looks like a code. A true code is widespread.
    suspected = _columns_by_value(each for each in asked if each.code == "questions.missing_code")
    chance = {
        code: names
        for code, names in suspected.items()
        if abs(float(code)) < _LONG_CODE and len(names) < _WIDESPREAD * len(columns)
    }
    if chance:
        again = {place: column for place, column in careful.items() if place not in read}
        more, asked = _attempt(again, table, options, {**dict.fromkeys(chance, "real"), **options.read_as})
        read |= more
    Questions(_pooled(asked, options)).ask()
    if idle := [each for each in options.read_as if not any(_holds(c, own_value(c, each)) for c in careful.values())]:
        kept = {value: meaning for value, meaning in options.read_as.items() if value not in idle}
        raise InputError("screening.no_such_value", Fix("study.fix.forget_value", {"read_as": kept}), values=idle)
    notices = []
    if chance:
        missing = _answer("missing", list(chance), options)
        names = list(dict.fromkeys(name for own in chance.values() for name in own))
        notices.append(Notice("screening.chance_codes", missing, values=list(chance), columns=names))
    if limited := [column.name for column in careful.values() if column.limits]:
        notices.append(Notice("screening.limits", columns=limited))
    return read, tuple(notices)


def _attempt(
    columns: Mapping[int, Column], table: Dataset, options: StudyOptions, read_as: Mapping[str, str]
) -> tuple[dict[int, Floats], Questions]:
    """The columns that could be read, and the questions about the others."""
    read, asked = {}, Questions()
    for place, column in columns.items():
        # A column at a time, since each question copies the settings that it would change.
        own = replace(options, **for_columns([column], options, read_as)) if read_as else options
        with asked.gathering():
            scores = read_scores(table, column.name, own)
            read[place] = np.where(scores.missing | scores.indeterminate, np.nan, scores.values)
    return read, asked


def _columns_by_value(questions: Iterable[Notice]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for question in questions:
        values = question.values["values"]
        assert isinstance(values, list)
        for value in values:
            found[value].append(str(question.values["column"]))
    return found


def _pooled(asked: list[Notice], options: StudyOptions) -> Iterator[Notice]:
    for meaning in dict.fromkeys(_POOLED.values()):
        by_value = _columns_by_value(each for each in asked if _POOLED.get(each.code) == meaning)
        # 999 may be a code where 99 is not, so each is asked about. Texts of one kind share their answer.
        for values in [[each] for each in by_value] if meaning == "real" else [list(by_value)] * bool(by_value):
            names = list(dict.fromkeys(name for value in values for name in by_value[value]))
            answers = (_answer(each, values, options) for each in dict.fromkeys((meaning, "missing")))
            yield Notice(f"screening.ask.{meaning}", *answers, values=values, columns=names)
    yield from [each for each in asked if each.code not in _POOLED][:_MOST_UNPOOLED]


def _answer(meaning: str, values: list[str], options: StudyOptions) -> Fix:
    changes = {"read_as": {**options.read_as, **dict.fromkeys(values, meaning)}}
    return Fix(f"screening.options.read_as.choices.{meaning}", changes)
