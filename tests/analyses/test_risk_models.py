import json
import math

import numpy as np
import pytest

from rocwise import InputError
from rocwise.document.blocks import Figure, ReportTable
from rocwise.document.text import plain
from rocwise.export import text
from rocwise.i18n import Translator
from support.risks import analyze_risks, block_named, numbers_in, repeated, risk_study
from support.studies import notice_codes

DATA = risk_study(1, 150)
EVERYTHING = {"probabilities": ["risk"], "combine": ["a", "b"], "include": ["precision", "stard"]}


def refusal(data, **keywords):
    with pytest.raises(InputError) as raised:
        analyze_risks(data, **keywords)
    assert raised.value.notice.text(Translator("he"))
    return raised.value


def test_by_default_only_the_average_precision_is_added():
    record = analyze_risks(DATA).to_dict()
    assert all(0 < marker["average_precision"] < 1 for marker in record["markers"])
    assert not {"calibration", "decision_curve", "precision_recall", "states", "by_group"} & set(record["markers"][3])
    assert not {"combination", "stard"} & set(record)


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("design", [{}, {"prevalence": 0.05, "bootstrap": 20}, {"cluster": "subject"}])
def test_the_report_cites_its_methods(language, design):
    report = analyze_risks({**DATA, "subject": np.arange(150) // 2}, **EVERYTHING, **design, language=language)
    printed = text.render(report._worded(Translator(language)))
    assert all(f"{author}, " in printed for author in ("Boyd", "Van Calster", "Vickers", "Demler", "Bossuyt"))
    assert ("Liang, K." in printed) == ("cluster" in design)
    assert report.to_dict()["combination"]["test"] == ("wald" if "cluster" in design else "likelihood")
    assert json.dumps(report.to_dict(), allow_nan=False)


def test_weights_give_the_result_of_the_expanded_rows():
    counts = np.random.default_rng(2).integers(0, 4, 150)
    weighted = analyze_risks({**DATA, "count": counts}, weight="count", **EVERYTHING).to_dict()
    expanded = analyze_risks(repeated(DATA, counts.astype(np.intp)), **EVERYTHING).to_dict()
    for key in ("precision_recall", "calibration", "decision_curve", "by_group"):
        assert numbers_in(weighted["markers"][3][key]) == pytest.approx(numbers_in(expanded["markers"][3][key]))
    assert numbers_in(weighted["combination"]) == pytest.approx(numbers_in(expanded["combination"]))


def test_repeating_each_subjects_row_does_not_narrow_any_interval():
    def results(times):
        data = repeated({**DATA, "subject": np.arange(150)}, times)
        record = analyze_risks(data, cluster="subject", **EVERYTHING).to_dict()
        risk, model = record["markers"][3], record["combination"]
        intervals = [value for key, value in risk["calibration"].items() if key.endswith("_ci")]
        tests = [term["added"] for term in model["terms"]]
        return numbers_in([intervals, risk["precision_recall"], risk["decision_curve"], model["ci"], tests])

    assert results(3) == pytest.approx(results(1))


@pytest.mark.parametrize("prevalence", [None, 0.05])
def test_the_area_under_the_drawn_steps_is_the_average_precision(prevalence):
    report = analyze_risks(DATA, markers={"b": "high"}, include="precision", prevalence=prevalence)
    level, steps = block_named(report, Figure, "precision_recall").chart.marks
    result = report.to_dict()["markers"][0]["precision_recall"]["stated" if prevalence else "sample"]
    assert np.trapezoid(steps.y, steps.x) == pytest.approx(result["value"])
    assert ("precision.few_controls" in notice_codes(report)) == bool(prevalence)
    assert level.y == [prevalence or DATA["state"].mean()] * 2


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (DATA["risk"] * 100, "calibration.percentages"),
        ([-2, *DATA["risk"][1:]], "calibration.outside"),
        ([math.inf, *DATA["risk"][1:]], "calibration.outside"),
        (["<0.001", *DATA["risk"][1:]], "calibration.not_numbers"),
    ],
)
def test_values_that_are_not_risks(change, code):
    assert refusal({**DATA, "risk": change}, probabilities="risk").code == code


def test_a_risk_must_be_a_rising_marker():
    assert refusal(DATA, markers={"risk": "low"}, probabilities="risk").code == "calibration.falling"
    assert refusal(DATA, probabilities="rsik").code == "study.not_a_marker"


