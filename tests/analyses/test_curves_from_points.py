import json
from fractions import Fraction

import numpy as np
import pytest

from rocwise import InputError, compare_curves
from rocwise.cli import main
from rocwise.i18n import LANGUAGES
from rocwise.settings.curves import EXAMPLES
from support.studies import notice_codes

WORKED = [
    ([(0.5, 0.6)], [(0.5, 0.7)], (0.55, 0.60), "second", []),
    ([(0.25, 0.5), (0.75, 0.8)], [(0.25, 0.6), (0.75, 0.7)], (0.6125, 0.6125), "cross", [0.5]),
    ([(0.4, 0.6)], [(0.2, 0.2), (0.7, 0.65)], (0.60, 0.48), "first", []),
    ([(0.4, 0.5)], [(0.4, 0.4)], (0.55, 0.50), "first", []),
    ([(0.3, 0.4), (0.8, 0.75)], [(0.3, 0.5), (0.8, 0.7)], (0.5225, 0.545), "cross", [19 / 30]),
    ([(0.6, 0.72)], [(0.3, 0.3), (0.8, 0.65)], (0.56, 0.4475), "first", []),
    ([(0.25, 0.55), (0.75, 0.85)], [(0.5, 0.6)], (0.65, 0.55), "first", []),
    ([(0.4, 0.7)], [(0.4, 0.5), (0.7, 0.9)], (0.65, 0.595), "cross", [0.64]),
]
DIAGONAL = [(0, 0), (1, 1)]


def two(first, second, **keywords):
    return compare_curves({"A": first, "B": second}, **keywords)


def said(report):
    return " ".join(report.text().split())


@pytest.mark.parametrize(("first", "second", "areas", "verdict", "crossings"), WORKED)
def test_the_worked_examples_exactly(first, second, areas, verdict, crossings):
    found = two(first, second).to_dict()
    (pair,) = found["pairs"]
    assert [(curve["name"], curve["auc"]) for curve in found["curves"]] == list(zip("AB", areas, strict=True))
    assert (pair["first"], pair["second"], pair["verdict"], pair["crossings"]) == ("A", "B", verdict, crossings)


@pytest.mark.parametrize(
    ("example", "rates", "heights"),
    [(2, [0.2, 0.4, 0.7], [[0.3, 0.6, 0.8], [0.2, 0.38, 0.65]]), (5, 0.45, [[0.54], [0.405]])],
)
def test_the_worked_heights_exactly(example, rates, heights):
    curves = two(*WORKED[example][:2], at_fpr=rates).to_dict()["curves"]
    assert [[each["sensitivity"] for each in curve["heights"]] for curve in curves] == heights


def test_the_working_marks_interpolated_heights_and_solves_the_crossing():
    assert ".20 .30† .20 .10 .40 .60 .38† .22 .70 .80† .65 .15" in said(two(*WORKED[2][:2], working=True))
    text = said(two(*WORKED[4][:2], working=True))
    assert ".30 – .80 .50 × (.40 + .75) / 2 .2875" in text
    assert ".30 + (.80 − .30) × .10 / (.10 + .05) = 19/30 ≈ .633" in text
    assert "Width × mean height" not in said(two(*WORKED[4][:2]))


def test_the_verdict_comes_before_the_areas_and_a_larger_area_that_does_not_dominate_is_pointed_out():
    findings = two(*WORKED[4][:2]).findings
    assert findings.index("Neither A nor B dominates") < findings.index("AUC") < findings.index("B has the larger area")
    assert "larger area" not in two(*WORKED[0][:2]).findings


@pytest.mark.parametrize(
    ("first", "verdict", "crossings", "sentence"),
    [
        ([(0.1, 0.1), (0.3, 0.3), (1 - 0.3, 0.7), (1 / 3, 1 / 3)], "equal", [], "zero at every breakpoint"),
        (
            [(0.1, 0.3), (0.5, 0.5), (0.6, 0.9)],
            "first",
            [],
            "touch without crossing where the false positive rate is .50",
        ),
        ([(0.3, 0.3), (0.5, 0.9)], "first", [], "coincide at false positive rates from 0 to .30"),
        ([(0.5, 0.8), (0.5, 0.2)], "cross", [0.5], "jump takes the gap from −.30 to .30"),
        (
            [(0.5, 0.5), (0.5, 0.8), (0.2, 0.4)],
            "first",
            [],
            "touch without crossing where the false positive rate is .50",
        ),
        ([(0.1, 0.2), (0.3, 0.3), (0.6, 0.6), (0.9, 0.7)], "cross", [0.3], "From .30 to .60 the gap is zero"),
        ([(0.2, 0.4), (0.5, 0.5), (0.9, 0.7)], "cross", [0.5], "cross at that breakpoint"),
        ([(0, 1)], "first", [], "higher at false positive rates from 0 to 1 (specificity from 1 to 0)"),
        ([(1, 0)], "second", [], "B dominates A"),
    ],
)
def test_awkward_meetings_with_the_diagonal(first, verdict, crossings, sentence):
    report = two(first, DIAGONAL, working=True)
    (pair,) = report.to_dict()["pairs"]
    assert (pair["verdict"], pair["crossings"]) == (verdict, crossings)
    assert sentence in said(report)
    assert "עקומ" in two(first, DIAGONAL, working=True, language="he").text()


