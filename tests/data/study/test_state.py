import pytest

import rocwise
from support.binary_files import sav
from support.reading import read
from support.studies import refused

CHOICES = {"state": "state", "markers": {"x": "high"}, "bootstrap": 0}


def data(*groups):
    """From pairs of a state and how many have it."""
    states = [state for state, size in groups for _ in range(size)]
    return {"state": states, "x": range(len(states))}


def sizes(table, **keywords):
    return tuple(rocwise.analyze(table, **CHOICES | keywords).to_dict()["n"].values())


@pytest.mark.parametrize(
    ("negative", "positive"), [(0, 1), (0.0, "1"), (False, True), ("false", "True"), ("NO", "Yes"), ("לא", "כן")]
)
def test_plain_codings_need_no_choice(negative, positive):
    assert sizes(data((positive, 5), (negative, 7))) == (5, 7, 0)


@pytest.mark.parametrize(
    "states", [(1, 2), (-1, 1), ("case", "control"), ("yes", 0), (0, 1, 9), ("no", "yes", "maybe")]
)
def test_no_other_coding_is_guessed(states):
    assert refused(data(*((state, 5) for state in states)), **CHOICES).code == "study.choose_positive"


@pytest.mark.parametrize(
    ("cell", "other", "typed"),
    [(2, 1, 2.0), (2, 1, "2"), (2, 1, "2.0"), ("Ill", "Well", " ILL "), (True, False, 1), (1, 0, True)],
)
def test_spellings_of_the_positive_value(cell, other, typed):
    assert sizes(data((cell, 5), (other, 7)), positive=typed) == (5, 7, 0)


def test_a_value_label_names_its_value():
    table = read(sav([(1 + (row > 4), row, "a", 1) for row in range(12)]))
    report = rocwise.analyze(table, state="state", positive="חולה", markers={"screening_score": "low"})
    assert report.to_dict()["n"] == {"cases": 5, "controls": 7, "excluded": 0}
    assert "The reference standard was אבחנה (positive: חולה; negative: 2)" in " ".join(report.text().split())


GRADED = data(("none", 6), ("mild", 2), ("moderate", 3), ("severe", 4), ("unsure", 1), (None, 2))


def test_each_of_many_values_takes_a_role():
    roles = {"positive": ["moderate", "severe"], "negative": ["none", "mild"], "excluded": "unsure"}
    found = rocwise.analyze(GRADED, **CHOICES, **roles).to_dict()
    assert found["n"] == {"cases": 7, "controls": 8, "excluded": 3}
    assert {each["reason"]: each["unknown"] for each in found["exclusions"]} == {
        "state_excluded": 1,
        "state_missing": 2,
    }


def test_the_one_value_left_is_negative():
    assert sizes(GRADED, positive=["moderate", "severe"], excluded=["mild", "unsure"]) == (7, 6, 5)


def test_several_values_left_are_a_question():
    notice = refused(GRADED, **CHOICES, positive=["moderate", "severe"])
    assert (notice.code, notice.values["values"]) == ("study.unassigned_values", ("mild", "none", "unsure"))
    assert sizes(GRADED, positive=["moderate", "severe"], **notice.fixes[0].changes) == (7, 9, 2)


def test_a_declared_code_is_not_a_third_state():
    assert sizes(data((1, 5), (0, 6), (9, 2)), missing={"state": 9}) == (5, 6, 2)


def test_empty_as_negative_leaves_declared_codes_missing():
    assert sizes(data((1, 5), (None, 6), (9, 2)), missing={"state": 9}, empty_is_negative=True) == (5, 6, 2)


def test_empty_as_negative_does_not_settle_another_value():
    table = data((1, 5), (None, 6), (9, 2))
    assert refused(table, **CHOICES, positive=1, empty_is_negative=True).code == "study.unassigned_values"


@pytest.mark.parametrize(
    ("table", "keywords", "code"),
    [
        (data((1, 10)), {}, "one_state"),
        (data((0, 10)), {}, "one_state"),
        (data((None, 10)), {}, "no_states"),
        (data((1, 5), (None, 5)), {}, "one_state_or_empty"),
        (GRADED, {"positive": "grave"}, "no_such_value"),
        (GRADED, {"positive": "mild", "excluded": "Mild"}, "two_roles"),
        (data(*((state, 1) for state in range(51))), {"positive": 1}, "too_many_values"),
        (GRADED, {"state": None}, "choose_state"),
    ],
)
def test_refusals(table, keywords, code):
    assert refused(table, **CHOICES | keywords).code == f"study.{code}"
