import math

import pytest

from rocwise.document import numerals
from rocwise.document.house_style import APA
from rocwise.document.text import plain


@pytest.mark.parametrize(
    ("style", "arguments", "shown"),
    [
        (APA.proportion, [0.8125], ".813"),
        (APA.proportion, [0.81249999999999989], ".813"),
        (APA.proportion, [0.81249], ".812"),
        (APA.proportion, [0.285, 2], ".29"),
        (APA.proportion, [-0.0625], "−.063"),
        (APA.proportion, [-0.0004], ".000"),
        (APA.proportion, [0.9996], "1.000"),
        (APA.proportion, [math.nan], "—"),
        (numerals.number, [0.125], "0.13"),
        (numerals.number, [-2.675], "−2.68"),
        (numerals.number, [12345.678], "12,345.68"),
        (numerals.number, [2.5, 0], "3"),
        (numerals.number, [-math.inf], "−∞"),
        (numerals.count, [1234567], "1,234,567"),
        (numerals.percent, [0.07], "7%"),
        (numerals.percent, [0.975], "97.5%"),
        (numerals.percent, [1e-7], "0.00001%"),
        (numerals.percent, [0.0625, 1], "6.3%"),
        (numerals.percent, [math.nan, 1], "—"),
        (numerals.exact, [0.1 + 0.2], "0.3"),
        (APA.interval, [(-0.0215, 0.5)], "[−.022, .500]"),
        (APA.interval, [(0.2, 10), 2, numerals.number], "[0.20, 10.00]"),
        (APA.interval, [(math.nan, math.nan)], "—"),
        (APA.p_equation, [0], "p < .001"),
        (APA.p_equation, [0.00099], "p < .001"),
        (APA.p_equation, [0.001], "p = .001"),
        (APA.p_equation, [0.0345], "p = .035"),
        (APA.p_equation, [0.9997], "p > .999"),
        (numerals.chi_square, [12.505, 2], "χ²(2) = 12.51"),
    ],
)
def test_rounding_is_half_up_in_apa_style(style, arguments, shown):
    assert plain(style(*arguments)) == shown


def test_the_unrounded_numbers_go_with_the_text():
    assert APA.p_value(1e-9)[0].values == (1e-9,)
    assert APA.interval((0.12345, 0.6789))[0].values == (0.12345, 0.6789)


@pytest.mark.parametrize(
    ("below", "above", "shown"),
    [
        (0.19, 0.22, "0.205"),
        (1 / 3, 1 / 2, "0.4167"),
        (0.10002, 0.10004, "0.10003"),
        (12345, 12346, "12345.5"),
        (-3, -2, "−2.5"),
        (1e-12, 2e-12, "1.5e−12"),
    ],
)
def test_a_threshold_has_the_digits_that_keep_it_between_its_scores(below, above, shown):
    assert plain(numerals.threshold((below + above) / 2, lambda typed: below < typed <= above)) == shown
