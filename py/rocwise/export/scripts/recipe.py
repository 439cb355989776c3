"""How the file's cells become the study's rows, in terms that any language can follow."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from rocwise.data.dataset import Column, Dataset
from rocwise.data.readers.texts import keys_of
from rocwise.data.study import Marker, Study
from rocwise.data.study.scores import Scores
from rocwise.data.study.single import as_typed
from rocwise.problems import InputError
from rocwise.settings.expressions import Node

MAX_HELD_VALUES = 5_000_000
# Dropped from a cell before it is compared or read as a number: spaces, quotes and invisible marks.
IGNORED = ' \t\r\n"\u00a0\u202f\u200b\u200e\u200f\ufeff'
_WITHOUT_IGNORED = str.maketrans("", "", IGNORED)
# What the reader did in these cases cannot be told in a few lines of script.
_UNREPEATABLE = (
    "read.merged_cells",
    "read.mixed_percentages",
    "read.hidden_left_out",
    "read.percent_points",
    "read.thousands_read.yes",
    "read.thousands_read.no",
)


class Recode(NamedTuple):
    numbers: tuple[float, ...]
    texts: tuple[str, ...]  # every spelling in the file, without the IGNORED characters
    score: float | None  # None makes the cell missing


class Tie(NamedTuple):
    """Every score past the bound becomes `score`."""

    side: Literal["<", ">"]
    bound: float
    score: float


class Variable(NamedTuple):
    """`others` says what becomes of a cell that no recode names; `filled` gives 1 unless the cell is missing."""

    columns: tuple[Column, ...]  # in the layout with a column per group: the cases', then the controls'
    recodes: tuple[Recode, ...]
    others: Literal["number", "missing", "zero", "filled"]
    ties: tuple[Tie, ...] = ()
    was_single: bool = False

    @property
    def reads_numbers(self) -> bool:
        return self.others == "number" or any(recode.numbers for recode in self.recodes)


class Formula(NamedTuple):
    """A computed column or, without a `target`, the filter. Its tree calls the inputs `input1`, `input2` and so on."""

    target: Column | None
    typed: str
    inputs: tuple[Variable, ...]
    tree: Node
    is_strict: bool  # whether "and" and "or" are missing whenever either side is


class Joining(NamedTuple):
    """One row per subject."""

    identifiers: Column
    way: str
    required: tuple[Variable, ...]  # a row that lacks one of these has no part in it
    filled: tuple[str, ...]  # the columns whose one value for a subject holds on all their rows


class Recipe(NamedTuple):
    table: Dataset
    state: Variable | None  # None in the layout with a column per group
    markers: tuple[Variable, ...]
    weight: Variable | None
    required: tuple[Variable, ...]  # further columns in which a missing value excludes the row
    time: Variable | None = None  # with it, the state is 0 for censored, 1 for the event and 2 for a competing one
    formulas: tuple[Formula, ...] = ()
    joining: Joining | None = None
    has_own_rows: bool = False  # whether a row that lacks one marker stays in for the others

    @property
    def variables(self) -> list[Variable]:
        preparing = [variable for formula in self.formulas for variable in formula.inputs]
        preparing += self.joining.required if self.joining else ()
        return list(filter(None, (self.state, *self.markers, self.weight, self.time, *self.required, *preparing)))

    @property
    def columns(self) -> list[Column]:
        """Those of the file that are used, in its order."""
        used = {column.position: column for variable in self.variables for column in variable.columns}
        return [used[position] for position in sorted(used) if not used[position].is_calculated]

    @property
    def width(self) -> int:
        return max(column.position for column in self.table.columns if not column.is_calculated) + 1

    @property
    def is_repeatable(self) -> bool:
        return not any(map(self.has_notice, _UNREPEATABLE)) and not any(each.is_date for each in self.columns)

    def is_filled(self, variable: Variable) -> bool:
        return self.joining is not None and variable.columns[0].name in self.joining.filled

    def has_notice(self, code: str) -> bool:
        return any(notice.code == code for notice in self.table.notices)


def plain_recipe(study: Study) -> Recipe | None:
    """Without the steps that prepare the data, which `preparing.recipe_for` adds. None where there is no file."""
    options, table = study.options, study.as_read
    groups = [name for name in (options.cases_column, options.controls_column) if name is not None]
    if table.source.format == "memory" or not table.source.name or options.counts_of:
        return None
    reading = Reading(study, table)
    lacking = [each.column for each in study.exclusions if each.reason == "design_missing"]
    return Recipe(
        table,
        None if groups else reading.state(),
        tuple(reading.marker(marker, groups or [marker.name]) for marker in study.markers),
        None if study.weight is None else reading.plain(study.weight),
        (*(reading.plain(name) for name in lacking if name not in (study.weight, options.time)), *reading.filter()),
        None if options.time is None else reading.time(options.time),
        has_own_rows=study.has_own_rows,
    )


def finite_ties(marker: Marker) -> Iterator[Tie]:
    """Neither pROC nor SPSS takes an infinite score, so each gets a finite one of the same rank."""
    scores = marker.curve.scores
    finite = scores[np.isfinite(scores)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    if -math.inf in scores:
        yield Tie("<", low, low - max(abs(low), 1))
    if math.inf in scores:
        yield Tie(">", high, high + max(abs(high), 1))


def finite_scores(marker: Marker) -> list[float]:
    """The curve's scores, with those ties."""
    ends = {tie.side: tie.score for tie in finite_ties(marker)}
    scores: list[float] = np.nan_to_num(marker.curve.scores, neginf=ends.get("<"), posinf=ends.get(">")).tolist()
    return scores


