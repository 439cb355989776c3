"""Stata files: .dta."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.cursor import require, until_nul
from rocwise.data.readers.stata_layout import LONG_STRING, Layout, read_layout
from rocwise.data.readers.variables import Clock, Strings, Variable, strings_of, table_of

_EPOCH = "1960-01-01"
_FIRST_MISSING = {"i1": 101, "i2": 32_741, "i4": 2_147_483_621, "f4": 2.0**127, "f8": 2.0**1023}  # `.`; `.a` follows


def read_stata(data: bytes, asked: Source) -> Dataset:
    layout = read_layout(data)
    rows = np.frombuffer(data, [("", layout.order + kind) for kind in layout.types], layout.rows, layout.data_start)
    variables = []
    for at, kind in enumerate(layout.types):
        variable = Variable(layout.names[at], _values(rows[f"f{at}"], kind, layout), layout.labels[at])
        if kind in _FIRST_MISSING:
            variable.value_labels = layout.label_sets.get(layout.label_set_names[at], variable.value_labels)
            variable.clock = _clock(layout.formats[at])
        variables.append(variable)
    return table_of(variables, replace(asked, encoding=asked.encoding or ("utf-8" if layout.release > 117 else None)))


def _values(stored: np.ndarray[Any, Any], kind: str, layout: Layout) -> Floats | Strings:
    def long_string(reference: bytes) -> bytes:
        require(reference in layout.long_strings or not any(reference))
        return layout.long_strings.get(reference, b"")

    if kind not in _FIRST_MISSING:
        return strings_of(stored, long_string if kind == LONG_STRING else until_nul)
    with np.errstate(invalid="ignore"):  # a signalling NaN
        return np.where(stored < _FIRST_MISSING[kind], stored.astype(np.float64), np.nan)


def _clock(display: bytes) -> Clock | None:
    if re.match(rb"%-?t?d", display):
        return Clock("date", _EPOCH, 86_400)
    if found := re.match(rb"%-?t[cC](.*)", display):
        is_time = re.fullmatch(rb"[Hh]{2}:MM(:SS(\.s+)?)?", found[1])
        return Clock("time" if is_time else "both", _EPOCH, 0.001)
    return None
