"""Several rows of each subject, made into one."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import missing_rows
from rocwise.data.study.design import subjects
from rocwise.data.study.preparing.operands import unmeasured, usable_numbers
from rocwise.data.study.scores import Scores
from rocwise.problems import Fix, InputError
from rocwise.settings.study import StudyOptions


@dataclass(frozen=True, eq=False)
class Subjects:
    """Some of a table's rows, by subject. Subjects are numbered in the order in which they first appear."""

    rows: Indices  # each subject's rows together, in file order
    starts: Indices  # where each subject's rows begin among them

    @classmethod
    def of(cls, identifiers: Column, chosen: Bools) -> "Subjects":
        _, first, codes = np.unique(subjects(identifiers, chosen), return_index=True, return_inverse=True)
        order = np.argsort(first[codes], kind="stable")
        return cls(np.flatnonzero(chosen)[order], np.flatnonzero(np.diff(codes[order], prepend=-1)))

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts, append=len(self.rows))

    @cached_property
    def first_rows(self) -> Indices:
        return self.rows[self.starts]

    def have(self, flagged: Bools) -> Bools:
        found: Bools = np.logical_or.reduceat(flagged[self.rows], self.starts)
        return found

    def pick(self, usable: Bools, *, last: bool = False) -> Indices:
        """Each subject's first or last usable row; the first row of one who has none."""
        none, end = (-1, np.maximum) if last else (len(usable), np.minimum)
        found = end.reduceat(np.where(usable[self.rows], self.rows, none), self.starts)
        return np.where(found == none, self.first_rows, found)

    def pick_extreme(self, values: Floats, way: str) -> Indices:
        own, is_extreme = values[self.rows], np.zeros(len(values), dtype=bool)
        extremes = (np.fmin if way == "min" else np.fmax).reduceat(own, self.starts)
        is_extreme[self.rows] = own == np.repeat(extremes, self.sizes)
        return self.pick(is_extreme)

    @np.errstate(all="ignore")
    def means(self, values: Floats) -> Floats:
        own, codes = values[self.rows], np.repeat(np.arange(len(self.starts)), self.sizes)
        known = ~np.isnan(own)
        means = np.bincount(codes, np.where(known, own, 0)) / np.bincount(codes, known)
        # Three readings of 0.1 must still tie with one.
        lowest = np.fmin.reduceat(own, self.starts)
        return np.where(lowest == np.fmax.reduceat(own, self.starts), lowest, means)

    def differ_in(self, column: Column, absent: Bools) -> Bools:
        """The subjects whose rows hold more than one value."""
        first, differs = np.repeat(self.pick(~absent), self.sizes), np.zeros(len(absent), dtype=bool)
        own, theirs = column.numbers[self.rows], column.numbers[first]
        differs[self.rows] = (own < theirs) | (own > theirs)
        if column.text_codes is not None:
            differs[self.rows] |= column.text_codes[self.rows] != column.text_codes[first]
        return self.have(differs & ~absent)

    def filled(self, column: Column, absent: Bools) -> Column:
        """A column that has one value for each subject, such as sex, with that value on all their rows."""
        has_gaps = bool(np.any(self.have(absent) & self.have(~absent)))
        if not has_gaps or self.differ_in(column, absent).any():
            return column
        source = np.arange(len(absent))
        source[self.rows] = np.repeat(self.pick(~absent), self.sizes)
        codes = None if column.text_codes is None else column.text_codes[source]
        return replace(column, numbers=column.numbers[source], text_codes=codes)


def combined_scores(scores: Scores, column: Column, found: Subjects, options: StudyOptions) -> Column:
    """One cell for each subject, from a column that has been read as a marker."""
    values, way = usable_numbers(scores), options.one_row
    if way == "mean":
        if scores.levels:
            raise InputError("preparing.no_mean", *other_ways("mean"), column=column.name)
        if any(map(math.isfinite, scores.measured)):
            raise unmeasured(scores, options)
        return _of_numbers(column, found.means(values))
    usable = ~np.isnan(values)
    rows = found.pick_extreme(values, way) if way in ("min", "max") else found.pick(usable, last=way == "last")
    # A subject with nothing but an indeterminate result is counted as that, and not as missing.
    return column.take(np.where(usable[rows], rows, found.pick(~scores.missing)))


def combined(column: Column, found: Subjects, options: StudyOptions) -> Column:
    """One cell for each subject. Text has no mean or extreme, so a subject who has any keeps the first."""
    absent, way = missing_rows(column, options.missing), options.one_row
    if way in ("first", "last"):
        return column.take(found.pick(~absent, last=way == "last"))
    is_text, values = ~absent & np.isnan(column.numbers), np.where(absent, np.nan, column.numbers)
    if column.is_date or (set(column.texts) <= {"TRUE", "FALSE"} and column.texts):  # these have their texts' order
        places = np.append(np.argsort(np.argsort(column.texts)), np.nan)[column.text_codes]
        return column.take(found.pick_extreme(np.where(absent, np.nan, places), "max" if way == "max" else "min"))
    has_text, first_text = found.have(is_text), found.pick(is_text)
    if way != "mean":
        return column.take(np.where(has_text, first_text, found.pick_extreme(values, str(way))))
    texts = column.take(first_text)
    made = replace(texts, numbers=np.where(has_text, np.nan, found.means(values)), is_calculated=True)
    return made if texts.text_codes is None else replace(made, text_codes=np.where(has_text, texts.text_codes, -1))


def _of_numbers(column: Column, numbers: Floats) -> Column:
    return replace(column, numbers=numbers, text_codes=None, texts=(), limits={}, is_calculated=True)


def count_changing(table: Dataset, name: str, found: Subjects, options: StudyOptions) -> int:
    """How many subjects have more than one value in a column of categories, which then has no mean."""
    column = table[name]
    count = int(np.count_nonzero(found.differ_in(column, missing_rows(column, options.missing))))
    is_worded = bool(set(column.texts) - {"TRUE", "FALSE", *options.missing.get(name, ())})
    if count and (options.one_row == "mean" or (is_worded and options.one_row in ("min", "max"))):
        ways = other_ways("mean", *(("min", "max") * is_worded))
        raise InputError("preparing.categories_differ", *ways, column=name, count=count)
    return count


def other_ways(*without: str) -> list[Fix]:
    ways = (way for way in ("first", "last", "mean", "min", "max") if way not in without)
    return [Fix(f"preparing.options.one_row.choices.{way}", {"one_row": way}) for way in ways]
