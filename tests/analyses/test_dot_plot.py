import numpy as np
import pytest

import rocwise
from rocwise.document.figure import Dots, Line
from rocwise.stats.box_plot import MOST_DOTS, box_plot
from support.figures import columns, figures_of, study


@pytest.mark.parametrize("seed", range(5))
def test_the_box_is_matplotlibs(seed):
    cbook = pytest.importorskip("matplotlib.cbook")
    sample = np.random.RandomState(seed).lognormal(size=4 + 40 * seed).round(1)
    (expected,) = cbook.boxplot_stats(sample)
    found = box_plot(*np.unique(sample, return_counts=True))
    assert found[1:6] == pytest.approx([expected[key] for key in ("whislo", "q1", "med", "q3", "whishi")])
    assert found.dots.tolist() == sorted(sample)


def test_a_large_group_keeps_its_shape_and_its_extremes():
    found = box_plot(np.arange(1001.0), np.full(1001, 3_000_000, np.int64))
    assert (found.n, found.median, len(found.dots)) == (3_003_000_000, 500, MOST_DOTS)
    assert found.dots == pytest.approx(np.linspace(0, 1000, MOST_DOTS), abs=1)


@pytest.mark.parametrize("direction", ["high", "low"])
def test_every_value_is_drawn_in_its_group_with_the_cutoff(direction):
    report, data = study(1, markers={"m0": direction}, include="dot_plot", thresholds={"m0": 3}), columns()
    marks = figures_of(report)["dot_plot"].marks
    for ill, dots in enumerate(mark for mark in marks if isinstance(mark, Dots)):
        assert dots.y == sorted(data["m0"][data["ill"] == ill])
        assert {round(x) for x in dots.x} == {ill}
    assert [mark.y for mark in marks if isinstance(mark, Line)] == [[3, 3]]


def test_skewed_markers_get_a_log_axis():
    def logs(**keywords):
        return [chart.y.log for chart in figures_of(study(2, include="dot_plot", **keywords))["dot_plot"].charts]

    assert logs() == [True, False]
    assert logs(dot_plot_axis="log") == [True, True]
    assert logs(dot_plot_axis="linear") == [False, False]


def test_a_log_axis_that_cannot_be_had_is_explained():
    data = {"ill": [0, 0, 0, 1, 1, 1] * 2, "x": [0, 1, 3, 2, 40, 500] * 2, "test": [0, 0, 1, 0, 1, 1] * 2}
    report = rocwise.analyze(data, state="ill", markers=["x", "test"], include="dot_plot", dot_plot_axis="log")
    assert not figures_of(report)["dot_plot"].y.log  # and one panel: a yes/no test has none
    assert "dot_plot.not_positive" in [notice.code for notice in report.notices]


def test_a_marker_on_its_own_rows_shows_its_own_numbers():
    data = columns()
    data["m1"][:30] = np.nan
    report = rocwise.analyze(data, state="ill", markers=["m0", "m1"], missing_rows="per_marker", include="dot_plot")
    assert [(each.cases.n, each.controls.n) for each in report.dot_plot.markers] == [(40, 80), (30, 60)]
