"""The test of each pair of curves, with Holm's adjustment within each family."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, optional_plan
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.common.pairs import compared
from rocwise.analyses.result import Record, StudyResult
from rocwise.analyses.subgroups.partition import subgroups_of
from rocwise.data.study import Marker
from rocwise.data.study.study import MIN_GROUP
from rocwise.problems import Notice
from rocwise.stats.comparison import holm
from rocwise.stats.curve import Ranking
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.venkatraman import paired_test, unpaired_test


class Side(NamedTuple):
    name: str
    label: str
    ranking: Ranking


class Family(NamedTuple):
    """Curves that are compared with one another, and whose p values are adjusted together."""

    marker: Marker | None  # whose subgroups they are; None when they are the markers
    sides: list[Side]


class CurveTest(NamedTuple):
    family: Family
    first: Side
    second: Side
    distance: float
    p: float
    p_holm: float


@dataclass(frozen=True)
class CurveTests(StudyResult):
    key: Literal["venkatraman", "group_venkatraman"]
    tests: tuple[CurveTest, ...]
    permutations: BootstrapSpec | None

    @property
    def is_paired(self) -> bool:
        return self.key == "venkatraman"

    def record(self) -> Record:
        return self.tables()

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            ({"marker": test.family.marker.name} if test.family.marker else {})
            | {"first": test.first.name, "second": test.second.name}
            | {"distance": test.distance, "p": test.p, "p_holm": test.p_holm}
            for test in self.tests
        ]
        return {self.key: rows}


def between_markers(analysis: Analysis) -> CurveTests:
    family = Family(None, [Side(each.name, each.label, each.ranking) for each in analysis.markers])
    return _tested(analysis, "venkatraman", [family], [])


def between_subgroups(analysis: Analysis) -> CurveTests:
    return _tested(analysis, "group_venkatraman", *_group_families(analysis))


def _group_families(analysis: Analysis) -> tuple[list[Family], list[Notice]]:
    if analysis.study.sample.clusters is not None:
        return [], [Notice("whole_curves.clustered")]
    divided = subgroups_of(analysis)
    usable, small = divided.usable, [group.label for group in divided.groups if group.status != "ok"]
    families = [
        Family(marker, [Side(group.value, group.label, group.markers[marker.index].ranking) for group in usable])
        for marker in analysis.markers
    ]
    notices = [Notice("whole_curves.small", groups=small, least=MIN_GROUP)] * bool(small)
    return families, notices + [Notice("whole_curves.one_group")] * (len(usable) < 2)


def _rankings(analysis: Analysis, family: Family, first: Side, second: Side) -> list[Ranking]:
    if family.marker is not None:
        return [first.ranking, second.ranking]
    return [each.ranking for each in analysis.paired(analysis.marker(first.name), analysis.marker(second.name))]


def _tested(
    analysis: Analysis, key: Literal["venkatraman", "group_venkatraman"], families: list[Family], notices: list[Notice]
) -> CurveTests:
    spec, tests = optional_plan(analysis, key), list[CurveTest]()
    if spec is not None:
        pairs = [_rankings(analysis, family, *pair) for family in families for pair in compared(family.sides)]
        runs = tuple((*pair, spec.resamples, spec.seed) for pair in pairs)
        outcomes = iter(analysis.memo.job(in_turn, paired_test if key == "venkatraman" else unpaired_test, runs))
        for family in families:
            own = [(pair, next(outcomes)) for pair in compared(family.sides)]
            adjusted = holm([test.p for _, test in own])
            tests += [CurveTest(family, *pair, *test, p) for (pair, test), p in zip(own, adjusted, strict=True)]
    return CurveTests(analysis.scope, key, tuple(tests), spec, notices=(*notices, *bootstrap_notices(analysis, spec)))
