"""Real and made-up data sets against the answers of R's pROC, and the example that can be worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest

import rocwise
from support.studies import REFERENCE_STUDIES, analyze_groups, analyze_reference, ranking_of


def assert_holds(found, expected, path=""):
    """Everything expected is there, to a relative 1e-9. We report more than pROC does."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for place, (ours, theirs) in enumerate(zip(found, expected, strict=True)):
            assert_holds(ours, theirs, f"{path}[{place}]")
    elif isinstance(expected, str):
        assert found == expected, path
    else:
        assert found == pytest.approx(expected, rel=1e-9, abs=0), path


def answers(shared, name):
    return json.loads((shared / "reference" / f"{name}.expected.json").read_text())


def test_every_study_is_listed(shared):
    assert {path.name.split(".")[0] for path in (shared / "reference").glob("*.expected.json")} == {*REFERENCE_STUDIES}


@pytest.mark.parametrize("name", REFERENCE_STUDIES)
def test_agrees_with_proc(shared, name):
    found, expected = analyze_reference(shared, name, partial=(0.8, 1), bootstrap=0).to_dict(), answers(shared, name)
    assert_holds(found, expected)
    assert ("omnibus" in found) == ("omnibus" in expected)
    assert json.loads(json.dumps(found, allow_nan=False)) == found


@pytest.mark.parametrize("name", ["laboratory", "rare", "ratings"])
def test_agrees_with_proc_on_made_up_studies(name):
    """These need no public files. made_up_studies/make.R wrote them."""
    stem = Path(__file__).parent / "made_up_studies" / name
    expected = json.loads(stem.with_suffix(".json").read_text())
    markers = {marker["name"]: marker["direction"] for marker in expected["markers"]}
    report = rocwise.analyze(stem.with_suffix(".csv"), state="ill", markers=markers, partial=(0.8, 1), bootstrap=0)
    assert_holds(report.to_dict(), expected)


def test_a_table_of_counts_equals_its_rows(shared):
    choices = {"state": "abnormal", "markers": {"rating": "high"}, "weight": "count", "partial": (0.8, 1)}
    found = rocwise.analyze(shared / "inputs/rating-counts.csv", **choices, bootstrap=0).to_dict()
    assert_holds(found, answers(shared, "hanley-mcneil"))


UP, DOWN = [0.5, 0.75, 0.25, 1, 0.75], [0.5, 0, 0.5, 0.25, 0.5]


def test_ten_months_by_hand():
    curve = ranking_of(UP, DOWN).curve
    assert curve.fpr.tolist() == [0, 0, 0, 0.6, 0.8, 1]
    assert curve.tpr.tolist() == [0, 0.2, 0.6, 0.8, 1, 1]
    assert np.diff(curve.fpr) * (curve.tpr[1:] + curve.tpr[:-1]) / 2 == pytest.approx([0, 0, 0.42, 0.18, 0.2])


@pytest.mark.parametrize(("threshold", "correct"), [(1.01, 5), (1, 6), (0.75, 8), (0.5, 6), (0.25, 6), (0, 5)])
def test_ten_months_at_each_threshold(threshold, correct):
    fixed = {"score": threshold}
    chosen = analyze_groups(UP, DOWN, thresholds=fixed, confirmed_thresholds=fixed).to_dict()["markers"][0]["chosen"]
    assert chosen["tp"] + chosen["tn"] == correct


@pytest.mark.parametrize("scale", [(0, 0.25, 0.5, 0.75, 1), (0.0553, 0.1947, 0.5, 0.8053, 0.9447)])
def test_ten_months_depend_on_order_alone(scale):
    up, down = ([scale[int(4 * score)] for score in scores] for scores in (UP, DOWN))
    (marker,) = analyze_groups(up, down, bootstrap=0).to_dict()["markers"]
    assert (marker["auc"], marker["pairs"]) == (0.8, {"wins": 18, "ties": 4, "losses": 3})
