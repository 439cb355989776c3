"""A table with its computed columns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import missing_rows, own_value
from rocwise.data.study.preparing.evaluation import Evaluation
from rocwise.data.study.preparing.subjects import Subjects
from rocwise.data.study.texts import SETTLING
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.expressions import Node, parse
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text

T = TypeVar("T")
MAX_COMPUTED = 50
# The settings that say how a column's cells are read.
_OF_CELLS = ("missing", "real_values", "text_as_missing", "limits", "levels", *SETTLING)


class Gaps(NamedTuple):
    """How many rows have no value in a computed column, by cause."""

    missing_input: int
    undefined: int  # as by division by zero


class Computed(NamedTuple):
    column: Column
    evaluation: Evaluation

    def gaps(self, rows: Bools) -> Gaps:
        absent = rows & self.column.missing
        undefined = int(np.count_nonzero(absent & self.evaluation.undefined))
        return Gaps(int(np.count_nonzero(absent)) - undefined, undefined)


class Extended(NamedTuple):
    table: Dataset  # the file's columns, and then the computed ones
    inputs: Dataset  # the same as expressions see it, with the `filled` columns filled
    computed: tuple[Computed, ...] = ()
    filled: tuple[str, ...] = ()  # columns whose one value for a subject was carried to that subject's other rows


def remembered(table: Dataset, make: Callable[[Dataset, StudyOptions], T], options: StudyOptions, *key: object) -> T:
    """The last result is kept with the table, so that the page neither computes nor sorts a column at each change."""
    key = (*key, *(getattr(options, name) for name in _OF_CELLS))
    if make not in table.derived or table.derived[make][0] != key:
        table.derived[make] = key, make(table, options)
    found: T = table.derived[make][1]
    return found


def extended(table: Dataset, options: StudyOptions) -> Extended:
    if not options.computed and not options.joins_rows:
        return Extended(table, table)
    by_subject = options.joins_rows and (options.cluster, options.where)
    return remembered(table, _extended, options, list(options.computed.items()), by_subject)


def identified(table: Dataset, options: StudyOptions) -> Bools:
    assert options.cluster is not None
    return ~missing_rows(table[options.cluster], options.missing) & ~table.is_spacing


def about_columns(table: Dataset, options: StudyOptions) -> StudyOptions:
    """As `in_own_values`, before the table has the computed columns that the settings may speak of."""
    columns = {column.name: column for column in table.columns}

    def spelled(name: str, cells: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(own_value(columns[name], each) for each in cells) if name in columns else cells

    return options.changed(
        {
            setting: {name: spelled(name, cells) for name, cells in getattr(options, setting).items()}
            for setting in ("missing", "real_values", *SETTLING)
        }
    )


def _extended(table: Dataset, options: StudyOptions) -> Extended:
    if len(options.computed) > MAX_COMPUTED:
        raise InputError("preparing.too_many", most=MAX_COMPUTED)
    options = about_columns(table, options)
    inputs, computed = _with_gaps_filled(table, options), list[Computed]()
    filled = tuple(new.name for new, old in zip(inputs.columns, table.columns, strict=True) if new is not old)
    for name, typed in options.computed.items():
        remove = Fix("preparing.fix.remove", {"computed": _without(options, name)}, {"column": name})
        if any(column.name == inputs.own_name(name) for column in inputs.columns):
            raise InputError("preparing.name_taken", remove, column=name)
        evaluation = Evaluation(parse(typed), inputs, options, is_strict=True)
        with way_out(remove):
            computed.append(computed_column(name, evaluation))
        inputs = replace(inputs, columns=(*inputs.columns, computed[-1].column))
    whole = replace(table, columns=(*table.columns, *(each.column for each in computed)))
    return Extended(whole, inputs, tuple(computed), filled)


@contextmanager
def way_out(remove: Fix) -> Iterator[None]:
    """A mistake in an expression comes with the step that takes the expression away."""
    try:
        yield
    except InputError as error:
        Questions(each if each.fixes else Notice(each.code, remove, **each.values) for each in error.notices).ask()


def _without(options: StudyOptions, name: str) -> dict[str, str]:
    return {other: typed for other, typed in options.computed.items() if other != name}


def _with_gaps_filled(table: Dataset, options: StudyOptions) -> Dataset:
    """Before a subject's rows are joined, age or sex may stand on only one of them, as in a REDCap export."""
    wanted = set(map(table.own_name, options.expression_inputs))
    if not options.joins_rows or not wanted or options.cluster in options.computed:
        return table
    if not (rows := identified(table, options)).any():
        return table
    found = Subjects.of(table[str(options.cluster)], rows)
    columns = (
        found.filled(column, missing_rows(column, options.missing)) if column.name in wanted else column
        for column in table.columns
    )
    return replace(table, columns=tuple(columns))


def computed_column(name: str, evaluation: Evaluation) -> Computed:
    root, table = evaluation.expression.root, evaluation.table
    numbers = evaluation.numbers(root) + 0.0  # a copy, and without -0
    numbers[table.is_spacing] = np.nan
    position = max(column.position for column in table.columns) + 1
    column = Column(name, numbers, value_labels=_band_labels(root), position=position, is_calculated=True)
    return Computed(column, evaluation)


def _band_labels(root: Node) -> dict[str, str]:
    if root.op != "bands":
        return {}
    cuts = [cell_text(float(each.number)) for each in root.args[1:]]
    labels = [f"<{cuts[0]}", *(f"{low}–<{high}" for low, high in pairwise(cuts)), f"≥{cuts[-1]}"]
    return {str(code): label for code, label in enumerate(labels, start=1)}
