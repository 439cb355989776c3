"""Made-up clinics, for models with covariates and for their validation."""

import csv
import io

import numpy as np
import pytest

import rocwise

MARKERS = {"crp": "high", "albumin": "low"}
MODEL = ["crp", "albumin", "age", "sex"]


def clinic(seed, size=160):
    random = np.random.RandomState(seed)
    ill = (random.random_sample(size) < 0.4).astype(int)
    age = np.round(55 + 10 * random.normal(size=size) + 6 * ill)
    return {
        "ill": ill,
        "crp": np.round(np.exp(0.02 * age + 0.6 * ill + 0.6 * random.normal(size=size)), 2),
        "albumin": np.round(42 - 2.5 * ill + 4 * random.normal(size=size), 1),
        "age": age,
        "sex": np.where(random.random_sample(size) < 0.4 + 0.2 * ill, "male", "female"),
        "site": np.array(["east", "north", "south"])[random.randint(3, size=size)],
    }


def analyze(data, **keywords):
    return rocwise.analyze(data, **{"state": "ill", "markers": MARKERS, "bootstrap": 0, **keywords})


def question(data, **keywords):
    with pytest.raises(rocwise.InputError) as raised:
        analyze(data, **keywords)
    return raised.value.notice


def as_csv(data):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([data, *zip(*data.values(), strict=True)])
    return text.getvalue()
