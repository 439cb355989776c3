import pytest

import rocwise
from rocwise.document.blocks import Figure, ReportTable
from rocwise.document.text import plain
from support.risks import block_named
from support.studies import analyze_groups

# Made up: six cases and six controls, then one row for each way of being left out.
DATA = {
    "ill": [1] * 6 + [0] * 6 + [None, 9, 1, 0, 0],
    "score": [3, 6, 7, 8, 9, 10, "<1", 2, 3, 4, 5, 7, 5, 5, "unclear", "unclear", None],
}


def analyze(**keywords):
    choices = {"state": "ill", "positive": 1, "excluded": 9, "markers": {"score": "high"}, "text_as_missing": "score"}
    return rocwise.analyze(DATA, **choices, include="stard", **keywords)


def rows(report, name):
    return [[plain(cell) for cell in row] for row in block_named(report, ReportTable, name).rows]


def box_texts(report):
    return block_named(report, Figure, "participant_flow").chart.marks[-1].texts


def test_the_flow_accounts_for_everyone():
    assert box_texts(analyze(screened=40, eligible=20, unenrolled_reasons="Declined: 2; Moved: 1")) == [
        "Assessed for eligibility: 40",
        "Not eligible: 20",
        "Eligible: 20",
        "Not enrolled: 3\n• Declined: 2\n• Moved: 1",
        "In the data: 17",
        "Excluded: 5\n• No reference standard: 1\n• Outcome set aside: 1\n"
        "• Indeterminate result: 2\n• Missing result: 1",
        "Analysed: 12",
        "Test positive: 6\n• Cases: 5\n• Controls: 1",
        "Test negative: 6\n• Cases: 1\n• Controls: 5",
    ]


def test_without_the_number_eligible_no_one_is_called_ineligible():
    assert box_texts(analyze(screened=40))[:3] == [
        "Assessed for eligibility: 40",
        "Not included: 23",
        "In the data: 17",
    ]


def test_without_a_cut_off_the_flow_ends_in_the_groups():
    report = analyze_groups([1] * 5, [1] * 7, include="stard")
    assert box_texts(report)[-2:] == ["Cases: 5", "Controls: 7"]
    assert report.to_dict()["stard"]["items"]["23"] == "open"


def test_the_hebrew_diagram_is_mirrored():
    english, hebrew = (block_named(analyze(), Figure, "participant_flow", each).chart.marks for each in ("en", "he"))
    assert hebrew[0].x1 == pytest.approx([1 - x for x in english[0].x2])
    assert hebrew[1].x2 == pytest.approx([1 - x for x in english[1].x2])


@pytest.mark.parametrize("counts", [{"eligible": 16}, {"screened": 16}, {"screened": 19, "eligible": 20}])
def test_upstream_counts_cannot_be_fewer_than_later_ones(counts):
    with pytest.raises(rocwise.InputError, match="smaller than"):
        analyze(**counts)


@pytest.mark.parametrize(
    "reasons", ["Declined: 2; Moved: 2", "Declined (n = 1); Moved (1)", "2 declined; 5 moved", "Declined: 3; Moved"]
)
def test_reasons_must_add_up(reasons):
    with pytest.raises(rocwise.InputError, match="lost at this stage is 3"):
        analyze(eligible=20, unenrolled_reasons=reasons)


@pytest.mark.parametrize("reasons", ["Under 18", "Under 18: 2; Moved", "Under 18 (n = 2); Moved (1)"])
def test_reasons_that_can_add_up_are_taken(reasons):
    assert "Under 18" in box_texts(analyze(eligible=20, unenrolled_reasons=reasons))[1]


def test_the_rest_can_be_counted_as_other_reasons():
    with pytest.raises(rocwise.InputError) as refusal:
        analyze(screened=1517, ineligible_reasons="Too young: 1,200")
    (fix,) = refusal.value.notice.fixes
    assert box_texts(analyze(screened=1517, **fix.changes))[1].endswith("Other reasons: 300")


def test_indeterminate_results_stand_apart_from_missing_ones():
    assert rows(analyze(), "exclusions")[2:] == [
        ["Indeterminate result (score)", "1", "1", "0", "2"],
        ["Missing result (score)", "0", "1", "0", "1"],
        ["All excluded", "1", "2", "2", "5"],
        ["Analysed", "6", "6", "0", "12"],
    ]


def test_results_beyond_a_limit_are_shown_as_such_and_have_no_mean():
    assert rows(analyze(), "markers_by_group")[1][2:] == ["6", "—", "—", "3", "2 to 5", "< 1 to 7"]


def test_markers_by_group_whatever_the_direction():
    report = analyze_groups([1, 2, 3, 4, 10], [5, 6, 7, 8, 9], "low", include="stard")
    assert rows(report, "markers_by_group")[0][2:] == ["5", "4.00", "3.54", "3", "2 to 4", "1 to 10"]


def test_ordered_levels_keep_their_names():
    levels = ["low", "mid", "high"]
    report = analyze_groups(levels[1:] * 3, levels[:2] * 3, include="stard", levels={"score": levels})
    assert rows(report, "markers_by_group")[0][-1] == "mid to high"


def test_only_what_the_report_holds_is_marked():
    items = analyze().to_dict()["stard"]["items"]
    assert len(items) == 34
    assert [item for item, status in items.items() if status == "supplied"] == ["14", "15", "16", "23", "24"]
    assert [item for item, status in items.items() if status == "partly"] == ["12a", "12b", "19"]
    assert analyze(screened=40, eligible=20).to_dict()["stard"]["items"]["19"] == "supplied"
