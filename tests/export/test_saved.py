import json
import math
from pathlib import Path

import pytest

import rocwise
from rocwise.analyses.contents import CALCULATORS
from rocwise.export import saved
from rocwise.settings import Settings

# Every later release must open this as it stands.
VERSION_1 = """{
  "format": "rocwise-analysis",
  "format_version": 1,
  "rocwise": "0.1.0",
  "kind": "analysis",
  "settings": {
    "language": "he",
    "labels": {"a": "ציון"},
    "state": "ill",
    "positive": ["1"],
    "markers": {"b": "low", "a": "high"},
    "missing": {"a": ["999"]},
    "confidence": 0.9,
    "thresholds": {"a": 4.5, "b": "-Infinity"}
  }
}
""".encode()


def changed(**changes):
    return json.dumps({**json.loads(VERSION_1), **changes}).encode()


def test_version_1_replays():
    kind, settings = saved.loads(VERSION_1)
    data = {"ill": [1] * 6 + [0] * 5, "a": [999, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5], "b": range(11)}
    report = rocwise.analyze(data, **settings)
    assert kind == "analysis"
    assert report.settings.thresholds == {"a": 4.5, "b": -math.inf}
    assert [(marker["name"], marker["auc"]) for marker in report.to_dict()["markers"]] == [("b", 1), ("a", 0.92)]


def test_settings_come_back_equal_as_strict_json():
    settings = Settings().changed({**saved.loads(VERSION_1)[1], "partial": (0.8, 1), "figure_title": 'a "b"\n\x00'})
    text = saved.dumps(settings)
    assert json.loads(text, parse_constant=pytest.fail)["rocwise"] == rocwise.__version__
    assert Settings().changed(saved.loads(text.encode())[1]) == settings


def test_each_tool_is_saved_under_its_name():
    kinds = {"analysis": Settings(), **{name: tool.options() for name, tool in CALCULATORS.items()}}
    for kind, options in kinds.items():
        assert saved.loads(saved.dumps(options, saved.kind_of(options)).encode()) == (kind, {})


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "foreign"),
        (b"a,b\n1,2", "foreign"),
        (b"\xff\x00\x80", "foreign"),
        (b"[1]", "foreign"),
        (b'{"n": 3}', "foreign"),
        (VERSION_1[:-20], "damaged"),
        (changed(settings=[]), "damaged"),
        (changed(format_version="1"), "damaged"),
        (changed(kind=[]), "damaged"),
        (changed(format_version=3), "newer"),
        (changed(kind="forecast"), "newer"),
    ],
)
def test_refusals(data, problem):
    with pytest.raises(rocwise.InputError) as caught:
        saved.loads(data)
    assert caught.value.code == f"export.saved.{problem}"
    assert str(caught.value)


def test_telling_it_from_data():
    assert all(map(saved.is_saved_analysis, [VERSION_1, b"\xef\xbb\xbf\n" + VERSION_1, VERSION_1[:60]]))
    assert not any(map(saved.is_saved_analysis, [b"", b'{"n": 3}', b'"rocwise-analysis",b\n1,2']))
    assert saved.loads(b"\xef\xbb\xbf" + VERSION_1) == saved.loads(VERSION_1)


FORMAT_1 = Path(__file__).parent / "saved_format_1"


def opened(name):
    kind, settings = saved.loads((FORMAT_1 / f"{name}.json").read_bytes())
    return (CALCULATORS[kind].options() if kind in CALCULATORS else Settings()).changed(settings)


@pytest.mark.parametrize("name", ["analysis", "left_over", "curves", "working", "plan"])
def test_files_written_by_the_first_release_open_whole(name):
    written = json.loads((FORMAT_1 / f"{name}.json").read_bytes())
    again = json.loads(saved.dumps(opened(name), written["kind"]))
    assert (written["format_version"], again["format_version"]) == (1, 2)
    if name == "plan":
        del written["settings"]["labels"]  # a plan has no columns to name
    assert written["settings"]
    assert written["settings"].items() <= again["settings"].items()


def test_a_split_of_format_1_is_still_validated_on_all_other_values():
    found = rocwise.analyze(FORMAT_1 / "made_up.csv", saved=FORMAT_1 / "analysis.json").to_dict()
    released = json.loads((FORMAT_1 / "analysis.results.json").read_bytes())
    for marker, cells in zip(found["markers"], released["cells"], strict=True):
        assert [marker["youden"][key] for key in ("threshold", "tp", "fp", "fn", "tn")] == cells
    assert opened("analysis").comparator == "a"


def test_a_setting_that_format_1_ignored_still_changes_nothing():
    data = FORMAT_1 / "made_up.csv"
    plain = rocwise.analyze(data, state="ill", markers={"a": "high"})
    assert rocwise.analyze(data, saved=FORMAT_1 / "left_over.json").to_dict() == plain.to_dict()


def test_a_plan_of_format_1_keeps_the_defaults_of_its_day():
    assert (opened("plan").sensitivity, opened("plan").specificity) == (0.9, 0.8)
