"""The Report tab: names, what goes where, the checks and the preview."""

import re

import pytest

from support.screens import Screens

ROWS = [f"{row % 2},{row % 7 + 4 * (row % 2)},{row % 5 + row % 2},{40 + row}" for row in range(40)]
STUDY = "\n".join(["ill,a,b,age", *ROWS])


@pytest.fixture
def screens():
    opened = Screens().open(STUDY).edit("state", "ill").tick("a").tick("b").edit("bootstrap", "0")
    return opened.edit("@tab", "report")


def panel(screens, name):
    screens.finish()
    section = re.search(rf'id="section-report_tab-{name}">(.*?)</section>', screens.shown["report"], re.DOTALL)[1]
    return re.sub("<.*?>", "", section)


def test_the_preview_follows_the_style_names_and_units(screens):
    assert "report_tab.no_group_names" in screens.shown["report"]
    screens.edit("style", "medical").edit("units:a", "mg/dL", typed=True).edit("baseline", True, item="age")
    screens.edit("group_names:cases", "Cirrhosis, any", typed=True).edit("group_names:controls", "Well", typed=True)
    shown = panel(screens, "preview")
    assert "20 in the Cirrhosis, any group and 20 in the Well group" in shown
    assert "Table 1. Baseline Characteristics" in shown and "Table 2. Diagnostic Accuracy" in shown
    assert " mg/dL" in shown and "(95% CI, 0." in shown
    assert "report_tab.no_group_names" not in screens.shown["report"]


def test_the_names_do_not_outlive_a_change_of_the_positive_value(screens):
    screens.edit("direction:a", "high").edit("direction:b", "high").edit("group_names:cases", "Cirrhosis", typed=True)
    assert "Cirrhosis group" not in panel(screens.edit("positive", "0"), "preview")


def test_cautions_are_among_the_checks_and_not_in_the_preview(screens):
    assert "Give the population’s prevalence" in panel(screens, "checks")
    assert "Give the population’s prevalence" not in panel(screens, "preview")


def test_an_analysis_is_placed_here_or_by_its_own_tick(screens):
    assert re.search(
        "Supplementary Material.*Binormal", panel(screens.edit("contents:binormal", "supplement"), "preview")
    )
    assert "inormal" not in panel(screens.edit("include", False, item="binormal"), "preview")
    assert re.search(
        "Binormal.*Supplementary Material", panel(screens.edit("include", True, item="binormal"), "preview")
    )


def test_an_unfinished_analysis_has_a_button_that_clears_the_way(screens):
    screens.edit("combine", True, item="a")
    assert screens.bridge.export([], "txt")[0] == {"refused": True}
    screens.ask("refresh").answer("Leave it out of the report")
    assert b"Results" in screens.bridge.export([], "txt")[1]
