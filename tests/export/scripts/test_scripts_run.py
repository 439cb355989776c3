"""Each script is run as it stands, and must give the report's numbers."""

import shutil
from pathlib import Path

import pytest

import rocwise
from support.hostile import analyze_hostile, hostile_columns, write_csv
from support.reading import xlsx
from support.running_scripts import check_pspp, check_r, run_r
from support.studies import analyze_example, analyze_groups, analyze_reference

pytestmark = pytest.mark.native
in_both = pytest.mark.parametrize("check", [check_r, check_pspp], ids=["R", "PSPP"])

CASES, CONTROLS = [11, 14, 9, 17, 12, 20, 8, 15], [3, 6, 9, 2, 7, 12, 5, 4, 8, 10]
PLAIN = {"state": "diagnosis", "positive": 1, "markers": {"score": "high"}}
HEBREW = {"state": "אבחנה", "markers": {"ציון": "high"}, "language": "he"}
SAVED_AWKWARDLY = {
    "clean.csv": PLAIN,
    "hebrew-windows-title.csv": HEBREW,
    "hebrew-1255.sav": {**HEBREW, "positive": 1},
    "old-mac-blank-header.csv": PLAIN,
    "excel-unicode-text.txt": {"state": "Diagnosis", "markers": {"Score": "high"}},
    "below-detection.csv": PLAIN,
    "missing-codes.csv": {**PLAIN, "missing": {"score": [999]}},
    "one-or-blank.csv": {**PLAIN, "empty_is_negative": True},
    "rating-counts.csv": {"state": "abnormal", "markers": {"rating": "high"}, "weight": "count"},
    "two-groups-side-by-side.tsv": {"cases_column": "patients", "controls_column": "controls"},
}


def reads_the_file(folder, name):
    (script,) = folder.glob("analysis.*")
    text = script.read_text(encoding="utf-8-sig")
    return "BEGIN DATA" not in text and "held <-" not in text and name in text


@in_both
@pytest.mark.parametrize("name", SAVED_AWKWARDLY)
def test_files_saved_awkwardly(shared, tmp_path, check, name):
    check(rocwise.analyze(shutil.copy(shared / "inputs" / name, tmp_path), **SAVED_AWKWARDLY[name]), tmp_path)
    # UTF-16, lines that end in CR alone, and Hebrew words in an encoding that GET DATA cannot name.
    is_beyond_pspp = name.startswith(("excel-unicode", "old-mac", "hebrew-windows"))
    assert reads_the_file(tmp_path, name) == (check is check_r or not is_beyond_pspp)


@in_both
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("asah", {"confidence": 0.9, "thresholds": {"s100b": 0.2}, "prevalence": 0.1}),
        ("birthwt", {"criterion": "corner"}),
        ("delong-sas", {"criterion": "cost", "cost_ratio": 3}),
        ("pima", {"criterion": "sensitivity", "min_sensitivity": 0.8}),
        ("asah", {"criterion": "specificity"}),
    ],
)
def test_reference_studies(shared, tmp_path, check, name, settings):
    shutil.copy(shared / "reference" / f"{name}.csv", tmp_path)
    check(analyze_reference(shared, name, **settings), tmp_path)
    assert reads_the_file(tmp_path, f"{name}.csv")


def untidy_rows():
    """A title, a blank row among the data, every kind of exclusion, and a total below."""
    states = ["Ill", " ILL", "ill ", "severe"] * 4 + ["well"] * 16 + ["unsure", "N/A", "well", "well", "well"]
    grades = ["low", "mid", "high", "High"] * 4 + ["low", "low", "mid", "high"] * 4 + ["low"] * 5
    assay = [f"{(row * 7) % 13 + 4 * (row < 16) + 2}.5" for row in range(37)]
    assay[3], assay[17], assay[20], assay[21], assay[34], assay[35] = ">20", "<2", "< 2", "1.5", "haemolysed", "-99"
    sites = ["north", "south"] * 18 + [""]
    body = [
        [f"P{row}", state, "", value, grade, -((row * 5) % 11) - 3 * (row < 16), row % 3 + (row > 2), site]
        for row, (state, value, grade, site) in enumerate(zip(states, assay, grades, sites, strict=True))
    ]
    head = ["id", "state", "", "assay", "grade", "mood", "count", "site"]
    return [["Study 7"], [], head, *body[:9], [], *body[9:], [], ["Total", "", "", 300, "", -200, 70]]


