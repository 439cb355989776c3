"""Tables that are already in memory: a mapping of names to sequences, or a pandas DataFrame."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.cells import Cells, Spellings
from rocwise.data.readers.columns import Raw, build_columns
from rocwise.data.readers.names import unique_names
from rocwise.data.readers.scan import scan_objects
from rocwise.problems import InputError
from rocwise.spelling import cell_text


def from_columns(data: Any, *, decimal: str | None = None) -> Dataset:
    if not callable(getattr(data, "items", None)):
        raise InputError("read.not_columns")
    items = [(cell_text(name), values) for name, values in data.items()]
    if not items:
        raise InputError("read.empty")
    names, renamed = unique_names({position: name for position, (name, _) in enumerate(items)})
    spellings = Spellings()
    raws = [Raw(name, _cells(name, values, spellings)) for name, (_, values) in zip(names, items, strict=True)]
    rows = len(raws[0].cells.numbers)
    for name, cells, _ in raws:
        if len(cells.numbers) != rows:
            raise InputError("read.unequal_lengths", first=names[0], rows=rows, column=name, others=len(cells.numbers))
    built = build_columns(raws, spellings.texts(), decimal=decimal)
    columns = tuple(
        replace(column, position=position, levels=_levels(items[position][1]))
        for position, column in enumerate(built.columns)
    )
    return Dataset(columns, Source(), notices=(*renamed, *built.notices))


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
