"""Files that cannot be read get a message, and plain files load no more than they need."""

import gzip
import io
import random
import subprocess
import sys
import zipfile

import pytest

from rocwise.data.readers import limits, read_bytes, read_path
from rocwise.problems import InputError
from support.binary_files import dta, sav
from support.reading import read, refusal, xlsx


def zipped(name):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, "<document/>")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"%PDF-1.7\n1 0 obj", "foreign"),
        (gzip.compress(b"a,b\n1,2\n"), "foreign"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(500), "foreign"),
        (zipped("word/document.xml"), "foreign"),
        (b"<html><p>1", "markup"),
        (b'[{"dx": 1}]', "markup"),
        (b"\x1c" + bytes(7) + b"ENCRYPTEDSAV\x15" + bytes(99), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_foreign_files(data, code):
    assert refusal(data).code == f"read.{code}"


@pytest.mark.parametrize(
    ("data", "name", "program"),
    [
        (bytes(12) + b"\xc2\xea\x81\x60" + bytes(99), "", "sas"),
        (b"HEADER RECORD*******LIBRARY", "", "sas"),
        (gzip.compress(b"RDX3\nX\n"), "study.RData", "r"),
        (b"RDX3\nX\n", "", "r"),
        (b'<?xml version="1.0"?>\n<GraphPadPrismFile><Table>', "", "prism"),
        (zipped("xdata.json"), "study.omv", "jamovi"),
        (zipped("analyses.json"), "study.jasp", "jasp"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_programs_file_is_named(data, name, program):
    assert refusal(data, name=name).code == f"read.export_from.{program}"


def test_paths(tmp_path, monkeypatch):
    path = tmp_path / "study.csv"
    assert refusal(path, read_path).code == "read.no_such_file"
    assert refusal(tmp_path, read_path).code == "read.folder"
    path.write_text("a;b\n1;2\n")
    assert (read_path(str(path)).source.name, read_path(path, header_row=0).rows) == ("study.csv", 2)
    monkeypatch.setattr(limits, "MAX_BYTES", 5)
    assert refusal(path, read_path).code == "read.too_big"


@pytest.mark.parametrize(
    ("limit", "code"),
    [("MAX_ROWS", "too_many_rows"), ("MAX_COLUMNS", "too_many_columns"), ("MAX_CELLS", "too_many_cells")],
)
def test_limits_hold_for_every_format(monkeypatch, limit, code):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(limits, "_ROWS_AROUND", 0)
    files = [
        "a,b,c\n" + "1,2,3\n" * 3,
        xlsx(data=[[1, 2, 3]] * 3),
        dta(118),
        sav([(1, 1, "", 1)] * 3, declared_rows=-1),
    ]
    assert {refusal(data).code for data in files} == {f"read.{code}"}


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    files = [xlsx(data=[[1]]), sav([(1, 1, "", 1)] * 9, compression=2, declared_rows=-1)]
    assert {refusal(data).code for data in files} == {"read.too_big_unpacked"}


def test_any_jumble_of_cells_ends_in_a_table_or_a_message():
    rng = random.Random(4)
    pieces = [*',,,;\t|\n\n\n\r"" .-<%e', "1", "23", "456", "NA", "Total", "ill", "א", "mg/dL", "\u200f", "sep=;\n"]
    outcomes = set()
    for _ in range(600):
        text = "".join(rng.choices(pieces, k=rng.randrange(40)))
        try:
            table = read(text, header_row=rng.choice([None, None, 0, 2]))
            outcomes.add(all(len(cells) == table.rows for cells in table.to_dict().values()))
        except InputError as error:
            outcomes.add("refused" if str(error) else None)
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("module", "data"), [("chardet", "é,x\n1,2\n".encode()), ("python_calamine", xlsx(a=[[1]]))], ids=["text", "xlsx"]
)
def test_a_library_that_is_not_loaded_yet_is_left_for_the_page_to_fetch(monkeypatch, module, data):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "rocwise.data.readers.workbook", raising=False)
    with pytest.raises(ModuleNotFoundError) as caught:
        read_bytes(data)
    assert caught.value.name == module


@pytest.mark.native
def test_a_plain_csv_imports_no_other_reader():
    code = "import sys; from rocwise.data.readers import read_bytes; read_bytes(b'a,b\\n1,2'); print(*sys.modules)"
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "rocwise.data.readers.delimited" in loaded
    assert not loaded & {
        "chardet",
        "python_calamine",
        "pandas",
        "rocwise.data.readers.spss",
        "rocwise.data.readers.stata",
    }


def test_blank_rows_at_the_end_do_not_count_against_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    assert read("a,b,c\n1,2,\n" + ",,\n" * 5000).to_dict() == {"a": [1], "b": [2], "c": [None]}


def test_distinct_texts_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXTS", 100)
    assert refusal("id\n" + "".join(f"P{at}\n" for at in range(50_000))).code == "read.too_many_texts"
