"""One study, saved in the ways people save it, from the file to the area."""

import pytest

import rocwise
from support.studies import first_marker, notice_codes, refused

PLAIN = {"state": "diagnosis", "markers": {"score": "high"}}
HEBREW = {"state": "אבחנה", "markers": {"ציון": "high"}}


@pytest.mark.parametrize(
    ("name", "choices", "excluded"),
    [
        ("clean.csv", PLAIN, 0),
        ("hebrew-windows-title.csv", HEBREW, 0),
        ("hebrew-1255.sav", {**HEBREW, "positive": 1}, 2),
        ("old-mac-blank-header.csv", {**PLAIN, "positive": 1}, 0),
        ("excel-unicode-text.txt", PLAIN, 0),
        ("below-detection.csv", PLAIN, 0),
        ("missing-codes.csv", {**PLAIN, "missing": {"score": 999}}, 6),
        ("one-or-blank.csv", {**PLAIN, "empty_is_negative": True}, 0),
        ("two-groups-side-by-side.tsv", {"cases_column": "patients", "controls_column": "controls"}, 0),
    ],
)
def test_the_same_area(shared, name, choices, excluded):
    report = rocwise.analyze(shared / "inputs" / name, **choices)
    assert report.to_dict()["n"] == {"cases": 8, "controls": 10, "excluded": excluded}
    assert first_marker(report)["auc"] == 0.9125
    assert ("study.limits.ranked" in notice_codes(report)) == (name == "below-detection.csv")


def test_1_and_2_need_a_choice(shared):
    assert refused(shared / "inputs/old-mac-blank-header.csv", **PLAIN).code == "study.choose_positive"


def test_999_is_a_score_only_when_the_user_says_so(shared):
    assert refused(shared / "inputs/missing-codes.csv", **PLAIN).code == "questions.missing_code"
    report = rocwise.analyze(shared / "inputs/missing-codes.csv", **PLAIN, real_values={"score": 999})
    assert report.to_dict()["n"]["excluded"] == 4
    assert first_marker(report)["auc"] == pytest.approx(0.7604, abs=5e-5)


def test_one_or_empty_offers_empty_as_negative(shared):
    notice = refused(shared / "inputs/one-or-blank.csv", **PLAIN)
    assert (notice.code, notice.fixes[0].changes) == ("study.one_state_or_empty", {"empty_is_negative": True})
