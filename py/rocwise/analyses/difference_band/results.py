"""The band of each pair of markers."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, optional_plan
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.common.pairs import compared
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.stats.bands import DifferenceBand, Lead, difference_band
from rocwise.stats.resampling import BootstrapSpec

KEY = "difference_band"


class BandedPair(NamedTuple):
    first: Marker
    second: Marker
    band: DifferenceBand

    def leader(self, lead: Lead) -> Marker:
        return self.first if lead.by_first else self.second


@dataclass(frozen=True)
class DifferenceBands(StudyResult):
    pairs: tuple[BandedPair, ...]
    bootstrap: BootstrapSpec | None

    def between(self, first: str, second: str) -> BandedPair | None:
        return next((each for each in self.pairs if (each.first.name, each.second.name) == (first, second)), None)

    def record(self) -> Record:
        return {"difference_bands": list(map(_pair_record, self.pairs))}


def _pair_record(pair: BandedPair) -> Record:
    leads = [{"leader": pair.leader(lead).name, "start": lead.start, "end": lead.end} for lead in pair.band.leads]
    band = dict(zip(("fpr", "difference", "low", "high"), pair.band, strict=True))
    return {"first": pair.first.name, "second": pair.second.name, **band, "leads": leads}


def compute(analysis: Analysis) -> DifferenceBands:
    spec, banded = optional_plan(analysis, KEY), list[BandedPair]()
    if spec is not None:
        pairs = [analysis.paired(*pair) for pair in compared(analysis.markers)]
        runs = tuple(
            (spec._replace(sample=first.ranking.sample), first.ranking, second.ranking, analysis.settings.confidence)
            for first, second in pairs
        )
        bands = analysis.memo.job(in_turn, difference_band, runs)
        banded = [BandedPair(*pair, band) for pair, band in zip(pairs, bands, strict=True)]
    return DifferenceBands(analysis.scope, tuple(banded), spec, notices=bootstrap_notices(analysis, spec))
