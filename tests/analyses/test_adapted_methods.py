"""Where a method is our own adaptation, the methods paragraph says so."""

import re

import numpy as np
import pytest

import rocwise
from rocwise.document.text import plain
from support.documents import text_under


def report(**keywords):
    random, state = np.random.RandomState(1), np.arange(120) // 2 % 2
    data = {"id": np.arange(120) // 2, "ill": state, **{name: random.normal(size=120) + state for name in "abc"}}
    markers = dict.fromkeys("abc", "high")
    if "cluster" not in keywords:
        del data["id"]
    return rocwise.analyze(data, state="ill", positive=1, markers=markers, bootstrap=50, **keywords)


def sentence_citing(author, **keywords):
    methods = plain(text_under(report(**keywords)._document, "methods"))
    (sentence,) = (each for each in re.split(r"(?<=\.) (?=[A-Z])", methods) if author in each)
    return sentence


@pytest.mark.parametrize(
    ("author", "keywords"),
    [
        ("Liang", {"include": "binormal", "cluster": "id"}),
        ("Hesterberg", {"partial": (0.8, 1)}),
        ("Bonett", {"include": "mcnemar", "cluster": "id"}),
        ("Campbell", {"include": "bands"}),
        ("Montiel", {"include": "difference_band"}),
        ("Boyd", {"include": "precision", "cluster": "id"}),
    ],
)
def test_an_adapted_method_is_called_adapted(author, keywords):
    assert "adapted from" in sentence_citing(author, **keywords)


@pytest.mark.parametrize(("author", "section"), [("Boyd", "precision"), ("Bonett", "mcnemar")])
def test_a_published_method_is_not(author, section):
    assert "adapt" not in sentence_citing(author, include=section)


@pytest.mark.parametrize("keywords", [{"include": "mcnemar"}, {"partial": (0.8, 1)}, {"at_specificity": 0.8}])
def test_an_interval_beside_an_adjusted_p_is_called_unadjusted(keywords):
    added = report(**keywords).findings.count("unadjusted 95% CI") - report().findings.count("unadjusted 95% CI")
    assert added >= 3
