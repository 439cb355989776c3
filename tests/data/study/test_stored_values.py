"""Values that their storage could change: single precision, long identifiers, ordered categories."""

import pickle

import numpy as np
import pytest

import rocwise
from rocwise.data.study.single import as_typed
from support.studies import analyze_example, analyze_groups, first_marker

TYPED = np.array([0.7, 0.1, 0.3, 12.35, -0.0004, 0.0, np.nan, np.inf, 123456.0, 0.7])


def test_single_precision_gives_the_typed_decimals():
    np.testing.assert_array_equal(as_typed(TYPED.astype(np.float32).astype(float)), TYPED)


@pytest.mark.parametrize(
    "values", [TYPED, np.arange(9.0), np.arange(9) / 4, (np.arange(9, dtype="f4") / 7).astype(float)]
)
def test_other_scores_are_left_alone(values):
    assert as_typed(values) is values


def test_a_single_precision_score_meets_its_cutoff():
    cases, controls = np.float32([0.7, 0.7, 0.8, 0.9, 0.4]), np.float32([0.1, 0.2, 0.3, 0.7, 0.6])
    chosen = first_marker(analyze_groups(cases, controls, thresholds={"score": 0.7}))["chosen"]
    assert (chosen["tp"], chosen["fp"]) == (4, 1)


@pytest.mark.parametrize("subjects", [[10**17 + row for row in range(20)], [f"1.{row}" for row in range(1, 21)]])
def test_identifiers_that_could_merge_are_refused(subjects):
    data = {"ill": [0, 1] * 10, "score": range(20), "id": subjects}
    with pytest.raises(rocwise.InputError, match="could become one"):
        rocwise.analyze(data, state="ill", markers={"score": "high"}, cluster="id")


@pytest.mark.parametrize("levels", [["low", "mid", "high"], [3, 1, 2]])
def test_an_ordered_categorical_keeps_its_order(levels):
    pandas = pytest.importorskip("pandas")
    grades = pandas.Categorical.from_codes([0, 1, 1, 2] * 3, levels, ordered=True)
    data = pandas.DataFrame({"ill": [0, 0, 1, 1] * 3, "grade": grades})
    assert first_marker(rocwise.analyze(data, state="ill", markers={"grade": "high"}))["auc"] == 0.875


def test_a_whole_share_of_clustered_rows_has_a_rising_interval():
    for seed in range(60):
        random = np.random.RandomState(seed)
        ill = np.repeat(np.arange(30) % 2, 2)
        data = {"ill": ill, "score": random.normal(size=60) + np.repeat(random.normal(size=30), 2) + 3 * ill}
        data["id"] = np.arange(60) // 2
        report = rocwise.analyze(data, state="ill", markers={"score": "high"}, cluster="id", bootstrap=0)
        youden = first_marker(report)["youden"]
        for share in ("sensitivity", "specificity", "ppv", "npv"):
            assert youden[f"{share}_ci"][0] < youden[share] <= youden[f"{share}_ci"][1]


def test_a_report_can_go_to_another_process():
    report = analyze_example()
    assert pickle.loads(pickle.dumps(report)).text() == report.text()
