"""Separators, quotes, line ends and encodings."""

import csv
import io
import random

import pytest

from rocwise.data.readers import ENCODINGS, SEPARATORS, fields
from support.reading import codes, read, refusal

TABLE = {"אבחנה": ["חולה", "בריא", "חולה"], "ציון": [1.5, 2, 30.25]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1255"])
@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_dialects(encoding, separator, line_end):
    rows = [TABLE, *zip(*TABLE.values(), strict=True)]
    text = line_end.join(separator.join(map(str, row)) for row in rows)
    table = read((text if separator == "," else text.replace(".", ",")).encode(encoding))
    assert table.to_dict() == TABLE
    assert (table.source.separator, table.source.decimal) == (separator, "." if separator == "," else ",")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1255", ["כן", "לא"]), ("cp1252", ["não", "sim"]), ("cp1251", ["болен", "здоров"]), ("utf-8", ["é", "≤"])],
)
def test_letters_that_come_late_in_a_long_file(encoding, words):
    text = "dx,x\n" + "a,1\n" * 60_000 + "".join(f"{word},2\n" for word in words * 5)
    table = read(text.encode(encoding))
    assert (table.source.encoding, table["dx"].cells()[-2:]) == (encoding, words)


def test_the_encoding_can_be_chosen():
    assert list(read("é,x\n1,2\n".encode("cp1252"), encoding="windows-1255").to_dict()) == ["י", "x"]
    assert all(read("a,x\n1,2\n".encode(encoding), encoding=encoding).rows == 1 for encoding in ENCODINGS)
    assert refusal(b"\xe9,x\n1,2\n", encoding="utf-8").code == "read.wrong_encoding"
    assert refusal("a,x\n1,2\n", encoding="hex").code == "read.unknown_encoding"


def test_excels_separator_line_counts_as_a_row():
    table = read("\ufeffsep=;\r\na,b;x\r\nc,d;2\r\n")
    assert (table.to_dict(), table.source.header_row, table.notices) == ({"a,b": ["c,d"], "x": [2]}, 2, ())


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("1,5;2,5\n3,5;4,5\n", ";"),
        ("Wave 1, final\nHaifa, 2024\ndx;x\n1;2,5\n0;3,5\n", ";"),
        ("dx,x,drugs\n1,2,a;b\n0,3,c;d\n", ","),
        ("name, first\tx\nLevi, Dana\t2\nCohen, Avi\t3\n", "\t"),
        ("1,11\n0,3\n", ","),
    ],
)
def test_the_separator_among_look_alikes(text, separator):
    assert read(text).source.separator == separator


def test_the_separator_can_be_chosen():
    assert read("a:b\n1:2\n", separator=":").to_dict() == {"a": [1], "b": [2]}
    assert refusal("a,b\n1,2\n", separator="ab").code == "read.bad_separator"
    assert refusal("a,b\n1,2\n", decimal=";").code == "read.bad_decimal"


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("block_bytes", [16, 1 << 18])
def test_quoted_cells_match_the_csv_module(monkeypatch, quoting, block_bytes):
    monkeypatch.setattr(fields, "_BLOCK_BYTES", block_bytes)
    rng = random.Random(3)
    texts = ['"' * rng.randrange(3) + f"t{at}" + "".join(rng.choices('א,;"\n', k=4)) + '"' for at in range(300)]
    stream = io.StringIO()
    csv.writer(stream, quoting=quoting).writerows([("note", "x"), *zip(texts, range(300), strict=True)])
    table = read(stream.getvalue())
    assert (table.to_dict(), codes(table)) == ({"note": texts, "x": list(range(300))}, ["line_breaks"])


def test_stray_quotes_swallow_no_rows():
    table = read('note,x\n5\'11",1\n "a,b" ,2\n6" tall,3\n"open,4\nend,5\n')
    assert table.to_dict() == {"note": ["5'11\"", "a,b", '6" tall', '"open', "end"], "x": [1, 2, 3, 4, 5]}


@pytest.mark.parametrize("text", ["dx,x\n1,11\n0,3,5\n1,4\n", "id,dx,x\n\n1,1,11,5\n2,0,3,5\n"])
def test_a_row_longer_than_the_header_is_refused(text):
    notice = refusal(text)
    assert (notice.code, notice.values["row"]) == ("read.long_row", 3)


def test_short_rows_are_reported():
    table = read("dx,x,y\n1,2,3\n0,4\n")
    assert (table["y"].cells(), codes(table)) == ([3, None], ["short_rows"])


def test_row_names_as_r_writes_them():
    table = read('"dx"\t"x"\n"1"\t1\t5\n"2"\t0\t6\n')
    assert (table.to_dict(), codes(table)) == ({"V1": [1, 2], "dx": [1, 0], "x": [5, 6]}, ["row_names"])


def test_a_wide_table():
    names = [f"gene{at}" for at in range(3000)]
    rows = [[(row * at) % 97 / 4 for at in range(3000)] for row in range(30)]
    table = read("\n".join(",".join(map(str, row)) for row in [names, *rows]))
    assert table.to_dict() == dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
