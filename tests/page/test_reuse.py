"""What the page keeps from one change to the next never shows."""

import random

import pytest

from support.screens import Screens


def study(gaps):
    uniform = random.Random(3).random
    rows = ([row % 2, *(round(uniform() + row % 2 / 3, 2) for _ in "abc")] for row in range(60))
    cells = [
        ["" if gaps and place == 2 and uniform() < 0.1 else each for place, each in enumerate(row)] for row in rows
    ]
    return "\n".join(["ill,a,b,c", *(",".join(map(str, row)) for row in cells)])


@pytest.mark.parametrize("missing_rows", [None, "listwise", "per_marker"])
def test_turning_and_unticking_markers_gives_what_a_fresh_start_does(missing_rows):
    def opened():
        screens = Screens().open(study(gaps=missing_rows is not None)).edit("state", "ill").edit("bootstrap", "50")
        return screens.edit("missing_rows", missing_rows) if missing_rows else screens

    changed = opened().tick("a").tick("b").tick("c").finish().edit("direction:c", "low").finish().tick("a", False)
    fresh = opened().tick("b").tick("c").edit("direction:c", "low")
    assert changed.aucs["c"] < 0.5 < changed.aucs["b"]
    for tab in ("summary", "cutoffs", "compare"):
        ours, theirs = (each.edit("@tab", tab).finish() for each in (changed, fresh))
        assert (ours.text(), ours.shown["figures"]) == (theirs.text(), theirs.shown["figures"])
