"""Finding the table among titles, notes and totals, without losing a participant."""

import pytest

from support.reading import codes, read, refusal

HEADER = "id,dx,score\n"
BODY = "".join(f"P{at},{'ill' if at % 2 else 'well'},{at}.5\n" for at in range(8))
CLEAN = read(HEADER + BODY).to_dict()


@pytest.mark.parametrize(
    ("above", "count"),
    [
        ("\n,,\n", 0),
        ("Validation study\n", 1),
        ("Validation study,,\n,,\n", 1),
        ("Study 1, wave 2, final\n\n", 1),
        ("Exported by,Dana\nRecords,8\nDate,2024-01-01\n", 3),
        ("Participant,Participant,\n", 1),
        ("Site,Haifa,12\n\n", 1),
        ("# made up\n# by a script\n", 2),
    ],
)
def test_rows_above_the_header_are_counted(above, count):
    table = read(above + HEADER + BODY)
    assert table.to_dict() == CLEAN
    assert (table.source.header_row, table.source.first_row) == (above.count("\n") + 1, above.count("\n") + 2)
    assert [notice.values["count"] for notice in table.notices] == [count] * (count > 0)


@pytest.mark.parametrize(
    ("below", "count"),
    [
        (",,\n\n", 0),
        ("\nChecked\n", 1),
        ("Note: made up\n", 1),
        ("* after fasting,,\n", 1),
        ("Total,,32\n", 1),
        ("\n,Mean,4\n,SD,2.4\n,N,8\n", 3),
        ("ממוצע,,4\n\nמקור: מומצא\n", 2),
        ("\nCut-off,,12\n", 1),
        (",,32\n", 1),
        ("\n,,4\n", 1),
    ],
)
def test_rows_below_the_table_are_counted(below, count):
    table = read(HEADER + BODY + below)
    assert table.to_dict() == CLEAN
    assert [notice.values["count"] for notice in table.notices] == [count] * (count > 0)


@pytest.mark.parametrize("units", [",,mg/dL\n", ",(0/1),(points)\n", ",-,-\n", "---,---,---\n"])
def test_a_row_of_units(units):
    table = read(HEADER + units + BODY)
    assert (table.to_dict(), codes(table), table.source.first_row) == (CLEAN, ["rows_under_header"], 3)


@pytest.mark.parametrize(
    "row", ["P9,ill,pending", "P9,ill,", "P9,,", "P9,NA,NA", "P9,unsure,ND", ",,7", "Max,unsure,7", "P9,unsure,pos/neg"]
)
def test_an_odd_participant_stays_in_the_first_or_last_row(row):
    for text in (f"{HEADER}{row}\n{BODY}", f"{HEADER}{BODY}{row}\n", f"{HEADER}\n{row}\n{BODY}"):
        table = read(text)
        assert (table.rows, list(table.to_dict())) == (9, ["id", "dx", "score"])


def test_blank_rows_inside_keep_the_rows_numbers():
    table = read("dx,x\n1,5\n\n0,6\n")
    assert (table.to_dict(), table.source.first_row) == ({"dx": [1, None, 0], "x": [5, None, 6]}, 2)
    assert read("dx,x\n1,5\n , \nNA,NA\n0,6\n").blank_rows.tolist() == [1]


def test_a_name_is_found_in_any_letter_case_unless_two_columns_share_it():
    table = read("Dx,Score,SCORE\n1,5,6\n")
    assert [table.own_name(typed) for typed in ("dx ", "SCORE", "score")] == ["Dx", "SCORE", "score"]
    assert refusal("score", table.__getitem__).code == "read.no_such_column"


def test_a_second_block_under_a_repeated_header_is_kept():
    assert read(HEADER + BODY + "\n" + HEADER + BODY).rows == 18


def test_no_header():
    table = read(BODY)
    assert (list(table.to_dict()), table.rows, table.source.header_row) == (["V1", "V2", "V3"], 8, 0)
    assert codes(read("A title\n" + BODY)) == ["rows_above", "no_header"]
    assert read("1,NA\n0,3\n1,4\n").rows == 3


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",dx,", ["V1", "dx", "V3"]),
        ("x,x,x (2)", ["x", "x (3)", "x (2)"]),
        ('id," dx\n(final) ",Na', ["id", "dx (final)", "Na"]),
        ("V2,,score", ["V2", "V2 (2)", "score"]),
        ("id,dx,mg/dL", ["id", "dx", "mg/dL"]),
        ("id,ill,score", ["id", "ill", "score"]),
    ],
)
def test_names(header, names):
    table = read(header + "\n" + BODY)
    assert (list(table.to_dict()), table.rows) == (names, 8)


def test_numbers_as_headings_keep_their_spelling():
    assert list(read("id,dx,0.50,2020\n1,0,3,4\n2,1,5,6\n").to_dict()) == ["id", "dx", "0.50", "2020"]


def test_empty_columns_count_in_positions():
    table = read(",dx,,x,unused,\n,1,,5,,\n,0,,6,,\n")
    assert [(column.name, column.position) for column in table.columns] == [("dx", 1), ("x", 3), ("unused", 4)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1\n\n3\npending\n", {"x": [1, None, 3, "pending"]}),
        ("x\n1,5\n2\n<0,5\n", {"x": [1.5, 2, "<0,5"]}),
        ("dx\nill\nwell\nill\n", {"dx": ["ill", "well", "ill"]}),
        ("dx,x\n,5\n1,6\n,7\n,18\n", {"dx": [None, 1, None, None], "x": [5, 6, 7, 18]}),
        ("a\tb\n1\t2\n3\t4\n5\n6\nND\n", {"a": [1, 3, 5, 6, "ND"], "b": [2, 4, None, None, None]}),
        ("a,b\n1,2\n3,4\n5,6\n,4\n", {"a": [1, 3, 5, None], "b": [2, 4, 6, 4]}),
        ("dx,x\nill,low\nwell,high\nill,\n", {"dx": ["ill", "well", "ill"], "x": ["low", "high", None]}),
    ],
)
def test_sparse_tables_read_faithfully(text, expected):
    assert read(text).to_dict() == expected


def test_the_header_row_can_be_chosen():
    assert read("dx,1,2\nill,5,6\nwell,7,8\n", header_row=1).to_dict() == {
        "dx": ["ill", "well"],
        "1": [5, 7],
        "2": [6, 8],
    }
    assert read(HEADER + BODY, header_row=0).rows == 9
    assert refusal(HEADER + BODY, header_row=10).code == "read.no_such_row"
    assert refusal(HEADER + BODY, header_row=-1).code == "read.bad_header_row"
    assert refusal(HEADER).code == "read.no_rows"
