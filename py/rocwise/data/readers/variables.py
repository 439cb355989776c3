"""What SPSS and Stata files share: typed and labelled variables, dates as numbers, and text in a code page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.cells import Cells, Spellings
from rocwise.data.readers.columns import Raw, build_columns
from rocwise.data.readers.encoding import detect_encoding
from rocwise.data.readers.layout import Row
from rocwise.data.readers.names import unique_names
from rocwise.data.readers.scan import BATCH, scan_texts
from rocwise.data.readers.texts import tidied
from rocwise.spelling import cell_text

_SAMPLE_TEXTS = 300
_LONGEST_SPAN = 1e18  # microseconds; beyond it a number is no date, and would overflow


class Strings(NamedTuple):
    distinct: list[bytes]
    which: Indices


class Clock(NamedTuple):
    """How a variable's numbers stand for dates or times."""

    shows: Literal["date", "time", "both"]
    epoch: str
    seconds_per_unit: float


@dataclass
class Variable:
    name: bytes
    values: Floats | Strings
    label: bytes = b""
    value_labels: Mapping[Any, bytes] = field(default_factory=dict)  # keyed by a number, a code's bytes or a name
    clock: Clock | None = None


def strings_of(fields: np.ndarray[Any, Any], clean: Callable[[bytes], bytes]) -> Strings:
    """From an array of fixed-width fields or of references, with `clean` called once for each distinct one."""
    seen = Spellings()
    batches = [seen.codes(fields[start : start + BATCH].tolist()) for start in range(0, len(fields), BATCH)]
    return Strings(list(map(clean, seen)), np.concatenate([np.zeros(0, np.int32), *batches]))


def table_of(variables: Sequence[Variable], source: Source, weight: int | None = None) -> Dataset:
    """`source.encoding` is None when the file does not name one; `weight` is a variable's position."""
    encoding = source.encoding or detect_encoding(b"\n".join(_all_text(variables)).replace(b"\0", b""))

    def decoded(fields: Iterable[bytes]) -> list[str]:
        # Writers cut text at a width in bytes, which may fall inside a character.
        texts = (each.decode(encoding, "replace").replace("\0", "").rstrip("\ufffd ") for each in fields)
        return tidied(list(texts))

    names, renamed = unique_names(dict(enumerate(decoded(variable.name for variable in variables))))
    spellings = Spellings()
    raws = [_raw(name, variable, decoded, spellings) for name, variable in zip(names, variables, strict=True)]
    built = build_columns(raws, spellings.texts(), decimal=source.decimal, thousands=source.thousands)
    labels_by_set: dict[int, dict[str, str]] = {}  # variables often share one set
    columns = []
    for position, (column, variable) in enumerate(zip(built.columns, variables, strict=True)):
        labels = variable.value_labels
        if id(labels) not in labels_by_set:
            keys = [decoded([key])[0] if isinstance(key, bytes) else cell_text(key) for key in labels]
            labels_by_set[id(labels)] = dict(zip(keys, decoded(labels.values()), strict=True))
        label = decoded([variable.label])[0] or None
        typed = replace(column, is_date=variable.clock is not None, is_string=isinstance(variable.values, Strings))
        columns.append(replace(typed, position=position, label=label, value_labels=labels_by_set[id(labels)]))
    source = replace(source, encoding=encoding, decimal=source.decimal or ("," if built.decimal == "," else None))
    notices, doubts = (*renamed, *built.notices), tuple(built.doubts)
    return Dataset(tuple(columns), source, None if weight is None else names[weight], notices, doubts=doubts)


def _all_text(variables: Sequence[Variable]) -> Iterable[bytes]:
    for variable in variables:
        strings = variable.values.distinct if isinstance(variable.values, Strings) else []
        yield from (variable.name, variable.label, *variable.value_labels.values(), *strings)


def _raw(name: str, variable: Variable, decoded: Callable[[list[bytes]], list[str]], spellings: Spellings) -> Raw:
    if isinstance(variable.values, Strings):
        texts, which = decoded(variable.values.distinct), variable.values.which
        sample = Row.of(texts[:_SAMPLE_TEXTS])
        if not variable.value_labels and len(sample.values) > len(sample.words):  # as with results such as <0.05
            return Raw(name, scan_texts(texts, spellings)[which])
    elif variable.clock:
        texts, which = _iso_texts(variable.values, variable.clock)
    else:
        return Raw(name, Cells.of_numbers(variable.values))
    cells = replace(Cells.empty(len(which)), codes=spellings.codes(text.encode() for text in texts)[which])
    return Raw(name, cells, "codes" if variable.value_labels else "text")


def _iso_texts(numbers: Floats, clock: Clock) -> tuple[list[str], Indices]:
    values, which = np.unique(numbers, return_inverse=True)
    is_valid = np.abs(values) < _LONGEST_SPAN / 1e6 / clock.seconds_per_unit
    milliseconds = np.rint(np.where(is_valid, values, 0) * (1e3 * clock.seconds_per_unit)).astype(np.int64)
    if clock.shows == "time":
        texts = list(map(_duration, milliseconds.tolist()))
    else:
        moments = np.datetime64(clock.epoch, "ms") + milliseconds.astype("timedelta64[ms]")
        texts = np.datetime_as_string(moments, "D" if clock.shows == "date" else "us").tolist()
    return [text.removesuffix(".000000") * valid for text, valid in zip(texts, is_valid.tolist(), strict=True)], which


def _duration(milliseconds: int) -> str:
    minutes, rest = divmod(abs(milliseconds), 60_000)
    return f"{'-' * (milliseconds < 0)}{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:09.6f}"
