import pytest

import rocwise
from support.studies import analyze_example

SHARES = {"ill": [1] * 5 + [0] * 5, "x": [0.4, 0.6, 0.7, 0.8, 0.9, 0.1, 0.2, 0.3, 0.4, 0.55]}
KEYWORDS = {"state": "ill", "markers": {"x": "high"}}


@pytest.mark.parametrize(
    ("name", "value"),
    [("min_specificity", 0.9), ("min_sensitivity", 0.9), ("cost_ratio", 1), ("partial_over", "specificity")],
)
def test_a_setting_that_would_do_nothing_is_refused_by_name(name, value):
    with pytest.raises(rocwise.InputError, match=f"--{name.replace('_', '-')}"):
        analyze_example(**{name: value})


def test_a_minimum_takes_effect_with_its_criterion():
    chosen = analyze_example(criterion="specificity", min_specificity=0.97).to_dict()["markers"][0]["chosen"]
    assert chosen["specificity"] >= 0.97


def test_a_cutoff_outside_the_data_is_asked_about():
    keywords = {**KEYWORDS, "thresholds": {"x": 50}}
    with pytest.raises(rocwise.InputError) as asked:
        rocwise.analyze(SHARES, **keywords)
    assert asked.value.code == "cutoff.outside"
    rescaled, removed, kept = (
        rocwise.analyze(SHARES, **{**keywords, **fix.changes}).to_dict()["markers"][0].get("chosen")
        for fix in asked.value.notice.fixes
    )
    assert (rescaled["threshold"], rescaled["tp"], removed, kept["threshold"], kept["tp"]) == (0.5, 4, None, 50, 0)


def test_confirming_one_cutoff_does_not_confirm_another():
    with pytest.raises(rocwise.InputError, match="outside its values"):
        rocwise.analyze(SHARES, **KEYWORDS, thresholds={"x": -1}, confirmed_thresholds={"x": 50})


def test_a_reading_keyword_is_refused_for_data_already_read():
    with pytest.raises(rocwise.InputError, match="sheet"):
        rocwise.analyze(SHARES, **KEYWORDS, sheet="Second")
