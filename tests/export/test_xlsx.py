import io
import math
import zipfile

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from rocwise import InputError
from rocwise.document.blocks import Sheet
from rocwise.export import sheet_rows, xlsx
from support.documents import TABLE, document_of
from support.hostile import analyze_hostile
from support.studies import analyze_example


def sheets_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def markup_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return [package.read(name).decode() for name in package.namelist() if "worksheets/" in name]


def counting(name, length):
    return Sheet(name, ["row"], ["0"], length, lambda start, stop: np.arange(start, stop, dtype=float)[:, None])


def test_cells_become_columns_of_unrounded_numbers():
    rows = sheets_of(xlsx.render(document_of(TABLE)))["Summary"]
    assert [row[0] for row in rows[3:5]] == ["Table 1", "Accuracy"]
    assert rows[5:8] == [
        ["Marker", "Positive if", "Positive if, threshold", "n", "Sensitivity", *rows[5][5:7], "LR"],
        ["ציון", "≥ 10.5 (11 or more)", 10.5, 1200, pytest.approx(2 / 3, abs=1e-15), 0.5, 0.8, "∞"],
        ["b", "“mild” or higher", "", 7, 0.25, "", "", ""],
    ]
    assert rows[5][5:7] == ["Sensitivity, lower limit", "Sensitivity, upper limit"]


def test_numbers_carry_display_formats():
    sheet = pytest.importorskip("openpyxl").load_workbook(io.BytesIO(xlsx.render(document_of(TABLE)))).active
    assert [cell.number_format for cell in sheet[7][2:5]] == ["General", "#,##0", ".000"]


def test_every_threshold_agrees_with_the_record():
    report = analyze_example()
    sheets = sheets_of(xlsx.render(report._document))
    assert list(sheets) == ["Summary", "Long screen", "Short screen", "Well-being"]
    for rows, marker in zip(list(sheets.values())[1:], report.to_dict()["markers"], strict=True):
        best = marker["youden"]
        (row,) = (row for row in rows if row[0] == best["threshold"])
        assert row[1:8] == pytest.approx(
            [*(best[key] for key in ("tp", "fp", "fn", "tn", "sensitivity")), *best["sensitivity_ci"]]
        )
        assert {rows[1][0], rows[-1][0]} == {"∞", "−∞"}


def test_a_long_table_continues_on_further_sheets(monkeypatch):
    monkeypatch.setattr(xlsx, "ROWS_PER_SHEET", 10)
    monkeypatch.setattr(sheet_rows, "_ROWS_AT_ONCE", 4)
    sheets = sheets_of(xlsx.render(document_of(sheets=[counting("a", 21)])))
    assert list(sheets) == ["Summary", "a", "a (2)", "a (3)"]
    assert [row[0] for rows in list(sheets.values())[1:] for row in rows] == [
        "row",
        *range(10),
        "row",
        *range(10, 20),
        "row",
        20,
    ]


def test_a_long_table_keeps_every_digit_and_its_formats():
    values = np.array([[0.1 + 0.2, math.nan, 3], [-math.inf, 1e-300, math.inf]])
    table = Sheet("a", ['<row r="2">', "y", "z"], ["General", ".000", "0"], 2, lambda start, stop: values[start:stop])
    content = xlsx.render(document_of(sheets=[table]))
    assert sheets_of(content)["a"][1:] == [[0.1 + 0.2, "", 3], ["−∞", 1e-300, "∞"]]
    sheet = pytest.importorskip("openpyxl").load_workbook(io.BytesIO(content), read_only=True)["a"]
    assert sheet.calculate_dimension() == "A1:C3"
    assert [cell.number_format for cell in sheet[3]] == ["General", ".000", "0"]


def test_sheet_names_are_legal_and_distinct():
    wanted = ["summary", "History", "'a/b:[c]?'", "*", "x" * 40, "X" * 41, "😀" * 20]
    names = list(sheets_of(xlsx.render(document_of(sheets=[counting(name, 1) for name in wanted]))))
    assert names[1:] == ["summary (2)", "History (2)", "a b c", "_", "x" * 31, "X" * 27 + " (2)", "😀" * 15]


def test_too_many_cells_are_refused_before_any_is_computed():
    with pytest.raises(InputError, match="Export fewer markers"):
        xlsx.render(document_of(sheets=[Sheet("a", ["row"], ["0"], xlsx.MAX_CELLS + 1, None)]))


@pytest.mark.parametrize("language", ["en", "he"])
def test_hebrew_sheets_run_right_to_left(language):
    markup = markup_of(xlsx.render(analyze_example(language)._document))
    assert ['rightToLeft="1"' in sheet for sheet in markup] == [language == "he"] * 4


def test_hostile_names_are_neither_formulas_nor_markup():
    content = xlsx.render(analyze_hostile()._document)
    assert not any("<f>" in sheet or "<hyperlink" in sheet or "<r>" in sheet for sheet in markup_of(content))
    first_column = [row[0] for row in sheets_of(content)["Summary"]]
    assert {"=1+1<script>alert(1)</script>", "\u2060<r><t>c</t></r>"} <= set(first_column)


def test_plain_workbook():
    rows = [["name", "score"], ["=1+1", 1.5], [], ["http://example.org", None], ["b", math.inf]]
    content = xlsx.plain_workbook({"Data": rows}, rtl=True)
    assert sheets_of(content) == {"Data": [rows[0], rows[1], ["", ""], ["http://example.org", ""], ["b", "∞"]]}
    (sheet,) = markup_of(content)
    assert 'state="frozen"' in sheet
    assert "<hyperlink" not in sheet
