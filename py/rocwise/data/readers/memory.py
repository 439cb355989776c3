"""Tables that are already in memory: a mapping of names to sequences, or a pandas DataFrame."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.data.dataset import Column, Dataset, Source
from rocwise.data.readers.cells import Cells, Spellings
from rocwise.data.readers.columns import Raw, build_columns
from rocwise.data.readers.names import unique_names
from rocwise.data.readers.scan import scan_objects
from rocwise.problems import InputError
from rocwise.spelling import cell_text

_WIDE = 100  # columns


def from_columns(data: Any, *, decimal: str | None = None) -> Dataset:
    if not callable(getattr(data, "items", None)):
        raise InputError("read.not_columns")
    headings, values = _items(data)
    if not headings:
        raise InputError("read.empty")
    names, renamed = unique_names(dict(enumerate(map(cell_text, headings))))
    spellings, columns, raws = Spellings(), dict[int, Column](), dict[int, Raw]()
    for position, (name, own) in enumerate(zip(names, values, strict=True)):
        # A plain array of numbers has nothing to interpret, which counts when there are thousands.
        if type(own) is np.ndarray and own.ndim == 1 and own.dtype.kind in "fiu":
            columns[position] = Column(name, own.astype(float, copy=False), position=position)
        else:
            raws[position] = Raw(name, _cells(name, own, spellings))
    built = build_columns(list(raws.values()), spellings.texts(), decimal=decimal)
    for position, column in zip(raws, built.columns, strict=True):
        columns[position] = replace(column, position=position, levels=_levels(values[position]))
    ordered = tuple(map(columns.__getitem__, range(len(names))))
    rows = len(ordered[0].numbers)
    for column in ordered:
        if (others := len(column.numbers)) != rows:
            raise InputError("read.unequal_lengths", first=names[0], rows=rows, column=column.name, others=others)
    return Dataset(ordered, Source(), notices=(*renamed, *built.notices))


def _items(data: Any) -> tuple[list[Any], list[Any]]:
    """The headings and the columns. pandas is slow to hand over a column, so a wide frame's numbers come as a block."""
    if not hasattr(data, "iloc") or data.ndim != 2 or data.shape[1] < _WIDE:
        items = list(data.items())
        return [heading for heading, _ in items], [own for _, own in items]
    kinds = data.dtypes.tolist()
    is_plain = [isinstance(kind, np.dtype) and kind.kind in "fiu" for kind in kinds]
    block = iter(np.ascontiguousarray((data if all(is_plain) else data.loc[:, is_plain]).to_numpy(float).T))
    return data.columns.tolist(), [next(block) if plain else data.iloc[:, at] for at, plain in enumerate(is_plain)]


def _levels(values: Any) -> tuple[str, ...]:
    """Of an ordered pandas Categorical, unless they are numbers in their own order."""
    kind = getattr(values, "dtype", None)
    if kind is None or not getattr(kind, "ordered", False):
        return ()
    is_plain = kind.categories.dtype.kind in "fiu" and kind.categories.is_monotonic_increasing
    return () if is_plain else tuple(map(cell_text, kind.categories))


def _cells(name: str, values: Any, spellings: Spellings) -> Cells:
    is_sequence = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    if not is_sequence or getattr(values, "ndim", 1) != 1:
        raise InputError("read.not_a_sequence", column=name)
    kind = getattr(getattr(values, "dtype", None), "kind", "O")
    if np.ma.isMaskedArray(values):
        return scan_objects(values.tolist(), spellings)
    if kind in "fiu":
        is_pandas = hasattr(values, "isna")
        return Cells.of_numbers(
            values.to_numpy(np.float64, na_value=np.nan) if is_pandas else np.asarray(values, float)
        )
    if hasattr(values, "factorize"):  # pandas: each distinct value once, and -1 for every kind of missing
        try:
            which, distinct = values.factorize()
        except TypeError:
            raise InputError("read.not_a_sequence", column=name) from None
        return scan_objects([*distinct.tolist(), None], spellings)[which]
    if kind == "b":
        return scan_objects([False, True], spellings)[np.asarray(values, np.intp)]
    if kind == "M":
        values = values.astype("datetime64[us]")
    return scan_objects(values.tolist() if hasattr(values, "tolist") else list(values), spellings)
