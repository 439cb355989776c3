"""What the scripts say, which needs neither R nor PSPP."""

import re

import pytest

import rocwise
from rocwise.export.scripts import recipe, spss_text
from support.hostile import analyze_hostile, write_csv
from support.reading import xlsx
from support.studies import analyze_example, analyze_groups

COLUMNS = {
    "household": [f"Person {row // 2}" for row in range(24)],
    "ill": [1] * 12 + [0] * 12,
    "a": [row * 7 % 11 + 0.125 for row in range(24)],
    "b": [row * 5 % 13 for row in range(24)],
}
SETTINGS = {"state": "ill", "markers": {"a": "high", "b": "low"}}
each_script = pytest.mark.parametrize("extension", ["R", "sps"])


def script(report, folder, extension):
    return report.export(folder / f"script.{extension}").read_text(encoding="utf-8-sig")


def prose(text):
    return re.sub(r"\n[#*] ", " ", text)


@each_script
def test_a_script_for_a_file_holds_no_data_and_no_folder(tmp_path, extension):
    report = rocwise.analyze(write_csv(tmp_path / "study.csv", COLUMNS), **SETTINGS)
    text = script(report, tmp_path, extension)
    assert "study.csv" in text
    assert not any(secret in text for secret in ("Person", ".125", str(tmp_path)))


@each_script
def test_comments_name_what_differs_and_what_is_left_out(tmp_path, extension):
    text = prose(
        script(rocwise.analyze(COLUMNS, **SETTINGS, cluster="household", partial=(0.8, 1)), tmp_path, extension)
    )
    assert "treats every row as independent" in text
    assert "Partial area" in re.search("not repeated here: (.*)", text)[1]
    assert "Person" not in text


def test_low_markers_get_a_command_of_their_own(tmp_path):
    text = script(rocwise.analyze(write_csv(tmp_path / "s.csv", COLUMNS), **SETTINGS, confidence=0.9), tmp_path, "sps")
    commands = re.findall(r"^ROC (\w+) BY.*?TESTPOS\((\w+)\).*?CI\((\d+)\)", text, re.DOTALL | re.MULTILINE)
    assert commands == [("a", "LARGE", "90"), ("b", "SMALL", "90")]


def test_syntax_for_a_workbook_holds_counts_and_offers_to_read_it(tmp_path):
    (tmp_path / "study.xlsx").write_bytes(xlsx(Data=[["Title"], list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]))
    text = script(rocwise.analyze(tmp_path / "study.xlsx", **SETTINGS), tmp_path, "sps")
    assert "* GET DATA /TYPE=XLSX\n  /FILE='study.xlsx'\n  /SHEET=NAME 'Data'\n  /CELLRANGE=RANGE 'A3:D26'" in text
    rows = [line.split() for line in re.search("BEGIN DATA\n(.*)\nEND DATA", text, re.DOTALL)[1].splitlines()]
    assert {len(row) for row in rows} == {4}  # one marker's score to a row
    assert sum(int(row[3]) for row in rows) == 2 * 24


@each_script
def test_comments_are_in_the_language_of_the_report(tmp_path, extension):
    assert "הופק בתוכנה rocwise" in script(analyze_example("he"), tmp_path, extension)


@each_script
def test_too_much_data_to_hold(tmp_path, extension, monkeypatch):
    monkeypatch.setattr(recipe, "MAX_HELD_VALUES", 10)
    with pytest.raises(rocwise.InputError, match="Save the data as a CSV"):
        script(analyze_groups(range(5, 10), range(7)), tmp_path, extension)


def test_no_line_is_too_long_for_spss_or_holds_a_control_character(tmp_path):
    report = analyze_hostile(language="he")
    labels = dict.fromkeys(report.settings.markers, "😀'" * 300)
    for each in (report, analyze_hostile(labels=labels)):
        text = script(each, tmp_path, "sps")
        assert max(len(line.encode()) for line in text.splitlines()) <= 251
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", text)


def test_variable_names():
    wanted = ["score", "SCORE", "to", "marker1", "is_case", "a b", "ציון", "ends_", "x2"]
    assert spss_text.variable_names(wanted) == ["score", *(f"marker{place}" for place in range(2, 9)), "x2"]
