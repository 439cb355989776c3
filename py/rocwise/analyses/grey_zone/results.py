"""Each marker's three zones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, optional_plan
from rocwise.analyses.cutoffs.operating_point import cutoff_record
from rocwise.analyses.internal_validation.results import InternalValidation, validated_rows
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.i18n import Percent
from rocwise.problems import Notice
from rocwise.stats.curve import Curve
from rocwise.stats.cutoffs import YOUDEN, Criterion, Cutoff
from rocwise.stats.grey_zone import Zones, zones

KEY = "grey_zone"
_ZONES = ("ruled_out", "grey", "ruled_in")


class MarkerZones(NamedTuple):
    marker: Marker
    zones: Zones
    chosen_on: Curve  # the training set's, if there is one
    cutoffs: dict[str, Cutoff | None]  # "rule_out" and "rule_in"
    notices: tuple[Notice, ...]

    def zone_records(self) -> dict[str, Record]:
        records = {}
        for zone in _ZONES:
            inside = getattr(self.zones, zone)
            (lr, lr_ci), (risk, risk_ci) = inside.lr_positive, inside.ppv
            records[zone] = {"cases": inside.tp, "controls": inside.fp, "lr": lr, "lr_ci": lr_ci}
            records[zone] |= {"risk": risk, "risk_ci": risk_ci}
        return records


@dataclass(frozen=True)
class GreyZones(StudyResult):
    criteria: tuple[Criterion, Criterion]  # the least sensitivity and the least specificity
    markers: tuple[MarkerZones, ...]
    validation: InternalValidation | None

    def _cutoff_record(self, marker: Marker, cutoff: Cutoff | None) -> Record | None:
        record = cutoff_record(cutoff)
        if record and cutoff and self.validation:
            rows = {(row.marker, row.criterion): row for row in self.validation.cutoffs}
            record["validated"] = self.validation.entry(rows[marker, cutoff.criterion or YOUDEN])
        return record

    def _entry(self, found: MarkerZones) -> Record:
        cutoffs = {side: self._cutoff_record(found.marker, cutoff) for side, cutoff in found.cutoffs.items()}
        return {**cutoffs, **found.zone_records(), "share": found.zones.grey_share}

    def record(self) -> Record:
        return by_marker(KEY, ((each.marker, self._entry(each)) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"marker": each.marker.name, "zone": zone, **entry}
            | {side: cutoff.accuracy.threshold if cutoff else math.nan for side, cutoff in each.cutoffs.items()}
            for each in self.markers
            for zone, entry in each.zone_records().items()
        ]
        validated = self.validation.tables()["validated_cutoffs"] if self.validation else []
        return {"zones": rows, "validated_grey_zone": validated}


def compute(analysis: Analysis) -> GreyZones:
    found = apparent(analysis)
    if analysis.split is not None:  # the validation set does the bootstrap's job
        return found
    spec, validation = optional_plan(analysis, KEY), None
    chosen_by = {each.marker: _chosen_by(each.zones) for each in found.markers}
    if spec is not None and (used := tuple(dict.fromkeys(each for own in chosen_by.values() for each in own))):
        rows = (row for row in validated_rows(analysis, spec, used) if row.criterion in chosen_by[row.marker])
        validation = InternalValidation(analysis.scope, tuple(rows), spec)
    return replace(found, validation=validation, notices=found.notices + bootstrap_notices(analysis, spec))


def apparent(analysis: Analysis) -> GreyZones:
    """Before any resampling. A yes/no test has no values between its two results."""
    markers = tuple(_of_marker(analysis, marker) for marker in analysis.markers if not marker.is_binary)
    notices = tuple(notice for each in markers for notice in each.notices)
    return GreyZones(analysis.scope, _criteria(analysis), markers, None, notices=notices)


def _of_marker(analysis: Analysis, marker: Marker) -> MarkerZones:
    found = _zones(analysis, marker)
    edges = {"rule_out": found.rule_out, "rule_in": found.rule_in}
    cutoffs = {side: edge and analysis.best(marker, edge.criterion) for side, edge in edges.items()}
    seen = analysis.training.markers[marker.index].curve
    return MarkerZones(marker, found, seen, cutoffs, tuple(_notices(analysis, marker)))


def _chosen_by(found: Zones) -> list[Criterion]:
    return [edge.criterion for edge in (found.rule_out, found.rule_in) if edge is not None]


def _criteria(analysis: Analysis) -> tuple[Criterion, Criterion]:
    settings = analysis.settings
    return Criterion("sensitivity", settings.min_sensitivity), Criterion("specificity", settings.min_specificity)


def _zones(analysis: Analysis, marker: Marker) -> Zones:
    settings = analysis.settings
    seen, unseen = analysis.training.markers[marker.index], analysis.evaluation.markers[marker.index]
    found = analysis.memo(zones, unseen.ranking, _criteria(analysis), settings.confidence, seen.curve)
    return analysis.memo(Zones.at_prevalence, found, settings.prevalence)


def _notices(analysis: Analysis, marker: Marker) -> Iterator[Notice]:
    found, label = _zones(analysis, marker), marker.label
    for criterion, edge in zip(_criteria(analysis), (found.rule_out, found.rule_in), strict=True):
        if edge is None:
            yield Notice(f"grey_zone.lacks_{criterion.kind}", marker=label, minimum=Percent(criterion.minimum))
    if found.is_single:
        yield Notice("grey_zone.not_needed", marker=label)
