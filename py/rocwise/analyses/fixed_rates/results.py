"""Each marker's other rate at the fixed one, and the differences between markers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices
from rocwise.analyses.common.curve_statistics import Resampled, pair_records, resampled, statistic_bootstrap
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.i18n import Percent
from rocwise.problems import Notice
from rocwise.stats.curve_statistic_intervals import FEWEST_BEYOND, group_sizes, rate_estimate
from rocwise.stats.curve_statistics import Rate, RateAt
from rocwise.stats.resampling import BootstrapSpec

_OTHER = {"specificity": "sensitivity", "sensitivity": "specificity"}


@dataclass(frozen=True)
class FixedRates(StudyResult):
    rates: Mapping[RateAt, Resampled]
    bootstrap: BootstrapSpec | None

    def _entries(self) -> Iterator[tuple[Marker, str, Record]]:
        for (fixed, value), found in self.rates.items():
            for marker, rate, plain in zip(self.scope.markers, found.estimates, found.percentile_cis, strict=True):
                yield marker, fixed, {fixed: value, _OTHER[fixed]: rate.value, "ci": rate.ci, "ci_percentile": plain}

    def _comparisons(self) -> dict[str, list[Record]]:
        return {f"at_{at.fixed}_comparisons": pair_records(self, found.pairs) for at, found in self.rates.items()}

    def record(self) -> Record:
        markers: Record = {}
        for marker, fixed, entry in self._entries():
            markers.setdefault(marker.name, {})[f"at_{fixed}"] = entry
        return {"markers": markers, **self._comparisons()}

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": marker.name, "fixed": fixed, **entry} for marker, fixed, entry in self._entries()]
        return {"fixed_rates": rows, **self._comparisons()}


def rates_asked_for(analysis: Analysis) -> list[RateAt]:
    settings = analysis.settings
    asked: dict[Rate, float | None] = {"specificity": settings.at_specificity, "sensitivity": settings.at_sensitivity}
    return [RateAt(fixed, value) for fixed, value in asked.items() if value is not None]


def compute(analysis: Analysis) -> FixedRates:
    rates = {at: resampled(analysis, at, rate_estimate) for at in rates_asked_for(analysis)}
    samples = [marker.ranking.sample for marker in analysis.markers]
    thin = (
        Notice(f"fixed_rates.{at.fixed}.thin", value=Percent(at.value))
        for at in rates
        if (1 - at.value) * min(group_sizes(each, at.fixed)[0] for each in samples) < FEWEST_BEYOND
    )
    spec = statistic_bootstrap(analysis)
    return FixedRates(analysis.scope, rates, spec, notices=(*thin, *bootstrap_notices(analysis, spec)))
