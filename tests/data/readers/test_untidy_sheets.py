"""Sheets as people keep them: formats, formulas, headers of two rows, summaries and stray cells."""

import io
import zipfile
from pathlib import Path

import pytest

from support.reading import codes, ods, ods_row, read, refusal, xlsx

DATA = [["dx", "x"], *([at % 2, at + 0.5] for at in range(20))]
BODY = "".join(f"P{at},{'Yes' if at % 2 else 'No'},{9 - at},{at}.5,{3 * at},7\n" for at in range(8))


def with_percentages(code, bare):
    def finish(book, sheet):
        sheet.write(1, 1, 0.33, book.add_format({"num_format": code}))

    return xlsx(finish, data=[["dx", "x"], [0], [1, bare]])


@pytest.mark.parametrize("code", ["0%", "0.0%", "0.00%"])
def test_a_percentage_among_bare_points_is_read_as_it_is_shown(code):
    table = read(with_percentages(code, 49))
    assert (table.to_dict(), codes(table)) == (read("dx,x\n0,33%\n1,49\n").to_dict(), ["percent_points"])
    assert table["x"].cells() == [33, 49]
    assert read(with_percentages(code, 0.49))["x"].cells() == [0.33, 0.49]


def test_a_percent_sign_that_is_only_written_does_not_multiply():
    assert read(with_percentages('0.00"%"', 49))["x"].cells() == [0.33, 49]


def test_percentages_in_opendocument():
    assert read(ods(data="".join(map(ods_row, [["dx", "x"], [0, "33%"], [1, 49]]))))["x"].cells() == [33, 49]


def with_formulas(cell):
    made, stream = zipfile.ZipFile(io.BytesIO(xlsx(data=[["dx", "x"], [0, "=1+1"], [1, "=1+1"]]))), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name in made.namelist():
            copy.writestr(name, made.read(name).replace(b"><f>1+1</f><v>0</v>", cell))
    return stream.getvalue()


@pytest.mark.parametrize("cell", [b"><f>1+1</f><v></v>", b"><f>1+1</f><v />", b"><f>1+1</f>", b"><f>1+1</f><v>0</v>"])
def test_formulas_without_saved_values_stop_the_columns_that_hold_them(cell):
    table = read(with_formulas(cell))
    [stop] = table.open_questions(["dx", "x"])
    assert (stop.code, stop.values) == ("read.unsaved_formulas", {"count": 2, "column": "x", "cell": "B2"})
    assert table.open_questions(["dx"]) == []


@pytest.mark.parametrize("cell", [b' t="str"><f>""</f><v></v>', b"><f>1+1</f><v>2</v>"])
def test_a_saved_result_may_be_empty(cell):
    assert read(with_formulas(cell)).open_questions(["x"]) == []


@pytest.mark.parametrize("header_row", [None, 1, 2])
@pytest.mark.parametrize(
    ("header", "under"),
    [
        ("ID,dx,CRP,,PCT,\n,,pre,post,pre,post\n", ("pre", "post")),
        ("ID,dx,CRP,CRP,PCT,PCT\n,,pre,post,pre,post\n", ("pre", "post")),
        (",,CRP,,PCT,\nID,dx,pre,post,pre,post\n", ("pre", "post")),
        ("ID,dx,CRP,,PCT,\n,,0,24,0,24\n", ("0", "24")),
    ],
)
def test_a_header_of_two_rows(header, under, header_row):
    table = read(header + BODY, header_row=header_row)
    names = ["ID", "dx", *(f"{marker} {time}" for marker in ("CRP", "PCT") for time in under)]
    assert (list(table.to_dict()), table.rows, table.source.first_row) == (names, 8, 3)


def test_headings_over_groups_of_distinct_names_change_nothing():
    assert list(read("Who,,Blood,,Urine,\nID,dx,a,b,c,d\n" + BODY).to_dict()) == ["ID", "dx", *"abcd"]


@pytest.mark.parametrize("row", ["P9,unsure,ND,pending,1,2", ",,5,6,1,2"])
def test_a_first_participant_under_a_blank_heading_stays(row):
    assert read(f"ID,dx,a,,c,d\n{row}\n{BODY}").rows == 9


