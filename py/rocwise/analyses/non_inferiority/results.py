"""Each marker's test against the comparator."""

from dataclasses import dataclass, replace

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Fix, InputError, Notice
from rocwise.stats.hypotheses import AreaPair, MarginTest, margin_tests, paired_margin_tests


@dataclass(frozen=True)
class MarginTests(StudyResult):
    comparator: Marker
    margin: float
    claim: str  # "non-inferiority" or "equivalence"
    tests: tuple[tuple[Marker, MarginTest], ...]

    def untested(self, marker: Marker) -> Notice:
        return Notice("comparison.no_variance", first=marker.label, second=self.comparator.label)

    def record(self) -> Record:
        return self.tables()

    def tables(self) -> dict[str, list[Record]]:
        shared = {"comparator": self.comparator.name, "test": self.claim, "margin": self.margin}
        return {"margin_tests": [{**test._asdict(), "marker": each.name, **shared} for each, test in self.tests]}


def compute(analysis: Analysis) -> MarginTests:
    settings, tests = analysis.settings, tuple(_tests(analysis))
    assert settings.margin is not None
    found = MarginTests(analysis.scope, _comparator(analysis), settings.margin, settings.margin_test, tests)
    return replace(found, notices=tuple(found.untested(marker) for marker, test in tests if test.se == 0))


def _comparator(analysis: Analysis) -> Marker:
    name = analysis.settings.comparator
    if name is None:  # the verdict turns on which marker is the established one, and their order does not say
        answers = [
            Fix("margin.against", {"comparator": each.name}, {"marker": each.label}) for each in analysis.markers
        ]
        raise InputError("margin.which_comparator", *answers)
    return analysis.marker(name)


def _tests(analysis: Analysis) -> list[tuple[Marker, MarginTest]]:
    settings = analysis.settings
    assert settings.margin is not None
    if len(analysis.markers) < 2:
        raise InputError("margin.one_marker")
    comparator, claim = _comparator(analysis), (settings.margin, settings.margin_test, settings.confidence)
    if analysis.study.has_own_rows:
        others = (marker for marker in analysis.markers if marker != comparator)
        tests = paired_margin_tests([_complete_pair(analysis, each, comparator) for each in others], *claim)
    else:
        areas = [analysis.area(marker) for marker in analysis.markers]
        tests = margin_tests(areas, analysis.covariance, comparator.index, *claim)
    return [(analysis.markers[test.marker], test) for test in tests]


def _complete_pair(analysis: Analysis, marker: Marker, comparator: Marker) -> AreaPair:
    shared = analysis.with_all(marker, comparator)
    own, other = map(shared.area, shared.markers)
    return AreaPair(marker.index, own, other, shared.covariance)
