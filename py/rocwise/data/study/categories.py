"""A column read as a few named values, such as states or sites."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from rocwise.arrays import Bools, Indices
from rocwise.data.dataset import Column
from rocwise.problems import InputError
from rocwise.spelling import cell_text, parse_number

MAX_CATEGORIES = 50
_SEVERAL_NUMBERS = re.compile(r"-?[\d.]+([, ]+-?[\d.]+)+")
_AS_TRUTH_OR_NUMBER = {"1": "TRUE", "0": "FALSE", "TRUE": "1", "FALSE": "0"}


@dataclass(frozen=True, eq=False)
class Categories:
    column: Column
    values: tuple[str, ...]  # numbers first, rising, then texts
    codes: Indices  # each row's place in `values`, or -1 where it is missing

    def label(self, value: str) -> str:
        return self.column.value_labels.get(value, value)

    def titled(self, value: str) -> str:
        """With its label, for choosing among values."""
        return value if self.label(value) == value else f"{value} · {self.label(value)}"

    def titles(self, values: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.titled, values))

    def find(self, typed: str) -> str:
        meant = own_value(self.column, typed)
        for value in (meant, _AS_TRUTH_OR_NUMBER.get(meant)):
            if value in self.values:
                return value
        raise InputError("study.no_such_value", column=self.column.name, value=typed, values=self.titles(self.values))

    def rows_with(self, values: Iterable[str]) -> Bools:
        rows = np.zeros(len(self.codes), dtype=bool)
        for value in set(values) & set(self.values):
            rows |= self.codes == self.values.index(value)
        return rows

    def subset(self, rows: Bools) -> "Categories":
        """The same for some rows, keeping only the values they hold."""
        codes = self.codes[rows]
        held = np.bincount(codes + 1, minlength=len(self.values) + 1)[1:] > 0
        values = tuple(value for value, is_held in zip(self.values, held, strict=True) if is_held)
        return Categories(self.column, values, np.append(np.cumsum(held) - 1, -1)[codes])


def categories(column: Column, missing: Mapping[str, tuple[str, ...]]) -> Categories:
    key = ("categories", missing.get(column.name, ()))
    if key not in column.derived:
        column.derived[key] = _values_and_codes(column, missing)
    return Categories(column, *column.derived[key])


def _values_and_codes(column: Column, missing: Mapping[str, tuple[str, ...]]) -> tuple[tuple[str, ...], Indices]:
    absent = missing_rows(column, missing)
    numbers: list[float] = []
    # Peeling off one value at a time is linear, where np.unique would sort the whole column.
    unseen = ~np.isnan(column.numbers) & ~absent
    while unseen.any() and len(numbers) <= MAX_CATEGORIES:
        numbers.append(float(column.numbers[unseen.argmax()]))
        unseen &= column.numbers != numbers[-1]
    texts = sorted(set(column.texts) - set(missing.get(column.name, ())), key=str.casefold)
    if len(numbers) + len(texts) > MAX_CATEGORIES:
        raise InputError("study.too_many_values", column=column.name, most=MAX_CATEGORIES)
    codes = np.full(len(absent), -1, dtype=np.int8)
    if column.text_codes is not None:
        places = {text: len(numbers) + place for place, text in enumerate(texts)}
        codes = np.array([places.get(text, -1) for text in column.texts] + [-1], dtype=np.int8)[column.text_codes]
    for code, number in enumerate(sorted(numbers), start=1):
        codes += (column.numbers == number) * np.int8(code)
    return (*map(cell_text, sorted(numbers)), *texts), codes


def own_value(column: Column, typed: str) -> str:
    """The column's spelling of a value given by its text in any letter case, by its number or by its label."""
    if typed in column.texts:
        return typed
    folded, number = typed.casefold(), _number_text(typed)
    by_text = [text for text in column.texts if text.casefold() == folded]
    by_label = [value for value, label in column.value_labels.items() if label.casefold() == folded]
    if by_label and number and np.any(column.numbers == float(number)):  # a code outranks a label that looks like it
        return number
    found = by_text or by_label
    return found[0] if len(found) == 1 else number or typed


def missing_rows(column: Column, missing: Mapping[str, tuple[str, ...]]) -> Bools:
    """The empty cells, and those that hold a value the user declared missing."""
    rows = column.missing
    for declared in missing.get(column.name, ()):
        rows = rows | rows_with_texts(column, [declared])
        if number := _number_text(declared):
            rows = rows | (column.numbers == float(number))
        elif _SEVERAL_NUMBERS.fullmatch(declared) and declared not in column.texts:
            raise InputError("study.run_together", column=column.name, value=declared)
    return rows


def rows_with_texts(column: Column, texts: Iterable[str]) -> Bools:
    if column.text_codes is None:
        return np.zeros(len(column.numbers), dtype=bool)
    wanted = set(texts)
    return np.array([text in wanted for text in column.texts] + [False])[column.text_codes]


def rows_with_values(column: Column, values: Collection[str]) -> Bools:
    """The values are spelled as the column spells them."""
    rows = rows_with_texts(column, values)
    for value in set(values) - set(column.texts):
        rows |= column.numbers == float(value)
    return rows


def _number_text(typed: str) -> str:
    """Nothing for text with a comma or a space, which may be several codes run together."""
    number = None if "," in typed or " " in typed.strip() else parse_number(typed)
    return "" if number is None else cell_text(float(number.literal))
