"""With each marker on its own rows, every result is that of the marker alone, or of the pair alone, or is refused."""

from itertools import combinations

import numpy as np
import pytest

import rocwise
from rocwise import InputError
from rocwise.stats.comparison import holm

NAMES = ("a", "b", "risk")
EVERYTHING = {
    "include": ["binormal", "stability", "stard", "distributions", "sweep", "grey_zone", "bands"],
    "partial": (0.8, 1),
    "at_specificity": 0.8,
    "at_fpr": 0.2,
    "covariates": ["site"],
    "bootstrap": 60,
    "group": "site",
}


def data(rows=160):
    random, y = np.random.RandomState(8), np.arange(rows) % 2
    a, b, c = (random.normal(size=(3, rows)) + y).round(1)
    table = {"y": y, "a": a, "b": b, "risk": 1 / (1 + np.exp(-c)), "site": np.arange(rows) // 2 % 2}
    for name, share in zip(NAMES, (0.1, 0.35, 0.25), strict=True):
        table[name][random.rand(rows) < share * (1 + y / 2)] = np.nan
    return table | {"person": np.arange(rows) // 3, "times": random.randint(1, 4, rows)}


def analyze(markers=NAMES, table=None, **keywords):
    chosen = {"state": "y", "markers": dict.fromkeys(markers, "high"), "ignored_columns": "person", "bootstrap": 0}
    return rocwise.analyze(table or data(), **chosen | keywords)


@pytest.mark.parametrize("design", [{}, {"cluster": "person"}, {"weight": "times"}], ids=str)
def test_each_marker_has_the_results_that_it_has_alone(design):
    def risks(names):
        return {"probabilities": "risk", "contents": {"decision": "neither"}} if "risk" in names else {}

    found = analyze(missing_rows="per_marker", **EVERYTHING, **design, **risks(NAMES)).to_dict()
    for place, name in enumerate(NAMES):
        alone = analyze([name], **EVERYTHING, **design, **risks([name])).to_dict()
        assert found["markers"][place] == alone["markers"][0]
        assert found["markers"][place]["n"] == {key: alone["n"][key] for key in ("cases", "controls")}
        assert [group["markers"][place] for group in found["groups"]] == [g["markers"][0] for g in alone["groups"]]
        assert [each for each in found["group_comparisons"] if each["marker"] == name] == alone["group_comparisons"]


@pytest.mark.parametrize("design", [{}, {"cluster": "person"}], ids=str)
def test_each_comparison_is_that_of_the_complete_pairs(design):
    def keywords(names):
        return {"include": "mcnemar", "thresholds": dict.fromkeys(names, 0.55), **design}

    report = analyze(missing_rows="per_marker", **keywords(NAMES))
    found = report.to_dict()
    for place, pair in enumerate(combinations(NAMES, 2)):
        alone = analyze(pair, **keywords(pair)).to_dict()
        ours, theirs = found["comparisons"][place], alone["comparisons"][0]
        assert [ours[key] for key in ("difference", "se", "p")] == [theirs[key] for key in ("difference", "se", "p")]
        assert report.comparisons[pair].n == sum(ours["n"].values()) == alone["n"]["cases"] + alone["n"]["controls"]
        assert f"n = {report.comparisons[pair].n}" in analyze(pair, missing_rows="per_marker", **design).findings
        for measure in ("sensitivity", "ppv"):
            test = found["cutoff_comparisons"][place][measure]
            assert test | {"p_holm": test["p"]} == alone["cutoff_comparisons"][0][measure]
    assert [each["p_holm"] for each in found["comparisons"]] == holm([each["p"] for each in found["comparisons"]])
    assert found["omnibus"] == analyze(**design).to_dict()["omnibus"]


def test_further_comparisons_are_those_of_the_complete_pairs():
    def keywords(names):
        asked = {"include": ["venkatraman", "dominance", "difference_band"], "partial": (0.8, 1), "at_specificity": 0.8}
        return asked | {"bootstrap": 60, "margin": 0.1, "comparator": names[0]}

    def unadjusted(entry):
        return {key: value for key, value in entry.items() if key != "p_holm"}

    found = analyze(missing_rows="per_marker", **keywords(NAMES)).to_dict()
    for place, pair in enumerate(combinations(NAMES, 2)):
        alone = analyze(pair, **keywords(pair)).to_dict()
        for key in (
            "partial_comparisons",
            "at_specificity_comparisons",
            "venkatraman",
            "dominance",
            "difference_bands",
        ):
            assert unadjusted(found[key][place]) == unadjusted(alone[key][0])
        if pair[0] == NAMES[0]:
            assert found["margin_tests"][place]["p"] == alone["margin_tests"][0]["p"]


@pytest.mark.parametrize("base", [["site"], ["site", "a"]], ids=str)
def test_a_marker_is_added_to_the_base_model_on_the_rows_that_have_both(base):
    found = analyze(missing_rows="per_marker", base=base, treat_at=0.4).to_dict()["added_value"]
    for each in found:
        (alone,) = analyze([each["marker"]], base=base, treat_at=0.4).to_dict()["added_value"]
        assert each | {"p_holm": each["p"], "helps": alone["helps"]} == alone


def test_only_those_without_any_marker_are_excluded_and_each_diagram_adds_up():
    table = data()
    report = analyze(missing_rows="per_marker", include="stard")
    none = np.isnan([table[name] for name in NAMES]).all(axis=0)
    (exclusion,) = report.to_dict()["exclusions"]
    assert (exclusion["reason"], exclusion["cases"] + exclusion["controls"]) == ("no_marker", none.sum())
    for each in report.stard.markers:
        having = int(np.count_nonzero(~np.isnan(table[each.marker.name])))
        assert [stage.total for stage in each.stages] == [160, having]
        assert sum(each.lost_by_reason.values()) == 160 - having
    assert "Each marker was analysed in all participants with a result for it" in repr(report._document.blocks)


def test_listwise_exclusion_says_what_it_costs_and_offers_the_other_way():
    (notice,) = (each for each in analyze().participants.notices if each.code == "per_marker.cut_short")
    assert (notice.values["marker"], notice.values["available"]) == ("a", np.count_nonzero(~np.isnan(data()["a"])))
    assert notice.fixes[0].changes == {"missing_rows": "per_marker"}


def test_markers_that_share_no_rows_are_described_and_not_compared():
    table = data()
    table["a"][:80], table["b"][80:] = np.nan, np.nan
    report = analyze(["a", "b"], table, missing_rows="per_marker", include="mcnemar")
    assert report.markers["a"].auc == analyze(["a"], table).markers["a"].auc
    assert "so they were not compared" in report.findings
    with pytest.raises(InputError, match="results for a and b, and there are too few"):
        analyze(["a", "b"], table, missing_rows="per_marker", include="dominance")


def test_a_marker_with_too_few_rows_is_named():
    table = data()
    table["b"][6:] = np.nan
    with pytest.raises(InputError, match="b has results for only"):
        analyze(table=table, missing_rows="per_marker")


@pytest.mark.parametrize(
    "keywords",
    [{"combine": ["a", "b"]}, {"include": "hull"}, {"include": "precision"}],
    ids=str,
)
def test_an_analysis_that_needs_the_same_rows_is_refused_by_name(keywords):
    with pytest.raises(InputError, match=r"^\w.*: this analysis needs the same participants") as raised:
        analyze(missing_rows="per_marker", **keywords)
    analyze(**keywords, **raised.value.notice.fixes[0].changes)
