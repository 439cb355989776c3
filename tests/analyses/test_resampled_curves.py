import json

import numpy as np
import pytest

import rocwise
from rocwise.document.blocks import Figure, printed
from rocwise.export.text import render
from rocwise.i18n import LANGUAGES, Translator
from support.studies import REFERENCE_STUDIES, analyze_example, analyze_reference, notice_codes

EVERYTHING = {
    "bootstrap": 60,
    "partial": (0.8, 1),
    "at_specificity": 0.9,
    "at_sensitivity": 0.99,
    "group": "site",
    "split": "site",
    "training": 0,
    "include": ["stability", "grey_zone", "bands", "difference_band", "venkatraman", "group_venkatraman"],
}
STATE = np.arange(48) % 2
AWKWARD = {
    "plain": np.arange(48) % 7 + 2 * STATE,
    "constant": np.ones(48),
    "separating": np.arange(48) + 100 * STATE,
    "backwards": np.arange(48) - 100 * STATE,
    "binary": STATE ^ (np.arange(48) % 5 == 0),
    "infinite": np.where(np.arange(48) % 5, np.where(STATE, np.inf, -np.inf), 0),
    "huge": (np.arange(48) % 7 + STATE - 3) * 4e307,
    "tiny": (np.arange(48) % 7 + STATE) * 1e-300,
}


@pytest.mark.parametrize("name", REFERENCE_STUDIES)
def test_partial_areas_match_proc(shared, name):
    expected = json.loads((shared / "reference" / f"{name}.expected.json").read_text())["markers"]
    found = analyze_reference(shared, name, partial=(0.8, 1), bootstrap=0).to_dict()["markers"]
    for ours, theirs in zip(found, expected, strict=True):
        assert {key: ours["partial"][key] for key in theirs["partial"]} == pytest.approx(theirs["partial"], rel=1e-9)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("design", [{}, {"weight": "times"}, {"cluster": "family"}, {"bootstrap": 0}, {"bootstrap": 1}])
def test_awkward_markers_give_a_whole_report(language, design):
    rows = np.arange(48)
    data = {**AWKWARD, "state": STATE, "site": rows // 24, "times": rows % 3 + 1, "family": rows // 2}
    markers = dict.fromkeys(AWKWARD, "high")
    report = rocwise.analyze(data, state="state", positive=1, markers=markers, **{**EVERYTHING, **design})
    json.dumps(report.to_dict(), allow_nan=False)
    document = report._worded(Translator(language))
    assert "nan" not in render(document).lower().split()
    for figure in (block for block in printed(document.blocks) if isinstance(block, Figure)):
        for chart in getattr(figure.chart, "charts", [figure.chart]):
            assert all(np.isfinite(part).all() for mark in chart.marks for part in mark[:2]), figure.name


def test_nothing_optional_is_computed_unasked():
    record = analyze_example().to_dict()
    assert not {"difference_bands", "venkatraman", "partial_comparisons", "split"} & set(record)
    assert not {"partial", "bands", "grey_zone", "at_specificity"} & set(record["markers"][0])


def test_a_fixed_point_lies_on_the_pointwise_band():
    marker = analyze_example(at_specificity=0.8, include="bands").to_dict()["markers"][0]
    point, band = marker["at_specificity"], marker["bands"]
    on_band = band["sensitivity"][20], band["pointwise"]["low"][20], band["pointwise"]["high"][20]
    assert (point["sensitivity"], *point["ci"]) == pytest.approx(on_band)


def test_without_resampling_a_partial_area_says_why_it_has_no_interval():
    report = analyze_example(partial="0.8-1", bootstrap=0)
    assert report.to_dict()["markers"][0]["partial"]["ci"] is None
    assert "resampling.off" in notice_codes(report)


def test_a_range_that_few_reach_gets_a_caution():
    assert "partial.thin.sensitivity" in notice_codes(analyze_example(partial=(0.95, 1), partial_over="sensitivity"))


@pytest.mark.parametrize(
    ("keywords", "code"),
    [({"group": "clinic", "cluster": "age"}, "whole_curves.clustered"), ({"group": "diagnosis"}, "whole_curves.small")],
)
def test_subgroups_that_cannot_be_permuted_are_named(keywords, code):
    report = analyze_example(include="group_venkatraman", bootstrap=20, **keywords)
    assert report.to_dict()["group_venkatraman"] == []
    assert code in notice_codes(report)
