"""Small studies that many tests share."""

import json

import numpy as np

import rocwise
from rocwise.data.example import example_choices, example_columns
from rocwise.i18n import Translator
from rocwise.stats.curve import Sample, rank
from support.reading import refusal

REFERENCE_STUDIES = ("asah", "pima", "birthwt", "hanley-mcneil", "delong-sas", "ten-months")


def ranking_of(cases, controls, direction="high"):
    is_case = np.arange(len(cases) + len(controls)) < len(cases)
    return rank(np.array([*cases, *controls], dtype=float), Sample(is_case), direction)


def analyze_groups(cases, controls, direction="high", **keywords):
    data = {"state": [1] * len(cases) + [0] * len(controls), "score": [*cases, *controls]}
    return rocwise.analyze(data, state="state", markers={"score": direction}, **keywords)


def analyze_reference(shared, name, **keywords):
    choices = json.loads((shared / "reference" / f"{name}.study.json").read_text())
    return rocwise.analyze(shared / "reference" / f"{name}.csv", **{**choices, **keywords})


def analyze_example(language="en", **keywords):
    words = Translator(language)
    return rocwise.analyze(example_columns(words), **{**example_choices(words), "language": language, **keywords})


def notice_codes(report):
    return [notice["code"] for notice in report.to_dict()["notices"]]


def refused(data, **keywords):
    """The notice of an analysis that stops, once it has been worded in both languages."""
    return refusal(data, rocwise.analyze, **keywords)


def first_marker(report):
    return report.to_dict()["markers"][0]


def tied_scores(seed, markers=1):
    """Rows of made-up, correlated scores with many ties, and which rows are cases."""
    random = np.random.RandomState(seed)
    is_case = random.permutation(np.arange(45) < random.randint(6, 25))
    return np.round(2 * (random.normal(size=(markers, 45)) + random.normal(size=45) + is_case)), is_case
