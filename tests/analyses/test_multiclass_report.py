import subprocess

import numpy as np
import pytest

import rocwise
from rocwise.document.blocks import Figure, ReportTable
from support.risks import block_named, numbers_in, repeated
from support.studies import analyze_reference, notice_codes

ORDER = ["none", "mild", "severe"]
CODES = np.arange(90) % 3
DATA = {"stage": np.array(ORDER)[CODES], "score": np.round(2 * CODES + 2 * np.random.default_rng(1).normal(size=90))}


def analyze(data=DATA, **keywords):
    choices = {"state": "stage", "positive": "severe", "states": ORDER, "markers": {"score": "high"}}
    return rocwise.analyze(data, **{**choices, **keywords})


def states_of(report):
    return report.to_dict()["markers"][0]["states"]


def test_a_pair_is_the_two_state_analysis_of_its_rows():
    pair = states_of(analyze())["pairs"][2]
    alone = analyze(states=None, negative="mild", excluded="none").to_dict()["markers"][0]
    assert (pair["first"], pair["second"], pair["auc"], pair["ci"]) == ("severe", "mild", alone["auc"], alone["ci"])


def test_words_are_given_no_order():
    assert "states" not in analyze(states=None, negative=["none", "mild"]).to_dict()["markers"][0]


def test_the_direction_points_at_the_positive_end_of_the_order():
    expected = states_of(analyze())
    assert expected["vus"] > 0.4
    assert states_of(analyze(states=ORDER[::-1])) == expected
    assert states_of(analyze(positive="none", markers={"score": "low"}))["vus"] == pytest.approx(expected["vus"])


def test_weights_give_the_result_of_the_expanded_rows():
    counts = np.arange(90) % 4
    weighted = states_of(analyze({**DATA, "count": counts}, weight="count"))
    assert numbers_in(weighted) == pytest.approx(numbers_in(states_of(analyze(repeated(DATA, counts)))))


def test_rows_in_no_listed_state_are_counted():
    report = analyze({"stage": [*DATA["stage"], "other"], "score": [*DATA["score"], 3]}, negative="other")
    assert "states.left_out" in notice_codes(report)
    assert states_of(report) == states_of(analyze())


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"states": ORDER[:2]}, "states.how_many"),
        ({"excluded": "mild"}, "states.too_few"),
        ({"state_scores": {"score": "mild"}}, "states.how_many"),
        ({"state_scores": {"score": "medium"}}, "study.no_such_value"),
    ],
)
def test_refusals(keywords, code):
    with pytest.raises(rocwise.InputError) as raised:
        analyze(**keywords)
    assert raised.value.code == code


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_score_for_each_state(language):
    data = {**DATA, **{state: -np.abs(DATA["score"] - 2 * place) for place, state in enumerate(ORDER)}}
    scores = {state: state for state in ORDER}
    report = analyze(data, markers=dict.fromkeys(["score", *ORDER], "high"), state_scores=scores)
    result = report.to_dict()["state_scores"]
    assert result["m"] == pytest.approx(np.mean([pair["auc"] for pair in result["pairs"]]))
    turned = analyze(data, markers=dict.fromkeys(ORDER, "low"), state_scores=scores).to_dict()
    assert turned["state_scores"] == result
    assert len(block_named(report, ReportTable, "state_scores", language).rows) == 6 + 3 + 1
    assert len(block_named(report, ReportTable, "states", language).rows) == 3 + 3 + 2
    assert len(block_named(report, Figure, "state_scores", language).chart.legend) == 3


@pytest.mark.native
def test_m_agrees_with_proc(shared):
    script = """d <- read.csv(commandArgs(TRUE)); m <- pROC::multiclass.roc(d$gos6, d$s100b, direction = ">")
    cat(sprintf("%.15f", m$auc))"""
    command = ["Rscript", "-e", script, str(shared / "reference" / "asah.csv")]
    expected = float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    report = analyze_reference(shared, "asah", state="gos6", positive=[1, 3], states=[1, 3, 4, 5])
    assert states_of(report)["m"] == pytest.approx(expected, abs=1e-12)
