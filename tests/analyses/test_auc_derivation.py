import json
import math
from fractions import Fraction

import numpy as np
import pytest

import rocwise
from rocwise.analyses import worked_example
from rocwise.api.calculators import run_calculator
from rocwise.i18n import LANGUAGES
from rocwise.page.bridge import Bridge
from rocwise.page.history import File
from support.studies import analyze_example, analyze_groups, analyze_reference, notice_codes

# Score, false positive rate, sensitivity and accuracy.
SWEEP = [
    (None, 0, 0, 0.5),
    (1, 0, 0.2, 0.6),
    (0.75, 0, 0.6, 0.8),
    (0.5, 0.6, 0.8, 0.6),
    (0.25, 0.8, 1, 0.6),
    (0, 1, 1, 0.5),
]
ROADS = {"wins": 18, "ties": 4, "losses": 3, "by_trapezoids": "4/5", "by_pairs": "4/5"}
INCLUDE = ["distributions", "sweep", "roads"]


def said(report):
    return " ".join(report.text().split())


def check_the_worked_example(found, text):
    assert [(row["score"], row["fpr"], row["sensitivity"], row["accuracy"]) for row in found["sweep"]] == SWEEP
    assert (found["roads"], found["auc"], found["transform"]["auc"]) == (ROADS, 0.8, 0.8)
    assert "/ 2 .42 .60 – .80 .20 × (.80 + 1) / 2 .18 .80 – 1 .20 × (1 + 1) / 2 .20 Sum .80" in text
    assert "18 won, 4 tied and 3 lost; with half a point for a tie, that is 20 out of 25, or 4/5" in text
    assert "New value 0.0553 0.1947 0.5000 0.8053 0.9447" in text


def test_the_ten_rows():
    report = run_calculator(worked_example.CALCULATOR, None, {})
    check_the_worked_example(report.to_dict(), said(report))
    assert "0.5 1, 5, 8, 10 1 3" in said(report)


def test_the_same_rows_from_a_file(shared):
    report = analyze_reference(shared, "ten-months", include=INCLUDE, transform="logistic")
    check_the_worked_example(report.to_dict()["markers"][0], said(report))
    assert "0.5 2, 6, 9, 11 1 3" in said(report)  # as the file numbers them, under its header


@pytest.mark.parametrize(("score", "fpr", "sensitivity", "accuracy"), SWEEP)
def test_the_threshold_moves_the_table_and_not_the_area(score, fpr, sensitivity, accuracy):
    found = run_calculator(worked_example.CALCULATOR, None, {"threshold": 2 if score is None else score}).to_dict()
    assert (found["fp"] / 5, found["tp"] / 5, found["accuracy"], found["auc"]) == (fpr, sensitivity, accuracy, 0.8)


def test_the_two_roads_meet_where_counting_every_pair_does():
    chance = np.random.default_rng(12)
    for direction, sign in [("high", 1), ("low", -1)] * 10:
        cases, controls = (chance.integers(0, 12, chance.integers(5, 30)).tolist() for _ in range(2))
        points = [2 * (sign * case > sign * control) + (case == control) for case in cases for control in controls]
        roads = analyze_groups(cases, controls, direction, include="roads", bootstrap=0).to_dict()["markers"][0][
            "roads"
        ]
        assert roads["by_trapezoids"] == roads["by_pairs"] == str(Fraction(sum(points), 2 * len(points)))
        assert [roads[kind] for kind in ("losses", "ties", "wins")] == list(map(points.count, range(3)))


def test_a_long_sweep_is_thinned_without_losing_anyone():
    report = analyze_groups(np.arange(3000) + 500.5, np.arange(4000), include=INCLUDE, bootstrap=0)
    sweep = report.to_dict()["markers"][0]["sweep"]
    assert (len(sweep), sum(row["cases"] for row in sweep), sum(row["controls"] for row in sweep)) == (200, 3000, 4000)
    assert "Of the 7,001 rows, evenly spaced ones are shown" in said(report)


def test_markers_in_the_same_order_are_no_finding():
    scores = np.array([3, 5, 6, 7, 8, 1, 2, 3, 4, 5])
    data = {"ill": [1] * 5 + [0] * 5, "raw": scores, "log": np.log(scores), "other": scores % 4}
    for second, is_said in (("log", True), ("other", False)):
        report = rocwise.analyze(data, state="ill", markers={"raw": "high", second: "high"}, transform="rank")
        assert ("working.transform.same_order" in notice_codes(report)) == is_said


def test_scores_merged_by_rounding_are_owned_up_to():
    report = analyze_groups([2e-30, 4e-30, 5, 6, 7], [-1, 1e-30, 3e-30, 1, 2], transform="log")
    assert "rounding merged some values, leaving 3 fewer" in said(report)


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_exports(tmp_path, language):
    pytest.importorskip("matplotlib")
    report = analyze_example(language, include=INCLUDE, transform="log", bootstrap=0)
    assert report.export(tmp_path / "study.html").read_text(encoding="utf-8").count("4699/5440") == 4
    assert (
        run_calculator(worked_example.CALCULATOR, None, {"language": language})
        .export(tmp_path / "ten.docx")
        .stat()
        .st_size
        > 10_000
    )


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize(
    "scores",
    [
        [4] * 10,
        [1e308, 1.7e308, 5, 6, 7, -1.7e308, 0, 1, 2, 3],
        [math.inf, 2, 3, 4, 5, -math.inf, 0, 1, 2, 3],
        [1 + 2**-52] * 5 + [1] * 5,
        [5e-324 * step for step in range(10)],
        np.random.default_rng(13).lognormal(0, 2, 1000).tolist(),
    ],
)
def test_every_stop_of_the_slider_gives_a_screen(scores, direction):
    bridge = Bridge()
    rows = "".join(f"{int(2 * row < len(scores))},{score!r}\n" for row, score in enumerate(scores))
    bridge.session.open(File("study.csv", f"ill,score\n{rows}".encode()))

    def show(**changes):
        screen, _ = bridge.edit([], [{"name": name, "value": value} for name, value in changes.items()])
        assert (screen["state"], screen["alert"]) == ("done", "")
        return [json.loads(chart) for chart in screen["figures"]]

    charts = show(state="ill", markers={"score": direction}, **{"@tab": "working"})
    line = next(mark for mark in charts[1]["marks"][0] if mark["control"])
    # No threshold lies past an infinite score, so that study cannot reach the first stop.
    for stop in range(math.inf in scores, len(line["x"]), 1 + len(line["x"]) // 12):
        changes = {line["control"]: line["values"][stop], "transform": ("log", "logistic", "rank")[stop % 3]}
        dot = show(**changes)[1]["marks"][0][-1]
        assert (dot["x"], dot["y"]) == ([line["x"][stop]], [line["y"][stop]])
