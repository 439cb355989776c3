"""With a split, McNemar's test uses the validation rows, and the STARD flow still counts everyone."""

import numpy as np

import rocwise
from rocwise.document.blocks import Figure
from support.risks import block_named

RANDOM, STATE = np.random.RandomState(2), np.arange(160) % 2
DATA = {"ill": STATE, "part": np.arange(160) // 100, **{name: RANDOM.normal(size=160) + STATE for name in "ab"}}
CHOICES = {"state": "ill", "positive": 1, "markers": {"a": "high", "b": "high"}}


def test_mcnemar_compares_the_training_cut_offs_in_the_validation_rows():
    found = rocwise.analyze(DATA, **CHOICES, split="part", training=0, include="mcnemar").to_dict()
    first, rest = ({name: values[rows] for name, values in DATA.items()} for rows in (slice(100), slice(100, None)))
    chosen = {
        each["name"]: each["youden"]["threshold"] for each in rocwise.analyze(first, **CHOICES).to_dict()["markers"]
    }
    expected = rocwise.analyze(rest, **CHOICES, thresholds=chosen, include="mcnemar").to_dict()
    assert found["cutoff_comparisons"] == expected["cutoff_comparisons"]
    assert "mcnemar.chosen_on_data" not in [notice["code"] for notice in found["notices"]]


def test_the_flow_ends_in_everyone():
    report = rocwise.analyze(DATA, **CHOICES, split="part", training=0, include="stard")
    ends = block_named(report, Figure, "participant_flow").chart.marks[-1].texts[-2:]
    assert sum(int(text.splitlines()[0].rpartition(" ")[2]) for text in ends) == 160
