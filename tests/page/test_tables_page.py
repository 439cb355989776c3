"""Yes/no tests, counts and bands, as the page drives them."""

import pytest

from rocwise.page.views.panels import tabs_of
from support.screens import Screens

RAPID = "ill,rapid,other\n" + "1,Positive,Yes\n1,Positive,No\n1,Negative,Yes\n0,Negative,No\n0,Negative,Yes\n" * 4
ACROSS = "\t1\t2\t3\t4\t5\nNormal\t33\t6\t6\t11\t2\nAbnormal\t3\t2\t2\t11\t33\n"


@pytest.mark.parametrize("language", ["en", "he"])
def test_every_tab_shows_yes_no_tests(language):
    page = Screens().edit("@language", language).open(RAPID).edit("state", "ill").tick("rapid").tick("other")
    for tab in tabs_of("binary"):
        assert page.edit("@tab", tab).finish().state == "done"


def test_yes_no_tests_are_offered_no_cutoff():
    page = Screens().open(RAPID).edit("state", "ill").tick("rapid").edit("@tab", "cutoffs").finish()
    assert 'name="prevalence"' in page.shown["report"] and 'name="criterion"' not in page.shown["report"]
    assert "Youden" not in page.text() and "Rule-out" not in page.text()


def test_pasted_counts_lead_to_bands_and_a_nomogram():
    page = Screens().open(ACROSS, name="").answer("The row Abnormal counts the cases (51 people)")
    assert list(page.aucs.values()) == [0.893]
    page.edit("@tab", "cutoffs").answer("A band for each value").edit("pre_test", "20%", typed=True).finish()
    assert "18.76" in page.text() and "82.4%" in page.text()


def test_the_calculator_waits_for_all_four_counts():
    page = Screens().edit("@view", "two-by-two")
    for cell, count in {"tp": "26", "fp": "14", "fn": "15"}.items():
        assert page.edit(cell, count, typed=True).state == "ready"
    assert page.edit("tn", "58", typed=True).state == "done" and "7.18" in page.text()


def test_the_prevalence_of_a_yes_no_test_is_found_without_a_threshold_to_try():
    page = Screens().open(RAPID).edit("state", "ill").tick("rapid").edit("@find", "setting:prevalence")
    assert 'name="prevalence"' in page.shown["report"] and "Try a threshold" not in page.text()
