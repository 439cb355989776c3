"""The value of an expression on every row. NaN is missing, and a condition gives 1 or 0."""

import math
import re
from collections.abc import Callable
from functools import reduce

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import missing_rows, own_value, rows_with_values
from rocwise.data.study.preparing.operands import day_number, day_numbers, unmeasured, usable_numbers
from rocwise.data.study.scores import Scores, read_scores
from rocwise.problems import InputError
from rocwise.settings.expressions import COMPARISONS, CONDITIONS, Expression, Node, pointing
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text

_OPERATIONS: dict[str, Callable[..., Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": lambda base, power: np.power(base, power) + 0 * base + 0 * power,  # NaN ** 0 would be 1
    "negative": np.negative,
    "log": np.log,
    "log10": np.log10,
    "log2": np.log2,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sum": lambda *items: reduce(np.add, items),
    "mean": lambda *items: reduce(np.add, items) / len(items),
    "min": lambda *items: reduce(np.minimum, items),
    "max": lambda *items: reduce(np.maximum, items),
    "round": lambda value, places=0: np.sign(value) * np.floor(np.abs(value) * 10.0**places + 0.5) / 10.0**places,
    "bands": lambda value, *cuts: sum((value >= cut for cut in cuts), start=1 + 0 * value),
}
_TESTS = dict(
    zip(COMPARISONS, (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal), strict=True)
)
_LIKE_A_DATE = re.compile(r"\w{1,9}[-/. ]\w{1,9}[-/., ]+\d{2,4}\b")
_TRUTHS = {"1": "TRUE", "0": "FALSE"}


class Evaluation:
    """With `is_strict`, any missing input gives a missing result. Without it, `a or b` holds wherever `a` does."""

    def __init__(self, expression: Expression, table: Dataset, options: StudyOptions, *, is_strict: bool) -> None:
        self.expression, self.table, self.options, self.is_strict = expression, table, options, is_strict
        self.scores: dict[str, Scores] = {}  # of the columns that were read as numbers
        self.undefined: Bools = np.zeros(table.rows, dtype=bool)  # as by division by zero

    def column(self, node: Node) -> Column:
        try:
            return self.table[self.table.own_name(node.text)]
        except InputError as error:
            raise self._error("expression.no_such_column", node, **error.notice.values) from None

    def is_matching(self, node: Node) -> bool:
        """Whether it asks if a column's cell is one of some values, which needs no numbers."""
        if node.op not in ("==", "!=", "in"):
            return False
        subject, *others = sorted(node.args, key=lambda each: each.is_constant)
        return subject.op == "column" and all(each.is_constant for each in others) and not self.column(subject).is_date

    def matched(self, node: Node) -> tuple[Column, list[str]]:
        """The column of such a question, and the values as it spells them."""
        subject, *constants = sorted(node.args, key=lambda each: each.is_constant)
        column = self.column(subject)
        return column, [self._own_value(column, each) for each in constants]

    @np.errstate(all="ignore")
    def condition(self, node: Node) -> Floats:
        values = self.numbers(node)
        if node.op not in CONDITIONS and np.any((values != 1) & (np.abs(values) > 0)):
            raise self._error("expression.not_a_condition", node)
        return values

    @np.errstate(all="ignore")
    def numbers(self, node: Node) -> Floats:
        if self.is_matching(node):
            return self._matches(node)
        match node.op:
            case "number":
                return np.broadcast_to(np.float64(node.number), self.table.rows)
            case "text":
                raise self._error("expression.text_as_number", node)
            case "column":
                return self._measured(node)
            case "missing":
                (inner,) = node.args
                is_column = inner.op == "column"
                rows = missing_rows(self.column(inner), self.options.missing) if is_column else None
                return (np.isnan(self.numbers(inner)) if rows is None else rows).astype(float)
            case "not":
                return 1 - self.condition(node.args[0])
            case "and" | "or":
                return reduce(lambda a, b: self._joined(node.op, a, b), map(self.condition, node.args))
            case "in":
                subject, *listed = node.args
                return reduce(np.maximum, (self._compared(node._replace(op="==", args=(subject, b))) for b in listed))
        return self._compared(node) if node.op in COMPARISONS else self._calculated(node)

    def _error(self, code: str, node: Node, **values: object) -> InputError:
        return InputError(code, **pointing(self.expression.typed, node.start), **values)

    def _joined(self, op: str, first: Floats, second: Floats) -> Floats:
        deciding, strictly = (0.0, np.minimum(first, second)) if op == "and" else (1.0, np.maximum(first, second))
        return strictly if self.is_strict else np.where((first == deciding) | (second == deciding), deciding, strictly)

    def _calculated(self, node: Node) -> Floats:
        if node.op == "-" and all(map(self._is_date, node.args)):
            operands = list(map(self._days, node.args))
        elif node.op == "bands":
            operands = [self._ranked(node.args[0], node.args[1:]), *map(self.numbers, node.args[1:])]
        else:
            operands = list(map(self.numbers, node.args))
        values = _OPERATIONS[node.op](*operands)
        if not (is_finite := np.isfinite(values)).all():
            self.undefined |= ~is_finite & ~reduce(np.logical_or, map(np.isnan, operands))
            values = np.where(is_finite, values, np.nan)
        return values

    def _compared(self, node: Node) -> Floats:
        left, right = node.args
        if self._is_date(left) or self._is_date(right):
            first, second = self._days(left), self._days(right)
        elif node.op in ("==", "!=") and all(map(self._is_worded, node.args)):
            first, second = self._shared_codes(self.column(left), self.column(right))
        else:
            left, right = self.as_level(left, right), self.as_level(right, left)
            first, second = self._ranked(left, (right,)), self._ranked(right, (left,))
        values: Floats = _TESTS[node.op](first, second).astype(float)
        values[np.isnan(first) | np.isnan(second)] = np.nan
        return values

    def as_level(self, node: Node, other: Node) -> Node:
        """One side of a comparison. Beside a column of ordered levels, a level stands for its place."""
        if node.is_constant and other.op == "column":
            column = self.column(other)
            if self.options.levels.get(column.name) or column.levels:
                if (place := self._read(other).recoded.get(self._own_value(column, node))) is None:
                    raise self._no_such_value(column, node)
                return Node("number", node.start, number=place)
        return node

    def _ranked(self, node: Node, cuts: tuple[Node, ...]) -> Floats:
        """Numbers to set against cuts. A result past a detection limit can be, if no cut is past that limit too."""
        if node.op == "column" and all(cut.op == "number" for cut in cuts):
            low, high = (scores := self._read(node)).measured
            for cut in cuts if scores.column.percent == "share" else ():
                if cut.number > np.fmax.reduce(scores.values, initial=1):
                    raise self._error("expression.share", cut, column=scores.column.name, share=cut.number / 100)
            if all(low <= cut.number <= high for cut in cuts):
                return usable_numbers(scores)
        return self.numbers(node)

    def _measured(self, node: Node) -> Floats:
        scores = self._read(node)
        if any(map(math.isfinite, scores.measured)):
            raise unmeasured(scores, self.options)
        return usable_numbers(scores)

    def _read(self, node: Node) -> Scores:
        column = self.column(node)
        if column.is_date:
            raise self._error("expression.date", node)
        if self._is_worded(node) and column.name not in self.options.levels and not column.levels:
            code = "expression.date_form" if _LIKE_A_DATE.match(column.texts[0]) else "expression.worded"
            raise self._error(code, node, column=column.name, values=column.texts)
        if column.name not in self.scores:
            self.scores[column.name] = read_scores(self.table, column.name, self.options)
        return self.scores[column.name]

    def _is_date(self, node: Node) -> bool:
        return node.op == "column" and self.column(node).is_date

    def _is_worded(self, node: Node) -> bool:
        if node.op != "column" or (column := self.column(node)).kind != "text":
            return False
        return not set(column.texts) <= {*_TRUTHS.values(), *column.limits} and bool(np.isnan(column.numbers).all())

    def _days(self, node: Node) -> Floats:
        if self._is_date(node):
            return day_numbers(self.column(node), self.options)
        if node.op != "text" or (day := day_number(node.text)) is None:
            raise self._error("expression.date", node)
        return self.numbers(Node("number", node.start, number=day))

    def _shared_codes(self, *columns: Column) -> list[Floats]:
        """The same number for the same text, in any letter case."""
        places: dict[str, int] = {}
        found = []
        for column in columns:
            codes = np.array([places.setdefault(text.casefold(), len(places)) for text in column.texts] + [np.nan])
            found.append(np.where(missing_rows(column, self.options.missing), np.nan, codes[column.text_codes]))
        return found

    def _matches(self, node: Node) -> Floats:
        column, values = self.matched(node)
        rows = rows_with_values(column, values)
        found = (~rows if node.op == "!=" else rows).astype(float)
        found[missing_rows(column, self.options.missing)] = np.nan
        return found

    def _own_value(self, column: Column, constant: Node) -> str:
        """A text that no cell holds is most likely mistyped, and would select all rows or none."""
        value = own_value(column, constant.text.strip()) if constant.op == "text" else cell_text(float(constant.number))
        if _TRUTHS.get(value) in column.texts:
            return _TRUTHS[value]
        if value in column.texts:
            return value
        is_number = constant.op == "number" or value.removeprefix("-").replace(".", "", 1).isdecimal()
        if not is_number or (column.texts and np.isnan(column.numbers).all()):
            raise self._no_such_value(column, constant)
        return value

    def _no_such_value(self, column: Column, constant: Node) -> InputError:
        held = [*column.value_labels.values(), *column.texts]
        code = "expression.no_such_value" if held else "expression.text_as_number"
        return self._error(code, constant, column=column.name, values=held)
