"""Each characteristic in the cases, the controls and everyone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.arrays import Counts, Indices
from rocwise.data.dataset import Column
from rocwise.data.study import Study
from rocwise.data.study.categories import MAX_CATEGORIES, missing_rows, own_value
from rocwise.data.study.scores import Scores, read_scores
from rocwise.data.study.state import obvious_positive
from rocwise.problems import InputError, Notice, Questions
from rocwise.settings.manuscript import Description
from rocwise.settings.study import StudyOptions
from rocwise.stats import two_groups
from rocwise.stats.distribution import Summary, summary

Test: TypeAlias = Literal["mann_whitney", "welch", "chi_square", "fisher"]
GROUPS = ("cases", "controls", "all")
_MOST_CODES = 5  # whole numbers with no more values than this are counted, not averaged


class Level(NamedTuple):
    label: str
    counts: tuple[int, ...]  # by GROUPS


class Characteristic(NamedTuple):
    column: str
    form: Description
    n: tuple[int, ...]  # with a value, by GROUPS
    missing: tuple[int, ...]
    test: Test | None = None
    p: float = math.nan
    summaries: tuple[Summary | None, ...] = ()  # of a quantity, by GROUPS
    source: Scores | None = None  # of a quantity
    levels: tuple[Level, ...] = ()  # of a category
    positive: str | None = None  # the "yes" of a yes/no category
    is_sparse: bool = False  # too sparse for the chi-square test, and too large for Fisher's

    def record(self) -> Record:
        record: Record = {"name": self.column, "form": self.form, "test": self.test, "p": self.p}
        for place, group in enumerate(GROUPS):
            record[group] = {"n": self.n[place], "missing": self.missing[place]}
            if self.form == "counts":
                record[group]["counts"] = {level.label: level.counts[place] for level in self.levels}
            elif (found := self.summaries[place]) is not None:
                record[group] |= found._asdict()
        return record

    def rows(self) -> Iterator[Record]:
        """One for each group, and of a category for each level too."""
        unknown = dict.fromkeys(Summary._fields[1:], math.nan)
        for place, group in enumerate(GROUPS):
            row = {"name": self.column, "group": group, "n": self.n[place], "missing": self.missing[place]}
            row |= {"test": self.test, "p": self.p, "level": None, "count": math.nan, **unknown}
            yield from (row | {"level": level.label, "count": level.counts[place]} for level in self.levels)
            if self.form != "counts":
                found = self.summaries[place]
                yield row if found is None else row | found._asdict()


class Described(NamedTuple):
    found: Characteristic
    label: str
    unit: str


@dataclass(frozen=True)
class Baseline(StudyResult):
    characteristics: tuple[Described, ...]

    def record(self) -> Record:
        return {"baseline": [each.found.record() for each in self.characteristics]}

    def tables(self) -> dict[str, list[Record]]:
        return {"baseline": [row for each in self.characteristics for row in each.found.rows()]}


def compute(analysis: Analysis) -> Baseline:
    study, settings = analysis.study, analysis.settings
    for name in settings.baseline_as.keys() - set(settings.baseline):
        study.table[name]  # refuses a misspelt name
    questions, described = Questions(study.table.open_questions(settings.baseline)), []
    for name in settings.baseline:
        with questions.gathering():
            found = analysis.memo(_describe, study, name, settings.baseline_as.get(name))
            described.append(Described(found, analysis.label(study.table[name]), settings.units.get(name, "")))
    questions.ask()
    notices = [Notice("baseline.sparse", column=each.label) for each in described if each.found.is_sparse]
    return Baseline(analysis.scope, tuple(described), notices=tuple(notices))


def usual_form(study: Study, column: Column) -> Description:
    """Words, labelled codes and a few whole numbers are categories. Anything else is a quantity."""
    if column.kind == "text" or column.levels or column.name in study.options.levels:
        return "counts"
    values = np.unique(column.numbers[~missing_rows(column, study.options.missing) & ~np.isnan(column.numbers)])
    are_codes = len(values) <= _MOST_CODES and not column.limits and bool(np.all(values == np.round(values)))
    are_labelled = len(values) <= min(len(column.value_labels), MAX_CATEGORIES)
    return "counts" if are_codes or are_labelled else "median"


def _describe(study: Study, name: str, asked: Description | None) -> Characteristic:
    column = study.table[name]
    if column.is_date:
        raise InputError("baseline.dates", column=name)
    form = asked or usual_form(study, column)
    found = _category(study, column) if form == "counts" else _quantity(study, column, form)
    # The tests need independent rows, and someone in each group.
    is_testable = study.sample.clusters is None and min(found.n) > 0 and not math.isnan(found.p)
    return found if is_testable else found._replace(test=None, p=math.nan, is_sparse=False)


def _counted(study: Study, codes: Indices, size: int) -> tuple[Counts, tuple[int, ...], tuple[int, ...]]:
    """A row for each code and a column for each of GROUPS; the columns' totals; and those of the code -1, missing."""
    sample = study.sample
    cells = np.bincount(2 * (codes.astype(np.intp) + 1) + ~sample.is_case, sample.weights, 2 * (size + 1))
    by_group = cells.astype(np.int64).reshape(-1, 2)
    table = np.column_stack([by_group, by_group.sum(axis=1)])
    return table[1:], tuple(table[1:].sum(axis=0).tolist()), tuple(table[0].tolist())


