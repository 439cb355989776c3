import json
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pytest

import rocwise
from rocwise.data.examples import EXAMPLES
from rocwise.document.blocks import Figure, printed
from rocwise.i18n import Translator

EXAMPLE = EXAMPLES["survival"]
COLUMNS, CHOICES = EXAMPLE.columns(Translator()), EXAMPLE.choices(Translator())
NO_COMPETING = {"negative": ["alive", "transplant"], "competing": None}


def analyze(columns=None, **keywords):
    return rocwise.analyze(COLUMNS | (columns or {}), **CHOICES | keywords)


def refusal(columns=None, **keywords):
    with pytest.raises(rocwise.InputError) as caught:
        analyze(columns, **keywords)
    return caught.value


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, part in expected.items():
            assert_holds(found[key], part)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == (expected if isinstance(expected, str) else pytest.approx(expected, rel=1e-9))


@pytest.mark.parametrize("name", ["survival_gbsg", "competing_pbc"])
def test_the_answers_of_riskregression_and_survival(shared, name):
    folder = shared / "reference" / "further"
    study, expected = (json.loads((folder / f"{name}.{part}.json").read_text()) for part in ("study", "expected"))
    assert_holds(rocwise.analyze(folder / f"{name}.csv", **study).to_dict(), expected)


@pytest.mark.parametrize("criterion", ["youden", "corner", "cost", "sensitivity", "specificity"])
def test_without_censoring_it_is_the_binary_analysis(criterion):
    random = np.random.RandomState(3)
    x = random.normal(size=200).round(1)
    time = np.ceil(random.exponential(10 * np.exp(-x)))
    data = {"x": x, "time": time, "died": np.ones(200), "early": time <= 6}
    timed = rocwise.analyze(data, state="died", time="time", horizons=6, markers=["x"], criterion=criterion)
    binary = rocwise.analyze(data, state="early", markers=["x"], criterion=criterion, bootstrap=0)
    assert timed.survival.horizons[6].markers["x"].auc == pytest.approx(binary.markers["x"].auc, rel=1e-12)
    marker = binary.to_dict()["markers"][0]
    expected = marker.get("chosen", marker["youden"])
    rates = [key for rate in ("sensitivity", "specificity", "ppv", "npv") for key in (rate, f"{rate}_ci")]
    assert_holds(timed.to_dict()["survival"]["cutoffs"][0], {key: expected[key] for key in ("threshold", *rates)})


def test_everyone_is_counted():
    report = analyze({"months": [None, *COLUMNS["months"][1:]]})
    cohort = report.follow_up
    assert (cohort.total, cohort.excluded) == (398, 2)
    assert {sum(at.tally) for at in report.survival.horizons.values()} == {398}
    assert "months missing" in report.findings


def test_the_log_rank_test_is_only_for_groups_defined_in_advance():
    chosen, fixed = analyze(**NO_COMPETING), analyze(thresholds={"peptide": 500}, **NO_COMPETING)
    assert chosen.survival_cutoffs.markers["peptide"].log_rank is None
    assert "log-rank" not in chosen.findings
    assert fixed.survival_cutoffs.markers["peptide"].log_rank.p < 0.001
    assert fixed.survival_cutoffs.markers["walk"].log_rank is None
    assert "log-rank" in fixed.findings
    assert analyze(thresholds={"peptide": 500}).survival_cutoffs.markers["peptide"].log_rank is None


@pytest.mark.parametrize(("keywords", "name"), [({}, "incidence-1"), (NO_COMPETING, "kaplan_meier-1")])
def test_the_curves_by_cutoff_show_the_predictive_value_and_the_numbers_at_risk(keywords, name):
    report = analyze(cutoff_horizon=36, thresholds={"peptide": 500}, **keywords)
    figures = (block for block in printed(report._document.blocks) if isinstance(block, Figure))
    chart = next(figure.chart for figure in figures if figure.name == name)
    line = chart.marks[1]
    height = line.y[np.searchsorted(line.x, 36, side="right") - 1]
    assert (1 - height if keywords else height) == pytest.approx(report.survival_cutoffs.markers["peptide"].ppv.value)
    rows = zip(COLUMNS["months"], COLUMNS["peptide"], COLUMNS["walk"], strict=True)
    times = [months for months, peptide, walk in rows if peptide >= 500 and walk is not None]
    assert list(chart.rows[0].texts) == [str(sum(time >= tick for time in times)) for tick in chart.rows[0].x]


def test_the_auc_over_time_passes_through_the_horizons():
    report = analyze()
    points = {each.time: each.auc for each in report.auc_over_time.markers["walk"]}
    assert len(points) > 20
    assert [points[time] for time in (12, 36, 60)] == [
        at.markers["walk"].auc for at in report.survival.horizons.values()
    ]


