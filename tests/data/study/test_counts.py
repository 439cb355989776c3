"""Tables of counts by category, as papers print them. Most hold the counts of Hanley and McNeil (1982)."""

import pytest

import rocwise
from rocwise.data.readers import read_bytes

NORMAL, ABNORMAL = [33, 6, 6, 11, 2], [3, 2, 2, 11, 33]
AUC = 2642 / (58 * 51)
DOWN = {"Rating": [1, 2, 3, 4, 5], "Normal": NORMAL, "Abnormal": ABNORMAL}
GROUPS = {"cases_column": "Abnormal", "controls_column": "Normal", "counts_of": "Rating", "bootstrap": 0}

PRINTED = {
    "down": "Rating,Normal,Abnormal\n1,33,3\n2,6,2\n3,6,2\n4,11,11\n5,2,33",
    "falling": "Rating,Abnormal,Normal\n5,33,2\n4,11,11\n3,2,6\n2,2,6\n1,3,33",
    "across, with totals": "Status\tNo\tUnlikely\tUnsure\tLikely\tYes\tTotal\nNormal\t33\t6\t6\t11\t2\t58\n"
    "Abnormal\t3\t2\t2\t11\t33\t51\nTotal\t36\t8\t8\t22\t35\t109",
    "across, under numbers": "\t1\t2\t3\t4\t5\nNormal\t33\t6\t6\t11\t2\nAbnormal\t3\t2\t2\t11\t33",
    "across, with no headings": "Normal\t33\t6\t6\t11\t2\nAbnormal\t3\t2\t2\t11\t33",
    "with percentages": "Grade\tNormal (n = 58)\tAbnormal (n = 51)\tTotal\n"
    "2\t33 (56.9)\t3 (5.9%)\t36\n3\t6 (10.3)\t2 (3.9)\t8\n"
    "4a\t6 (10.3)\t2 (3.9)\t8\n4b\t11 (19.0)\t11 (21.6)\t22\n5\t2 (3.4)\t33 (64.7)\t35\nTotal\t58\t51\t109",
    "ranges": "Level;Normal;Abnormal\n<15;33;3\n15-24;6;2\n25-34;6;2\n35-44;11;11\n≥45;2;33",
    "spaces": "Rating Normal Abnormal\n1 33 3\n2 6 2\n3 6 2\n4 11 11\n5 2 33",
    "spaces in labels": "Grade Normal (n = 58) Abnormal (n = 51)\nGrade 1 33 (57) 3 (6)\nGrade 2 6 (10) 2 (4)\n"
    "Grade 3 6 (10) 2 (4)\nGrade 4 11 (19) 11 (22)\nGrade 5 2 (3) 33 (65)",
    "spaces across": "1 2 3 4 5\nNormal 33 6 6 11 2\nAbnormal 3 2 2 11 33",
}


def stopped(data, **keywords):
    with pytest.raises(rocwise.InputError) as raised:
        rocwise.analyze(data, **keywords)
    return raised.value


@pytest.mark.parametrize("layout", PRINTED)
def test_a_pasted_table_needs_only_to_be_told_which_group_is_the_cases(layout):
    table = read_bytes(PRINTED[layout].encode())
    (question,) = stopped(table).notices
    (answer,) = (fix.changes for fix in question.fixes if fix.changes["cases_column"].startswith("Abnormal"))
    found = rocwise.analyze(table, **answer, bootstrap=0).to_dict()
    assert found["n"] == {"cases": 51, "controls": 58, "excluded": 0}
    assert found["markers"][0]["auc"] == pytest.approx(AUC)


def test_counts_give_the_results_of_one_row_for_each_participant():
    ratings = [rating for counts in (ABNORMAL, NORMAL) for rating, n in enumerate(counts, 1) for _ in range(n)]
    rows = rocwise.analyze({"y": [1] * 51 + [0] * 58, "Rating": ratings}, state="y", markers=["Rating"], bootstrap=0)
    assert rocwise.analyze(DOWN, **GROUPS).to_dict()["markers"] == rows.to_dict()["markers"]


def test_the_marker_goes_by_its_column_in_other_settings():
    settings = {"markers": {"rating": "low"}, "labels": {"Rating": "CT"}, "thresholds": {"Rating": 2}}
    curve = rocwise.analyze(DOWN, **GROUPS, **settings).markers["Rating"]
    assert (curve.label, curve.auc, curve.cutoff().tp) == ("CT", pytest.approx(1 - AUC), 5)


def test_a_category_with_no_result_is_asked_about_and_then_counted():
    data = {"Rating": [*"ABCDE", "Not done"], "Normal": [*NORMAL, 7], "Abnormal": [*ABNORMAL, 1]}
    leave_out, keep = stopped(data, **GROUPS).notice.fixes
    found = rocwise.analyze(data, **GROUPS, **leave_out.changes).to_dict()
    assert (found["n"]["excluded"], found["markers"][0]["auc"]) == (8, pytest.approx(AUC))
    assert rocwise.analyze(data, **GROUPS, **keep.changes).participants.controls == 65


def test_an_empty_cell_and_a_heading_that_disagrees_are_pointed_out():
    data = {"Rating": [1, 2, 3], "Normal (n = 60)": [30, 20, None], "Abnormal": [1, 5, 20]}
    report = rocwise.analyze(data, **{**GROUPS, "controls_column": "Normal (n = 60)"})
    assert {"counts.blank", "counts.other_total"} <= {notice.code for notice in report.notices}


@pytest.mark.parametrize(
    ("data", "keywords", "code"),
    [
        ({"Normal": [56.9, 10.3, 10.3, 19, 3.4]}, {}, "counts.not_a_count"),
        ({"Normal": [33, -6, 6, 11, 2]}, {}, "counts.not_a_count"),
        ({"Rating": [*"abcda"]}, {}, "counts.repeated"),
        ({}, {"cases_column": "Ill"}, "counts.no_such_group"),
        ({}, {"cases_column": "Rating"}, "counts.no_such_group"),
        ({}, {"cases_column": None}, "study.choose_group_columns"),
        ({}, {"markers": ["Normal"]}, "study.stacked_marker"),
        ({"Normal": [0] * 5}, {}, "counts.nobody"),
        ({"Normal": [10**12] * 5}, {}, "study.too_many_participants"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(data, keywords, code):
    assert stopped(DOWN | data, **GROUPS | keywords).code == code


def test_a_small_file_of_participants_is_not_taken_for_counts():
    assert stopped({"id": range(12), "a": range(12), "b": range(12)}).code == "study.choose_state"
    assert stopped({"age": range(12), "ill": [0, 1] * 6, "b": range(12)}).code == "study.choose_state"
