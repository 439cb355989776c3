"""Cells on their way to a column: plain numbers are parsed, and everything else is kept as it was spelled."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.data.readers.limits import check_texts

Bytes: TypeAlias = np.ndarray[Any, np.dtype[np.uint8]]


class Spellings:
    """Gives each distinct spelling a code. Code 0 is the empty one."""

    def __init__(self) -> None:
        self._codes: dict[bytes, int] = defaultdict(count(1).__next__, {b"": 0})

    def codes(self, spellings: Iterable[bytes]) -> Indices:
        check_texts(len(self._codes))
        return np.fromiter(map(self._codes.__getitem__, spellings), np.int32)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self._codes)

    def joined(self) -> bytes:
        """All of them in the order of their codes, with NUL between."""
        return b"\0".join(self._codes)

    def texts(self) -> list[str]:
        return self.joined().decode(errors="replace").split("\0")


@dataclass(frozen=True)
class Cells:
    """Three arrays of one shape. Indexing gives a view."""

    numbers: Floats  # NaN where there is none
    forms: Bytes  # of the numbers; see numbers.py
    codes: Indices  # of the spellings; 0 for a number or an empty cell

    @classmethod
    def empty(cls, *shape: int) -> "Cells":
        return cls(np.full(shape, np.nan), np.zeros(shape, np.uint8), np.zeros(shape, np.int32))

    @classmethod
    def of_numbers(cls, numbers: Floats) -> "Cells":
        return cls(numbers, np.zeros(numbers.shape, np.uint8), np.zeros(numbers.shape, np.int32))

    def __getitem__(self, where: Any) -> "Cells":
        return Cells(self.numbers[where], self.forms[where], self.codes[where])

    def __setitem__(self, where: Any, cells: "Cells") -> None:
        self.numbers[where], self.forms[where], self.codes[where] = cells.numbers, cells.forms, cells.codes

    def reshape(self, *shape: int) -> "Cells":
        return Cells(self.numbers.reshape(shape), self.forms.reshape(shape), self.codes.reshape(shape))


def spelled(value: object) -> str:
    """The text of a value that is not a number."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime.datetime) and value == value:  # pandas' NaT is a datetime
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def picked(texts: Sequence[str], codes: Indices) -> list[str]:
    return list(map(texts.__getitem__, codes.tolist()))