def check_size(values: int) -> None:
    if values > MAX_HELD_VALUES:
        raise InputError("script.too_much_to_hold", values=values, most=MAX_HELD_VALUES)


def bare(text: str) -> str:
    return text.translate(_WITHOUT_IGNORED)


def digits(value: float) -> str:
    """A finite number, with every digit, as both R and SPSS read it."""
    return repr(float(value)).removesuffix(".0")


class Reading:
    def __init__(self, study: Study, table: Dataset) -> None:
        self.study, self.table = study, table

    def state(self) -> Variable:
        state = self.study.state
        columns = (self.table[state.categories.column.name],)
        recodes = self.recodes(columns, [(state.positive, 1.0), (state.negative, 0.0), (state.competing, 2.0)])
        if not state.empty_is_negative:
            return Variable(columns, recodes, "missing")
        left_out = (*state.excluded, *self._declared(columns[0].name))
        return Variable(columns, recodes + self.recodes(columns, [(left_out, None)]), "zero")

    def marker(self, marker: Marker, names: list[str]) -> Variable:
        joined = self.study.prepared.joined
        source = joined.scores[marker.name] if joined and joined.way == "mean" else marker.source
        variable = self.scores(source, marker.name, names)
        return variable._replace(ties=(*variable.ties, *finite_ties(marker)))

    def scores(self, source: Scores, marker: str, names: list[str]) -> Variable:
        columns = tuple(self.table[name] for name in names)
        scored = self.recodes(columns, [((value,), score) for value, score in source.recoded.items()])
        recodes = scored + self.recodes(columns, [(self._declared(marker), None)])
        limits = (Tie("<", source.measured[0], source.tied_at[0]), Tie(">", source.measured[1], source.tied_at[1]))
        ties = tuple(tie for tie in limits if math.isfinite(tie.bound))
        return Variable(columns, recodes, "missing" if source.levels else "number", ties, source.was_single)

    def plain(self, name: str) -> Variable:
        column = self.table[name]
        recodes = self.recodes((column,), [(self._declared(name), None)])
        return Variable((column,), recodes, "filled" if column.texts and name != self.study.weight else "number")

    def time(self, name: str) -> Variable:
        numbers = self.table[name].numbers
        return self.plain(name)._replace(others="number", was_single=as_typed(numbers) is not numbers)

    def filter(self) -> Iterator[Variable]:
        if (name := self.study.options.filter) is not None:
            columns = (self.table[name],)
            recodes = self.recodes(columns, [(("0", "FALSE"), None)])
            yield Variable(columns, recodes, "filled" if columns[0].texts else "number")

    def _declared(self, name: str) -> tuple[str, ...]:
        return self.study.options.missing.get(name, ())

    def recodes(
        self, columns: tuple[Column, ...], wanted: Iterable[tuple[Iterable[str], float | None]]
    ) -> tuple[Recode, ...]:
        texts = {text for column in columns for text in column.texts}
        recodes = []
        for values, score in wanted:
            numbers = [number for value in values if value not in texts for number in _as_number(value)]
            spellings = [each for value in values if value in texts for each in self._spellings(columns, value)]
            if numbers or spellings:
                recodes.append(Recode(tuple(numbers), tuple(dict.fromkeys(map(bare, spellings))), score))
        return tuple(recodes)

    def _spellings(self, columns: tuple[Column, ...], text: str) -> Iterator[str]:
        """The text, and whatever else in the file the reader took for it, such as "YES" for "yes"."""
        yield text
        for notice in self.table.notices:
            if notice.code == "read.respelled" and notice.values["column"] in [column.name for column in columns]:
                merged = notice.values["values"]
                assert isinstance(merged, list)
                yield from (each for each in merged if keys_of([each]) == keys_of([text]))


def _as_number(value: str) -> list[float]:
    try:
        number = float(value)
    except ValueError:
        return []
    return [number] if math.isfinite(number) else []
