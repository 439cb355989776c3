"""What a cell means: numbers, detection limits, missing values and text."""

import math
import random

import pytest

from rocwise.data.dataset import Limit
from rocwise.data.readers import from_columns
from support.reading import codes, read, refusal


def column(cells, separator="\t", **options):
    lines = "".join(f'{at}{separator}"{cell}"\n' for at, cell in enumerate(cells))
    return read(f"id{separator}x\n{lines}", header_row=1, **options)["x"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("12", 12), ("+12.", 12), (".5", 0.5), ("-,5", -0.5), ("007", 7), (" 1.5\u00a0", 1.5), ("1,5", 1.5)],
        *[("−3.25", -3.25), ("–3", -3), ("\u200e-3", -3), ("１２．５", 12.5), ("1e-3", 0.001), ("1,5E+03", 1500)],
        *[("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1\u202f234,5", 1234.5), ("1'234.5", 1234.5), ("0,123", 0.123)],
        *[("1,234,567", 1234567), ("1.234.567", 1234567), ("12,34,567", 1234567), ("1234,567", 1234.567)],
        *[("12.3%", 0.123), ("7 %", 0.07), ("Inf", math.inf), ("-infinity", -math.inf), ("1e999", math.inf)],
        *[
            ("0.1234567890123456789012345678901234567", 0.12345678901234568),
            ("1,234,567,890,123,456.5", 1234567890123456.5),
        ],
    ],
)
def test_spellings_of_a_number(text, number):
    assert column([text] * 300).numbers.tolist() == [number] * 300
    assert from_columns({"x": [text]})["x"].numbers.tolist() == [number]


@pytest.mark.parametrize(
    "text",
    ["1_000", "10²", "1½", "1-2", "3+", "1,23,4", "1.2.3", "12 mg", "(2.5)", "0x10", "1e", "1 2", "None", "ND", "no"],
)
def test_what_is_not_a_number_stays_text(text):
    assert column([1, text] * 150).cells() == [1, text] * 150


def test_numbers_are_exactly_those_of_float():
    rng = random.Random(1)
    texts = [
        f"{rng.gauss(0, 1) * 10 ** rng.randint(-4, 12):.{rng.randint(0, 18)}{rng.choice('ffffge')}}"
        for _ in range(20_000)
    ]
    expected = [float(text) for text in texts]
    assert column(texts).numbers.tolist() == expected
    assert column([text.replace(".", ",") for text in texts], ";").numbers.tolist() == expected


def test_many_distinct_texts_keep_their_rows():
    rng = random.Random(2)
    texts = [f"p{rng.randrange(9000)}" + "x" * rng.choice([0, 0, 9, 40]) for _ in range(20_000)]
    assert column(texts).cells() == texts


def test_detection_limits():
    found = column(["<0.05", "> 500", "≤3", "<=0,05", "≥ 1e3", 4, "<LOD"])
    assert found.limits == {
        "<0.05": Limit("below", 0.05),
        "> 500": Limit("above", 500),
        "≤3": Limit("below", 3, True),
        "<=0,05": Limit("below", 0.05, True),
        "≥ 1e3": Limit("above", 1000, True),
    }
    assert found.cells() == ["<0.05", "> 500", "≤3", "<=0,05", "≥ 1e3", 4, "<LOD"]
    assert column([">1,000", 2.5]).limits == {">1,000": Limit("above", 1000)}


@pytest.mark.parametrize("text", ["", " ", "NA", "n/a", "#N/A", "#DIV/0!", "NaN", ".", "NULL", "חסר", "-", "—", "?"])
def test_missing_among_numbers(text):
    assert column([1, text, 2]).cells() == [1, None, 2]


def test_a_dash_beside_a_plus_is_a_result():
    assert column(["+", "-", "NA"]).cells() == ["+", "-", None]


def test_spellings_become_the_commonest_and_are_reported():
    table = read("dx,x\nNot ill,1\nnot  ill ,2\nNot ill,3\ncafé,4\ncafe\u0301,5\n")
    assert table["dx"].cells() == ["Not ill"] * 3 + ["café"] * 2
    assert codes(table) == ["respelled"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "0,500"], [1.234, 0.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "1,000,000"], [1234, 1e6]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["1.234", "2.500", "3"], [1.234, 2.5, 3]),
        (["1.5", "2,5"], [1.5, 2.5]),
    ],
)
def test_a_mark_in_doubt_is_settled_by_its_column(cells, numbers):
    assert column(cells).cells() == numbers


def test_a_mark_in_doubt_is_settled_by_the_other_columns():
    assert read("a;b\n1.234;0,5\n987;1\n").to_dict()["a"] == [1234, 987]
    assert read('a,b\n"1,234",0.5\n987,1\n').to_dict()["a"] == [1234, 987]
    assert read("a,b\n1.234,0\n987,1\n").to_dict()["a"] == [1.234, 987]


@pytest.mark.parametrize(
    ("text", "point", "comma"), [("a\tb\n1\t987\n0\t1,234\n", 1234, 1.234), ("a;b\n1;987\n0;1.234\n", 1.234, 1234)]
)
def test_a_real_doubt_is_a_question_with_both_answers(text, point, comma):
    notice = refusal(text)
    assert (notice.code, notice.values["column"], notice.values["row"]) == ("read.ambiguous_number", "b", 3)
    assert [read(text, **fix.changes)["b"].cells()[1] for fix in notice.fixes] == [point, comma]


def test_percentages_beside_bare_numbers():
    assert column(["12.5%", "0", "7%"]).cells() == [0.125, 0, 0.07]
    assert column(["12.5%", "15", "7%"]).cells() == [12.5, 15, 7]
    unclear = column(["12.5%", "0.5", "7%"])
    assert unclear.cells() == [0.125, "0.5", 0.07]