UNTIDY = {
    "state": "state",
    "positive": ["ill", "severe"],
    "negative": "well",
    "excluded": "unsure",
    "markers": {"assay": "high", "grade": "high", "mood": "low"},
    "levels": {"grade": ["low", "mid", "high"]},
    "limits": {"assay": "tie"},
    "text_as_missing": ["assay"],
    "missing": {"assay": [-99]},
    "weight": "count",
    "group": "site",
}


@in_both
@pytest.mark.parametrize(("separator", "decimal"), [(",", "."), (";", ","), ("\t", ".")])
def test_every_recode_and_exclusion(tmp_path, check, separator, decimal):
    lines = (separator.join(str(cell).replace(".", decimal) for cell in row) for row in untidy_rows())
    (tmp_path / "it's.csv").write_text("\r\n".join(lines), encoding="utf-8-sig", newline="")
    report = rocwise.analyze(tmp_path / "it's.csv", **UNTIDY)
    assert len({each["reason"] for each in report.to_dict()["exclusions"]}) == 4
    check(report, tmp_path)
    assert reads_the_file(tmp_path, "s.csv")


@in_both
def test_a_column_per_group(tmp_path, check):
    path = write_csv(tmp_path / "groups.csv", {"well": CONTROLS, "id": range(10), "ill": [*CASES, "<2", ""]})
    check(rocwise.analyze(path, cases_column="ill", controls_column="well"), tmp_path)
    assert reads_the_file(tmp_path, "groups.csv")


@in_both
def test_workbook(tmp_path, check):
    rows = [["", *row] for row in untidy_rows()]
    (tmp_path / "מחקר.xlsx").write_bytes(xlsx(About=[["Read me"]], Data=rows))
    check(rocwise.analyze(tmp_path / "מחקר.xlsx", **UNTIDY), tmp_path)
    assert reads_the_file(tmp_path, "מחקר.xlsx") == (check is check_r)


@in_both
@pytest.mark.parametrize("extension", ["sav", "dta"])
def test_labelled_files(tmp_path, check, extension):
    pyreadstat, pandas = pytest.importorskip("pyreadstat"), pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {
            "number1": [0.1 * score for score in CASES + CONTROLS] + [99, 1],
            "is_case": ["ill"] * 8 + ["well"] * 11 + ["?!"],
            "assay": ["<3" if score < 3 else str(score * 7 % 19 + 3) for score in [*CASES, *CONTROLS, 4]] + ["88"],
        }
    )
    settings = {"state": "is_case", "positive": "ill", "markers": {"number1": "high", "assay": "low"}}
    if extension == "sav":
        pyreadstat.write_sav(
            frame, tmp_path / "study.sav", missing_ranges={"number1": [99], "is_case": ["?!"], "assay": ["88"]}
        )
    else:
        pyreadstat.write_dta(frame, tmp_path / "study.dta")
        settings["missing"] = {"number1": [99], "is_case": ["?!"], "assay": [88]}
    report = rocwise.analyze(tmp_path / f"study.{extension}", **settings)
    assert report.to_dict()["n"] == {"cases": 8, "controls": 10, "excluded": 2}
    check(report, tmp_path)
    assert reads_the_file(tmp_path, f"study.{extension}") == (check is check_r or extension == "sav")


@in_both
def test_string_variables_that_hold_only_digits(tmp_path, check):
    pyreadstat, pandas = pytest.importorskip("pyreadstat"), pytest.importorskip("pandas")
    columns = {"diagnosis": [1] * 8 + [0] * 12, "score": [*CASES, *CONTROLS, 88, ""], "count": [1, 2] * 10}
    frame = pandas.DataFrame(columns).astype(str)
    pyreadstat.write_sav(frame, tmp_path / "study.sav", missing_ranges={"score": ["88"]})
    report = rocwise.analyze(tmp_path / "study.sav", **PLAIN, weight="count")
    assert report.to_dict()["n"] == {"cases": 12, "controls": 15, "excluded": 3}
    check(report, tmp_path)
    assert reads_the_file(tmp_path, "study.sav")


