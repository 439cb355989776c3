"""Every setting, given alone, either changes the report or is refused."""

from functools import cache

import numpy as np
import pytest

import rocwise
from rocwise.settings import Settings
from rocwise.settings.curves import CurveOptions
from rocwise.settings.options import options_of
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.sample_size import SampleSizeOptions
from rocwise.settings.study import StudyOptions

# They act on a drawn picture, not on the report: tests/document/test_figure_layout.py and tests/export check them.
OF_PICTURES = {"greyscale", "dpi", *(name for name in options_of(Settings) if name.startswith("figure_"))}
OF_PICTURES -= {"figure_title"}
COMMON = {"language": "he", "figure_title": "A title", "style": "medical"}
ANALYSIS = {
    **COMMON,
    "labels": {"a": "Alpha"},
    "decimals": 4,
    "dot_plot_axis": "log",
    "group_names": ("Ill", "Well"),
    "units": {"a": "mg/dL"},
    "contents": {"comparison": "supplement"},
    "reference_marker": "b",
    "baseline": "a",
    "baseline_as": {"a": "mean"},
    "confidence": 0.9,
    "prevalence": 0.1,
    "thresholds": {"a": 0.123},
    "criterion": "specificity",
    "cost_ratio": 5,
    "min_sensitivity": 0.8,
    "min_specificity": 0.8,
    "bootstrap": 60,
    "seed": 7,
    "strata": {"a": [0, 1]},
    "pre_test": 0.2,
    "include": "binormal",
    "training": 0,
    "evaluation": 1,
    "evaluate_rest": True,
    "blank_split": "validation",
    "post_hoc": ["a"],
    "confirmed_thresholds": {"a": 99},
    "partial": (0.8, 1),
    "partial_over": "sensitivity",
    "at_specificity": 0.8,
    "at_sensitivity": 0.8,
    "interval": "delong",
    "null_auc": 0.6,
    "alternative": "greater",
    "margin": 0.05,
    "margin_test": "equivalence",
    "comparator": "b",
    "selected_from": 500,
    "reader_of": {"a": 1, "b": 2, "risk": 3},
    "modality_of": {"a": "CT"},
    "algorithm": "risk",
    "drop_incomplete": True,
    "at_fpr": "0.2",
    "transform": "rank",
    "probabilities": "risk",
    "percentages": "risk",
    "risk_range": (0.1, 0.3),
    "combine": ["a", "b"],
    "treat_at": 0.2,
    "validate_on": "absent.csv",
    "validation_columns": {"a": "b"},
    "validation_settings": {"positive": 2},
    "frozen": {"cases": 1},
    "state_scores": {"a": 0},
    "horizons": [12],
    "cutoff_horizon": 12,
    "screened": 500,
    "ineligible_reasons": "Too young",
    "eligible": 400,
    "unenrolled_reasons": "Declined",
}
PLAN = {
    **COMMON,
    "labels": {"a": "Alpha"},
    "auc": 0.75,
    "null_auc": 0.55,
    "second_auc": 0.9,
    "correlation": 0.2,
    "sensitivity": 0.7,
    "specificity": 0.7,
    "power": 0.9,
    "width": 0.2,
    "alpha": 0.01,
    "alternative": "one-sided",
    "confidence": 0.9,
    "ratio": 2,
    "prevalence": 0.3,
    "cases": 60,
    "controls": 70,
    "variance": "hanley-mcneil",
    "interval": "normal",
}
CURVES = {
    **COMMON,
    "labels": {"A": "Alpha"},
    "curves": {"A": "(0.1, 0.6)", "B": "(0.3, 0.8)"},
    "across": "specificity",
    "scale": "percent",
    "at_fpr": "0.2",
    "working": True,
    "prevalence": 0.1,
    "cost_ratio": 5,
}


def analyze(**keywords):
    random, stage = np.random.RandomState(1), np.arange(90) % 3
    a, b, c = (random.normal(size=(3, 90)) + stage).round(4)
    data = {"stage": stage, "a": a, "b": b, "risk": (1 / (1 + np.exp(-c))).round(4)}
    chosen = {"state": "stage", "positive": [1, 2], "markers": dict.fromkeys(("a", "b", "risk"), "high")}
    return rocwise.analyze(data, **{**chosen, "bootstrap": 50, **keywords})


def compare_curves(**keywords):
    return rocwise.compare_curves(**{"curves": {"A": "(0.4, 0.7)", "B": "(0.2, 0.5)"}, **keywords})


def shown(report):
    """Not the JSON, which repeats some settings whether or not they were used."""
    return repr(report._document.blocks)


@cache
def without(make, beside):
    return shown(make(**dict(beside)))


def assert_changes_or_is_refused(make, name, value, **beside):
    before = without(make, tuple(beside.items()))
    try:
        after = shown(make(**beside, **{name: value}))
    except rocwise.InputError:
        return
    assert after != before, f"{name} was ignored"


def test_every_setting_is_tried():
    def flags(owner):
        return options_of(owner).keys() - OF_PICTURES

    # How a file is read depends on the file: tests/readers and tests/study check those settings.
    assert flags(Settings) - flags(StudyOptions) - flags(ReadingOptions) <= set(ANALYSIS)
    assert flags(SampleSizeOptions) == {"goal", *PLAN}
    assert flags(CurveOptions) == set(CURVES)


@pytest.mark.parametrize("name", ANALYSIS)
def test_a_setting_of_an_analysis(name):
    assert_changes_or_is_refused(analyze, name, ANALYSIS[name])


@pytest.mark.parametrize("known", [{}, {"cases": 50}, {"cases": 50, "controls": 80}, {"prevalence": 0.2}], ids=str)
@pytest.mark.parametrize("goal", options_of(SampleSizeOptions)["goal"].kind.choices)
def test_the_settings_of_a_plan(goal, known):
    for name in sorted(PLAN.keys() - known.keys()):
        assert_changes_or_is_refused(rocwise.plan_study, name, PLAN[name], goal=goal, **known)


@pytest.mark.parametrize("name", CURVES)
def test_a_setting_of_typed_curves(name):
    assert_changes_or_is_refused(compare_curves, name, CURVES[name])


def test_an_order_of_states_with_no_marker_left_for_it_orders_their_scores():
    found = analyze(states=[2, 0, 1], state_scores={"a": 0, "b": 1, "risk": 2}).to_dict()
    assert found["state_scores"]["states"] == ["2", "0", "1"]


@pytest.mark.parametrize("asked", [{"include": "mcnemar"}, {"contents": {"mcnemar": "supplement"}}])
def test_an_analysis_that_does_not_apply_says_so(asked):
    data = {"ill": [0] * 6 + [1] * 6, "x": [1, 2, 3, 4, 5, 8, 6, 7, 9, 10, 11, 12]}
    report = rocwise.analyze(data, state="ill", markers=["x"], **asked)
    assert "idle.not_applicable" in [notice.code for notice in report.notices]
    assert "McNemar’s test: this was asked for" in report.text()
