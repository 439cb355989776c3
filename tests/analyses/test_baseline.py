"""The table of baseline characteristics."""

import numpy as np
import pytest

import rocwise
from rocwise.document.blocks import ReportTable, printed
from rocwise.document.text import plain
from support.studies import refused

DATA = {
    "ill": [1] * 6 + [0] * 6,
    "score": [5, 7, 8, 9, 4, 6, 1, 2, 3, 5, 2, 4],
    "age": [61, 70, 58, None, 66, 75, 40, 52, 47, 59, 44, 50],
    "sex": ["Female", "female", "Male", "Female", "Male", "Male", "Female", "Female", "Male", None, "Female", "Female"],
    "smoker": [1, 1, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0],
    "crp": [12, 30, 8.5, 22, "<1", 15, "<1", "<1", "<1", "<1", 3, 6],
    "times": [1, 2, 3] * 4,
}
CHOICES = {"state": "ill", "markers": {"score": "high"}, "bootstrap": 0}


def analyze(data=DATA, **keywords):
    return rocwise.analyze(data, **{**CHOICES, **keywords})


def table_of(report):
    (table,) = (each for each in printed(report._document.blocks) if getattr(each, "name", "") == "baseline")
    assert isinstance(table, ReportTable)
    return [[plain(cell) for cell in row] for row in (table.head, *table.rows)]


def test_the_table_cell_for_cell():
    names = {"group_names": ("Sepsis", "No sepsis"), "labels": {"age": "Age"}, "units": {"age": "y"}}
    report = analyze(baseline=["age", "sex", "smoker"], style="medical", **names)
    assert table_of(report) == [
        ["Characteristic", "All (n = 12)", "Sepsis (n = 6)", "No sepsis (n = 6)", "Missing", "P"],
        ["Age (y), median (IQR)", "58 (49–64)", "66 (61–70)", "49 (45–52)", "1", "0.011"],
        ["sex, n (%)", "", "", "", "1", "0.545"],
        ["Female", "7 (63.6%)", "3 (50.0%)", "4 (80.0%)", "", ""],
        ["Male", "4 (36.4%)", "3 (50.0%)", "1 (20.0%)", "", ""],
        ["smoker, n (%)", "5 (41.7%)", "4 (66.7%)", "1 (16.7%)", "0", "0.242"],
    ]
    assert "the groups differed significantly in Age (Table 1)." in report.findings
    assert report.participants.excluded == 0


def test_the_json_against_scipy():
    stats = pytest.importorskip("scipy.stats")
    cases, controls = [61, 70, 58, 66, 75], DATA["age"][6:]
    (age,) = analyze(baseline="age", baseline_as={"age": "mean"}).to_dict()["baseline"]
    assert (age["test"], age["cases"]["missing"]) == ("welch", 1)
    assert age["p"] == pytest.approx(stats.ttest_ind(cases, controls, equal_var=False).pvalue)
    assert age["cases"]["sd"] == pytest.approx(np.std(cases, ddof=1))
    assert age["controls"]["upper_quartile"] == np.quantile(controls, 0.75)


def test_a_weight_counts_as_that_many_rows():
    columns = ["age", "sex", "smoker"]
    repeated = {
        name: [each for each, times in zip(DATA[name], DATA["times"], strict=True) for _ in range(times)]
        for name in DATA
    }
    assert table_of(analyze(baseline=columns, weight="times")) == table_of(analyze(repeated, baseline=columns))


def test_results_beyond_a_limit_have_a_median_and_no_mean():
    assert table_of(analyze(baseline="crp"))[1][3].startswith("< 1 (< 1 – ")
    assert refused(DATA, **CHOICES, baseline="crp", baseline_as={"crp": "mean"}).code == "baseline.no_mean"


def test_words_have_no_median():
    assert refused(DATA, **CHOICES, baseline="sex", baseline_as={"sex": "median"}).code == "baseline.not_numbers"


def test_a_code_for_missing_is_asked_about_and_not_averaged():
    data = {**DATA, "age": [*DATA["age"][:-2], 999, 999]}
    with pytest.raises(rocwise.InputError, match="999"):
        analyze(data, baseline="age")
    assert analyze(data, baseline="age", missing={"age": 999}).to_dict()["baseline"][0]["all"]["missing"] == 3


def test_clustered_rows_are_described_and_not_tested():
    report = analyze({**DATA, "subject": [*range(6)] * 2}, baseline=["age", "sex"], cluster="subject")
    assert [each["p"] for each in report.to_dict()["baseline"]] == [None, None]
    assert "p" not in table_of(report)[0]


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_column_that_one_group_lacks_or_that_never_varies(language):
    data = {**DATA, "onset": [1.5, 2.5, 3.5, 4.5, 5.5, 6.5] + [None] * 6, "site": ["A"] * 12, "nothing": [None] * 12}
    report = analyze(data, baseline=["onset", "site", "nothing"], language=language)
    assert table_of(report)[1][3] == "—"
    assert [each["test"] for each in report.to_dict()["baseline"]] == [None] * 3
