"""SPSS system files: .sav and .zsav."""

from dataclasses import replace

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.scan import Words
from rocwise.data.readers.spss_cases import read_cases
from rocwise.data.readers.spss_dictionary import Dictionary, Entry, read_dictionary, trimmed
from rocwise.data.readers.variables import Clock, Strings, Variable, strings_of, table_of

_EPOCH = "1582-10-14"
_CLOCKS = {
    **dict.fromkeys((20, 23, 24, 38, 39), Clock("date", _EPOCH, 1)),  # DATE, ADATE, JDATE, EDATE, SDATE
    **dict.fromkeys((22, 41), Clock("both", _EPOCH, 1)),  # DATETIME, YMDHMS
    **dict.fromkeys((21, 25), Clock("time", _EPOCH, 1)),  # TIME, DTIME
}


def read_spss(data: bytes, asked: Source) -> Dataset:
    dictionary = read_dictionary(data)
    cases = read_cases(data, dictionary)
    variables = [
        Variable(entry.name, _strings(cases, entry), entry.label, entry.value_labels)
        if entry.is_text
        else Variable(
            entry.name, _numbers(cases, entry, dictionary), entry.label, entry.value_labels, _CLOCKS.get(entry.format)
        )
        for entry in dictionary.entries
    ]
    del cases
    return table_of(variables, replace(asked, encoding=asked.encoding or dictionary.encoding), dictionary.weight)


def _numbers(cases: Words, entry: Entry, dictionary: Dictionary) -> Floats:
    numbers: Floats = cases[:, entry.segments[0][0]].view(dictionary.order + "f8").astype(np.float64)
    is_missing = np.isnan(numbers)
    for value in (dictionary.system_missing, *entry.missing_values):
        is_missing |= numbers == value
    if entry.missing_range:
        is_missing |= (entry.missing_range[0] <= numbers) & (numbers <= entry.missing_range[1])
    numbers[is_missing] = np.nan
    return numbers


def _strings(cases: Words, entry: Entry) -> Strings:
    octets = cases.view(np.uint8)
    joined = np.hstack([octets[:, 8 * slot : 8 * slot + width] for slot, width in entry.segments])
    fields = np.ascontiguousarray(joined).view(f"S{joined.shape[1]}").ravel()
    return strings_of(fields, lambda text: b"" if trimmed(text) in entry.missing_values else trimmed(text))
