"""Screening many markers, against scipy, R and the analysis of one marker."""

import csv
import io
import json
import zipfile

import numpy as np
import pytest

import rocwise
from rocwise.cli import main
from rocwise.data.example_screening import screening_choices, screening_columns
from rocwise.i18n import Translator
from support.running_scripts import run_r

ROWS = 60
TRUTH = (np.arange(ROWS) % 3 == 0).astype(int)


def markers(count=40):
    """Continuous, tied and skewed, in both directions, and with gaps."""
    random, made = np.random.RandomState(8), {}
    for at in range(count):
        values = 20 + random.normal(size=ROWS) + TRUTH * (at % 5 - 2) * 0.6
        values = [values, values.round(), np.exp(values - 20).round(4)][at % 3]
        made[f"m{at}"] = np.where(random.uniform(size=ROWS) < 0.1 * (at % 2), np.nan, values)
    return made


def screen(columns, **keywords):
    return rocwise.screen({"y": TRUTH, **columns}, state="y", positive=1, **keywords)


def question(columns, **keywords):
    with pytest.raises(rocwise.InputError) as caught:
        screen(columns, **keywords)
    return caught.value


def saved(columns, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = zip(TRUTH, *columns.values(), strict=True)
        csv.writer(file).writerows([["y", *columns], *([("" if x != x else x) for x in row] for row in rows)])
    return path


def assert_as_scipy(record, columns):
    stats = pytest.importorskip("scipy.stats")
    assert {row["name"] for row in record["markers"]} == set(columns)
    p_values = []
    for row in record["markers"]:
        values = columns[row["name"]]
        cases, controls = (values[(each == TRUTH) & ~np.isnan(values)] for each in (1, 0))
        u, p = stats.mannwhitneyu(cases, controls, method="asymptotic", use_continuity=False)
        assert row["n"] == {"cases": len(cases), "controls": len(controls)}
        assert [row["auc"], row["p"]] == pytest.approx([u / len(cases) / len(controls), p], rel=1e-10)
        p_values.append(p)
    assert [row["q"] for row in record["markers"]] == pytest.approx(stats.false_discovery_control(p_values), rel=1e-10)
    assert p_values == pytest.approx(sorted(p_values), rel=1e-10)


@pytest.mark.native
def test_the_library_against_scipy():
    assert_as_scipy(screen(markers(700)).to_dict(), markers(700))


@pytest.mark.native
def test_the_command_against_scipy(tmp_path, capsys):
    arguments = ["screen", str(saved(markers(), tmp_path / "wide.csv")), "--state", "y", "--positive", "1", "--json"]
    assert main(arguments) == 0
    assert_as_scipy(json.loads(capsys.readouterr().out), markers())
    assert main([*arguments, "--best", "2"]) == 0
    full = json.loads(capsys.readouterr().out)
    assert (len(full["markers"]), full["selected_from"]) == (2, 40)


@pytest.mark.parametrize("interval", [None, "delong", "logit", "score"])
def test_each_marker_as_it_would_be_analysed_alone(interval):
    columns = {**markers(9), "apart": TRUTH + 20.0, "under": 20.0 - TRUTH}
    columns["signed"] = np.where(np.arange(ROWS) == 0, -np.inf, columns["m0"] - 20)
    columns["last bits"] = 0.3 + np.spacing(0.3) * (np.arange(ROWS) * 7 % 11 + TRUTH)
    for name, ours in screen(columns, interval=interval, confidence=0.9).markers.items():
        keywords = {"markers": {name: "high"}, "interval": interval, "confidence": 0.9, "bootstrap": 0}
        (alone,) = rocwise.analyze({"y": TRUTH, name: columns[name]}, state="y", **keywords).to_dict()["markers"]
        assert [ours.auc, *ours.ci, ours.p] == pytest.approx([alone["auc"], *alone["ci"], alone["mann_whitney"]["p"]])


def test_weights_count_as_repeated_rows_and_excluded_rows_not_at_all():
    columns, weights = markers(6), np.arange(ROWS) % 4
    state = np.where(np.arange(ROWS) == 1, np.nan, TRUTH)
    weighted = rocwise.screen({"y": state, "w": weights, **columns}, state="y", weight="w")
    rows = np.repeat(np.arange(ROWS), weights * ~np.isnan(state))
    repeated = rocwise.screen({name: values[rows] for name, values in {"y": TRUTH, **columns}.items()}, state="y")
    for name, marker in repeated.markers.items():
        ours = weighted.markers[name]
        assert [ours.cases, ours.auc, *ours.ci, ours.q] == pytest.approx(
            [marker.cases, marker.auc, *marker.ci, marker.q]
        )
    assert weighted.to_dict()["n"]["excluded"] == 1


def test_every_column_is_accounted_for():
    sparse = np.where(np.arange(ROWS) < 8, np.arange(ROWS), np.nan)
    others = {"flat": np.full(ROWS, 2.0), "sparse": sparse, "id": np.arange(ROWS), "site": ["a", "b"] * (ROWS // 2)}
    report = screen({**markers(5), **others})
    assert list(report.markers)[-2:] == ["flat", "sparse"]
    assert report.to_dict()["markers"][-1]["q"] is None
    assert {notice.code: notice.values["columns"] for notice in report.notices if "columns" in notice.values} == {
        "screening.identifiers": ["id"],
        "screening.untested": ["flat", "sparse"],
        "screening.not_numeric": ["site"],
    }
    assert report.result.tested == 6
    assert "sparse" in report.text()


def test_a_text_or_a_code_is_asked_about_once_for_every_column():
    plain = {name: np.nan_to_num(values, nan=20.5) for name, values in markers(30).items() if int(name[1:]) % 3 == 0}
    typed = {
        name: ["<LOD" if x < 19 else 999 if at == 5 else x for at, x in enumerate(values)]
        for name, values in plain.items()
    }
    asked = question(typed).notices
    assert [notice.code for notice in asked] == ["screening.ask.real", "screening.ask.lowest"]
    report = screen(typed, read_as={"999": "missing", "<lod": "lowest"})
    meant = {
        name: np.where(np.arange(ROWS) == 5, np.where(v < 19, 0, np.nan), v * (v >= 19)) for name, v in plain.items()
    }
    assert report.to_dict()["markers"] == screen(meant).to_dict()["markers"]
    assert "<lod were ranked together" in " ".join(report.text().split())
    best, *_ = report.analyze_best(1, bootstrap=0).markers.values()
    assert abs(best.auc - 0.5) == pytest.approx(abs(report.result.marker(0).auc - 0.5))
    assert question(plain, read_as={"999": "missing"}).code == "screening.no_such_value"


def test_a_short_code_in_one_column_of_many_is_taken_for_chance_and_said():
    odd = np.where(np.arange(ROWS) < 2, 99, np.arange(ROWS) % 7 + 10)
    assert question({**markers(5), "odd": odd}).code == "screening.ask.real"
    report = screen({**markers(), "odd": odd})
    (notice,) = (each for each in report.notices if each.code == "screening.chance_codes")
    assert report.markers["odd"].cases == 20
    assert screen({**markers(), "odd": odd}, **notice.fixes[0].changes).markers["odd"].cases == 19


def test_repeated_subjects_are_brought_to_one_row():
    columns = {**markers(3), "patient_id": np.arange(ROWS) % 30}
    error = question(columns, cluster="patient_id")
    report = screen(columns, cluster="patient_id", **error.notice.fixes[0].changes)
    assert report.markers["m0"].cases == 10


@pytest.mark.parametrize("keywords", [{"markers": ["m0"]}, {"prevalence": 0.1}, {"group": "m1"}], ids=str)
def test_a_setting_of_the_full_analysis_is_refused(keywords):
    assert question(markers(3), **keywords).code == "design.other_setting"


@pytest.mark.parametrize("style", ["apa", "medical"])
@pytest.mark.parametrize(("language", "optimistic"), [("en", "optimistic"), ("he", "אופטימיים")])
def test_the_best_go_into_a_report_that_says_so(language, optimistic, style):
    words = Translator(language)
    found = rocwise.screen(screening_columns(words), **screening_choices(words), language=language, style=style)
    assert optimistic in found.findings and "Benjamini" in found.text()
    report = found.analyze_best(5, bootstrap=0)
    assert list(report.markers) == list(found.markers)[:5]
    assert min(curve.auc for curve in report.markers.values()) > 0.6
    assert "400" in report.findings and optimistic in report.findings


@pytest.mark.native
def test_the_workbook_holds_every_marker_as_text(tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    report = screen({**markers(), "=1+<b>&": np.full(ROWS, 1.0)})
    data = report.export(tmp_path / "ranking.xlsx").read_bytes()
    _, *rows = openpyxl.load_workbook(io.BytesIO(data))["All markers"].iter_rows(values_only=True)
    assert [row[0] for row in rows] == list(report.markers)
    best = report.result.marker(0)
    assert rows[0][2:] == (1, best.cases, best.controls, best.auc, *best.ci, best.p, best.q)
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet2.xml")


@pytest.mark.native
@pytest.mark.parametrize("is_file", [True, False])
def test_the_r_script_repeats_the_ranking(tmp_path, is_file):
    columns = {**markers(), "flat": np.full(ROWS, 1.0)}
    report = rocwise.screen(saved(columns, tmp_path / "wide.csv") if is_file else {"y": TRUTH, **columns}, state="y")
    theirs, _ = run_r(report, tmp_path, ("ranking",))
    assert ("HOLDS DATA" in (tmp_path / "analysis.R").read_text(encoding="utf-8")) != is_file
    for row in theirs["ranking"][:-1]:
        ours = report.markers[row["marker"]]
        assert [row["auc"], row["p"], row["q"]] == pytest.approx([ours.auc, ours.p, ours.q], rel=1e-9)
