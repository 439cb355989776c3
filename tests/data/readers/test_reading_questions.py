"""Files that can be read in two ways: hidden rows, rival sheets and thousands marks."""

from pathlib import Path

import pytest

import rocwise
from support.reading import codes, ods, ods_row, read, refusal, xlsx

# Made up. The first 12 rows separate the groups, and the last 6 run the other way.
ROWS = [["y", "x"], *([at % 2, at % 2 * 20 + at] for at in range(12)), *([at % 2, 50 - at % 2 * 60] for at in range(6))]


def hiding(rows, data=ROWS):
    return xlsx(lambda _, sheet: [sheet.set_row(row, options={"hidden": True}) for row in rows], data=data)


def ods_hiding(how):
    return ods(data="".join(ods_row(row, f'table:visibility="{how}"' * (at > 12)) for at, row in enumerate(ROWS)))


def answered(tmp_path, data):
    """The question, and the AUC after each of its answers."""
    path = tmp_path / "study"
    path.write_bytes(data)
    choices = {"state": "y", "markers": {"x": "high"}}
    with pytest.raises(rocwise.InputError) as caught:
        rocwise.analyze(path, **choices)
    question = caught.value.notice
    reports = [rocwise.analyze(path, **choices, **fix.changes) for fix in question.fixes]
    return question, [report.to_dict()["markers"][0]["auc"] for report in reports]


@pytest.mark.parametrize(
    "data", [hiding(range(13, 19)), ods_hiding("filter"), ods_hiding("collapse")], ids=["xlsx", "filter", "collapse"]
)
def test_hidden_rows_are_asked_about_and_counted(tmp_path, data):
    question, aucs = answered(tmp_path, data)
    assert (question.code, question.values["count"], question.values["row"]) == ("read.hidden", 6, 14)
    assert aucs == pytest.approx([1, 36 / 81])
    table = read(data, hidden_rows="exclude")
    assert (table.hidden_rows, codes(table)) == (6, ["hidden_left_out"])


def test_hidden_rows_that_cannot_matter_are_not_asked_about():
    data = hiding([0, 21, 40], [["A title"], *ROWS[:5], [None, None, "checked"], *ROWS[5:]])
    assert read(data).open_questions(["y", "x"]) == []
    data = hiding([3], [["y", "x", "note"], *ROWS[1:3], [None, None, "checked"], *ROWS[3:]])
    assert [len(read(data).open_questions(in_use)) for in_use in (["y", "x"], ["note"])] == [0, 1]


def test_text_in_a_row_that_is_left_out_is_left_out_too():
    table = read(hiding([3], [*ROWS[:3], ["maybe", "lost"], *ROWS[3:]]), hidden_rows="exclude")
    assert (table["y"].texts, table["x"].cells(4)) == ((), [0, 21, None, 2])


def test_sheets_that_hold_the_same_columns_are_rivals(tmp_path):
    data = xlsx(clean=ROWS[:13], notes=[["y", "the state"]], raw=[["A title"], ["Y", "x"], *ROWS[1:]])
    question, aucs = answered(tmp_path, data)
    assert (question.code, question.values["sheets"]) == ("read.rival_sheets", ["clean", "raw"])
    assert aucs == pytest.approx([1, 36 / 81])


def test_a_sheet_without_the_chosen_columns_is_no_rival():
    table = read(xlsx(first=ROWS, second=[["y", "z"], *ROWS[1:]]))
    assert table.open_questions(["y", "x"]) == table.open_questions(["y"]) == []
    assert [fix.changes for fix in refusal("z", table.__getitem__).fixes] == [{"sheet": "second"}]


def test_thousands_are_asked_about_and_the_answer_is_for_one_column(tmp_path):
    text = "y,x,ratio,age\n" + "".join(f"0,{900 + at},1.234,50.5\n1,1.{at}00,2.345,60\n" for at in range(6))
    question, aucs = answered(tmp_path, text.encode())
    assert (question.code, question.values["value"], aucs) == ("read.thousands", "1.000", [1, 0])
    table = read(text, thousands={"x": "yes"})
    assert (table["x"].cells(4), table["ratio"].cells(2)) == ([900, 1000, 901, 1100], [1.234, 2.345])
    assert read(text).open_questions(["y", "ratio"]) == read(text, decimal=".").open_questions(["x"]) == []
    assert codes(read(text, thousands={"age": "yes"})) == ["no_thousands"]


@pytest.mark.parametrize(
    "cells", ["1.200 960 2.5", "1.200 960 0.125", "1.200 2.345 3", "1.200 2.345 999", "123.456 150 201.125"]
)
def test_decimals_that_speak_for_themselves_are_not_asked_about(cells):
    assert read("y,x\n" + "".join(f"1,{cell}\n" for cell in cells.split())).open_questions(["x"]) == []


def test_hidden_rows_and_percentages_in_an_xls_file():
    """Made up, and saved by LibreOffice: ROWS with the last six hidden, on the second sheet, and 21 shown as 21%."""
    data = (Path(__file__).parent / "hidden-rows.xls").read_bytes()
    assert [question.values["count"] for question in read(data).open_questions(["x"])] == [6]
    assert read(data, hidden_rows="exclude")["x"].cells() == [row[1] for row in ROWS[1:13]] + [None] * 6
    assert read(data, sheet="notes").open_questions(["about"]) == []
