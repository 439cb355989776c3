"""Venkatraman's tests of whole curves: between markers, and between subgroups."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.inference.division import division
from rocwise.sections.resampling.pairs import compared, compared_note
from rocwise.sections.resampling.plan import in_turn, optional_plan, plan_cautions
from rocwise.sections.resampling.readings import adjusted_p
from rocwise.sections.section import Record, Section, Tab
from rocwise.sections.wording import marker_name
from rocwise.stats.comparison import holm
from rocwise.stats.curve import Ranking
from rocwise.stats.resampling import Plan
from rocwise.stats.venkatraman import paired_test, unpaired_test
from rocwise.study import Marker
from rocwise.study.study import MIN_GROUP

_MOST_IN_PROSE = 10


class Side(NamedTuple):
    name: str
    label: str
    ranking: Ranking


class Family(NamedTuple):
    """Curves that are compared with one another, and whose p values are adjusted together."""

    marker: Marker | None  # whose subgroups they are; None when they are the markers
    sides: list[Side]


class Row(NamedTuple):
    family: Family
    first: Side
    second: Side
    distance: float
    p: float
    p_holm: float


def _marker_families(analysis: Analysis) -> tuple[list[Family], list[Notice]]:
    return [Family(None, [Side(each.name, analysis.label(each), each.ranking) for each in analysis.markers])], []


def _group_families(analysis: Analysis) -> tuple[list[Family], list[Notice]]:
    if analysis.study.sample.clusters is not None:
        return [], [Notice("whole_curves.clustered")]
    divided = division(analysis)
    usable, small = divided.usable, [group.label for group in divided.groups if group.status != "ok"]
    families = [
        Family(marker, [Side(group.value, group.label, group.markers[marker.index].ranking) for group in usable])
        for marker in analysis.markers
    ]
    notices = [Notice("whole_curves.small", groups=small, least=MIN_GROUP)] * bool(small)
    return families, notices + [Notice("whole_curves.one_group")] * (len(usable) < 2)


class Design(NamedTuple):
    key: str
    families: Callable[[Analysis], tuple[list[Family], list[Notice]]]
    is_paired: bool

    def rows(self, analysis: Analysis) -> list[Row]:
        if (plan := optional_plan(analysis, self.key)) is None:
            return []
        families = self.families(analysis)[0]
        runs = tuple((a.ranking, b.ranking, plan.resamples, plan.seed) for f in families for a, b in compared(f.sides))
        results = iter(analysis.memo.job(in_turn, paired_test if self.is_paired else unpaired_test, runs))
        rows = []
        for family in families:
            tests = [(pair, next(results)) for pair in compared(family.sides)]
            adjusted = holm([test.p for _, test in tests])
            rows += [Row(family, *pair, *test, p) for (pair, test), p in zip(tests, adjusted, strict=True)]
        return rows

    def blocks(self, analysis: Analysis, words: Words) -> Iterator[Block]:
        plan = optional_plan(analysis, self.key)
        if plan is not None and (rows := self.rows(analysis)):
            yield self._table(analysis, plan, rows, words)
        yield from (caution(notice, words) for notice in self.families(analysis)[1])
        yield from plan_cautions(analysis, plan, words)

    def _table(self, analysis: Analysis, plan: Plan, rows: list[Row], words: Words) -> Table:
        named = [*[words("common.marker")] * (not self.is_paired), words("comparison.pair")]
        body = [
            [
                *([marker_name(analysis, row.family.marker)] if row.family.marker else []),
                words("whole_curves.against", first=row.first.label, second=row.second.label),
                apa.proportion(row.distance),
                *map(apa.p_value, (row.p, row.p_holm)),
            ]
            for row in rows
        ]
        notes = [
            words("whole_curves.note", permutations=plan.resamples),
            compared_note(len(rows[0].family.sides), words),
        ]
        return Table(
            words(f"whole_curves.{self.key}.title"),
            [*named, words("whole_curves.distance"), formula("p", italic=True), words("comparison.p_holm")],
            body,
            join(notes),
            guide="comparing",
            name=self.key,
            worded=tuple(range(1, len(named))),
        )

    def findings(self, analysis: Analysis, words: Words) -> Iterator[Text]:
        rows, level = self.rows(analysis), 1 - analysis.settings.confidence
        if len(rows) > _MOST_IN_PROSE:
            yield words("whole_curves.many", total=len(rows), differing=sum(row.p_holm < level for row in rows))
            return
        for row in rows:
            yield words(
                f"whole_curves.{self.key}.{'differ' if row.p_holm < level else 'unclear'}",
                marker=marker_name(analysis, row.family.marker) if row.family.marker else (),
                first=name(row.first.label),
                second=name(row.second.label),
                p=adjusted_p(row.p_holm, len(row.family.sides) - 1, words),
            )

    def methods(self, analysis: Analysis, words: Words) -> Iterator[Text]:
        if (plan := optional_plan(analysis, self.key)) is not None and self.rows(analysis):
            yield words(f"whole_curves.{self.key}.methods", permutations=plan.resamples, seed=str(plan.seed))
            yield from [words("whole_curves.by_subject")] * (plan.sample.clusters is not None)
            yield from [words("resampling.methods.holm")] * (len(self.rows(analysis)[0].family.sides) > 2)

    def record(self, analysis: Analysis, record: Record, is_reported: bool) -> None:
        if is_reported:
            record[self.key] = [
                ({"marker": row.family.marker.name} if row.family.marker else {})
                | {"first": row.first.name, "second": row.second.name}
                | {"distance": row.distance, "p": row.p, "p_holm": row.p_holm}
                for row in self.rows(analysis)
            ]

    def section(self, tab: Tab, applies: Callable[[Analysis], bool]) -> Section:
        name = f"whole_curves.{self.key}"
        return Section(name, tab, self.blocks, applies, True, (), self.findings, self.methods, self.record)


PAIRED = Design("venkatraman", _marker_families, is_paired=True).section(
    "curves", lambda analysis: len(analysis.markers) > 1
)
UNPAIRED = Design("group_venkatraman", _group_families, is_paired=False).section(
    "groups", lambda analysis: analysis.settings.group is not None
)
