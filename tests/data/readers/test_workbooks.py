"""Sheets, typed cells and merged cells."""

import datetime

from support.reading import codes, read, refusal, xlsx

DATA = [["dx", "x"], *([at % 2, at + 0.5] for at in range(20))]


def test_it_starts_on_the_sheet_with_the_data():
    data = xlsx(notes=[["Read me"], ["Version", 2]], empty=[], data=DATA)
    table = read(data, name="misnamed.csv")
    assert (table.source.format, table.source.sheet, table.rows) == ("xlsx", "data", 20)
    assert (table.source.sheets, table.notices) == (("notes", "empty", "data"), ())
    assert refusal(data, sheet="nope").code == "read.no_such_sheet"
    assert read(data, **refusal(data, sheet="empty").fixes[0].changes).source.sheet != "empty"


def test_another_sheet_of_data_is_pointed_out():
    data = xlsx(first=DATA[:-3], second=DATA)
    assert (read(data).source.sheet, codes(read(data))) == ("first", ["other_sheets"])
    assert read(data, sheet="second").rows == 20


def test_typed_cells():
    def add_error(_, sheet):
        sheet.write_formula(4, 2, "=1/0", None, "#DIV/0!")

    day = datetime.date(2024, 1, 31)
    rows = [[], [None, "ill", "x", "seen"], [None, True, " 1,5 ", day], [None, False], [None, True], [None, True, "<3"]]
    table = read(xlsx(add_error, data=rows))
    assert table["ill"].cells() == ["TRUE", "FALSE", "TRUE", "TRUE"]
    assert table["x"].cells() == [1.5, None, None, "<3"]
    assert (table["seen"].kind, table["seen"].cells(1)) == ("date", ["2024-01-31"])
    assert (table.source.header_row, table["ill"].position) == (2, 1)


def test_a_state_merged_over_its_rows_belongs_to_each():
    def merge(book, sheet):
        sheet.merge_range(1, 0, 3, 0, "ill", book.add_format())
        sheet.merge_range(4, 0, 5, 0, "well", book.add_format())

    table = read(xlsx(merge, data=[["dx", "x"], *([None, at] for at in range(5))]))
    assert (table["dx"].cells(), codes(table)) == (["ill"] * 3 + ["well"] * 2, ["merged_cells"])


def test_a_stray_cell_far_away_is_refused_but_mere_formatting_is_not():
    stray = xlsx(lambda _, sheet: sheet.write(1_048_575, 16_383, 1), data=DATA)
    assert refusal(stray).code == "read.stray_cell"
    bold = xlsx(lambda book, sheet: sheet.write_blank(1_048_575, 16_383, None, book.add_format({"bold": 1})), data=DATA)
    assert read(bold).rows == 20


def test_a_workbook_cut_short():
    assert refusal(xlsx(data=DATA)[:-100]).code == "read.damaged"
