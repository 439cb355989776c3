"""Formulas and conditions: their values, and the messages about bad ones."""

import random

import numpy as np
import pytest

from rocwise import InputError
from rocwise.data.readers import from_columns
from rocwise.data.study.preparing import prepare
from rocwise.settings import Settings
from rocwise.settings.expressions import parse, quoted_name, quoted_text

NAN = float("nan")
TABLE = {
    "a": [1, 2, None, 4],
    "b": [2, 0, 3, None],
    "lymph count": [4, 4, 2, 1],
    "class": [0, 1, 0, 1],
    "גיל": [40, 50, 64.9, 65],
    "sex": ["M", "F", None, "M"],
    "twin": ["m", "M", "F", None],
    "troponin": ["<3", 10, 20, 14],
    "smoker": [True, False, True, False],
    "admitted": ["2024-01-31", "2024-02-28", None, "2023-12-31"],
    "left": ["2024-02-02", "2024-03-01", "2024-01-01", "2024-01-01"],
}


def prepared(table=TABLE, **keywords):
    return prepare(from_columns(table), Settings().changed(keywords))


def value(typed, table=TABLE, **keywords):
    return prepared(table, computed={"new": typed}, **keywords).table["new"].numbers


def kept(where, table=TABLE, **keywords):
    found = prepared(table, where=where, **keywords).table
    return (found.row_numbers(np.arange(found.rows)) - found.source.first_row).tolist()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a / b", [0.5, NAN, NAN, NAN]),
        ("a / `lymph count`", [0.25, 0.5, NAN, 4]),
        ("2 * a^2 - 1", [1, 7, NAN, 31]),
        ("-a ** 2", [-1, -4, NAN, -16]),
        ("a ** 0", [1, 1, NAN, 1]),
        ("LOG2(B)", [1, NAN, np.log2(3), NAN]),
        ("sum(a, b, class)", [3, 3, NAN, NAN]),
        ("max(a, b)", [2, 2, NAN, NAN]),
        ("round(גיל / 4, 0)", [10, 13, 16, 16]),
        ("גיל ≥ 50", [0, 1, 1, 1]),
        ("40 < גיל <= 64.9", [0, 1, 1, 0]),
        ("a > 0 or b > 0", [1, 1, NAN, NAN]),
        ("sex = ‘m’", [1, 0, NAN, 1]),
        ("sex == twin", [1, 0, NAN, NAN]),
        ("a not in (1, 4)", [0, 1, NAN, 0]),
        ("missing(sex) + smoker", [1, 0, 2, 0]),
        ("smoker == true", [1, 0, 1, 0]),
        ("troponin > 14", [0, 0, 1, 0]),
        ("left - admitted", [2, 2, NAN, 1]),
        ("admitted >= '2024-01-31'", [1, 1, NAN, 0]),
        ("bands(גיל, 50, 65)", [1, 2, 2, 3]),
    ],
)
def test_values(typed, expected):
    np.testing.assert_allclose(value(typed), expected)


def test_a_filter_keeps_the_rows_on_which_it_certainly_holds():
    assert kept("a > 1 or b > 2") == [1, 2, 3]
    assert kept("sex != 'F'") == [0, 3]
    assert kept("NOT (a > 1 & b > 2)") == [0, 1]
    assert kept("missing(a) | a < 2") == [0, 2]
    assert kept("class") == [1, 3]


def test_later_columns_and_the_filter_use_earlier_columns():
    found = prepared(computed={"twice": "2 * a", "more": "twice + 1"}, where="more > 3")
    assert found.table["more"].numbers.tolist() == [5, 9]


def test_missing_inputs_and_undefined_results_are_counted_apart():
    assert prepared(computed={"ratio": "a / b"}).gaps["ratio"] == (2, 1)


def test_a_code_for_missing_is_asked_about_and_then_left_out():
    table = {"age": [30, 41, 52, 63, 999, 999]}
    with pytest.raises(InputError) as raised:
        kept("age > 50", table)
    assert kept("age > 50", table, **raised.value.notice.fixes[0].changes) == [2, 3]


def test_a_result_past_a_limit_is_asked_about_before_arithmetic():
    for typed in ("2 * troponin", "troponin > 1"):
        with pytest.raises(InputError, match="beyond a limit") as raised:
            value(typed)
    assert value("2 * troponin", **raised.value.notice.fixes[0].changes).tolist() == [6, 20, 40, 28]


@pytest.mark.parametrize("date", ["03/01/2024", "3.1.24", "2024/01/03", "3 Jan 2024"])
def test_dates_in_another_form_are_refused_with_the_form_that_is_read(date):
    with pytest.raises(InputError, match="Save them as date cells"):
        kept("seen > '2024-01-01'", {"seen": [date, date]})


def test_ordered_levels_are_compared_by_their_order():
    table, levels = {"grade": ["mild", "severe", "moderate"]}, {"grade": ["mild", "moderate", "severe"]}
    assert kept("grade >= 'moderate'", table, levels=levels) == [1, 2]


