"""The ranking of every numeric column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result
from rocwise.arrays import Bools, Floats, Indices
from rocwise.data.dataset import Column
from rocwise.data.study import MIN_GROUP, Study
from rocwise.data.study.rows import is_identifier
from rocwise.data.study.screened import Screened, for_columns
from rocwise.problems import Fix, InputError, Notice
from rocwise.stats import screening
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.curve import Direction
from rocwise.stats.intervals import Estimate, Interval


class ScreenedMarker(NamedTuple):
    """One row of a screen's ranking. For a marker that could not be tested, `ci`, `p` and `q` are NaN."""

    name: str
    """The marker's column."""
    label: str
    """What the report calls it."""
    cases: int
    """The number of cases who have a value for it."""
    controls: int
    """The number of controls who have one."""
    auc: float
    """The AUC of higher values, so it is under .5 where the cases are lower."""
    ci: Interval
    """The AUC's confidence interval."""
    p: float
    """The two-sided p value of the Mann–Whitney test."""
    q: float
    """Benjamini and Hochberg's false discovery rate."""

    @property
    def direction(self) -> Direction | None:
        """Whether the cases had the "high" or the "low" values; None at an AUC of exactly .5."""
        return "high" if self.auc > 0.5 else "low" if self.auc < 0.5 else None

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.auc, self.ci)


class Table(NamedTuple):
    """An entry for each marker, from the best to the worst, and then those that could not be tested."""

    places: Indices  # among the screened columns
    cases: Floats
    controls: Floats
    auc: Floats
    low: Floats
    high: Floats
    p: Floats
    q: Floats


@dataclass(frozen=True)
class Screening(Result):
    tested: int
    confidence: float
    interval: PublishedMethod | None
    figure_title: str | None
    table: Table = field(repr=False)
    columns: list[Column] = field(repr=False)  # in the table's order
    labels: Mapping[str, str] = field(repr=False)  # the user's
    study: Study = field(repr=False)

    @property
    def rate(self) -> float:
        """The false discovery rate at which a marker counts as a discovery."""
        return round(1 - self.confidence, 12)

    @property
    def is_discovery(self) -> Bools:
        return self.table.q <= self.rate

    @property
    def discoveries(self) -> int:
        return int(np.count_nonzero(self.is_discovery))

    def label(self, rank: int) -> str:
        column = self.columns[rank]
        return self.labels.get(column.name) or column.label or column.name

    def marker(self, rank: int) -> ScreenedMarker:
        """The best is 0."""
        cases, controls, auc, low, high, p, q = (float(each[rank]) for each in self.table[1:])
        name, label = self.columns[rank].name, self.label(rank)
        return ScreenedMarker(name, label, int(cases), int(controls), auc, Interval(low, high), p, q)

    @cached_property
    def markers(self) -> dict[str, ScreenedMarker]:
        return {each.name: each for each in map(self.marker, range(len(self.columns)))}

    def best(self, count: int) -> dict[str, Any]:
        """The changes of settings that turn this into the full analysis of its best markers."""
        chosen, options = range(min(count, self.tested)), self.study.options
        return {
            "screening": False,
            "markers": {self.columns[rank].name: self.marker(rank).direction or "high" for rank in chosen},
            "selected_from": self.tested,
            **for_columns(self.columns[: len(chosen)], options, options.read_as),
        }

    def record(self) -> Record:
        summary = {"tested": self.tested, "rate": self.rate, "discoveries": self.discoveries}
        return {"markers": {row["name"]: row for row in self.tables()["screening"]}, "screening": summary}

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {
                "name": each.name,
                "n": {"cases": each.cases, "controls": each.controls},
                "auc": each.auc,
                "ci": each.ci,
                "direction": each.direction,
                "p": each.p,
                "q": each.q,
            }
            for each in self.markers.values()
        ]
        return {"screening": rows}


def compute(analysis: Analysis) -> Screening:
    settings, study, screened = analysis.settings, analysis.study, analysis.screened
    table = analysis.memo(_ranked, study, screened, settings.confidence, settings.interval)
    columns = [screened.columns[place] for place in table.places.tolist()]
    tested = int(np.count_nonzero(~np.isnan(table.p)))
    if not tested:
        raise InputError("screening.none_testable", least=MIN_GROUP)
    return Screening(
        tested,
        settings.confidence,
        settings.interval,
        settings.figure_title,
        table,
        columns,
        settings.labels,
        study,
        notices=tuple(_notices(analysis, columns[tested:])),
    )


def _ranked(study: Study, screened: Screened, confidence: float, interval: PublishedMethod | None) -> Table:
    areas = screening.areas(screened.values, study.kept, study.sample)
    is_testable = (np.minimum(areas.cases, areas.controls) >= MIN_GROUP) & (areas.pooled_ties > 0)
    testable = areas.subset(is_testable)
    z = screening.mann_whitney_z(testable)
    p = screening.two_sided_p_values(z)
    found = np.full((5, len(is_testable)), np.nan)
    low, high = screening.intervals(testable, confidence, interval)
    found[:, is_testable] = -np.abs(z), low, high, p, screening.benjamini_hochberg(p)
    order = np.argsort(found[0], kind="stable")  # by z, since the smallest p values round to 0
    return Table(order, areas.cases[order], areas.controls[order], areas.auc[order], *found[1:, order])


def _notices(analysis: Analysis, untested: list[Column]) -> Iterator[Notice]:
    screened, ignored = analysis.screened, analysis.settings.ignored_columns
    yield from screened.notices
    if names := [column.name for column in screened.columns if is_identifier(column.name)]:
        leave_out = Fix("screening.answer.leave_out", {"ignored_columns": (*ignored, *names)}, {"columns": names})
        yield Notice("screening.identifiers", leave_out, columns=names)
    if untested:
        yield Notice("screening.untested", columns=[column.name for column in untested], least=MIN_GROUP)
    if screened.not_numeric:
        yield Notice("screening.not_numeric", columns=screened.not_numeric)
