"""Covariates, the combined model as a marker, added value and the covariate-adjusted curve."""

import csv
import json
import re

import numpy as np
import pytest

import rocwise
from rocwise.document.blocks import Figure, ReportTable
from support.cohorts import MARKERS, MODEL, analyze, clinic, question
from support.risks import block_named, numbers_in, repeated
from support.shared import SHARED
from tools.no_skips import NO_PUBLIC_FILES

DATA = clinic(1)


def reference(name):
    path = SHARED / "reference/further" / name
    if not path.parent.is_dir():
        pytest.skip(NO_PUBLIC_FILES)
    keywords, expected = (json.loads(path.with_suffix(f".{part}.json").read_text()) for part in ("study", "expected"))
    return rocwise.analyze(path.with_suffix(".csv"), **keywords, bootstrap=0).to_dict(), expected


def test_added_value_agrees_with_r():
    found, expected = reference("added_birthwt")
    for ours, theirs in zip(found["added_value"], expected["added_value"], strict=True):
        assert ours["marker"] == theirs.pop("marker")
        assert {key: ours[key] for key in theirs} == pytest.approx(theirs, rel=1e-7)


def test_the_adjusted_area_agrees_with_rocnreg():
    found, expected = reference("adjusted_pbc")
    for ours, theirs in zip(found["markers"], expected["markers"], strict=True):
        assert ours["adjusted"]["auc"] == pytest.approx(theirs["adjusted"]["auc"], rel=1e-9)


def test_categories_give_the_model_of_their_indicators():
    indicators = {site: (DATA["site"] == site).astype(int) for site in ("north", "south")}
    by_hand = analyze({**DATA, **indicators}, combine=["crp", "north", "south"]).combination
    found = analyze(DATA, combine=["crp", "site"]).combination
    assert [(each.category, each.reference) for each in found.terms[1:]] == [("north", "east"), ("south", "east")]
    assert [each.value for each in found.equation.coefficients] == [
        each.value for each in by_hand.equation.coefficients
    ]


def test_small_whole_numbers_are_asked_about():
    coded = {**DATA, "site": np.unique(DATA["site"], return_inverse=True)[1] + 1}
    asked = question(coded, base=["site"])
    assert asked.code == "covariates.which_type"
    categorical, numeric = (analyze(coded, base=["site"], **fix.changes).to_dict() for fix in asked.fixes)
    assert categorical["added_value"] == analyze(DATA, base=["site"]).to_dict()["added_value"] != numeric["added_value"]


