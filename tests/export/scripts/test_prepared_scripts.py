"""The scripts prepare the data as the report did, from the user's own file."""

import csv

import numpy as np
import pytest

import rocwise
from support.running_scripts import check_pspp, check_r

pytestmark = pytest.mark.native
in_both = pytest.mark.parametrize("check", [check_r, check_pspp], ids=["R", "PSPP"])


def visits(folder):
    """Three visits each. Sex and age stand on the first, and the outcome on the last."""
    random, rows = np.random.RandomState(4), [["id", "sex", "age", "visit", "a", "lymph count", "c", "y"]]
    for visit in range(3):
        for subject in range(70):
            a, b, c = random.randint(0, 40) / 4 + subject % 2, random.randint(0, 6), random.randint(1, 30)
            person = ["MF"[subject % 3 == 0], 30 + subject % 47] if visit == 0 else ["", ""]
            gaps = ["" if random.rand() < 0.15 else value for value in (a, b, c if c % 11 else 999)]
            rows.append([f"P{subject}", *person, visit, *gaps, subject % 2 if visit == 2 else ""])
    with (folder / "visits.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder / "visits.csv"


def analyze(folder, **keywords):
    return rocwise.analyze(visits(folder), **{"missing": {"c": 999}, "bootstrap": 0, **keywords})


def holds_data(folder):
    (script,) = folder.glob("analysis.*")
    text = script.read_text(encoding="utf-8-sig")
    return "BEGIN DATA" in text or "held <-" in text


@in_both
def test_a_filter_and_computed_columns_with_each_marker_on_its_own_rows(tmp_path, check):
    computed = {
        "high": "a >= 5 or c > 25",
        "ratio": "c / `lymph count`",
        "product": "round(`lymph count` * log(a) - 2^visit, 1)",
        "band": "bands(mean(ratio, c), 5, 12)",
        "most": "max(a, sqrt(c)) + (sex != 'F')",
    }
    markers = dict.fromkeys(("ratio", "product", "band"), "high")
    where = "(sex in ('M') or missing(sex)) and not (visit == 1 and c < 8) or age > 60"
    keywords = {"state": "high", "markers": markers, "ignored_columns": "id", "missing_rows": "per_marker"}
    report = analyze(tmp_path, computed=computed, where=where, **keywords)
    assert len({each["n"]["cases"] for each in report.to_dict()["markers"]}) > 1
    check(report, tmp_path)
    assert not holds_data(tmp_path)


@pytest.mark.parametrize(
    ("check", "way"), [(check_r, "mean"), (check_r, "last"), *((check_pspp, way) for way in ("first", "mean", "min"))]
)
def test_one_row_per_subject(tmp_path, check, way):
    keywords = {"state": "y", "markers": {"a": "high", "per year": "high"}, "computed": {"per year": "c / age"}}
    check(analyze(tmp_path, cluster="id", one_row=way, where="age > 35 and sex == 'M'", **keywords), tmp_path)
    assert not holds_data(tmp_path)


def test_a_script_without_a_file_says_that_it_holds_prepared_rows(tmp_path):
    table = rocwise.read_table(visits(tmp_path)).to_dict()
    keywords = {"state": "y", "markers": {"a": "high", "lymph count": "low"}, "missing_rows": "per_marker"}
    check_r(rocwise.analyze(table, where="visit == 2", bootstrap=0, **keywords), tmp_path)
    assert "These are the prepared rows" in (tmp_path / "analysis.R").read_text(encoding="utf-8")
