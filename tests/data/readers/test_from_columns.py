"""Mappings and DataFrames."""

import datetime
from decimal import Decimal

import numpy as np
import pytest

from rocwise.data.readers import from_columns
from support.reading import refusal


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        ([1, None, float("nan"), 2.5], [1, None, None, 2.5]),
        ((True, 1, False, np.True_), ["TRUE", 1, "FALSE", "TRUE"]),
        (["1", " 2,5", "NA", Decimal("0.1")], [1, 2.5, None, 0.1]),
        (range(3), [0, 1, 2]),
        (np.array([True, False]), ["TRUE", "FALSE"]),
        (np.array(["ill", "well"]), ["ill", "well"]),
        (np.array([1, 2], np.uint8), [1, 2]),
        (np.ma.masked_equal([1.0, 9.0], 9), [1, None]),
        (np.array(["2024-01-31", "NaT"], "datetime64[ns]"), ["2024-01-31", None]),
        ([datetime.datetime(2024, 1, 31, 8)], ["2024-01-31T08:00:00"]),
        ([], []),
    ],
)
def test_sequences(values, cells):
    assert from_columns({"x": values}).to_dict() == {"x": cells}


def test_floats_are_neither_copied_nor_changed():
    values = np.array([1.5, np.nan])
    values.flags.writeable = False
    assert np.shares_memory(from_columns({"x": values})["x"].numbers, values)


def test_a_data_frame():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(
        {
            "whole": pd.array([1, None, 3], "Int64"),
            "flag": pd.array([True, None, False], "boolean"),
            "level": pd.Categorical(["low", None, "high"], ["low", "unused", "high"]),
            "grade": pd.Categorical([3, None, 1]),
            "text": pd.array(["1.5", None, "<3"], "string"),
            "mixed": [pd.NA, pd.NaT, 2],
            "seen": pd.to_datetime(["2024-01-31", None, "2024-02-01"]),
            7: [0.5, np.nan, 1],
        }
    ).set_axis([9, 4, 4])
    assert from_columns(frame).to_dict() == {
        "whole": [1, None, 3],
        "flag": ["TRUE", None, "FALSE"],
        "level": ["low", None, "high"],
        "grade": [3, None, 1],
        "text": [1.5, None, "<3"],
        "mixed": [None, None, 2],
        "seen": ["2024-01-31", None, "2024-02-01"],
        "7": [0.5, None, 1],
    }
    assert list(from_columns(frame[["whole", "whole"]]).to_dict()) == ["whole", "whole (2)"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ({"a": [1, 2], "b": [1]}, "unequal_lengths"),
        ({"a": "12"}, "not_a_sequence"),
        ({"a": 1}, "not_a_sequence"),
        ({"a": {1, 2}}, "not_a_sequence"),
        ({"a": np.ones((2, 2))}, "not_a_sequence"),
        ([[1, 2]], "not_columns"),
        ({}, "empty"),
    ],
)
def test_refusals(data, code):
    assert refusal(data, from_columns).code == f"read.{code}"
