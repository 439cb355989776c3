import math
import re

import numpy as np
import pytest

import rocwise
from rocwise.document.blocks import Figure
from rocwise.export.text import render
from rocwise.i18n import Translator
from rocwise.page.blocks import Controls
from rocwise.page.view_state import ViewState
from rocwise.page.views.analyses import subgroups_that_fit
from rocwise.page.views.viewing import Viewing
from support.studies import analyze_example, analyze_groups, analyze_reference, notice_codes

QUICK = {"bootstrap": 0}
EVERYTHING = {
    "margin": 0.1,
    "comparator": "x",
    "null_auc": 0.7,
    "alternative": "less",
    "include": ["binormal", "mcnemar"],
    **QUICK,
}


def made_up(rows=240, seed=1):
    random = np.random.RandomState(seed)
    state = np.arange(rows) % 2
    x, y = np.round(random.normal(size=rows) + random.normal(size=(2, rows)) + 1.5 * state, 1)
    return {"state": state, "x": x, "y": y, "site": np.arange(rows) // 2 % 3, "family": np.arange(rows) // 6}


def analyze(data, markers="xy", **keywords):
    return rocwise.analyze(data, state="state", markers=dict.fromkeys(markers, "high"), **{**QUICK, **keywords})


def test_nothing_is_added_by_default():
    record = analyze_example(**QUICK).to_dict()
    assert not {"groups", "margin_tests", "cutoff_comparisons"} & set(record)
    assert not {"binormal", "null_test"} & set(record["markers"][0])


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("design", [{}, {"cluster": "family", "margin_test": "equivalence"}])
def test_every_section_is_worded_even_for_odd_markers(language, design):
    data = made_up()
    data |= {"c": np.ones(240), "s": data["state"] * 9 + data["x"] / 9, "d": data["x"]}
    words = Translator(language)
    text = render(analyze(data, "xycsd", group="site", **EVERYTHING, **design)._worded(words))
    margin = design.get("margin_test", "non-inferiority")
    for section in ("binormal", "mcnemar", f"margin.{margin}", "hypotheses", "groups"):
        title = words.plain(f"{section}.title", comparator="@", margin="@", null="@")
        assert re.split("[@\u200e\u200f\u2066-\u2069]", title)[0] in text


@pytest.mark.parametrize(("alternative", "from_proc"), [("greater", 0.08214758761153), ("less", 0.9178524123885)])
def test_one_sided_comparisons_agree_with_proc(shared, alternative, from_proc):
    record = analyze_reference(shared, "asah", alternative=alternative, **QUICK).to_dict()
    assert record["comparisons"][0]["one_sided"]["p"] == pytest.approx(from_proc, rel=1e-10)


def test_a_stated_auc_is_rejected_just_outside_the_interval():
    low, high = analyze(made_up()).to_dict()["markers"][0]["ci"]
    for keywords, p in (({"null_auc": high}, 0.05), ({"null_auc": low, "alternative": "greater"}, 0.025)):
        assert analyze(made_up(), **keywords).to_dict()["markers"][0]["null_test"]["p"] == pytest.approx(p)


def test_complete_separation_is_tested_by_its_score_interval():
    groups = range(6, 11), range(-3, 6)
    low, _ = analyze_groups(*groups, **QUICK).to_dict()["markers"][0]["ci_score"]
    assert analyze_groups(*groups, null_auc=low, **QUICK).to_dict()["markers"][0]["null_test"]["p"] == pytest.approx(
        0.05
    )


@pytest.mark.parametrize("design", [{}, {"cluster": "family"}])
def test_a_margin_is_met_once_it_passes_the_interval(design):
    low, high = analyze(made_up(), margin=0.1, comparator="y", **design).to_dict()["margin_tests"][0]["ci"]  # x less y
    equivalence = {"comparator": "x", "margin_test": "equivalence"}
    for keywords, edge in (({"comparator": "x"}, high), ({"comparator": "y"}, -low), (equivalence, max(high, -low))):
        narrow, wide = (
            analyze(made_up(), margin=edge + step, **keywords, **design).to_dict()["margin_tests"][0]
            for step in (-1e-7, 1e-7)
        )
        assert wide["is_shown"] and not narrow["is_shown"]
        assert wide["p"] == pytest.approx(0.025, abs=1e-5)


def test_on_a_large_sample_the_margins_interval_is_delongs():
    record = analyze(made_up(20_000), margin=0.01, comparator="y", interval="logit").to_dict()
    assert record["margin_tests"][0]["ci"] == pytest.approx(record["comparisons"][0]["ci"], abs=5e-5)


def test_with_delongs_interval_the_margins_interval_is_walds():
    record = analyze(made_up(), margin=0.1, comparator="y", interval="delong").to_dict()
    assert record["margin_tests"][0]["ci"] == pytest.approx(record["comparisons"][0]["ci"], rel=1e-12)


@pytest.mark.parametrize("margin", np.arange(1, 15) / 100)
def test_with_several_markers_each_verdict_is_its_bars_and_its_adjusted_ps(margin):
    report = analyze({**made_up(), "w": made_up(seed=4)["x"]}, "xyw", margin=margin, comparator="x")
    for test in report.to_dict()["margin_tests"]:
        assert test["is_shown"] == (test["ci"][0] > -margin) == (test["p_bonferroni"] < 0.025)
        assert test["confidence"] == pytest.approx(0.975)
    assert "one-sided p" in report.findings and "simultaneous 95% CI" in report.findings


def test_the_comparator_is_asked_for():
    with pytest.raises(rocwise.InputError, match="comparator='y'") as asked:
        analyze(made_up(), margin=0.1)
    assert [fix.changes for fix in asked.value.notice.fixes] == [{"comparator": "x"}, {"comparator": "y"}]


@pytest.mark.parametrize("keywords", [{"margin_test": "equivalence"}, {"comparator": "x"}])
def test_a_margins_settings_are_refused_without_one(keywords):
    with pytest.raises(rocwise.InputError, match=next(iter(keywords))):
        analyze(made_up(), **keywords)


def test_an_alternative_alone_gives_one_sided_tests_against_a_half():
    marker = analyze(made_up(), alternative="greater").to_dict()["markers"][0]
    assert marker["null_test"]["p"] == pytest.approx(marker["p"] / 2, abs=0)


@pytest.mark.parametrize("method", ["delong", "logit", "score"])
def test_the_chosen_interval_is_used_everywhere(method):
    data = made_up()
    limit = analyze(data, "x").to_dict()["markers"][0][f"ci_{method}"][0]
    record = analyze(data, "x", group="site", null_auc=limit, interval=method).to_dict()
    for marker in (record["markers"][0], *(group["markers"][0] for group in record["groups"])):
        assert (marker["ci_method"], marker["ci"]) == (method, marker[f"ci_{method}"])
    assert record["markers"][0]["null_test"]["p"] == pytest.approx(0.05)


def test_the_chosen_interval_is_used_between_states():
    data = made_up()
    data["state"] = data["state"] * (1 + data["site"] % 2)
    record = analyze(data, "x", positive=[1, 2], states=[0, 1, 2], interval="delong").to_dict()
    for pair in record["markers"][0]["states"]["pairs"]:
        assert pair["ci"] == pytest.approx(pair["auc"] + np.array([-1.959964, 1.959964]) * pair["se"])


def test_a_small_subgroup_is_compared_by_welchs_t(shared):
    path = shared / "inputs/traps/small-subgroup.csv"
    report = rocwise.analyze(path, state="y", markers={"m": "high"}, group="sex", **QUICK)
    (pair,) = report.to_dict()["group_comparisons"]
    assert (pair["df"], pair["p"]) == pytest.approx((25.1597582668, 0.0561961525292), rel=1e-9)  # from pROC's roc.test
    assert pair["ci"][0] < 0 < pair["ci"][1]
    assert "t(25.2)" in report.findings and "Welch, 1947" in render(report._worded(Translator()))


def test_a_difference_without_variance_shows_no_equivalence():
    data = made_up()
    (test,) = analyze({**data, "y": data["x"]}, margin=0.05, comparator="x").to_dict()["margin_tests"]
    assert test["p"] is None and not test["is_shown"]


@pytest.mark.parametrize(("markers", "keywords"), [("x", {}), ("xy", {"comparator": "site"})])
def test_a_margin_needs_two_of_the_markers(markers, keywords):
    with pytest.raises(rocwise.InputError):
        analyze(made_up(), markers, margin=0.05, **keywords)


def test_subgroups_agree_with_procs_unpaired_statistic(shared):
    record = analyze_reference(shared, "asah", group="gender", **QUICK).to_dict()
    pair = record["group_comparisons"][0]
    assert [group["markers"][0]["auc"] for group in record["groups"]] == pytest.approx([0.72, 0.7727272727273])
    assert (pair["marker"], pair["first"], pair["second"]) == ("s100b", "Female", "Male")
    assert pair["difference"] / pair["se"] == pytest.approx(-0.5018807743267, rel=1e-10)


def test_the_overall_test_is_cochrans_q_of_the_logits():
    record = analyze(made_up(), "x", group="site").to_dict()
    auc, se = np.array([[group["markers"][0][key] for key in ("auc", "se_delong")] for group in record["groups"]]).T
    logits, weights = np.log(auc / (1 - auc)), (auc * (1 - auc) / se) ** 2
    (test,) = record["group_omnibus"]
    assert (test["chi2"], test["df"]) == pytest.approx(
        (weights @ (logits - np.average(logits, weights=weights)) ** 2, 2)
    )


def test_subjects_in_both_subgroups_give_the_paired_test():
    wide = made_up()
    (paired,) = analyze(wide).to_dict()["comparisons"]
    long = {"state": np.tile(wide["state"], 2), "x": np.concatenate([wide["x"], wide["y"]])}
    long |= {"visit": np.repeat([1, 2], 240), "family": np.tile(np.arange(240), 2)}
    (found,) = analyze(long, "x", group="visit", cluster="family").to_dict()["group_comparisons"]
    assert (found["difference"], found["se"]) == pytest.approx((paired["difference"], paired["se"]))


def test_subjects_within_one_subgroup_add_no_covariance():
    data = made_up()
    record = analyze({**data, "site": data["family"] % 2}, "x", group="site", cluster="family").to_dict()
    ses = [group["markers"][0]["se_clustered"] for group in record["groups"]]
    assert record["group_comparisons"][0]["se"] == pytest.approx(math.hypot(*ses))


def test_unusable_subgroups_are_named_and_given_no_number():
    data = made_up()
    data["site"][:6], data["site"][6:20] = 3, 4 + data["state"][6:20]
    report = analyze(data, "x", group="site")
    record = report.to_dict()
    assert [group["status"] for group in record["groups"]] == ["ok"] * 3 + ["too_few", "no_cases", "no_controls"]
    assert [group["markers"][0]["auc"] for group in record["groups"][3:]] == [None] * 3
    assert len(record["group_comparisons"]) == 3
    assert {"groups.too_few", "groups.no_cases", "groups.no_controls"} <= set(notice_codes(report))
    assert "groups.nothing_to_compare" in notice_codes(analyze(data, "x", group="state"))


def test_a_blank_subgroup_leaves_that_analysis_only():
    data = made_up()
    report = analyze({**data, "site": [None] * 7 + data["site"][7:].tolist()}, "x", group="site")
    record = report.to_dict()
    assert record["markers"][0]["auc"] == analyze(data, "x").to_dict()["markers"][0]["auc"]
    assert (record["group_missing"], sum(sum(group["n"].values()) for group in record["groups"])) == (7, 233)
    assert "7 participants had no value of site" in report.findings


def test_a_separated_subgroup_is_left_out_of_the_tests():
    data = made_up()
    data["x"] += 20 * data["state"] * (data["site"] == 0)
    report = analyze(data, "x", group="site")
    assert [(pair["first"], pair["second"]) for pair in report.to_dict()["group_comparisons"]] == [("1", "2")]
    assert "groups.no_variance" in notice_codes(report)


def test_many_subgroups_show_one_marker_on_screen_and_all_in_exports():
    report = analyze({**made_up(), "site": np.arange(240) // 20}, group="site")
    assert sum(isinstance(block, Figure) and block.name == "groups" for block in report._document.blocks) == 2
    chooser, table, *_ = subgroups_that_fit(Viewing(report._analysis, ViewState(focus="y"), Translator(), Translator()))
    assert isinstance(chooser, Controls)
    assert {row[0][0].text for row in table.rows} == {"y"}


def test_mcnemar_counts_disagreements_at_the_quoted_cutoffs():
    data = made_up()
    choices = {"markers": {"x": "high", "y": "low"}, "thresholds": {"x": 1, "y": -0.5}, "include": "mcnemar", **QUICK}
    (pair,) = rocwise.analyze({**data, "y": -data["y"]}, state="state", **choices).to_dict()["cutoff_comparisons"]
    for measure, state in (("sensitivity", 1), ("specificity", 0)):
        x, y = ((data[name][data["state"] == state] >= cut) == state for name, cut in (("x", 1), ("y", 0.5)))
        assert (pair[measure]["only_first"], pair[measure]["only_second"]) == ((x & ~y).sum(), (y & ~x).sum())


def test_weights_equal_expanded_rows():
    data, counts = made_up(), np.arange(240) % 5 + 1
    choices = {"group": "site", "cluster": "family", **EVERYTHING}
    weighted = analyze({**data, "count": counts}, weight="count", **choices).to_dict()
    expanded = analyze({name: np.repeat(cells, counts) for name, cells in data.items()}, **choices).to_dict()

    def picked(record):
        tests = [*record["group_comparisons"], *record["margin_tests"], record["cutoff_comparisons"][0]["specificity"]]
        return [record["markers"][0]["binormal"]["auc_se"], *(test["p"] for test in tests)]

    assert picked(weighted) == pytest.approx(picked(expanded))


def test_degenerate_data_get_a_message_and_no_curve():
    report = analyze_groups(range(6, 11), range(1, 6), include="binormal", **QUICK)
    assert report.to_dict()["markers"][0]["binormal"] is None
    assert "binormal.degenerate" in notice_codes(report)
