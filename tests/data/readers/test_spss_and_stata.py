"""Our own files in every variant, round trips through other writers, and seeded damage."""

import random
import tracemalloc

import numpy as np
import pytest

from rocwise.data.dataset import Limit
from rocwise.data.readers import read_bytes, read_path, spss_cases
from rocwise.problems import InputError
from support.binary_files import dta, sav
from support.reading import read, refusal

ROWS = [(1, 1.5, "חיפה", 2), (0, 99, "Tel Aviv-Yafo", 1), (None, 950, "", 3), (1, -7, "חיפה", 1)]
RELEASES = [113, 114, 115, 117, 118, 119]


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("compression", [0, 1, 2])
@pytest.mark.parametrize("declared_rows", [None, -1])
def test_spss_variants(monkeypatch, order, compression, declared_rows):
    monkeypatch.setattr(spss_cases, "_PIECE_BYTES", 21)
    table = read(sav(ROWS * 5, order, compression, declared_rows))
    assert table.to_dict() == {
        "state": [1, 0, None, 1] * 5,
        "screening_score": [1.5, None, None, -7] * 5,
        "site": ["חיפה", "Tel Aviv-Yaf", None, "חיפה"] * 5,
        "count": [2, 1, 3, 1] * 5,
    }
    assert (table.weight, table["state"].label, table["state"].value_labels) == ("count", "אבחנה", {"1": "חולה"})


def test_a_code_page_that_the_file_does_not_name():
    assert read(sav(ROWS, code_page=2))["state"].label == "אבחנה"
    assert read(sav(ROWS, code_page=1252), encoding="cp1255")["state"].label == "אבחנה"


def test_laboratory_results_in_a_string_variable():
    column = read(sav([(1, 1, text, 1) for text in ("1.5", "<0.05", "NA", "3")]))["site"]
    assert (column.cells(), column.limits) == ([1.5, "<0.05", None, 3], {"<0.05": Limit("below", 0.05)})


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("release", RELEASES)
def test_stata_variants(release, order):
    table = read(dta(release, order))
    assert table.to_dict() == {"state": [1, 0, None], "score": [1.5, -2, None], "note": ["north", "south", None]}
    assert (table["state"].label, table["state"].value_labels) == ("Diagnosis", {"1": "ill", "a": "refused"})


@pytest.mark.parametrize("data", [*(sav(ROWS, compression=each) for each in range(3)), dta(118)], ids=range(4))
def test_a_file_cut_short_is_refused(data):
    assert {refusal(data[:size]).code for size in range(40, len(data) - 12)} == {"read.damaged"}


def test_a_row_count_beyond_the_limit_is_refused_before_reading():
    assert refusal(sav(ROWS, declared_rows=2**31 - 1)).code == "read.too_many_rows"


@pytest.mark.parametrize("seed", range(6))
def test_seeded_damage_ends_in_a_table_or_a_message(seed):
    rng = random.Random(seed)
    original = sav(ROWS, "<>"[seed % 2], seed) if seed < 3 else dta([114, 117, 119][seed - 3], "<>"[seed % 2])
    places = [at for at in range(len(original)) if original[max(0, at - 4) : at + 4].strip(b"\0 ")]
    outcomes = set()
    read(original)
    tracemalloc.start()
    try:
        for _ in range(250):
            data = bytearray(original)
            for at in rng.sample(places, rng.randint(1, 3)):
                data[at : at + rng.choice([0, 1, 1, 1, 1, 1, 4])] = [rng.choice([0, 1, 127, 255, rng.randrange(256)])]
            try:
                table = read_bytes(bytes(data), encoding="cp1255")
                outcomes.add(all(len(cells) == table.rows for cells in table.to_dict().values()))
            except InputError as error:
                outcomes.add("refused" if str(error) else None)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
    assert outcomes == {True, "refused"}


def made_up_frame(seed, longest):
    pd, rng = pytest.importorskip("pandas"), np.random.default_rng(seed)
    rows = int(rng.integers(3, 400))
    letters = list("abcé" if longest < 100 else "abcéאב🙂")
    frame = pd.DataFrame(
        {
            "state": rng.integers(0, 2, rows).astype(np.int8),
            "a_rather_long_marker_name": np.where(rng.random(rows) < 0.2, np.nan, rng.normal(size=rows) * 1e3),
            "whole": rng.integers(-200, 200, rows).astype(np.int32),
            "note": ["".join(rng.choice(letters, rng.integers(1, longest))) for _ in range(rows)],
            "last": rng.random(rows).round(2),
        }
    )
    return frame, frame.astype(object).where(frame.notna(), None).to_dict("list")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"row_compress": True}, {"compress": True}])
def test_round_trip_through_pyreadstat_as_spss(tmp_path, seed, options):
    pyreadstat = pytest.importorskip("pyreadstat")
    frame, expected = made_up_frame(seed, 8 + 150 * seed)
    labels = {"column_labels": {"state": "אבחנה"}, "variable_value_labels": {"state": {0: "בריא", 1: "חולה"}}}
    missing = {"whole": [{"lo": 100, "hi": 200}, -1]}
    pyreadstat.write_sav(frame, tmp_path / "made-up", missing_ranges=missing, **labels, **options)
    expected["whole"] = [None if value >= 100 or value == -1 else value for value in expected["whole"]]
    table = read_path(tmp_path / "made-up")
    assert table.to_dict() == expected
    assert (table["state"].label, table["state"].value_labels) == ("אבחנה", {"0": "בריא", "1": "חולה"})


@pytest.mark.parametrize("version", [8, 10, 12, 13, 14, 15])
def test_round_trip_through_pyreadstat_as_stata(tmp_path, version):
    pyreadstat = pytest.importorskip("pyreadstat")
    frame, expected = made_up_frame(version, 30)
    pyreadstat.write_dta(frame, tmp_path / "made-up", version=version)
    assert read_path(tmp_path / "made-up").to_dict() == expected


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_round_trip_through_pandas_as_stata(tmp_path, version, order):
    frame, expected = made_up_frame(version, 30 if version < 118 else 900)
    options = {"convert_strl": ["note"]} if version > 114 else {}
    labels = {"state": {0: "well", 1: "ill"}}
    frame.to_stata(
        tmp_path / "made-up", write_index=False, version=version, byteorder=order, value_labels=labels, **options
    )
    table = read_path(tmp_path / "made-up", encoding="latin-1" if version == 114 else None)
    assert (table.to_dict(), table["state"].value_labels) == (expected, {"0": "well", "1": "ill"})


@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ","), ("\t", ","), ("|", ".")])
def test_round_trip_through_pandas_as_text(separator, decimal):
    frame, expected = made_up_frame(ord(separator), 200)
    assert read(frame.to_csv(index=False, sep=separator, decimal=decimal)).to_dict() == expected