@in_both
@pytest.mark.parametrize(
    "spell",
    [
        lambda score: f'"{score * 150:,}.5"',
        lambda score: f"{score * 3}%",
        lambda score: f"{score - 9}".replace("-", "−"),
        lambda score: f'"{score},5"' if score % 2 else f"{score}.5",
        lambda score: {20: "inf", 2: "-Inf"}.get(score, f"{score}e-3"),
    ],
    ids=["thousands", "percentages", "minus signs", "both decimal marks", "infinite"],
)
def test_spellings_of_numbers(tmp_path, check, spell):
    rows = [f"{int(row < 8)},{spell(score)},5'11\"" for row, score in enumerate(CASES + CONTROLS)]
    (tmp_path / "study.csv").write_text("\n".join(["diagnosis,score,height", *rows]), encoding="utf-8")
    check(rocwise.analyze(tmp_path / "study.csv", **PLAIN), tmp_path)


@in_both
@pytest.mark.parametrize("language", ["en", "he"])
def test_data_from_memory(tmp_path, check, language):
    check(analyze_example(language), tmp_path)


@in_both
def test_no_cutoff_beats_chance(tmp_path, check):
    report = analyze_groups([1, 2, 3, 4, 5], [3, 4, 5, 6, 7])
    assert report.to_dict()["markers"][0]["youden"] is None
    check(report, tmp_path)


@in_both
@pytest.mark.parametrize("line_breaks", [True, False])
def test_hostile_text_runs_nothing(tmp_path, check, line_breaks):
    columns = {name if line_breaks else name.replace("\n", " "): cells for name, cells in hostile_columns().items()}
    path = write_csv(tmp_path / 'a\'); system("touch hacked") #.csv', columns)
    check(analyze_hostile(path), tmp_path)
    assert not (tmp_path / "hacked").exists()
    assert reads_the_file(tmp_path, "#.csv") == (check is check_r or not line_breaks)


def test_r_warns_when_the_file_has_changed(tmp_path):
    columns = {"diagnosis": [1] * 8 + [0] * 10, "score": CASES + CONTROLS}
    report = rocwise.analyze(write_csv(tmp_path / "study.csv", columns), **PLAIN)
    write_csv(tmp_path / "study.csv", {**columns, "score": CONTROLS + CASES})
    assert "differ from the report" in run_r(report, tmp_path)[1]


def test_r_restores_single_precision_scores(tmp_path):
    pandas = pytest.importorskip("pandas")
    scores = pandas.Series([each / 10 for each in CASES + CONTROLS], dtype="float32")
    pandas.DataFrame({"diagnosis": [1] * 8 + [0] * 10, "score": scores}).to_stata(tmp_path / "study.dta")
    check_r(rocwise.analyze(tmp_path / "study.dta", **PLAIN, thresholds={"score": 0.9}), tmp_path)
    assert reads_the_file(tmp_path, "study.dta")


@in_both
def test_a_filter_variable(tmp_path, check):
    path = shutil.copy(Path(__file__).parents[2] / "data/study/traps/filter-variable.sav", tmp_path)
    check(rocwise.analyze(path, state="y", markers=["x"], filter="filter_$"), tmp_path)
    assert reads_the_file(tmp_path, "filter-variable.sav")


@in_both
def test_laboratory_text(tmp_path, check):
    scores = [*CASES, "12.5*", ">ULOQ", "BDL", *CONTROLS, "1.5 L", "BDL", "clotted"]
    path = write_csv(tmp_path / "lab.csv", {"ill": [1] * 11 + [0] * 13, "a": scores})
    answers = {
        "text_as_number": ["12.5*", "1.5 L"],
        "text_as_lowest": "BDL",
        "text_as_highest": ">ULOQ",
        "missing": "clotted",
    }
    check(
        rocwise.analyze(path, state="ill", markers=["a"], **{key: {"a": texts} for key, texts in answers.items()}),
        tmp_path,
    )
    assert reads_the_file(tmp_path, "lab.csv")
