"""Filters, computed columns and one row per subject, from the keywords to the report."""

from pathlib import Path

import numpy as np
import pytest

import rocwise
from rocwise import InputError
from rocwise.data.readers import from_columns
from rocwise.data.study.preparing import prepare
from rocwise.document.blocks import Paragraph
from rocwise.document.text import plain
from rocwise.settings import Settings

TRAPS = Path(__file__).parent / "traps"


def patients(rows=120):
    random = np.random.RandomState(5)
    y = np.arange(rows) % 2
    age = random.randint(30, 80, rows).astype(float)
    age[:3] = np.nan
    return {
        "y": y,
        "x": (random.normal(size=rows) + y).round(2),
        "z": random.randint(0, 6, rows),
        "age": age,
        "sex": random.choice(["M", "F"], rows).tolist(),
    }


def analyze(data, **keywords):
    return rocwise.analyze(data, **{"state": "y", "markers": ["x"], "bootstrap": 0, **keywords})


def text(report):
    return " ".join(plain(block.text) for block in report._document.blocks if isinstance(block, Paragraph))


def test_a_filter_gives_the_result_of_the_rows_that_it_keeps_and_counts_the_rest():
    data = patients()
    is_man, y = np.array(data["sex"]) == "M", data["y"]
    keep, unknown = is_man & (data["age"] > 50), is_man & np.isnan(data["age"])
    found = analyze(data, where="sex == 'M' and age > 50", include="stard").to_dict()
    alone = analyze({"y": y[keep], "x": data["x"][keep]}, include="stard").to_dict()
    assert found["markers"] == alone["markers"]
    counts = {each["reason"]: (each["cases"], each["controls"]) for each in found["exclusions"]}
    for reason, rows in (("where", ~keep & ~unknown), ("where_missing", unknown)):
        assert counts[reason] == (y[rows].sum(), (1 - y[rows]).sum())
        assert found["stard"]["excluded"][reason] == rows.sum() > 0
    assert found["stard"]["flow"] == {"enrolled": 120, "analysed": keep.sum()}


def test_a_filter_counts_weighted_rows_as_people():
    data = patients()
    found = analyze(data, where="sex == 'F'", weight="z").to_dict()
    assert found["n"]["excluded"] == data["z"][np.array(data["sex"]) == "M"].sum()


def test_rows_that_are_filtered_out_raise_no_question():
    data = {name: list(values) for name, values in patients().items()}
    row = data["sex"].index("F")
    data["y"][row], data["x"][row] = 2, "haemolysed"
    assert analyze(data, where="sex == 'M'").markers["x"].auc > 0.5
    assert analyze(data, where="sex == 'M'", missing={"x": "HAEMOLYSED"}).markers["x"].auc > 0.5


def test_a_question_names_the_row_of_the_file(tmp_path):
    (tmp_path / "a.csv").write_text(
        "y,x,keep\n" + "".join(f"{i % 2},{i},{int(i > 3)}\n" for i in range(20)) + "1,lost,1\n"
    )
    with pytest.raises(InputError, match="row 22"):
        analyze(tmp_path / "a.csv", where="keep == 1")


def test_computed_columns_serve_as_outcome_marker_and_subgroup():
    data = patients(400)
    computed = {"high": "x >= 0.5", "ratio": "(y + 1) / z", "age group": "bands(age, 50, 65)"}
    report = analyze(data, computed=computed, state="high", markers=["ratio"], group="age group", where="sex != 'F'")
    keep = (np.array(data["sex"]) == "M") & (data["z"] > 0)
    expected = rocwise.roc(data["x"][keep] >= 0.5, (data["y"][keep] + 1) / data["z"][keep])
    assert report.markers["ratio"].auc == expected.auc
    assert [group["label"] for group in report.to_dict()["groups"]] == ["<50", "50–<65", "≥65"]
    zeros = int(np.sum((np.array(data["sex"]) == "M") & (data["z"] == 0)))
    said = text(report)
    for sentence in ("high was defined as x ≥ 0.5", "(y + 1) / z", f"undefined for {zeros} records", "with sex ≠ F."):
        assert sentence in said


def test_every_kind_of_study_is_prepared_alike_and_says_so():
    data = patients() | {"days": np.arange(120) + 1}
    steps, kept = {"computed": {"twice": "2 * x"}, "where": "age > 40"}, int(np.sum(data["age"] > 40))
    timed = analyze(data, markers=["twice"], time="days", horizons=[60], bootstrap=None, **steps)
    screened = rocwise.screen(data, state="y", **steps)
    validated = analyze(data, markers=["twice"], validate_on=data, **steps)
    assert validated.to_dict()["validation"]["n"]["excluded"] == 120 - kept
    assert {sum(each["n"].values()) for each in screened.to_dict()["markers"]} == {kept}
    assert sum(each["total"] for each in timed.to_dict()["exclusions"]) == 120 - kept
    for report in (timed, screened, validated):
        assert "restricted to records with age > 40" in text(report)


