"""Each marker's scores transformed, and its curve made afresh from them."""

from dataclasses import dataclass

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result, by_marker
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.auc import count_pairs
from rocwise.stats.curve import Curve
from rocwise.stats.histogram import Bars, bars
from rocwise.stats.transforms import TRANSFORMS, Transformed, rescored, same_order


@dataclass(frozen=True, eq=False)
class Rescoring:
    marker: Marker
    transformed: Transformed
    curve: Curve
    bars: Bars
    auc_before: float
    auc: float

    def record(self) -> Record:
        made = self.transformed
        return {"kind": made.kind, "origin": made.origin, "slope": made.slope, "auc": self.auc}

    def tables(self) -> dict[str, list[Record]]:
        both = zip(self.marker.curve.scores.tolist(), self.transformed.scores.tolist(), strict=True)
        return {f"transform_{self.marker.name}": [{"score": old, "transformed": new} for old, new in both]}


@dataclass(frozen=True)
class Transforms(Result):
    markers: tuple[Rescoring, ...]

    def record(self) -> Record:
        return by_marker("transform", ((each.marker, each.record()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        return {key: rows for each in self.markers for key, rows in each.tables().items()}


def compute(analysis: Analysis) -> Transforms:
    kind = analysis.settings.transform
    assert kind is not None
    found = tuple(analysis.memo(rescoring, marker, kind) for marker in analysis.markers)
    return Transforms(found, notices=same_order_notices(analysis))


def rescoring(marker: Marker, kind: str) -> Rescoring:
    made = TRANSFORMS[kind](marker.curve)
    new = rescored(marker.curve, made.scores)
    return Rescoring(marker, made, new, bars(new), count_pairs(marker.curve).auc, count_pairs(new).auc)


def same_order_notices(analysis: Analysis) -> tuple[Notice, ...]:
    """About markers that are already transforms of one another."""
    groups = analysis.memo(same_order, tuple(marker.ranking for marker in analysis.markers))
    labels = ([analysis.markers[index].label for index in group] for group in groups)
    return tuple(Notice("working.transform.same_order", markers=each) for each in labels)