def test_points_come_in_any_container():
    plain = two([(0.25, 0.5)], DIAGONAL).to_dict()["pairs"]
    for points in (np.array([[0.25, 0.5]], np.float32), zip([25], [50], strict=True), [(Fraction(1, 4), "50%")]):
        assert two(points, DIAGONAL).to_dict()["pairs"] == plain
    assert two([(0.75, 0.5)], [(0.5, 0.5)], across="specificity").to_dict()["pairs"] == plain


def test_what_was_assumed_is_said():
    assert notice_codes(two(DIAGONAL, DIAGONAL)) == []
    report = compare_curves({"A": "(40, 60)", "B": "(0, 0) (.2, .4)", "C": ""})
    assert [notice["message"] for notice in report.to_dict()["notices"]] == [
        "The end points (0, 0) and (1, 1) were added to A.",
        "The end point (1, 1) was added to B.",
        "The points of A were read as percentages.",
        "Left out, with no points yet: C.",
    ]


@pytest.mark.parametrize(
    ("curves", "keywords", "message"),
    [
        ({"A": [(0.2, 0.6), (0.5, 0.4)], "B": DIAGONAL}, {}, r"A falls from \(0.2, 0.6\) to \(0.5, 0.4\)"),
        ({"A": DIAGONAL, "B": [(0.5, 1.2)]}, {}, r"In B, the point \(0.5, 1.2\) lies outside"),
        ({"A": DIAGONAL, "B": [(float("nan"), float("nan")), (0.5, 0.6)]}, {}, "“nan, nan” is not a point"),
        ({"A": DIAGONAL, "B": [0.4, 0.6]}, {}, "pairs of numbers"),
        ({"A": DIAGONAL, "B": []}, {}, "B has no points"),
        ({"A": DIAGONAL}, {}, "at least two"),
        (None, {}, "at least two"),
        ([DIAGONAL, DIAGONAL], {}, "for each name"),
        ({str(each): DIAGONAL for each in range(27)}, {}, "At most 26"),
        ({"A": DIAGONAL, "B": DIAGONAL}, {"at_fpr": 45}, "cannot take 45"),
        ({"A": DIAGONAL, "B": DIAGONAL}, {"labels": {"C": "Third"}}, "no such curve"),
    ],
)
def test_bad_input(curves, keywords, message):
    with pytest.raises(InputError, match=message):
        compare_curves(curves, **keywords)


def test_the_hull_says_which_curve_is_best_at_which_cost():
    # The edges' slopes are 10, 4/3 and 2/13, and at an even prevalence each cost ratio is a slope's reciprocal.
    hull = compare_curves(EXAMPLES["three"], cost_ratio=0.5).to_dict()["hull"]
    assert [corner["curves"] for corner in hull["corners"]] == [[], ["A"], ["B"], []]
    assert [corner["cost_ratios"][0] for corner in hull["corners"]] == pytest.approx([0, 0.1, 0.75, 6.5])
    assert hull["best"]["curves"] == ["A"]
    assert "C holds no corner" in said(compare_curves(EXAMPLES["three"]))
    assert "calling nobody positive" in said(compare_curves(EXAMPLES["three"], prevalence=0.01))


def test_many_long_curves_make_a_short_report():
    chance = np.random.default_rng(10)
    report = compare_curves({name: np.sort(chance.random((300, 2)), axis=0) for name in "ABCDEF"}, working=True)
    pairs = report.to_dict()["pairs"]
    assert [pair["first"] + pair["second"] for pair in pairs[4:7]] == ["AF", "BC", "BD"]
    assert all(pair["gained"] - pair["lost"] == pytest.approx(pair["difference"], abs=1e-12) for pair in pairs)
    assert f"they cross {max(len(pair['crossings']) for pair in pairs[:10])} times" in said(report)
    assert "The first 10 of the 15 pairs" in said(report)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("extension", ["docx", "xlsx", "html"])
def test_it_exports_like_any_report(tmp_path, language, extension):
    pytest.importorskip("matplotlib")
    report = compare_curves(EXAMPLES["jump"], working=True, at_fpr=".3", language=language, labels={"A": "<b>&"})
    content = report.export(tmp_path / f"curves.{extension}").read_bytes()
    assert b"&lt;b&gt;&amp;" in content if extension == "html" else content.startswith(b"PK")


def test_the_command_and_a_saved_comparison(capsys, tmp_path):
    expected, saved = two(*WORKED[7][:2], at_fpr="1/3").to_dict(), str(tmp_path / "saved.json")
    curves = ["--curve", "A=(.4, .7)", "--curve", "B=(.4, .5) (.7, .9)", "--at-fpr", "1/3"]
    for arguments in ([*curves, "--export", saved], ["--saved", saved]):
        assert main(["curves", "--json", *arguments]) == 0
        assert json.loads(capsys.readouterr().out) == expected
