"""The public test files and the awkwardly saved study, against what their READMEs expect."""

import json

import pytest

from rocwise.data.dataset import Limit
from rocwise.data.readers import read_path
from rocwise.problems import InputError
from support.shared import SHARED
from tools.no_skips import NO_PUBLIC_FILES

CASES = [11, 14, 9, 17, 12, 20, 8, 15]
CONTROLS = [3, 6, 9, 2, 10, 5, 7, 4, 12, 1]
EXPECTED = [path for path in sorted(SHARED.glob("formats/*/*.expected.json")) if "_111" not in path.name]


@pytest.mark.skipif(not SHARED.is_dir(), reason=NO_PUBLIC_FILES)
@pytest.mark.parametrize("path", EXPECTED or [SHARED], ids=lambda path: path.name.removesuffix(".expected.json"))
def test_spss_and_stata_files_match_pyreadstat_and_haven(path):
    expected = json.loads(path.read_text(encoding="utf-8"))
    table = read_path(path.with_name(path.name.removesuffix(".expected.json")))
    assert table.rows == expected["rows"]
    assert [column.name for column in table.columns] == [column["name"] for column in expected["columns"]]
    for column, wanted in zip(table.columns, expected["columns"], strict=True):
        values = [None if value == "" else value for value in wanted["values"]]
        assert column.cells(50) == values
        assert column.label == wanted["label"]
        assert column.value_labels == wanted["value_labels"]
        if any(value is not None for value in values):
            assert column.kind == wanted["kind"]


@pytest.mark.parametrize(
    ("name", "code"), [("stata/stata7_111.dta", "read.stata_format"), ("sheets/pass_protected.xlsx", "read.encrypted")]
)
def test_refusals(shared, name, code):
    with pytest.raises(InputError) as caught:
        read_path(shared / "formats" / name)
    assert caught.value.code == code


def test_the_weight_variable_is_found_after_a_very_long_string(shared):
    assert read_path(shared / "formats/spss/weighted.sav").weight == "wgt"
    assert read_path(shared / "formats/spss/sample.sav").weight is None


@pytest.mark.parametrize(
    ("name", "sheet", "header_row", "rows", "first"),
    [
        ("deaths.xlsx", "arts", 5, 10, ["David Bowie", "musician", 69, "TRUE", "1947-01-08", "2016-01-10"]),
        ("types.xlsx", "guess_me", 1, 5, [None, "TRUE", "2017-02-27", 1, "hello"]),
        ("types.xls", "guess_me", 1, 5, [None, "TRUE", "2017-02-27", 1, "hello"]),
        ("skipping.xlsx", "two_blank_rows", 3, 3, ["v2,1", "v2,2"]),
        ("unnamed-duplicated-columns.xlsx", "Sheet1", 1, 2, [1, "a", 1.1, "aa"]),
        ("iris-google-doc.xlsx", "iris", 1, 150, [5.1, 3.5, 1.4, 0.2, "setosa"]),
        ("dates-1904.xls", "Sheet1", 0, 1, ["2000-01-01"] * 5),
        ("errors.xlsx", "Feuil1", 0, 7, [None]),
        ("any_sheets.xlsb", "Visible", 0, 3, [1, 2]),
        ("issues.ods", "datatypes", 0, 6, [1]),
        ("number_rows_repeated.ods", "Sheet1", 1, 7, ["C", "D"]),
    ],
)
def test_workbooks(shared, name, sheet, header_row, rows, first):
    table = read_path(shared / "formats/sheets" / name)
    assert table.source.format == name.rpartition(".")[2]
    assert (table.source.sheet, table.source.header_row, table.rows) == (sheet, header_row, rows)
    assert [column.cells(1)[0] for column in table.columns] == first


@pytest.mark.parametrize("sheet", ["occupied_row_and_blank_row", "two_occupied_rows"])
def test_notes_above_a_table_of_text(shared, sheet):
    assert list(read_path(shared / "formats/sheets/skipping.xlsx", sheet=sheet).to_dict()) == ["var1", "var2"]


@pytest.mark.parametrize(
    ("name", "state", "marker", "positive", "negative"),
    [
        ("clean.csv", "diagnosis", "score", 1, 0),
        ("hebrew-windows-title.csv", "אבחנה", "ציון", "כן", "לא"),
        ("old-mac-blank-header.csv", "diagnosis", "score", 1, 2),
        ("excel-unicode-text.txt", "Diagnosis", "Score", "yes", "NO"),
        ("one-or-blank.csv", "diagnosis", "score", 1, None),
    ],
)
def test_the_study_however_it_is_saved(shared, name, state, marker, positive, negative):
    table = read_path(shared / "inputs" / name)
    assert table[state].cells() == [positive] * 8 + [negative] * 10
    assert table[marker].cells() == CASES + CONTROLS


def test_the_study_in_a_hebrew_code_page_with_user_missing_values(shared):
    table = read_path(shared / "inputs/hebrew-1255.sav")
    rows = list(zip(table["אבחנה"].cells(), table["ציון"].cells(), strict=True))
    assert [score for state, score in rows if None not in (state, score)] == CASES + CONTROLS
    assert len(rows) == 20
    assert all("א" <= label[0] <= "ת" for label in table["אבחנה"].value_labels.values())


def test_the_study_with_limits_missing_codes_and_groups_side_by_side(shared):
    limits = read_path(shared / "inputs/below-detection.csv")["score"].limits
    assert limits == {">17": Limit("above", 17), "<3": Limit("below", 3)}
    codes = read_path(shared / "inputs/missing-codes.csv").to_dict()
    assert codes["score"][18:] == [999, 999, None, 7, None, None]
    assert codes["diagnosis"][18:] == [0, 0, 1, None, 0, 1]
    groups = read_path(shared / "inputs/two-groups-side-by-side.tsv").to_dict()
    assert groups == {"patients": [*CASES, None, None], "controls": CONTROLS}