def test_risks_of_exactly_0_are_counted_for_the_reader():
    report = analyze_risks({**DATA, "risk": [0, 0, *DATA["risk"][2:]]}, probabilities="risk")
    (notice,) = (each for each in report.to_dict()["notices"] if each["code"] == "calibration.certain")
    assert "2 participants" in notice["message"]


@pytest.mark.parametrize("risks", [np.zeros(150), np.full(150, 0.3), DATA["state"], DATA["risk"] * 1e-300])
def test_degenerate_risks_still_give_a_report(risks):
    report = analyze_risks({**DATA, "risk": risks}, probabilities="risk")
    assert report.to_dict()["markers"][3]["calibration"]["brier"] == pytest.approx(
        np.mean((risks - DATA["state"]) ** 2)
    )
    assert json.dumps(block_named(report, Figure, "calibration").chart, allow_nan=False)


def test_a_model_fitted_to_the_same_data_is_cautioned_against():
    model = analyze_risks(DATA, combine=["a", "b"]).to_dict()["combination"]
    linear = model["intercept"] + sum(term["coefficient"] * DATA[term["marker"]] for term in model["terms"])
    data = {**DATA, "fitted": 1 / (1 + np.exp(-linear))}
    assert "calibration.too_good" in notice_codes(analyze_risks(data, probabilities="fitted"))
    assert "combination.fitted.nested" in notice_codes(analyze_risks(data))
    assert "combination.fitted.nested" not in notice_codes(analyze_risks(DATA))
    assert "calibration.too_good" not in notice_codes(analyze_risks(DATA, probabilities="risk"))


def test_decision_curve_treats_a_risk_equal_to_the_threshold():
    data = risk_study(3, decimals=2)
    curve = analyze_risks(data, probabilities="risk", risk_range="5%-60%").to_dict()["markers"][3]["decision_curve"]
    assert curve["thresholds"] == [step / 100 for step in range(5, 61)]
    gains = [np.where(data["state"], 1, -t / (1 - t)) * (data["risk"] >= t) for t in curve["thresholds"]]
    assert curve["net_benefit"] == pytest.approx(np.mean(gains, axis=1))


def test_a_case_control_sample_at_its_prevalence_gives_the_cohorts_decision_curve():
    def curve(data, **keywords):
        return analyze_risks(data, probabilities="risk", risk_range=(0, 0.5), **keywords).to_dict()["markers"][3]

    cohort = repeated(DATA, np.where(DATA["state"], 1, 6))
    sampled = curve(DATA, prevalence=cohort["state"].mean())["decision_curve"]
    assert sampled["net_benefit"] == pytest.approx(curve(cohort)["decision_curve"]["net_benefit"])


def test_cross_validated_performance_comes_first():
    report = analyze_risks(DATA, combine=["a", "b", "c"])
    table, model = block_named(report, ReportTable, "combination"), report.to_dict()["combination"]
    assert [plain(head) for head in table.head[1:]] == ["Cross-validated", "Apparent"]
    assert table.rows[0][1][0].values[0] == model["auc"] < model["apparent"]["auc"]
    assert analyze_risks(DATA, combine=["a", "b", "c"], seed=1).to_dict()["combination"]["auc"] != model["auc"]


@pytest.mark.parametrize(
    ("values", "code"),
    [
        (DATA["a"] + DATA["b"], "redundant"),
        (np.ones(150), "constant"),
        ([math.inf, *DATA["c"][1:]], "infinite"),
    ],
)
def test_a_marker_that_cannot_be_combined_is_named_and_can_be_left_out(values, code):
    error = refusal({**DATA, "odd": values}, combine=["a", "b", "odd"])
    assert error.code == f"covariates.{code}"
    assert "odd" in str(error)
    assert error.notice.fixes[0].changes == {"combine": ["a", "b"]}


def test_other_reasons_not_to_combine():
    assert refusal(DATA, combine="a").code == "combination.too_few"
    separated = {**DATA, "c": DATA["state"] - DATA["a"], "subject": np.arange(150) // 2}
    assert refusal(separated, combine=["a", "c"], cluster="subject").code == "covariates.separated"
    nearly = {**DATA, "c": DATA["a"] + 0.05 * DATA["c"]}
    assert "combination.collinear" in notice_codes(analyze_risks(nearly, combine=["a", "c"]))