def test_the_preparation_is_saved(tmp_path):
    report = analyze(patients(), computed={"b": "2 * x", "a": "b + z"}, markers=["a"], where="age > 40")
    report.export(tmp_path / "saved.json")
    assert rocwise.analyze(patients(), saved=tmp_path / "saved.json").to_dict() == report.to_dict()


@pytest.mark.parametrize(
    ("keywords", "code"),
    [
        ({"computed": {"Age": "age + 1"}}, "preparing.name_taken"),
        ({"where": "age > 500"}, "preparing.no_rows"),
        ({"one_row": "mean"}, "idle.needs"),
        ({"one_row": "mean", "cluster": "z"}, "preparing.categories_differ"),
        ({"one_row": "first", "cluster": "age", "weight": "z"}, "preparing.weighted"),
        (
            {"where": "age > 1", "state": None, "markers": None, "cases_column": "x", "controls_column": "z"},
            "preparing.stacked",
        ),
    ],
)
def test_refusals(keywords, code):
    with pytest.raises(InputError) as raised:
        analyze(patients(), **keywords)
    assert raised.value.code == code


@pytest.mark.native
@pytest.mark.parametrize("way", ["first", "last", "mean", "min", "max"])
def test_one_row_per_subject_agrees_with_pandas(way):
    pandas = pytest.importorskip("pandas")
    random = np.random.RandomState(2)
    frame = pandas.DataFrame({"id": random.randint(0, 60, 200), "x": random.normal(size=200), "w": random.rand(200)})
    frame[["x", "w"]] = frame[["x", "w"]].mask(random.rand(200, 2) < 0.4)
    frame["y"] = frame["id"] % 2
    settings = Settings().changed({"state": "y", "markers": ["x"], "cluster": "id", "one_row": way})
    found, expected = prepare(from_columns(frame), settings), frame.groupby("id", sort=False).agg(way).reset_index()
    assert found.options.cluster is None
    for name in frame:
        np.testing.assert_allclose(found.table[name].numbers, expected[name])


def test_visits_on_separate_rows_are_joined_in_one_step():
    keywords = {"state": "disease", "markers": ["crp"]}
    for beside in ({}, {"cluster": "record_id"}):
        with pytest.raises(InputError, match="one row per record_id") as raised:
            rocwise.analyze(TRAPS / "visits-on-separate-rows.csv", **keywords, **beside)
    (answer,) = raised.value.notice.fixes
    report = rocwise.analyze(TRAPS / "visits-on-separate-rows.csv", **keywords, **answer.changes)
    assert report.markers["crp"].auc == pytest.approx(0.88)
    assert report.to_dict()["n"] == {"cases": 5, "controls": 5, "excluded": 0}


def test_every_answer_about_repeated_subjects_gives_a_result():
    with pytest.raises(InputError) as raised:
        analyze(TRAPS / "repeated-ids.csv")
    sizes = [analyze(TRAPS / "repeated-ids.csv", **fix.changes).to_dict()["n"] for fix in raised.value.notice.fixes]
    assert [each["cases"] + each["controls"] for each in sizes] == [40, 10, 10, 10, 40]


def visits():
    """Age and the marker at baseline, and the outcome at follow-up."""
    rows = [row for i in range(30) for row in ((f"p{i}", 30 + i, i % 7, None), (f"p{i}", None, None, i % 2))]
    return dict(zip(("id", "age", "x", "y"), map(list, zip(*rows, (None, 70, 1, 1), strict=True)), strict=True))


def test_a_filter_on_a_value_of_the_subject_keeps_all_their_rows_and_counts_subjects():
    found = analyze(visits(), cluster="id", one_row="mean", where="age >= 36").to_dict()
    assert found["n"] == {"cases": 12, "controls": 12, "excluded": 7}
    counts = [(each["reason"], each["cases"], each["controls"]) for each in found["exclusions"]]
    assert counts == [("design_missing", 1, 0), ("where", 3, 3)]


def test_codes_and_limits_are_settled_before_rows_are_joined():
    data = {
        "id": [i // 2 for i in range(40)],
        "y": [i // 2 % 2 for i in range(40)],
        "x": [3 + i % 9 for i in range(40)],
    }
    data["x"][0], data["x"][2], data["x"][4] = 999, 999, "<2"

    def first_three(way, **keywords):
        settings = Settings().changed({"state": "y", "markers": ["x"], "cluster": "id", "one_row": way, **keywords})
        return prepare(from_columns(data), settings).table["x"].cells(3)

    with pytest.raises(InputError, match="999"):
        first_three("mean")
    assert first_three("min", missing={"x": 999}) == [4, 6, "<2"]
    with pytest.raises(InputError, match="beyond a limit"):
        first_three("mean", missing={"x": 999})
    assert first_three("mean", missing={"x": 999}, limits={"x": "value"}) == [4, 6, 5]


def test_an_outcome_that_changes_between_visits_is_pointed_out():
    data = patients() | {"id": np.arange(120) // 2}
    data["y"] = np.where(np.arange(120) < 6, data["y"], data["id"] % 2)
    assert "differed between the rows of 3 subjects" in text(analyze(data, cluster="id", one_row="max"))
