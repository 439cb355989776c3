import json

import numpy as np
import pytest

import rocwise
from rocwise.i18n import LANGUAGES
from rocwise.page.bridge import Bridge
from rocwise.page.history import File
from support.studies import analyze_example, notice_codes

INCLUDE = ["dominance", "hull"]


def study(rows, shifts, seed=11):
    chance = np.random.default_rng(seed)
    state = np.arange(rows) % 2
    return {"state": state, **{f"m{index}": chance.normal(shift * state) for index, shift in enumerate(shifts)}}


def analyze(data, **keywords):
    directions = {name: "high" for name in data if name.startswith("m")}
    return rocwise.analyze(data, **{"state": "state", "markers": directions, "bootstrap": 0, **keywords})


def points(data, name):
    scores, is_case = data[name], data["state"] == 1
    return [((scores[~is_case] >= each).mean(), (scores[is_case] >= each).mean()) for each in set(scores)]


def said(report):
    return " ".join(report.text().split())


def test_markers_compare_as_their_typed_curves_do():
    data = study(120, [1, 1, 0.3])
    data["m1"] = data["m1"].round(1)
    found = analyze(data, include=INCLUDE, at_fpr=[0.1, "1/7"]).to_dict()
    typed = rocwise.compare_curves(
        {name: points(data, name) for name in ("m0", "m1", "m2")}, at_fpr=".1; 1/7"
    ).to_dict()
    for ours, theirs, test in zip(found["dominance"], typed["pairs"], found["comparisons"], strict=True):
        assert (ours["first"], ours["second"], ours["verdict"]) == (test["first"], test["second"], theirs["verdict"])
        assert ours["crossings"] == pytest.approx(theirs["crossings"])
        assert ours["gained"] - ours["lost"] == pytest.approx(test["difference"])
    assert [marker["heights"] for marker in found["markers"]] == [curve["heights"] for curve in typed["curves"]]
    assert found["hull"]["auc"] == typed["hull"]["auc"]


def test_it_is_in_the_report_only_when_asked_for():
    assert not {"dominance", "hull"} & set(analyze_example().to_dict())


def test_direction_and_weights_are_respected():
    data = study(60, [1, 0.8])
    counts = np.arange(60) % 3 + 1
    repeated = analyze({name: np.repeat(values, counts) for name, values in data.items()}, include=INCLUDE).to_dict()
    weighted = {**data, "m1": -data["m1"], "count": counts}
    found = analyze(weighted, include=INCLUDE, weight="count", markers={"m0": "high", "m1": "low"}).to_dict()
    assert found["dominance"] == repeated["dominance"]


@pytest.mark.parametrize("conditions", [{"cost_ratio": 3}, {"cost_ratio": 5, "prevalence": 0.05}])
def test_the_hulls_best_is_the_cheapest_markers_least_cost_cutoff(conditions):
    data = study(300, [1, 1.1, 0.9])
    hull = analyze(data, include="hull", **conditions).to_dict()["hull"]
    prevalence, ratio, is_case = conditions.get("prevalence", 0.5), conditions["cost_ratio"], data["state"] == 1

    def cost(name, threshold):
        called = data[name] >= threshold
        return (1 - prevalence) * called[~is_case].mean() + prevalence * ratio * (1 - called[is_case].mean())

    least = min(cost(name, score) for name in ("m0", "m1", "m2") for score in data[name])
    assert cost(hull["best"]["curves"][0], hull["best"]["thresholds"][0]) == pytest.approx(least)


def test_many_crossings_are_summarised_as_a_fact_about_the_sample():
    report = analyze(study(4000, [1, 1]), include=INCLUDE)
    (pair,) = report.to_dict()["dominance"]
    assert len(pair["crossings"]) > 10
    assert f"In this sample, the curves of m0 and m1 crossed {len(pair['crossings'])} times" in report.findings
    assert f"the 10 largest of {len(pair['leads'])} leads" in said(report)


def test_noise_is_judged_when_asked_for():
    data = study(400, [1.5, 0.3])
    assert "dominance.noise.unknown" in notice_codes(analyze(data, include="dominance"))
    asked = {"include": ["dominance", "difference_band"], "bootstrap": 500}
    report = analyze(data, **asked)
    (lead,) = report.to_dict()["difference_bands"][0]["leads"]
    stretch = f"{lead['start']:.2f} to {lead['end']:.2f}".replace("0.", ".")
    assert f"m0 is more than noise where the simultaneous band excludes zero (false positive rate {stretch})" in said(
        report
    )
    assert "dominance.noise.unknown" not in notice_codes(report)
    assert "is either lead more than noise" in said(analyze(study(400, [1, 1]), **asked))


@pytest.mark.parametrize("language", LANGUAGES)
def test_fifty_markers_a_constant_one_and_a_copy(language):
    data = study(200, np.linspace(1.5, 0, 48))
    report = analyze({**data, "m48": np.zeros(200), "m49": data["m0"]}, include=INCLUDE, language=language)
    pairs = report.to_dict()["dominance"]
    assert [(pair["first"], pair["second"]) for pair in pairs] == [("m0", f"m{index}") for index in range(1, 50)]
    assert [pair["verdict"] for pair in pairs[-2:]] == ["first", "equal"]
    assert report.text().count("m0") > 49


def test_a_large_study_is_compared_step_by_step_in_the_page(monkeypatch):
    monkeypatch.setattr("rocwise.analyses.common.jobs._MOST_POINTS_AT_ONCE", 10)
    data, bridge = study(100, [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4]), Bridge()
    rows = [data, *zip(*data.values(), strict=True)]
    bridge.session.open(File("study.csv", "\n".join(",".join(map(str, row)) for row in rows).encode()))
    changes = {"state": "state", "markers": dict.fromkeys(list(data)[1:], "high"), "bootstrap": 0, "@tab": "compare"}
    changes |= {"focus": "m5", "rival": "m2"}
    screen, _ = bridge.edit([], [{"name": name, "value": value} for name, value in changes.items()])
    assert "gap_m2_m5" not in screen["report"]
    while screen["running"]:
        bridge.advance([])
        screen, _ = bridge.refresh([])
    assert "gap_m2_m5" in screen["report"]
    assert "Convex hull" in json.dumps(screen["figures"])
