"""One made-up study with every analysis turned on. `main` lets Pyodide print its results."""

import json

import numpy as np

import rocwise
from rocwise.analyses.contents import SECTIONS

SUBJECTS = 300
KEYWORDS = {
    "state": "stage",
    "positive": [1, 2],
    "states": [0, 1, 2],
    "markers": {"first": "high", "second": "high", "risk": "high"},
    "include": [section.key for section in SECTIONS if section.optional],
    "group": "site",
    "split": "half",
    "training": 0,
    "thresholds": {"second": 0.5},
    "prevalence": 0.2,
    "partial": (0.7, 1),
    "at_specificity": 0.8,
    "at_sensitivity": 0.8,
    "bootstrap": 500,
    "margin": 0.05,
    "comparator": "first",
    "null_auc": 0.7,
    "alternative": "greater",
    "probabilities": ["risk"],
    "combine": ["first", "second"],
}


def _leaves(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, f"{path}.{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for place, each in enumerate(value):
            yield from _leaves(each, f"{path}.{place}")
    else:
        yield path, value


def every_result(copies=1):
    """Each result by its path."""
    return dict(_leaves(full_report(copies).to_dict()))


def full_report(copies=1, **keywords):
    """With `copies`, each subject's row is entered that often, as a cluster."""
    random, stage = np.random.RandomState(1), np.arange(SUBJECTS) % 3
    first, second, third = (random.normal(size=(3, SUBJECTS)) + 0.6 * stage).round(6)
    columns = {"id": np.arange(SUBJECTS), "stage": stage, "first": first, "second": second}
    columns |= {"risk": (1 / (1 + np.exp(-third))).round(6), "site": random.randint(3, size=SUBJECTS)}
    copied = {name: np.repeat(values, copies) for name, values in {**columns, "half": columns["id"] % 2}.items()}
    return rocwise.analyze(copied, cluster="id" if copies > 1 else None, **{**KEYWORDS, **keywords})


def main(arguments):
    print(json.dumps(every_result(int(arguments[0]))))
    return 0
