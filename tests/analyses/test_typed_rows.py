"""The step-by-step views on a student's own rows, however few."""

import itertools

import pytest

from rocwise.analyses.worked_example.results import compute
from rocwise.analyses.worked_example.typed_rows import read_rows
from rocwise.problems import InputError
from rocwise.settings.curves import WorkingOptions
from support.screens import Screens

CASES, CONTROLS = (9, 7, 7, 5, 4, 999), (6, 4, 2, 1)


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize(("cases", "controls"), [(6, 4), (1, 1), (1, 4), (6, 1)])
def test_any_split_gives_the_share_of_pairs_in_order(cases, controls, direction):
    rows = "\n".join([*(f"1 {each}" for each in CASES[:cases]), *(f"0 {each}" for each in CONTROLS[:controls])])
    pairs = list(itertools.product(CASES[:cases], CONTROLS[:controls]))
    higher = sum((case > control) + (case == control) / 2 for case, control in pairs) / len(pairs)
    found = compute(WorkingOptions().changed({"rows": rows, "direction": direction})).record()["auc"]
    assert found == pytest.approx(higher if direction == "high" else 1 - higher)
    assert Screens().edit("@view", "working").edit("rows", rows).edit("direction", direction).state == "done"


@pytest.mark.parametrize(
    "typed",
    ["1 2.5\n0 3", "ill\tscore\n1\t2,5\n\n0\t3\n", "Case, 2.5\ncontrol,3", "2.5;yes\n3;no", "מקרה 2.5\nביקורת 3"],
)
def test_rows_as_people_type_them(typed):
    assert read_rows(typed) == ((1, 2.5), (0, 3.0))


@pytest.mark.parametrize(("typed", "said"), [("1 2\n2 3", "“2 3”"), ("1 2\n0 x", "“0 x”"), ("1 2\n1 3", "one control")])
def test_a_line_that_cannot_be_read_is_named(typed, said):
    with pytest.raises(InputError, match=said):
        read_rows(typed)


def test_a_file_too_small_for_inference_still_gets_the_steps():
    rows = "".join([*(f"1,{each}\n" for each in (9, 7, 7, 5, 4, 8)), *(f"0,{each}\n" for each in CONTROLS)])
    page = Screens().open(f"ill,score\n{rows}").edit("state", "ill").tick("score")
    assert ("at least 5" in page.text(), "Trapezoids and pairs" in page.text(), page.aucs) == (True, True, {})
