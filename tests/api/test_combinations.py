"""Settings from different parts of the product, used together."""

import math

import pytest

import rocwise
from rocwise.document.blocks import Figure, printed
from support import combinations
from support.screens import Screens


def first_of(keyword):
    """A made-up study of the kind that this keyword defines, with no other settings."""
    studies = map(combinations.study, range(200))
    files, keywords = next(each for each in studies if keyword in each[1] and len(each[0]["study.csv"]) > 100)
    defining = ("state", "positive", "negative", "competing", "time", "horizons", "reader", "modality", "screening")
    kept = {name: keywords[name] for name in defining if name in keywords}
    kept |= {"cluster": "family"} if keyword == "reader" else {}
    kept |= {} if keyword == "screening" else {"markers": {"a": "high"}}
    rows = files["study.csv"]
    return {name: [row[name] for row in rows] for name in rows[0]}, kept


@pytest.mark.parametrize("seed", range(16))
def test_a_random_study_gives_a_sound_report_or_a_refusal(seed, tmp_path):
    assert combinations.through_the_library(seed, tmp_path, ("xlsx", "R", "sps"))


@pytest.mark.parametrize("seed", range(3))
def test_a_random_study_shows_on_every_tab(seed):
    assert combinations.through_the_page(seed).shown["report"]


@pytest.mark.parametrize("kind", ["time", "reader", "screening"])
def test_a_keyword_that_asks_for_nothing_is_accepted(kind):
    data, keywords = first_of(kind)
    rows = "per_marker" if kind == "screening" else "listwise"
    idle = {"bootstrap": 0, "seed": 1, "alternative": "two-sided", "missing_rows": rows}
    assert rocwise.analyze(data, **keywords, **idle).to_dict() == rocwise.analyze(data, **keywords).to_dict()
    with pytest.raises(rocwise.InputError, match="does not apply"):
        rocwise.analyze(data, **keywords, bootstrap=100)


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("kind", ["time", "reader", "screening"])
def test_every_kind_of_study_names_its_groups(kind, language):
    data, keywords = first_of(kind)
    text = rocwise.analyze(data, **keywords, group_names=("Septic", "Spared"), language=language).text()
    assert "Septic" in text
    assert "Spared" in text


SHARES = "ill,share,swab\n" + "".join(f"0,{n}%,{int(n > 50)}\n1,{n + 25}%,{int(n > 20)}\n" for n in range(10, 70, 5))


def test_a_column_typed_in_percent_has_its_axes_in_percent(tmp_path):
    (tmp_path / "shares.csv").write_text(SHARES)
    include = ["dot_plot", "distributions", "grey_zone", "stability"]
    report = rocwise.analyze(tmp_path / "shares.csv", state="ill", markers=["share"], include=include, bootstrap=50)
    charts = [each.chart for each in printed(report._document.blocks) if isinstance(each, Figure)]
    axes = [axis for chart in charts for axis in (chart.x, chart.y) if "share" in axis.label]
    assert len(axes) >= len(include)
    assert all(text == f"{100 * value:.0f}%" for axis in axes for value, text in axis.ticks)


def test_the_list_of_thresholds_is_in_percent_too():
    page = Screens().open(SHARES).edit("state", "ill").tick("share").edit("@tab", "cutoffs")
    assert "87.5%" in page.edit("every_threshold", True).text()


def test_a_threshold_in_percent_can_be_dragged_to():
    page = Screens().open(SHARES).edit("state", "ill").tick("share").edit("@tab", "cutoffs")
    assert "≥ 87.5%" in page.edit("probes:share", "87.5%").text().replace("\u00a0", " ")


def test_analyses_that_one_step_would_mend_are_pointed_out_once():
    page = Screens().open(SHARES + "0,,1\n1,80%,\n").edit("state", "ill").tick("share").tick("swab")
    page.edit("combine", ["share", "swab"]).edit("missing_rows", "per_marker").finish()
    assert page.shown["report"].count('data-code="per_marker.refused"') == 1
    assert "per_marker.refused" not in page.press("per_marker.refused").finish().shown["report"]


def test_the_curve_to_drag_along_has_its_markers_colour():
    page = Screens().open(SHARES).edit("state", "ill").tick("share").edit("figure_colours:share", "#123456")
    assert "#123456" in str(page.edit("@tab", "cutoffs").shown["figures"][0])


def test_the_tab_of_yes_no_tests_does_not_speak_of_cutoffs():
    page = Screens().open(SHARES).edit("state", "ill").tick("swab")
    assert "SummaryAccuracy" in page.text()
    assert "SummaryCut-offs" in page.tick("share").text()


@pytest.mark.native
@pytest.mark.parametrize("cells", [(20, 0, 5, 30), (9, 4, 0, 12), (7, 0, 0, 7), (0, 6, 11, 3), (3, 8, 9, 0)], ids=str)
def test_an_odds_ratio_with_an_empty_cell_has_the_score_limit(cells):
    optimize, special = map(pytest.importorskip, ("scipy.optimize", "scipy.special"))
    tp, fp, fn, tn = cells
    low, high = map(float, rocwise.two_by_two(tp=tp, fp=fp, fn=fn, tn=tn).to_dict()["diagnostic_odds_ratio_ci"])
    assert (low, high) == ((0, high) if tp * tn == 0 else (low, math.inf))
    slope, cases, controls = math.log(low or high), tp + fn, fp + tn

    def excess(intercept):
        return cases * special.expit(intercept + slope) + controls * special.expit(intercept) - tp - fp

    intercept = optimize.brentq(excess, -30, 30)
    hit, alarm = special.expit([intercept + slope, intercept])
    information = 1 / (1 / (cases * hit * (1 - hit)) + 1 / (controls * alarm * (1 - alarm)))
    assert abs(tp - cases * hit) / math.sqrt(information) == pytest.approx(special.ndtri(0.975))


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"baseline": ["age"], "baseline_as": {"b": "mean"}}, "idle.not_listed"),
        ({"reference_marker": "a"}, "idle.one_marker"),
    ],
    ids=str,
)
def test_a_keyword_about_a_column_that_is_not_in_use_is_refused_but_may_be_saved(keywords, code, tmp_path):
    data, _ = first_of("time")
    study = {"state": "y", "bootstrap": 0}
    with pytest.raises(rocwise.InputError) as raised:
        rocwise.analyze(data, **study, markers=["a"], **keywords)
    assert raised.value.code == code
    wider = keywords | {"markers": {"a": "high", "b": "low"}, "baseline": ["age", "b"]}
    saved = rocwise.analyze(data, **study, **wider).export(tmp_path / "saved.json")
    assert list(rocwise.analyze(data, saved=saved, markers=["a"], baseline=["age"]).markers) == ["a"]
