"""Where the cautions stand, what the tables show, and the view of any threshold."""

import numpy as np
import pytest

import rocwise
from rocwise.analyses.contents import SECTIONS
from rocwise.document.blocks import Caution, ReportTable, printed
from rocwise.document.text import plain
from rocwise.i18n import Translator
from rocwise.page.view_state import ViewState
from rocwise.page.views.thresholds import explorer
from rocwise.page.views.viewing import Viewing
from support.studies import analyze_groups, notice_codes, tied_scores

CASES, CONTROLS = [4, 6, 8, 9, 10], [1, 2, 3, 5, 7]


def tables(blocks):
    return [block for block in printed(blocks) if isinstance(block, ReportTable)]


def cells(table):
    return [list(map(plain, row)) for row in table.rows]


def on_screen(report, **changes):
    return tables(explorer(Viewing(report._analysis, ViewState().changed(changes), Translator(), Translator())))


def test_each_caution_follows_the_table_it_concerns():
    data = {"state": [1] * 5 + [0] * 5, "x": CASES + CONTROLS, "y": [1, 0, 0, 0, 0, 1, 1, 0, 0, 0]}
    choices = {"thresholds": {"y": 1}, "bootstrap": 0, "contents": {"participants": "report"}}
    report = rocwise.analyze(data, state="state", markers={"x": "high", "y": "high"}, **choices)
    found, table = {}, None
    for block in printed(report._document.blocks):
        table = block.name if isinstance(block, ReportTable) else table
        if isinstance(block, Caution):
            found.setdefault(table, []).append(block.code)
    assert found == {
        "participants": ["participants.small_group"],
        "areas": ["area.below_chance"],
        "cutoffs": ["cutoff.chosen_on_data", "cutoff.tied"],
        "predictive_values": ["cutoff.sample_prevalence"],
        "comparisons": ["comparison.not_equivalence"],
    }


def test_a_study_planned_beforehand_gets_no_caution():
    assert notice_codes(analyze_groups(CASES * 6, CONTROLS * 6, thresholds={"score": 6}, prevalence=0.1)) == []


def test_the_area_and_cutoff_tables():
    report = analyze_groups(CASES, CONTROLS, thresholds={"score": 6}, bootstrap=0)
    _, areas, cutoffs, predictive, overall = tables(report._document.blocks)
    assert cells(areas) == [["score", "Higher", ".880", "[.473, .984]", ".113", ".111", "1.86", ".063", ".760"]]
    assert [row[1:7] for row in cells(cutoffs)] == [
        ["≥ 6", "prespecified", "4", "1", "1", "4"],
        ["≥ 3.5 (4 or more)", "by Youden’s index", "5", "2", "0", "3"],
    ]
    assert cells(predictive)[0][2:] == [*[".800 [.284, .995]"] * 2, "4.00 [0.66, 24.37]", "0.25 [0.04, 1.52]"]
    assert cells(overall)[0][2:] == [".800 [.444, .975]", "16.00 [0.72, 354.80]", ".600 [.104, 1.000]"]


@pytest.mark.parametrize(
    ("scale", "direction", "rule"),
    [(1, "high", "≥ 3.5 (4 or more),"), (-1, "low", "≤ −3.5 (−4 or less),"), (0.1, "high", "≥ 0.35,")],
)
def test_a_rule_is_also_said_plainly_for_whole_scores(scale, direction, rule):
    assert rule in analyze_groups(np.multiply(CASES, scale), np.multiply(CONTROLS, scale), direction).findings


def test_a_threshold_tried_on_screen():
    counts, measures = on_screen(analyze_groups(CASES, CONTROLS, prevalence=0.2), probes={"score": 5})
    assert cells(counts) == [["Test positive", "4", "2"], ["Test negative", "1", "3"]]
    shown = [row[1].split()[0] for row in cells(measures)]
    assert shown == [".800", ".600", ".400", ".333", ".923", "2.00", "0.33", ".700", "6.00", ".400"]


def test_every_threshold_comes_a_page_at_a_time():
    report = analyze_groups(range(50, 150), range(100), bootstrap=0)
    page = on_screen(report, every_threshold=True, first_threshold_row=41, probes={"score": 90})[-1]
    assert len(page.rows) == 40
    assert cells(page)[page.highlighted][:8] == ["89.5", "60", "10", "40", "90", ".600", ".900", ".500"]
    last = on_screen(report, every_threshold=True, first_threshold_row=10**6)[-1]
    assert cells(last)[-1][:5] == ["−∞", "100", "100", "0", "0"]


def test_every_row_of_every_table_is_named_so_that_a_spreadsheet_can_be_filtered():
    (x, y), is_case = tied_scores(0, markers=2)
    data, markers = {"state": is_case, "x": x, "y": y, "site": np.arange(len(x)) % 2}, {"x": "high", "y": "high"}
    optional = [section.key for section in SECTIONS if section.optional]
    report = rocwise.analyze(data, state="state", markers=markers, group="site", include=optional, bootstrap=100)
    found = {table.name: table for table in tables(report._document.blocks)}
    assert [row[0] for row in cells(found["groups"])] == ["x", "x", "y", "y"]
    assert [name for name, table in found.items() if not all(row[0] for row in table.rows)] == []
