"""A threshold tried on the Cut-offs tab, and its way into the report."""

import pytest

from support.screens import Screens

GRADES = ("none", "mild", "severe")
CSV = "ill,score,grade\n" + "".join(
    f"0,{score},{GRADES[score // 7]}\n1,{score + 5},{GRADES[score // 5]}\n" for score in range(1, 11)
)


@pytest.fixture
def page():
    page = Screens().open(CSV).edit("state", "ill").edit("bootstrap", 0).edit("levels:grade", GRADES)
    return page.tick("score").tick("grade").edit("@tab", "cutoffs")


@pytest.mark.parametrize("setting", ["probes", "thresholds"])
@pytest.mark.parametrize(
    ("marker", "typed", "meant"),
    [
        ("score", "≥ 7.25", 7.25),
        ("score", ">=8", 8),
        ("score", "> 8", 8.5),
        ("score", ">8.2", 8.2),
        ("grade", "Severe", 3),
        ("grade", "≥ mild", 2),
        ("grade", "> none", 1.5),
    ],
)
def test_it_takes_a_sign_or_a_levels_name(page, setting, marker, typed, meant):
    session = page.edit(f"{setting}:{marker}", typed, typed=True).bridge.session
    assert {**session.view_state.probes, **session.settings.thresholds} == {marker: meant}


@pytest.mark.parametrize(
    ("marker", "typed", "said"), [("score", "≤ 7", "change the marker’s direction"), ("grade", "bad", "none, mild")]
)
def test_the_wrong_sign_or_level_is_refused(page, marker, typed, said):
    assert said in page.edit(f"thresholds:{marker}", typed, typed=True).text()
    assert page.state == "error"


def test_it_goes_into_the_report_as_chosen_on_these_data_and_comes_back(page):
    youden = page.edit("@tab", "summary").text()
    page.edit("@tab", "cutoffs").edit("probes:score", "13", typed=True)
    used = page.answer("Use in the report").edit("@tab", "summary").text()
    assert ("≥ 13" in used, "by inspection" in used, "prespecified" in used) == (True, True, False)
    assert "prespecified" in page.edit("@tab", "cutoffs").answer("It was prespecified").edit("@tab", "summary").text()
    page.edit("@undo", True).answer("Back to Youden’s")
    assert page.edit("@tab", "summary").text() == youden