@pytest.mark.parametrize(
    ("columns", "keywords", "code"),
    [
        ({}, {"horizons": None}, "study.choose_horizons"),
        ({}, {"horizons": [36, 1826]}, "survival.past_follow_up"),
        ({}, {"horizons": 95.5}, "survival.few_at_risk"),
        ({}, {"horizons": 0.05}, "survival.few_events"),
        ({}, {"cutoff_horizon": 24}, "survival.not_among_horizons"),
        ({}, {"competing": None}, "survival.unassigned_value"),
        ({}, {"markers": ["walk"]}, "questions.direction"),
        ({"months": [-3, *COLUMNS["months"][1:]]}, {}, "survival.negative_time"),
        ({"months": ["lost", *COLUMNS["months"][1:]]}, {}, "survival.text_as_time"),
        ({"months": [9999, *COLUMNS["months"][1:]]}, {}, "questions.missing_code"),
        (
            {"censored": [int(each == "alive") for each in COLUMNS["status"]]},
            {"state": "censored", "positive": None, "negative": None, "competing": None},
            "study.choose_event",
        ),
    ],
)
def test_a_question_is_settled_by_its_first_answer(columns, keywords, code):
    error = refusal(columns, **keywords)
    assert error.code == code
    assert analyze(columns, **keywords | dict(error.notice.fixes[0].changes)).survival is not None


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"horizons": -1}, "survival.not_a_horizon"),
        ({"horizons": "12,36"}, "survival.comma_in_horizon"),
        ({"horizons": range(1, 20)}, "survival.too_many_horizons"),
        ({"time": "walk"}, "survival.time_twice"),
        ({"prevalence": 0.1}, "design.other_setting"),
    ],
)
def test_refusals(keywords, code):
    assert refusal(**keywords).code == code


@pytest.mark.parametrize("typed", ["60; 12; 36", "12 36 60", "12,36,60", "12, 36, 60", ["12", 36, 60.0]])
def test_horizons_as_people_type_them(typed):
    assert rocwise.settings.Settings().changed({"horizons": typed}).horizons == (12, 36, 60)


def test_degenerate_markers_are_reported():
    columns = {"same": [1] * 400, "perfect": COLUMNS["months"], "old": [int(age > 66) for age in COLUMNS["age"]]}
    report = analyze(columns, markers={"same": "high", "perfect": "low", "old": "high"}, labels=None, units=None)
    constant = report.survival.horizons[36].markers["same"]
    assert (constant.auc, constant.se) == (pytest.approx(0.5), 0)
    assert {name: each.basis for name, each in report.survival_cutoffs.markers.items()} == {
        "perfect": "chosen",
        "old": "binary",
    }
    assert not re.search(r"\bnan\b", str(report))


def test_a_binary_analysis_beside_a_follow_up_time_is_offered_the_design():
    def offers(columns, **keywords):
        report = rocwise.analyze(columns, positive="death", negative=["alive", "transplant"], bootstrap=0, **keywords)
        return [each.fixes[0].changes for each in report.notices if each.code == "design.offer.survival"]

    chosen = {"state": "status", "markers": ["peptide"]}
    assert offers(COLUMNS, **chosen) == [{"time": "months"}]
    assert offers(COLUMNS, **chosen, ignored_columns="months") == []
    assert offers({name.replace("months", "age_months"): cells for name, cells in COLUMNS.items()}, **chosen) == []


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [
        ({}, r"the AUC was \.\d\d, 95% CI \[\.\d\d, \.\d\d\],? at 12 months"),
        ({"style": "medical"}, r"the AUC was 0\.\d\d \(95% CI, 0\.\d\d–0\.\d\d\) at 12 months"),
        ({"language": "he"}, "חוו אירוע מתחרה"),
        ({"language": "he", "style": "medical", "units": {"months": "weeks"}}, "שבועות"),
    ],
)
def test_the_findings(keywords, expected):
    assert re.search(expected, analyze(**keywords).findings)


@pytest.mark.native
@pytest.mark.parametrize("has_file", [True, False])
def test_the_r_script_reads_the_same_cohort(tmp_path, has_file):
    """Its analyses need riskRegression, so the benchmark runs those."""
    if shutil.which("Rscript") is None:
        pytest.skip("Rscript is not installed")
    rows = [COLUMNS, *zip(*COLUMNS.values(), strict=True)]
    (tmp_path / "cohort.csv").write_text("\n".join(",".join(str(cell or "") for cell in row) for row in rows))
    report = rocwise.analyze(tmp_path / "cohort.csv" if has_file else COLUMNS, **CHOICES)
    reading = report.export(tmp_path / "whole.R").read_text(encoding="utf-8").partition("library(survival)")[0]
    printing = 'invisible(parse("whole.R")); cat(table(cohort$status), sum(cohort$time), sum(risks$walk * is_case))'
    (tmp_path / "reading.R").write_text(reading + printing, encoding="utf-8")
    output = subprocess.run(["Rscript", "reading.R"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    codes, cohort = {"alive": 0, "death": 1, "transplant": 2}, report.follow_up
    kept = [row for row in zip(COLUMNS["months"], COLUMNS["status"], COLUMNS["walk"], strict=True) if row[2]]
    sums = [sum(time for time, _, _ in kept), -sum(codes[status] * walk for _, status, walk in kept)]
    assert list(map(float, output.split())) == pytest.approx([cohort.censored, cohort.events, cohort.competing, *sums])


def test_a_saved_analysis_and_the_workbook(tmp_path):
    report = analyze(cutoff_horizon=36)
    assert rocwise.analyze(COLUMNS, saved=report.export(tmp_path / "saved.json")).to_dict() == report.to_dict()
    with zipfile.ZipFile(report.export(tmp_path / "report.xlsx")) as workbook:
        assert any(b"Still at risk" in workbook.read(part) for part in workbook.namelist())
