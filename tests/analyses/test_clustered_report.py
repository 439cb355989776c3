"""Every analysis at once. Rows entered four times add nothing, if the cluster column says whose they are."""

import re

import numpy as np
import pytest

import rocwise
from rocwise.export.text import render
from rocwise.i18n import Translator
from support.every_analysis import every_result


@pytest.fixture(scope="module")
def results():
    """Each result by its path: from one row a subject, and from the copies."""
    clustered = every_result(copies=4)
    return {path: (value, clustered.get(path)) for path, value in every_result().items()}


def named(results, pattern):
    found = {path: pair for path, pair in results.items() if re.search(pattern, path) and None not in pair}
    assert len(found) > 2
    return found


def test_no_interval_narrows(results):
    intervals = named(results, r"[._]ci(_(?!method)\w+)?$")
    shrunk = [path for path, (once, copied) in intervals.items() if np.ptp(copied) < 0.8 * np.ptp(once)]
    assert len(intervals) > 200
    assert shrunk == []


def test_no_test_statistic_grows(results):
    """Taken as independent, the copies would double each z and multiply each χ² by four."""
    for pattern, most in ((r"\.z$", 1.1), (r"\.chi2$", 1.3)):
        assert [
            path for path, (once, copied) in named(results, pattern).items() if abs(copied) > most * abs(once)
        ] == []


def test_no_exact_or_permutation_test_gains_significance(results):
    tests = named(results, r"(venkatraman|cutoff_comparisons).*\.p$")
    assert [path for path, (once, copied) in tests.items() if copied < once / 3] == []


def test_nothing_clustered_bears_delongs_name():
    subject = np.arange(120) // 3
    a, b = np.random.RandomState(0).normal(size=(2, 120)) + subject % 2
    data, markers = {"y": subject % 2, "a": a, "b": b, "id": subject}, {"a": "high", "b": "high"}
    report = rocwise.analyze(data, state="y", markers=markers, cluster="id", interval="delong", alternative="greater")
    text = render(report._worded(Translator()))
    assert "Obuchowski" in text and "DeLong" not in text


def test_no_band_narrows(results):
    for path, (low, copied_low) in named(results, r"(bands|smooth).*\.low$").items():
        high, copied_high = results[path.removesuffix("low") + "high"]
        assert np.mean(np.subtract(copied_high, copied_low)) > 0.8 * np.mean(np.subtract(high, low)), path