def test_numbers_as_all_the_markers_headings():
    assert list(read("ID,dx,0,24,48,72\n" + BODY).to_dict()) == ["ID", "dx", "0", "24", "48", "72"]
    assert read("P9,unsure,5,2,8,1\n" + BODY).rows == 9


@pytest.mark.parametrize(
    "below",
    [
        "\nMean Yes,,1,2,3,4\nMean No,,5,6,7,8\n",
        "Mean,Yes,1,2,3,4\nMean,No,5,6,7,8\n",
        "\nCases (total),,1,2,3,4\n\nControls (total),,5,6,7,8\n",
        ",,,,,#REF!\n,,,,#N/A,#DIV/0!\n",
        ",,,,,#REF!\nTotal,,1,2,3,4\n",
    ],
)
def test_summaries_and_errors_below_the_table_are_not_participants(below):
    table = read("ID,dx,a,b,c,d\n" + BODY + below)
    assert (table.rows, [notice.values["count"] for notice in table.notices]) == (8, [2])


@pytest.mark.parametrize("row", ["Total knee,Yes,1,2,3,4", "SD-12,Yes,1,2,3,4", "P9,,,,,#REF!"])
def test_a_last_participant_stays(row):
    assert read(f"ID,dx,a,b,c,d\n{BODY}{row}\n").rows == 9


FAR_ROW = '<table:table-row table:number-rows-repeated="999979"><table:table-cell/></table:table-row>'
FAR_CELL = (
    '<table:table-row><table:table-cell table:number-columns-repeated="18"/>' + ods_row(["note"]).partition(">")[2]
)
ODS_DATA = "".join(map(ods_row, DATA))


def test_a_stray_cell_in_the_last_corner_of_an_xls_sheet_is_named():
    notice = refusal(Path(__file__).with_name("stray-cell.xls").read_bytes())
    assert (notice.code, notice.values) == ("read.stray_cell", {"sheet": "data", "cell": "IV65536"})


def far_cell_on(sheet):
    return xlsx(lambda book, _: book.get_worksheet_by_name(sheet).write("S1000001", "note"), data=DATA, notes=DATA[:1])


@pytest.mark.parametrize(
    "data", [far_cell_on("data"), ods(data=ODS_DATA + FAR_ROW + FAR_CELL, notes=ods_row(["a"]))], ids=["xlsx", "ods"]
)
def test_a_stray_cell_is_named(data):
    notice = refusal(data)
    assert (notice.code, notice.values) == ("read.stray_cell", {"sheet": "data", "cell": "S1000001"})


@pytest.mark.parametrize(
    "data", [far_cell_on("notes"), ods(notes=ods_row(["a"]) + FAR_ROW + FAR_CELL, data=ODS_DATA)], ids=["xlsx", "ods"]
)
def test_a_stray_cell_spoils_only_its_own_sheet(data):
    table = read(data)
    assert (table.rows, codes(table), table.notices[0].values["sheet"]) == (20, ["stray_cell"], "notes")
    assert refusal(data, sheet="notes").code == "read.stray_cell"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1255"])
def test_a_web_page_is_read_as_its_table(encoding):
    page = f"""<html><meta charset="{encoding}"><style>td {{}}</style><table><tr><td>Report<td>
        <TABLE><tr><th>אבחנה<th colspan=2>CRP<tr><th><th>pre<th>post
        <tr><td rowspan=2>ill</td><td>&lt;0.5</td><td><b>2</b>.5</td></tr>
        <tr><td>3</td><td>&nbsp;</td></tr><tr><td>well<td>1<td>12<sup>1</sup><tr><td>well<td>4<td>5</table></table>"""
    assert read(page.encode(encoding), name="export.xls").to_dict() == {
        "אבחנה": ["ill", "ill", "well", "well"],
        "pre": ["<0.5", 3, 1, 4],
        "post": [2.5, None, "12^1", 5],
    }


@pytest.mark.parametrize(("heading", "encoding"), [("CRP µg/L", "cp1252"), ("מין", "cp1255")])
def test_an_encoding_guessed_from_a_few_letters_shows_the_likely_readings(heading, encoding):
    data = f"dx,{heading}\n0,1\n1,2\n".encode(encoding)
    [notice] = read(data).notices
    assert {fix.changes["encoding"]: fix.values["texts"] for fix in notice.fixes}[encoding] == heading
    assert read(data, encoding=encoding).notices == read(data.decode(encoding)).notices == ()
