from fractions import Fraction

import pytest

from rocwise.data.readers.points import read_points
from support.reading import refusal

EXPECTED = [(0, 0), (Fraction(1, 10), Fraction(1, 2)), (Fraction(2, 5), Fraction(3, 4)), (1, 1)]


def points(text, **options):
    read = read_points(text, "A", **options)
    return [(Fraction(x, read.grid), Fraction(y, read.grid)) for x, y in read.points]


@pytest.mark.parametrize(
    "text",
    [
        "(0.1, 0.5) (0.4, 0.75)",
        "(.4,.75),(.1,.5),(.4,.75)",
        "[(0, 0), (0.1, 0.5), (0.4, 0.75), (1, 1)]",
        "[[0.1,\n 0.5],\n [0.4, 0.75]]",
        "(0,1; 0,5) (0,4, 0,75)",
        "(0.1, 0.5)\n0.4 0.75",
        "0.1\t0.5\r\n\r\n0.4\t0.75\r\n",
        "0.1\t0.5\t\n0.4\t0.75\t",
        "0,1\t0,5\n0,4\t0,75",
        "0.1,0.5\n0.4 , 0.75",
        "0.1, 0.5; 0.4, 0.75",
        "  0,1   0,5\n  0,4   0,75",
        "1/10 1/2\n2 / 5, 3/4",
        "1e-1 5E-1\n4e-1 0.75",
        "(10%, 50 %) (0.4, 75%)",
        "0 0\n10 50\n40 75\n100 100",
        "\u200f(0.1, 0.5)\u200e\u00a0(0.4,\u00a00.75)",
        "FPR TPR\n.1 .5\n.4 .75",
        "False positive rate,True positive rate\n.1,.5\n.4,.75",
        "Sensitivity (%)\tSpecificity (%)\n50\t90\n75\t60",
        "Sensitivity 1 - Specificity\n.5 .1\n.75 .4",
        "Positive if Greater Than or Equal To\tSensitivity\t1 - Specificity\n7.5\t.750\t.400\nInf\t.500\t.100",
        "\tthreshold\tspecificity\tsensitivity\n1\t3\t0.6\t0.75\n2\t5\t0.9\t0.5",
        "רגישות\tסגוליות\n.5\t.9\n.75\t.6",
        "My test\n.1 .5\n.4 .75",
    ],
)
def test_the_ways_points_are_written(text):
    assert points(text) == EXPECTED


def test_specificity_and_percentages_can_be_declared():
    assert points("(.9, .5) (.6, .75) (1, 0)", across="specificity") == EXPECTED
    assert points("(0.5, 1)", scale="percent")[1] == (Fraction(1, 200), Fraction(1, 100))


def test_it_says_how_it_read():
    assert read_points("(.5, .6)", "A").added == [0, 1]
    assert read_points("(0, 0) (.5, 1)", "A").added == [1]
    assert read_points("(1, 0) (0, 1)", "A", "specificity").added == []
    assert read_points("(50, 60)", "A").is_percent
    assert not read_points("(50%, 60%)", "A").is_percent
    assert read_points("Sens;Spec\n.5;.9", "A").heads == ("Spec", "Sens")
    assert read_points("My test\n.5 .9", "A").skipped == "My test"


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("(0.2, 0.6) (0.5, 0.4)", "falls.fpr", "(0.5, 0.4)"),
        ("(0.5, 1.2)", "outside", "(0.5, 1.2)"),
        ("(0, 0) (0.4, 60) (1, 1)", "outside", "(0.4, 60)"),
        ("(10, 50) (40, 175)", "outside", "(40, 175)"),
        ("(−0.1, 0.5)", "outside", "(−0.1, 0.5)"),
        ("(0.1, 0.5) (0.4)", "not_a_point", "0.4"),
        ("(0.1, 0.5) oops (0.4, 0.7)", "not_a_point", "oops"),
        ("0.1 O.5\n0.4 0.7", "not_a_point", "0.1 O.5"),
        ("(nan, nan)\n(0.4, 0.7)", "not_a_point", "nan, nan"),
        ("0.1 0.5 0.6", "not_a_point", "0.1 0.5 0.6"),
        ("0.1\t\n0.4\t0.7", "not_a_point", "0.1"),
        ("(1/0, 1)", "not_a_point", "1/0, 1"),
        ("(1e-99999999, 1)", "not_a_point", "1e-99999999, 1"),
        ("threshold\tsensitivity\n.1\t.5", "headings", "threshold\tsensitivity"),
        ("FPR;1 - sensitivity\n.1;.5", "headings", "FPR;1 - sensitivity"),
        ("FPR TPR", "no_points", "A"),
    ],
)
def test_a_refusal_names_the_point(text, code, named):
    notice = refusal(text, points)
    assert notice.code == f"curves.read.{code}"
    assert named in notice.values.values()


def test_a_refusal_offers_the_likely_reading():
    for text in ("(.9, .5) (.6, .75)", "(0, 0.5) (0.1, 0.9) (10, 50)"):
        (fix,) = refusal(text, points).fixes
        assert len(points(text, **fix.changes)) >= 4
    assert not refusal("(.1, .3) (.2, .6) (.5, .4)", points).fixes


def test_too_much_is_refused():
    assert refusal("0 0\n" * 100_001, points).code == "curves.read.too_many"
    assert refusal("".join(f"(1/{10**9 + n}, 1)" for n in range(200)), points).code == "curves.read.too_fine"