@pytest.mark.parametrize(
    ("typed", "code", "marked"),
    [
        ("a > 1 andd b < 2", "no_operator", "a > 1 ▸andd b < 2"),
        ("lymph count > 1", "no_operator", "lymph ▸count > 1"),
        ("a >", "unfinished", "a >▸"),
        ("a > * 2", "unexpected", "a > ▸* 2"),
        ("(a > 1", "unclosed", "▸(a > 1"),
        ("a > 1)", "unexpected", "a > 1▸)"),
        ("sex == 'M", "unclosed", "sex == ▸'M"),
        ("a > 6,5", "comma", "a > 6▸,5"),
        ("a > 5%", "unexpected", "a > 5▸%"),
        ("גיל > 1 and agee > 2", "no_such_column", "גיל > 1 and ▸agee > 2"),
        ("sex == M", "no_such_column", "sex == ▸M"),
        ("sex == 'Male'", "no_such_value", "sex == ▸'Male'"),
        ("sex == 1", "no_such_value", "sex == ▸1"),
        ("a == 'x'", "text_as_number", "a == ▸'x'"),
        ("sex > 1", "worded", "▸sex > 1"),
        ("class == 1 or 2", "not_a_condition", "class == 1 or ▸2"),
        ("a + 1", "not_a_condition", "▸a + 1"),
        ("admitted > 5", "date", "admitted > ▸5"),
        ("a in (1, b)", "not_constant", "a in (1, ▸b)"),
        ("log(a, b) > 1", "arguments", "▸log(a, b) > 1"),
        ("bands(a, 5, 2)", "bands", "▸bands(a, 5, 2)"),
        ("1 + eval('1')", "no_such_function", "1 + ▸eval('1')"),
        ("a[0] > 1", "unexpected", "▸a[0] > 1"),
    ],
)
def test_a_bad_expression_is_pointed_at(typed, code, marked):
    with pytest.raises(InputError) as raised:
        kept(typed)
    assert raised.value.code == f"expression.{code}"
    assert marked in str(raised.value)
    assert f"character {marked.index('▸') + 1}" in str(raised.value)


@pytest.mark.parametrize(
    "typed",
    [
        "(" * 21 + "a" + ")" * 21,
        "-" * 390 + "a",
        "a" + "^a" * 190,
        "a" + " + a" * 2000,
        "1 < (" * 15 + "a" + ") < 2" * 15,
    ],
    ids=["brackets", "signs", "powers", "length", "chains"],
)
def test_length_and_nesting_are_limited(typed):
    with pytest.raises(InputError, match="in steps"):
        parse(typed)


def test_any_text_gives_a_value_or_a_message():
    pieces = [*"()[],+-*/^<>=!`'\" .", "a", "b", "sex", "left", "1", "and", "not", "in", "log", "bands", "'M'", " "]
    chooser, read = random.Random(3), 0
    for _ in range(3000):
        try:
            read += len(value(" ".join(chooser.choices(pieces, k=chooser.randint(1, 7))) + " a")) > 0
        except InputError as error:
            assert str(error)
    assert read > 20


@pytest.mark.parametrize(
    "text", ["age", "lymph count", "and", "OR", "true", "1st", "a`b", "it's", "µg/L", "x.y", "גיל"]
)
def test_any_name_or_text_can_be_quoted(text):
    name, constant = parse(f"{quoted_name(text)} == {quoted_text(text)}").root.args
    assert (name.op, name.text, constant.op, constant.text) == ("column", text, "text", text)


def arithmetic(chooser, depth):
    if depth == 0:
        return chooser.choice(["a", "b", "`c d`", "a", "b", "2.5"])
    first, second = arithmetic(chooser, depth - 1), arithmetic(chooser, chooser.randrange(depth))
    forms = [f"{first} {sign} {second}" for sign in "+-*"] + [f"({first}) / (abs({second}) + 1)", f"-({first})"]
    return chooser.choice([*forms, f"log(abs({first}) + 1)", f"sqrt(abs({first}))", f"({first}) ** 2"])


def condition(chooser, depth):
    if depth == 0:
        sign = chooser.choice(["<", "<=", ">", ">=", "==", "!="])
        return chooser.choice(
            [f"a + {arithmetic(chooser, 1)} {sign} b", "site == 'x'", "site in ['y', 'z']", "1 < a < 3"]
        )
    first, second = condition(chooser, depth - 1), condition(chooser, chooser.randrange(depth))
    return chooser.choice(
        [f"{first} and {second}", f"{first} or {second}", f"not ({first})", f"({first}) and {second}"]
    )


@pytest.mark.native
def test_random_expressions_agree_with_pandas():
    pandas = pytest.importorskip("pandas")
    chooser, numbers = random.Random(1), np.random.RandomState(1)
    frame = pandas.DataFrame(numbers.randint(0, 9, (60, 3)) / 2, columns=["a", "b", "c d"])
    frame["site"] = numbers.choice(list("xyz"), 60)
    with_gaps = frame.assign(a=frame["a"].mask(numbers.rand(60) < 0.2))
    for _ in range(150):
        typed = f"b + {arithmetic(chooser, 3)}"
        np.testing.assert_allclose(value(typed, with_gaps), with_gaps.eval(typed), atol=1e-12, err_msg=typed)
        typed = condition(chooser, 2)
        assert value(typed, frame).tolist() == frame.eval(typed).tolist(), typed
        if expected := frame.query(typed).index.tolist():
            assert kept(typed, frame) == expected, typed
