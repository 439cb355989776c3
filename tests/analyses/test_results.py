"""Every analysis computes a frozen result, from which its blocks, its JSON and its DataFrames derive."""

import ast
import dataclasses
import importlib
import inspect
import re
from pathlib import Path

import pytest

import rocwise
from rocwise.analyses.contents import SECTIONS
from rocwise.document.blocks import Caution, ReportTable, printed
from rocwise.export.record import record
from rocwise.i18n import Translator
from support.every_analysis import full_report

ANALYSES = Path(rocwise.__file__).parent / "analyses"
FURTHER = {"bootstrap": 40, "transform": "log", "at_fpr": 0.1}
CURVES = {"A": [(0.4, 0.7)], "B": [(0.4, 0.5), (0.7, 0.9)], "C": [(0.2, 0.2)]}
MAKERS = {
    "split": lambda **keywords: full_report(**FURTHER, **keywords),
    "whole": lambda **keywords: full_report(**FURTHER, split=None, training=None, **keywords),
    "curves": lambda language, **_: rocwise.compare_curves(CURVES, working=True, at_fpr=0.5, language=language),
    "plan": lambda **keywords: rocwise.plan_study(goal="width", **keywords),
}


@pytest.fixture(scope="module", params=MAKERS)
def reports(request):
    """The same report in two languages and at two confidence levels."""
    return MAKERS[request.param](language="en"), MAKERS[request.param](language="he", confidence=0.9)


def test_the_notices_are_the_cautions_that_are_printed(reports):
    report, _ = reports
    cautions = [block.code for block in printed(report._document.blocks) if isinstance(block, Caution)]
    codes = [notice.code for notice in report.notices]
    assert sorted(cautions) == sorted(codes)
    assert codes == [each["code"] for each in report.to_dict()["notices"]]


def test_results_are_frozen_and_their_order_does_not_matter(reports):
    results = reports[0]._results()
    for result in results:
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.notices = ()
    forwards, backwards = (record(each, Translator()) for each in (results, results[::-1]))
    for each in (forwards, backwards):
        each["notices"].sort(key=str)
        each.get("markers", []).sort(key=lambda marker: marker["name"])
    assert forwards == backwards


def test_every_table_has_a_frame_with_fixed_columns(reports):
    pytest.importorskip("pandas")
    english, hebrew = ({name: list(frame) for name, frame in each.to_frames().items()} for each in reports)
    tables = {block.name for block in printed(reports[0]._document.blocks) if isinstance(block, ReportTable)}
    assert tables - {""} <= english.keys()
    assert english == hebrew
    assert [
        name for columns in english.values() for name in columns if not re.fullmatch(r"[a-z][a-z0-9_]*", name)
    ] == []


def test_every_section_is_an_attribute_of_the_report():
    named = {value.section.name for value in vars(rocwise.StudyReport).values() if hasattr(value, "section")}
    assert {section.name for section in SECTIONS} - named == {"participants", "comparison", "combination.fitted"}
    report = MAKERS["whole"]()
    assert (
        report.calibration.markers[0].calibration.slope.value == report.to_dict()["markers"][2]["calibration"]["slope"]
    )
    assert report.training_validation is None


def test_analysing_words_nothing(monkeypatch):
    monkeypatch.setattr(Translator, "marked_up", lambda *_, **__: pytest.fail("a sentence was built"))
    assert MAKERS["whole"]().markers["first"].auc > 0.5


@pytest.mark.native
def test_wording_calls_no_statistic():
    """A module that words may name the types of results, but may import no function that computes one."""
    offending = []
    for path in ANALYSES.rglob("*.py"):
        imports = [
            node for node in ast.parse(path.read_text(encoding="utf-8")).body if isinstance(node, ast.ImportFrom)
        ]
        if path.name != "section.py" and any(node.module.startswith("rocwise.document") for node in imports):
            computing = [node for node in imports if re.match(r"rocwise\.(stats|analyses\.\w+\.results)", node.module)]
            found = [
                (path, getattr(importlib.import_module(node.module), each.name))
                for node in computing
                for each in node.names
            ]
            offending += [each for each in found if inspect.isfunction(each[1]) or inspect.ismodule(each[1])]
    assert offending == []
