"""Rule-out and rule-in cut-offs and the grey zone between them: two-graph ROC (Greiner, Sohr & Göbel, 1995)."""

from typing import NamedTuple

from rocwise.arrays import Bools
from rocwise.stats.accuracy import Accuracy, accuracy, at_prevalence
from rocwise.stats.curve import Curve, Ranking, rank
from rocwise.stats.cutoffs import Criterion, best_points


class Edge(NamedTuple):
    threshold: float
    criterion: Criterion  # what chose it


class Zones(NamedTuple):
    """Each zone is judged as a test that is positive inside it. Its LR+ is then the zone's likelihood ratio."""

    rule_in: Edge | None  # None where no cut-off reaches the minimum
    rule_out: Edge | None
    ruled_out: Accuracy
    grey: Accuracy
    ruled_in: Accuracy

    @property
    def is_single(self) -> bool:
        """Whether one cut-off serves as both."""
        return self.rule_in is not None and self.rule_in == self.rule_out

    @property
    def grey_share(self) -> float:
        grey = self.grey
        return (grey.tp + grey.fp) / (grey.tp + grey.fp + grey.fn + grey.tn)

    def at_prevalence(self, prevalence: float | None) -> "Zones":
        return Zones(self.rule_in, self.rule_out, *(at_prevalence(zone, prevalence) for zone in self[2:]))


def _edges(curve: Curve, criteria: tuple[Criterion, Criterion]) -> tuple[Edge | None, Edge | None]:
    """Rule-out, then rule-in. Where cut-offs reach both minimums, the one with the largest J serves as both."""

    def edge(criterion: Criterion) -> Edge | None:
        points = best_points(curve, criterion)
        return Edge(curve.threshold(int(points[-1])), criterion) if len(points) else None

    rule_out, rule_in = map(edge, criteria)
    if rule_out is None or rule_in is None or curve.point(rule_in.threshold) < curve.point(rule_out.threshold):
        return rule_out, rule_in
    single, youden = (
        edge(Criterion("both", criteria[0].minimum, min_specificity=criteria[1].minimum)),
        edge(Criterion()),
    )
    if single is not None and youden is not None and single.threshold == youden.threshold:
        single = youden  # so that it is validated as it is in the report's other tables
    return single, single


def zones(
    ranking: Ranking, criteria: tuple[Criterion, Criterion], confidence: float, training: Curve | None = None
) -> Zones:
    """`criteria` set the least sensitivity and the least specificity. Cut-offs are chosen on `training`, if given."""
    curve = ranking.curve
    rule_out, rule_in = _edges(training or curve, criteria)

    def judged(inside: Bools) -> Accuracy:
        return accuracy(rank(inside.astype(float), ranking.sample), 0.5, confidence)

    is_out = ranking.levels >= (len(curve.scores) if rule_out is None else curve.point(rule_out.threshold))
    is_in = ranking.levels < (0 if rule_in is None else curve.point(rule_in.threshold))
    return Zones(rule_in, rule_out, judged(is_out), judged(~is_out & ~is_in), judged(is_in))
