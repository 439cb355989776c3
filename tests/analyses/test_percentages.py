"""Risks from 0 to 100, and columns typed with a per cent sign."""

import numpy as np
import pytest

import rocwise
from rocwise import InputError
from support.reading import xlsx

Y = np.arange(80) % 2
POINTS = (100 / (1 + np.exp(0.5 - np.random.RandomState(1).normal(size=80) - Y))).round(1)


def analyze(values, **keywords):
    return rocwise.analyze({"y": Y, "risk": values}, state="y", markers=["risk"], bootstrap=0, **keywords)


def test_risks_from_0_to_100_are_read_as_percentages_in_one_step():
    with pytest.raises(InputError) as raised:
        analyze(POINTS, probabilities="risk")
    report = analyze(POINTS, probabilities="risk", thresholds={"risk": 48.8}, **raised.value.notice.fixes[0].changes)
    (found,), (expected,) = (
        each.to_dict()["markers"] for each in (report, analyze((POINTS / 100).round(3), probabilities="risk"))
    )
    assert (found["calibration"], found["decision_curve"]) == (expected["calibration"], expected["decision_curve"])
    assert "≥ 48.8%" in report.findings


@pytest.mark.parametrize("units", [{}, {"risk": "%"}])
def test_a_column_typed_with_the_sign_keeps_it(units):
    report = analyze([f"{each}%" for each in POINTS], thresholds={"risk": 0.488}, units=units)
    assert "≥ 48.8%" in report.findings
    assert "%%" not in report.findings


def test_cells_formatted_as_percentages_keep_the_sign(tmp_path):
    def finish(book, sheet):
        sheet.write_column(1, 1, (POINTS / 100).tolist(), book.add_format({"num_format": "0.0%"}))

    (tmp_path / "a.xlsx").write_bytes(xlsx(finish, data=[["y", "risk"], *([each] for each in Y.tolist())]))
    report = rocwise.analyze(tmp_path / "a.xlsx", state="y", markers=["risk"], thresholds={"risk": 0.488}, bootstrap=0)
    assert "≥ 48.8%" in report.findings


def test_a_filter_on_percentages_in_the_wrong_unit_is_refused():
    with pytest.raises(InputError, match=r"Write 0\.9 at"):
        analyze([f"{each}%" for each in POINTS], where="risk < 90")