def test_a_row_without_a_covariate_is_counted():
    found = analyze({**DATA, "sex": [None, *DATA["sex"][1:]]}, covariates=["sex"]).to_dict()
    assert [(each["column"], each["cases"] + each["controls"]) for each in found["exclusions"]] == [("sex", 1)]


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"base": ["age"], "covariate_types": {"crp": "categorical"}}, "covariates.not_applied"),
        ({"base": ["ill"]}, "covariates.is_outcome"),
        ({"base": ["age", "months"]}, "covariates.redundant"),
        ({"base": ["crp", "albumin"]}, "added_value.nothing_left"),
        ({"covariates": ["ward"]}, "adjusted.not_in_controls"),
        ({"covariates": ["sex"], "category_names": {"sex": "men"}}, "covariates.not_a_renaming"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(keywords, code):
    data = {**DATA, "months": 12 * DATA["age"], "ward": np.where(DATA["ill"] * DATA["crp"] > 5, "icu", "general")}
    assert question(data, **keywords).code == code


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_model_joins_the_main_table_and_figure_under_its_label(language):
    report = analyze(DATA, combine=MODEL, language=language)
    label, record = report.combination.performance.marker.label, report.to_dict()
    row = block_named(report, ReportTable, "main", language).rows[-1]
    assert (row[0][0].text, row[2][0].values[0]) == (label, record["combination"]["auc"])
    assert label in block_named(report, Figure, "roc", language).chart.legend[-1].label
    assert {"chosen", "calibration", "decision_curve", "comparisons"} <= record["combination"].keys()
    assert [marker["name"] for marker in record["markers"]] == list(MARKERS)


def test_the_printed_equation_gives_the_downloaded_risks():
    report = analyze(DATA, combine=MODEL)
    equation = re.search(r"where logit = (.*?)\. A term", " ".join(report.text().split()))[1]
    constant, *terms = equation.replace("− ", "+ -").replace("−", "-").split(" + ")
    logit = float(constant)
    for coefficient, variable in (term.split(" × ") for term in terms):
        column, _, category = variable.strip("[]").partition(" = ")
        logit += float(coefficient) * (DATA[column] == category if category else DATA[column])
    rows = report.predictions()
    assert rows["predicted_risk"] == pytest.approx(1 / (1 + np.exp(-logit)), abs=1e-3)
    threshold = report.combination.performance.cutoff.accuracy.threshold
    assert rows["predicted_positive"] == [risk >= threshold for risk in rows["predicted_risk"]]
    held_out = rocwise.roc(DATA["ill"], rows["cross_validated_risk"])
    assert held_out.auc == pytest.approx(report.combination.performance.area.auc, abs=0.01)


def test_the_download_keeps_excluded_rows_and_keeps_text_as_text(tmp_path):
    data = {**DATA, "crp": [None, *DATA["crp"][1:]], "note": ["=1+1"] + ["fine"] * 159}
    path = analyze(data, combine=MODEL).export_predictions(tmp_path / "risks.csv")
    first, *others = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (first["note"], first["predicted_risk"], len(others)) == ("'=1+1", "", 159)
    assert all(0 < float(row["predicted_risk"]) < 1 for row in others)


def test_odds_ratios_per_unit_and_per_standard_deviation():
    term = analyze(DATA, combine=MODEL).to_dict()["combination"]["terms"][0]
    assert term["odds_ratio_per_unit"]["value"] == pytest.approx(np.exp(term["coefficient"]))
    assert term["odds_ratio"]["value"] == pytest.approx(np.exp(term["coefficient"] * DATA["crp"].std(ddof=1)))


def test_the_cutoff_of_a_model_of_noise_is_not_flattered():
    random, gains = np.random.RandomState(3), []
    for _ in range(25):
        noise = {
            "ill": np.arange(60) % 2,
            **dict(zip(("crp", "albumin", "age"), random.normal(size=(3, 60)), strict=True)),
        }
        gains.append(analyze(noise, combine=["crp", "albumin", "age"]).combination.performance.cutoff.accuracy.j)
    assert abs(np.mean(gains)) < 0.08  # the apparent index averages about .3


def test_separation_is_fitted_by_firths_method_and_says_so():
    report = analyze({**DATA, "crp": DATA["crp"] + 100 * DATA["ill"]}, combine=["crp", "age"], base=["age"])
    record = report.to_dict()
    assert [each["fit"] for each in (record["combination"], *record["added_value"])] == ["firth"] * 2 + [
        "maximum_likelihood"
    ]
    assert "Firth’s penalised likelihood" in " ".join(report.text().split())


def test_the_verdict_rests_on_the_likelihood_ratio_test():
    data = {**DATA, "albumin": np.random.RandomState(5).normal(size=160)}
    report = analyze(data, base=["age", "sex"])
    assert [each["helps"] for each in report.to_dict()["added_value"]] == [True, False]
    assert "Adding crp improved" in report.findings
    assert "no clear evidence that adding albumin" in report.findings


def test_the_gain_in_net_benefit_nears_that_counted_row_by_row():
    data = clinic(2, 6000)
    treated = [
        np.array(analyze(data, combine=each).predictions()["predicted_risk"]) >= 0.3
        for each in (["age", "sex"], ["crp", "age", "sex"])
    ]
    before, after = (np.mean(each * np.where(data["ill"], 1, -0.3 / 0.7)) for each in treated)
    found = analyze(data, markers=["crp"], base=["age", "sex"], treat_at=0.3).to_dict()["added_value"][0]
    assert found["net_benefit_gain"] == pytest.approx(after - before, abs=0.003)
    assert after - before > 0.02


def test_weights_give_the_results_of_the_expanded_rows():
    counts, keywords = (
        np.random.RandomState(2).randint(0, 4, 160),
        {"base": ["age", "site"], "covariates": ["age", "sex"]},
    )
    weighted = analyze({**DATA, "count": counts}, weight="count", **keywords).to_dict()
    expanded = analyze(repeated(DATA, counts), **keywords).to_dict()
    assert numbers_in(weighted["added_value"]) == pytest.approx(numbers_in(expanded["added_value"]))
    assert weighted["markers"][0]["adjusted"] == pytest.approx(expanded["markers"][0]["adjusted"])


def test_repeating_each_subjects_row_narrows_no_interval():
    def results(times):
        data = repeated({**DATA, "subject": np.arange(160)}, times)
        found = analyze(data, cluster="subject", base=["age"], covariates=["age"], bootstrap=100).to_dict()
        added = found["added_value"][0]
        assert (added["test"], added["lr_chi2"]) == ("wald", None)
        return [added["p"], *added["odds_ratio_ci"], *added["auc_gain_ci"], *found["markers"][0]["adjusted"]["ci"]]

    assert results(3) == pytest.approx(results(1), rel=1e-6)


def test_symbols_stand_for_right_to_left_names_in_the_equation():
    text = " ".join(analyze(DATA, combine=["crp", "sex"], labels={"sex": "מין"}).text().split())
    assert re.search(r"× X1 \+ [\d.]+ × X2\. X1 is crp\. X2 is 1 if \W?מין\W? is male, and otherwise 0\.", text)
