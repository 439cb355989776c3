"""Many cells at once. A cell's shape is its spelling with every digit made 1, and a column has few shapes,
so the grammar of numbers is asked once per shape and the arithmetic is left to numpy."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.data.readers.cells import Cells, Spellings, spelled
from rocwise.data.readers.whole import MOST_BYTES, whole_numbers
from rocwise.spelling import GROUPING, PERCENT, parse_number

Words: TypeAlias = np.ndarray[Any, np.dtype[np.uint64]]  # a row per cell: its bytes, padded with NUL

BATCH = 16_384  # cells at a time, so that the work stays in the processor's cache
WIDEST = 32  # longer cells are taken one by one
PADDING = bytes(WIDEST)
_KEEP = (np.tri(WIDEST + 1, WIDEST, -1, dtype=np.uint8) * np.uint8(255)).view(np.uint64)
_TO_SHAPE = bytes.maketrans(b"0123456789", b"1" * 10)
_EXACT_DIGITS = 15
_HASH_BITS = 12
_TEXT, _SHORT, _LONG = range(3)


class _Shape(NamedTuple):
    road: int = _TEXT
    form: int = 0
    divisor: float = np.nan
    place_values: tuple[float, ...] = (0.0,) * WIDEST


def scan(padded: bytes, starts: Indices, ends: Indices, spellings: Spellings) -> Cells:
    """The cells at these spans of UTF-8 text, which holds no NUL but the PADDING at its end."""
    lengths = ends - starts
    longest = int(lengths.max(initial=0))
    if longest > WIDEST:
        wide = np.flatnonzero(lengths > WIDEST)
        cells = scan(padded, starts, np.where(lengths > WIDEST, starts, ends), spellings)
        cells.codes[wide] = spellings.codes(cut(padded, starts[wide], ends[wide]))
        return cells
    if 0 < longest <= MOST_BYTES and (whole := whole_numbers(padded, starts, lengths, longest)) is not None:
        return Cells.of_numbers(whole)
    size = max(1, -(-longest // 8))
    windows = np.ndarray(len(padded) - 8 * size + 1, f"V{8 * size}", padded, strides=(1,))
    words = windows[starts].view(np.uint64).reshape(-1, size)
    words &= _rows(_KEEP[:, :size], lengths)
    return _scan_words(words, spellings)


def cut(data: bytes, starts: Indices, ends: Indices) -> list[bytes]:
    return [data[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def scan_texts(texts: Sequence[str], spellings: Spellings) -> Cells:
    cells = Cells.empty(len(texts))
    for start in range(0, len(texts), BATCH):
        joined = "\0".join([text.replace("\0", "") for text in texts[start : start + BATCH]])
        data = joined.encode(errors="replace") + b"\0"
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == 0)
        cells[start : start + BATCH] = scan(data + PADDING, np.append(0, ends[:-1] + 1), ends, spellings)
    return cells


def scan_objects(values: Sequence[object], spellings: Spellings, spell: Callable[[object], str] = spelled) -> Cells:
    """Cells from Python values of any type."""
    kinds = set(map(type, values))
    if kinds == {float}:
        return Cells.of_numbers(np.array(values, np.float64))
    numeric = {kind for kind in kinds - {bool} if issubclass(kind, Real)}
    is_number = np.fromiter(map(numeric.__contains__, map(type, values)), bool, len(values))
    objects = np.fromiter(values, object, len(values))
    cells = Cells.empty(len(values))
    cells.numbers[is_number] = objects[is_number]
    cells[~is_number] = scan_texts(list(map(spell, objects[~is_number].tolist())), spellings)
    return cells


def _scan_words(words: Words, spellings: Spellings) -> Cells:
    outlines = np.frombuffer(words.tobytes().translate(_TO_SHAPE), np.uint64).reshape(words.shape)
    distinct, which = _factorize(outlines)
    shapes = list(map(_shape, distinct))
    roads = np.array([shape.road for shape in shapes], np.uint8)
    numbers = _short_numbers(words, shapes, which) if _SHORT in roads else np.full(len(words), np.nan)
    if _LONG in roads:
        rows = np.flatnonzero(roads[which] == _LONG)
        literals = _rows(words, rows).tobytes().replace(b",", b".")
        with np.errstate(over="ignore", under="ignore"):
            numbers[rows] = np.frombuffer(literals, f"S{8 * words.shape[1]}").astype(np.float64)
    codes = np.zeros(len(words), np.int32)
    if _TEXT in roads:
        rows = np.flatnonzero(roads[which] == _TEXT)
        texts, which_text = _factorize(_rows(words, rows))
        codes[rows] = spellings.codes(texts)[which_text]
    return Cells(numbers, np.array([shape.form for shape in shapes], np.uint8)[which], codes)


def _rows(table: np.ndarray[Any, Any], which: Indices) -> np.ndarray[Any, Any]:
    """table[which], with each row moved as one item: several times faster in WebAssembly."""
    items = np.ascontiguousarray(table).view(f"V{table.itemsize * table.shape[1]}").ravel()
    rows: np.ndarray[Any, Any] = items[which].view(table.dtype).reshape(-1, table.shape[1])
    return rows


def _short_numbers(words: Words, shapes: list[_Shape], which: Indices) -> Floats:
    """Up to 15 digits and their power of ten are both exact, so one division rounds as float() does (Clinger, 1990)."""
    digits = (words & np.uint64(0x0F0F0F0F0F0F0F0F)).view(np.uint8)
    place_values = np.array([shape.place_values[: digits.shape[1]] for shape in shapes])
    whole: Floats = np.einsum("ij,ij->i", digits.astype(np.float64), _rows(place_values, which))
    whole /= np.array([shape.divisor for shape in shapes])[which]
    return whole


@lru_cache(maxsize=4096)
def _shape(outline: bytes) -> _Shape:
    number = parse_number(outline.decode(errors="replace")) if b"1" in outline else None
    if number is None:
        return _Shape()
    digits = outline.count(b"1")
    if digits > _EXACT_DIGITS or b"e" in outline.lower():
        is_literal = not outline.strip().translate(None, b"1.,+-eE") and not number.form & sum(GROUPING.values())
        return _Shape(_LONG, number.form) if is_literal else _Shape()
    if digits != number.literal.count("1") or not number.literal.isascii():
        return _Shape()
    places = number.literal.partition(".")[2].count("1") + (2 if number.form & PERCENT else 0)
    powers = iter(range(digits - 1, -1, -1))
    place_values = tuple(float(10 ** next(powers)) if byte == ord("1") else 0.0 for byte in outline.ljust(WIDEST))
    return _Shape(_SHORT, number.form, float(10**places) * (-1 if number.literal[0] == "-" else 1), place_values)


def _factorize(words: Words) -> tuple[list[bytes], Indices]:
    """The cells' values, with few repeats, and each cell's place among them. It hashes, since sorting is slow."""
    mixed = np.zeros(len(words), np.uint64)
    for word in words.T:
        mixed += word
        mixed *= np.uint64(0x9E3779B97F4A7C15)
    slots = (mixed >> np.uint64(64 - _HASH_BITS)).astype(np.intp)
    holders = np.full(1 << _HASH_BITS, -1)
    holders[slots] = np.arange(len(words))
    is_used = holders >= 0
    values = _rows(words, holders[is_used])
    which = (np.cumsum(is_used) - 1)[slots]
    differs = _rows(values, which) != words
    if differs.any():
        collided = np.flatnonzero(differs.any(axis=1))
        others, places = np.unique(words[collided].view(f"S{8 * words.shape[1]}").ravel(), return_inverse=True)
        which[collided] = len(values) + places
        values = np.concatenate([values, others.view(np.uint64).reshape(-1, words.shape[1])])
    return values.view(f"S{8 * words.shape[1]}").ravel().tolist(), which