def _quantity(study: Study, column: Column, form: Description) -> Characteristic:
    if column.kind == "text" and not (column.levels or column.name in study.options.levels or column.limits):
        raise InputError("baseline.not_numbers", column=column.name)
    source = read_scores(study.table, column.name, study.options)
    is_measured = not (source.levels or any(map(math.isfinite, source.measured)))
    if form == "mean" and not is_measured:
        raise InputError("baseline.no_mean", column=column.name)
    is_known = ~(source.missing | source.indeterminate)[study.kept]
    values, places = np.unique(source.values[study.kept][is_known], return_inverse=True)
    codes = np.full(len(is_known), -1)
    codes[is_known] = places
    table, n, missing = _counted(study, codes, len(values))
    summaries = tuple(summary(values, each, is_measured=is_measured) if each.sum() else None for each in table.T)
    found = Characteristic(column.name, form, n, missing, summaries=summaries, source=source)
    cases, controls, _ = summaries
    if cases is None or controls is None:
        return found
    if form == "mean":
        return found._replace(test="welch", p=two_groups.welch(cases, controls))
    return found._replace(test="mann_whitney", p=two_groups.mann_whitney(table[:, 0], table[:, 1]))


def _category(study: Study, column: Column) -> Characteristic:
    held = study.categories(column.name)
    table, n, missing = _counted(study, held.codes, len(held.values))
    order = [own_value(column, level) for level in study.options.levels.get(column.name) or column.levels]
    # Spellings that differ only in letter case are one level, under the commonest of them.
    spellings: dict[str, list[int]] = {}
    for value in dict.fromkeys([*(level for level in order if level in held.values), *held.values]):
        spellings.setdefault(held.label(value).casefold(), []).append(held.values.index(value))
    levels = tuple(
        Level(
            held.label(held.values[max(rows, key=lambda row: table[row, 2])]), tuple(table[rows].sum(axis=0).tolist())
        )
        for rows in spellings.values()
    )
    yes = obvious_positive(held, StudyOptions())
    positive = next(
        (level.label for level in levels if yes and level.label.casefold() == held.label(yes).casefold()), None
    )
    found = Characteristic(column.name, "counts", n, missing, levels=levels, positive=positive)
    if len(levels) < 2 or min(n) == 0:
        return found
    counts = np.array([level.counts[:2] for level in levels], dtype=np.int64)
    is_sparse = two_groups.is_sparse(counts)
    if is_sparse and (exact := two_groups.fisher(counts)) is not None:
        return found._replace(test="fisher", p=exact)
    return found._replace(test="chi_square", p=two_groups.chi_square(counts), is_sparse=is_sparse)
