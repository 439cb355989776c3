"""A cut-off that a person picked from the data is never reported as prespecified."""

import pytest

import rocwise
from support.studies import analyze_example

GIVEN = {"thresholds": {"screen_long": 9}, "bootstrap": 0, "include": "mcnemar"}


@pytest.mark.parametrize("style", ["apa", "medical"])
def test_the_report_says_how_it_was_chosen(style):
    planned, picked = (analyze_example(**GIVEN, style=style, post_hoc=each) for each in ([], ["screen_long"]))
    assert "prespecified" in planned.text()
    assert "prespecified" not in picked.text()
    assert "was chosen after inspection of the data" in picked.text()
    first, second = (report.to_dict()["markers"][0]["chosen"] for report in (planned, picked))
    assert (second["threshold"], second["sensitivity"]) == (9, first["sensitivity"])


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"post_hoc": "screen_short"}, "cutoff.post_hoc_alone"),
        ({"post_hoc": "screen_long", "split": "clinic", "training": "South"}, "cutoff.post_hoc_split"),
    ],
)
def test_it_needs_a_cutoff_and_cannot_be_validated_on_the_same_rows(keywords, code):
    with pytest.raises(rocwise.InputError) as refusal:
        analyze_example(**GIVEN, **keywords)
    assert refusal.value.code == code
