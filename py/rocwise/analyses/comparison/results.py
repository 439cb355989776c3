"""The difference between each pair of AUCs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rocwise.analyses import per_marker
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.curve_statistics import pair_records
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.comparison import Difference, Omnibus, against

_MOST_NOTICES = 15


@dataclass(frozen=True)
class Comparisons(StudyResult):
    differences: tuple[Difference, ...]  # `first` and `second` are places among the markers
    omnibus: Omnibus | None
    leading: Marker  # the one with the largest AUC
    reference: Marker | None  # the one marker that all the others are compared with

    # Where the markers stand on different rows: the cases and controls who have both of a pair, or all the markers.
    shared: Mapping[frozenset[int], tuple[int, int]] = field(default_factory=dict, repr=False)

    def size(self, *places: int) -> int:
        """The participants on whom the comparison of these markers rests."""
        return sum(self.shared.get(frozenset(places), (self.scope.sample.cases, self.scope.sample.controls)))

    def record(self) -> Record:
        return self.tables() | ({} if self.omnibus is None else {"omnibus": self.omnibus._asdict()})

    def tables(self) -> dict[str, list[Record]]:
        records = pair_records(self, self.differences)
        for record, pair in zip(records, self.differences, strict=True):
            if counts := self.shared.get(frozenset(pair[:2])):
                record["n"] = {"cases": counts[0], "controls": counts[1]}
        return {"comparisons": records}

    def untested(self, pair: Difference) -> Notice:
        """Why a difference with no variance has no test."""
        first, second = (self.scope.markers[place].label for place in (pair.first, pair.second))
        code = "comparison.same_order" if pair.difference == 0 else "comparison.no_variance"
        return Notice("per_marker.too_few_pairs" if math.isnan(pair.difference) else code, first=first, second=second)


def compute(analysis: Analysis) -> Comparisons:
    named = analysis.settings.reference_marker
    reference = None if named is None else analysis.marker(named)
    pairs = analysis.differences if reference is None else against(reference.index, analysis.differences)
    together = per_marker.SECTION.result(analysis).together if analysis.study.has_own_rows else ()
    shared = {frozenset(marker.index for marker in each.markers): (each.cases, each.controls) for each in together}
    found = Comparisons(analysis.scope, tuple(pairs), analysis.omnibus, analysis.leading, reference, shared)
    notices = [found.untested(pair) for pair in found.differences if pair.se == 0][:_MOST_NOTICES]
    if any(pair.se > 0 and pair.p_holm >= 1 - found.confidence for pair in found.differences):
        notices.append(Notice("comparison.not_equivalence"))
    return replace(found, notices=tuple(notices))
