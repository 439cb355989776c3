"""A table of counts by category, as a paper prints it, turned into weighted rows.

The groups may be its columns or its rows. Totals are left out, and a percentage beside a count is passed over.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rocwise.data.dataset import Cell, Column, Dataset
from rocwise.data.study.answers import added
from rocwise.data.study.codes import LABEL_FOR_MISSING
from rocwise.data.study.rows import is_numbering
from rocwise.i18n import Translator
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text, parse_number

_MOST_OFFERED, _MOST_NAMED = 30, 50  # categories
_COUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)\s*(?:/\s*\d+\s*)?(?:[(\[][\d.,\s]+%?[)\]])?|[-–—−]")
_TOTAL = re.compile(r"((grand |row )?totals?|sum|all|overall|סה[\"״]?כ|סך הכו?ל)\W*([(\[].*)?", re.IGNORECASE)
_STATED_SIZE = re.compile(r"\s*[,(\[]\s*n\s*=\s*(\d[\d,]*)\s*[)\]]?", re.IGNORECASE)
_NO_RESULT = re.compile(
    r"indeterminate|inconclusive|non-? ?diagnostic|inadequate|unsatisfactory|invalid|other|לא חד.משמעי|אחר",
    re.IGNORECASE,
)


class CountTable(NamedTuple):
    categories: list[Cell]
    groups: dict[str, list[Cell]]  # each one's cells, a category at a time
    is_across: bool = False  # whether the groups are the rows


def _down(table: Dataset, labels: Column) -> CountTable:
    rows = np.flatnonzero(~table.is_spacing).tolist()
    cells = {column.name: column.cells() for column in table.columns}
    rows = [row for row in rows if not _is_total(cells[labels.name][row])]
    picked = {name: [column[row] for row in rows] for name, column in cells.items()}
    return CountTable(picked.pop(labels.name), {name: each for name, each in picked.items() if not _is_total(name)})


def _across(table: Dataset, labels: Column) -> CountTable:
    """Where the headings are numbers, the reader will have taken them for the first row."""
    columns = table.columns[table.columns.index(labels) + 1 :]
    cells = [column.cells() for column in columns]
    rows = [(cell_text(label), [each[row] for each in cells]) for row, label in enumerate(labels.cells())]
    rows = [each for row, each in enumerate(rows) if not table.is_spacing[row] and not _is_total(each[0])]
    categories: list[Cell] = [_as_cell(column.name) for column in columns]
    if table.source.header_row == 0:
        categories = rows.pop(0)[1] if len(rows) > 2 else [*range(1, len(columns) + 1)]
    kept = [place for place, category in enumerate(categories) if not _is_total(category)]
    groups = {label: [counts[place] for place in kept] for label, counts in rows}
    return CountTable([categories[place] for place in kept], groups, is_across=True)


def _is_total(label: Cell) -> bool:
    return isinstance(label, str) and bool(_TOTAL.fullmatch(label))


def _as_cell(heading: str) -> Cell:
    number = parse_number(heading)
    return heading if number is None else float(number.literal)


def _count(cell: Cell) -> int | None:
    """An empty cell or a dash is nobody."""
    if isinstance(cell, str):
        found = _COUNT.fullmatch(cell)
        return None if found is None else int((found[1] or "0").replace(",", ""))
    return 0 if cell is None else cell if isinstance(cell, int) and cell >= 0 else None


def count_table(table: Dataset, options: StudyOptions) -> CountTable:
    """With the two groups that the settings name, the cases first."""
    assert options.counts_of and options.cases_column and options.controls_column
    labels, wanted = table[options.counts_of], (options.cases_column, options.controls_column)
    is_across = all(name in labels.texts for name in wanted)
    found = _across(table, labels) if is_across else _down(table, labels)
    for name in wanted:
        if name not in found.groups:
            raise InputError("counts.no_such_group", group=name, groups=list(found.groups))
    return found._replace(groups={name: found.groups[name] for name in wanted})


def group_choices(table: Dataset, counts_of: str) -> list[str]:
    """What may be named as a group: a column or, in a table of a few rows, a row."""
    rows = table[counts_of].texts if table.rows <= 4 else ()
    return [*rows, *(column.name for column in table.columns if column.name != counts_of)]


def counts_question(table: Dataset) -> Iterator[Notice]:
    """For a table that has no outcome yet, and looks like two groups counted by category.

    A 2x2 table can be read both down and across, and is asked about both ways.
    """
    if not 1 < table.rows <= _MOST_OFFERED or len(table.columns) < 3 or is_numbering(labels := table.columns[0]):
        return
    for found in (_down(table, labels), _across(table, labels)):
        counts = [[_count(cell) for cell in cells] for cells in found.groups.values()]
        is_counts = all(None not in each and max(filter(None, each), default=0) > 2 for each in counts)
        is_labelled = len(set(found.categories) - {None}) == len(found.categories) > 1
        if len(counts) == 2 and is_counts and is_labelled and (labels.texts or not found.is_across):
            names, totals = list(found.groups), [sum(filter(None, each)) for each in counts]
            for_cases = (
                Fix(
                    f"counts.answer.{'row' if found.is_across else 'column'}",
                    {"cases_column": names[place], "controls_column": names[1 - place], "counts_of": labels.name},
                    {"group": names[place], "total": totals[place]},
                )
                for place in (0, 1)
            )
            yield Notice("study.choose_counts", *for_cases, total=sum(totals), categories=len(found.categories))


def stack_counts(table: Dataset, options: StudyOptions, state_name: str) -> Dataset:
    """A row for each group and category that has anyone in it."""
    assert options.counts_of is not None
    found, name = count_table(table, options), options.counts_of
    counts = np.array([list(_counts(group, found)) for group in found.groups], dtype=float).reshape(2, -1)
    if empty := [group for group, each in zip(found.groups, counts, strict=True) if not each.any()]:
        raise InputError("counts.nobody", group=empty[0])
    group, category = np.nonzero(counts)
    marker = _marker(name, found.categories, category.tolist(), options)
    # Across, the corner's heading describes the groups and not the categories.
    label = Translator(options.language).plain("counts.rating") if found.is_across else table[name].label
    names = [_STATED_SIZE.sub("", each) or each for each in found.groups]
    state = Column(
        state_name, (group == 0).astype(float), label=names[0], value_labels=dict(zip("10", names, strict=True))
    )
    weight = Column("count" if name != "count" else "frequency", counts[group, category])
    notices = (*table.notices, *_notices(found, counts.sum(axis=1).tolist()))
    return Dataset((state, replace(marker, label=label), weight), table.source, weight.name, notices)


def _counts(group: str, found: CountTable) -> Iterator[int]:
    for category, cell in zip(found.categories, found.groups[group], strict=True):
        if (count := _count(cell)) is None:
            raise InputError("counts.not_a_count", group=group, category=cell_text(category), value=cell)
        yield count


def _marker(name: str, categories: list[Cell], places: list[int], options: StudyOptions) -> Column:
    """Numbers rank by value. If any category is a word or a range, they all rank as they stand."""
    if not any(isinstance(each, str) for each in categories):
        return Column(name, np.array(categories, dtype=float)[places])
    texts = tuple(dict.fromkeys(cell_text(each) for each in categories if each is not None))
    if len(texts) > _MOST_NAMED:
        raise InputError("study.too_many_values", column=name, most=_MOST_NAMED)
    if len(texts) < sum(each is not None for each in categories):
        raise InputError("counts.repeated", column=name)
    Questions(_unranked_questions(name, texts, options)).ask()
    codes = np.array([-1 if each is None else texts.index(cell_text(each)) for each in categories])[places]
    left_out = {text.casefold() for text in options.missing.get(name, ())}
    levels = tuple(text for text in texts if text.casefold() not in left_out)
    return Column(name, np.full(len(places), np.nan), codes, texts, levels=levels)


def _unranked_questions(name: str, texts: Sequence[str], options: StudyOptions) -> Iterator[Notice]:
    """A category such as "Not done" stands at one end of a table, but is no rating."""
    settled = {text.casefold() for each in (options.missing, options.real_values) for text in each.get(name, ())}
    for text in () if name in options.levels else texts:
        is_doubtful = LABEL_FOR_MISSING.search(text) or (_NO_RESULT.search(text) and text in (texts[0], texts[-1]))
        if is_doubtful and text.casefold() not in settled:
            yield Notice(
                "counts.unranked",
                Fix("counts.answer.leave_out", added(options, "missing", name, [text]), {"value": text}),
                Fix("counts.answer.keep", added(options, "real_values", name, [text])),
                value=text,
            )


def _notices(found: CountTable, totals: list[float]) -> Iterator[Notice]:
    if any(None in cells for cells in found.groups.values()):
        yield Notice("counts.blank")
    for group, total in zip(found.groups, totals, strict=True):
        if (stated := _STATED_SIZE.search(group)) and _count(stated[1]) != total:
            yield Notice("counts.other_total", group=group, total=int(total))
