"""Made-up studies of risk models, and an oracle for the delta method."""

import numpy as np

import rocwise
from rocwise.document.blocks import printed
from rocwise.i18n import Translator
from rocwise.memo import Memo


def finished(steps):
    return Memo().job(lambda: steps)


def risk_study(seed, size=300, decimals=3):
    """Three markers, and a model's risk that is somewhat too high and too extreme."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(3, size))
    linear = -1 + x[0] + 0.5 * x[1]
    state = random.random(size) < 1 / (1 + np.exp(-linear))
    risk = np.round(1 / (1 + np.exp(-0.6 - 1.3 * linear)), decimals).clip(0.001, 0.999)
    return {"state": state.astype(int), "a": x[0], "b": np.round(50 + 10 * x[1]), "c": -np.exp(x[2]), "risk": risk}


def analyze_risks(data, **keywords):
    markers = {name: "high" for name in data if name not in ("state", "count", "subject")}
    ignored = [name for name in data if name == "subject" and "cluster" not in keywords]
    return rocwise.analyze(data, **{"state": "state", "markers": markers, "ignored_columns": ignored, **keywords})


def repeated(data, counts):
    return {name: np.repeat(values, counts) for name, values in data.items()}


def block_named(report, kind, name, language="en"):
    blocks = printed(report._worded(Translator(language)).blocks)
    return next(block for block in blocks if isinstance(block, kind) and block.name == name)


def numbers_in(value):
    """Every number in a part of the JSON, in order."""
    if isinstance(value, dict | list):
        return [
            number for each in (value.values() if isinstance(value, dict) else value) for number in numbers_in(each)
        ]
    return [value] if isinstance(value, int | float) else []


def delta_se(statistic, size, clusters=None):
    """The standard error of `statistic(weights)`, from its numerical derivative by each row's weight."""
    slopes = np.array([(statistic(1 + nudge) - statistic(1 - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(size)])
    if clusters is None:
        return np.sqrt(slopes @ slopes)
    sums = np.bincount(clusters, slopes)
    return np.sqrt(sums @ sums * len(sums) / (len(sums) - 1))
