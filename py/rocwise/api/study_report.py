"""The report of a study, with an attribute for every result."""

import os
import textwrap
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, overload

from rocwise.analyses import (
    added_value,
    adjusted,
    auc,
    auc_bootstrap,
    auc_derivation,
    auc_over_time,
    baseline,
    binormal,
    calibration,
    combination,
    comparison,
    concordance,
    confidence_bands,
    convex_hull,
    cutoff_stability,
    cutoffs,
    decision_curve,
    difference_band,
    distributions,
    dominance,
    dot_plot,
    fixed_rates,
    follow_up,
    grey_zone,
    horizon_cutoffs,
    internal_validation,
    main_table,
    manuscript,
    mcnemar,
    monotone_transform,
    multiclass,
    non_inferiority,
    null_hypothesis,
    partial_auc,
    participants,
    per_marker,
    post_test,
    precision_recall,
    reader_comparison,
    reader_margin,
    reader_study,
    screening,
    selection,
    stard,
    strata,
    subgroups,
    threshold_sweep,
    time_dependent,
    tpr_at_fpr,
    training_validation,
    venkatraman,
)
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.participants.results import Participants
from rocwise.analyses.result import Result
from rocwise.analyses.results import Results
from rocwise.analyses.section import AnyResult, Section
from rocwise.analyses.training_validation.development import frozen_settings
from rocwise.api.comparison import AucComparison
from rocwise.api.report import Report
from rocwise.api.roc_curve import RocCurve
from rocwise.data.dataset import Cell
from rocwise.document.blocks import Document
from rocwise.export import destination, predicted_rows, saved
from rocwise.i18n import Phrase, Translator
from rocwise.problems import InputError, Notice
from rocwise.settings import Settings
from rocwise.stats.comparison import Omnibus

if TYPE_CHECKING:
    from pandas import DataFrame

_MOST_IN_REPR = 10


class _NotOfThisDesign(InputError, AttributeError):
    """Also an AttributeError, so that `hasattr` and a notebook's completion keep working."""


class _ResultOf(Generic[AnyResult]):
    """A section's result as an attribute. It is None unless the report holds that section."""

    def __init__(self, section: Section[AnyResult]) -> None:
        self.section = section

    @overload
    def __get__(self, report: None, owner: type) -> Self: ...
    @overload
    def __get__(self, report: "StudyReport", owner: type) -> AnyResult | None: ...
    def __get__(self, report: "StudyReport | None", owner: type) -> Self | AnyResult | None:
        return self if report is None else report._by_section.of(self.section)


class StudyReport(Report):
    """The `Report` that `analyze` returns. `markers`, `participants`, `omnibus` and `freeze` need a yes/no outcome."""

    settings: Settings
    _analysis: Analysis

    def __init__(self, analysis: Analysis, results: Results) -> None:
        self._analysis, self._by_section, self.settings = analysis, results, analysis.settings

    @property
    def notices(self) -> list[Notice]:
        """What a reader must know before trusting the results. Each has a `code`, and `str` gives its sentence."""
        return [*super().notices, *self._by_section.notices]

    @cached_property
    def markers(self) -> Mapping[str, RocCurve]:
        """Each marker's curve, by its column's name."""
        self._require_binary("markers")
        return {marker.name: RocCurve(self._analysis, marker) for marker in self._analysis.markers}

    @property
    def participants(self) -> Participants:
        """The numbers of `cases`, `controls` and `excluded`, and the `exclusions` by reason."""
        self._require_binary("participants")
        return participants.SECTION.result(self._analysis)

    @property
    def comparisons(self) -> Mapping[tuple[str, str], AucComparison]:
        """DeLong's test of each pair of markers, by their names in the order given, or with the reference second."""
        found = self._by_section.of(comparison.SECTION)
        if found is None:
            return {}
        names = list(self.markers)
        return {
            (names[pair.first], names[pair.second]): AucComparison.of_paired(pair, found.size(pair.first, pair.second))
            for pair in found.differences
        }

    @property
    def omnibus(self) -> Omnibus | None:
        """The test that all AUCs are equal, as `chi2`, `df` and `p`. It is None with fewer than three markers."""
        self._require_binary("omnibus")
        return self._analysis.omnibus

    baseline = _ResultOf(baseline.SECTION)
    per_marker = _ResultOf(per_marker.SECTION)
    aucs = _ResultOf(auc.SECTION)
    auc_bootstrap = _ResultOf(auc_bootstrap.SECTION)
    null_hypothesis = _ResultOf(null_hypothesis.SECTION)
    partial_auc = _ResultOf(partial_auc.SECTION)
    fixed_rates = _ResultOf(fixed_rates.SECTION)
    tpr_at_fpr = _ResultOf(tpr_at_fpr.SECTION)
    confidence_bands = _ResultOf(confidence_bands.SECTION)
    binormal = _ResultOf(binormal.SECTION)
    dot_plot = _ResultOf(dot_plot.SECTION)

    cutoffs = _ResultOf(cutoffs.SECTION)
    internal_validation = _ResultOf(internal_validation.SECTION)
    cutoff_stability = _ResultOf(cutoff_stability.SECTION)
    grey_zone = _ResultOf(grey_zone.SECTION)
    external_validation = _ResultOf(training_validation.EXTERNAL)
    strata = _ResultOf(strata.SECTION)
    post_test = _ResultOf(post_test.SECTION)
    training_validation = _ResultOf(training_validation.SECTION)

    mcnemar = _ResultOf(mcnemar.SECTION)
    non_inferiority = _ResultOf(non_inferiority.SECTION)
    dominance = _ResultOf(dominance.SECTION)
    difference_band = _ResultOf(difference_band.SECTION)
    convex_hull = _ResultOf(convex_hull.SECTION)
    subgroups = _ResultOf(subgroups.SECTION)
    subgroup_venkatraman = _ResultOf(venkatraman.BETWEEN_SUBGROUPS)
    venkatraman = _ResultOf(venkatraman.BETWEEN_MARKERS)

    precision_recall = _ResultOf(precision_recall.SECTION)
    calibration = _ResultOf(calibration.SECTION)
    decision_curve = _ResultOf(decision_curve.SECTION)
    combination = _ResultOf(combination.SECTION)
    added_value = _ResultOf(added_value.SECTION)
    adjusted = _ResultOf(adjusted.SECTION)
    multiclass = _ResultOf(multiclass.SECTION)
    stard = _ResultOf(stard.SECTION)

    follow_up = _ResultOf(follow_up.SECTION)
    survival = _ResultOf(time_dependent.SECTION)
    survival_comparisons = _ResultOf(time_dependent.COMPARISONS)
    survival_cutoffs = _ResultOf(horizon_cutoffs.SECTION)
    concordance = _ResultOf(concordance.SECTION)
    auc_over_time = _ResultOf(auc_over_time.SECTION)

    reader_margin = _ResultOf(reader_margin.SECTION)
    reader_curves = _ResultOf(reader_study.EACH_READER)
    variance_components = _ResultOf(reader_comparison.COMPONENTS)
    reader_study = _ResultOf(reader_study.SECTION)
    reader_comparison = _ResultOf(reader_comparison.SECTION)
    screening = _ResultOf(screening.SECTION)
    selection = _ResultOf(selection.SECTION)

    distributions = _ResultOf(distributions.SECTION)
    threshold_sweep = _ResultOf(threshold_sweep.SECTION)
    auc_derivation = _ResultOf(auc_derivation.SECTION)
    monotone_transform = _ResultOf(monotone_transform.SECTION)

    def to_frames(self, *, thresholds: bool = False) -> dict[str, "DataFrame"]:
        frames = super().to_frames()
        if rows := manuscript.main_rows(self._by_section, self._words):
            from rocwise.export.frames import frame

            frames["main"] = frame(map(main_table.record, rows))
        for curve in self.markers.values() if thresholds else ():
            key = f"thresholds:{curve.label}"
            frames[key if key not in frames else f"{key} ({curve.name})"] = curve.to_frame()
        return frames

    def predictions(self) -> dict[str, list[Cell]]:
        """The rows by column, with the combined model's `predicted_risk`. `pandas.DataFrame` takes the result."""
        return predicted_rows.columns(self._analysis)

    def export_predictions(self, path: str | os.PathLike[str]) -> Path:
        """Write `predictions()` as CSV."""
        return self._write(path, predicted_rows.render(self._analysis))

    def freeze(self, path: str | os.PathLike[str]) -> Path:
        """Write a saved analysis that holds the cut-offs and coefficients, and no row, to be validated elsewhere."""
        self._require_binary("freeze")
        return self._write(path, saved.dumps(frozen_settings(self._analysis)).encode())

    def _write(self, path: str | os.PathLike[str], data: bytes) -> Path:
        target = Path(path).expanduser()
        destination.check(target, self._analysis.study.table)
        if (validated := self.external_validation) is not None:
            destination.check(target, validated.participants.study.table)
        destination.write(target, data)
        return target

    def _require_binary(self, attribute: str) -> None:
        if (design := self.settings.design) != "binary":
            raise _NotOfThisDesign("design.other_attribute", name=attribute, study=Phrase(f"design.a_study.{design}"))

    def _results(self) -> list[Result]:
        return [result for _, result in self._by_section.in_order()]

    @property
    def _words(self) -> Translator:
        return self._analysis.translator

    def _worded(self, words: Translator) -> Document:
        return manuscript.document(self._by_section, words)

    def __repr__(self) -> str:
        if self.settings.design != "binary":
            return f"<StudyReport: {textwrap.shorten(self.findings, 400)}>"
        people, curves = self.participants, list(self.markers.values())
        lines = [f"<StudyReport: {people.cases} cases, {people.controls} controls, {people.excluded} excluded"]
        lines += [f"  {curve.name}: {curve.summary}" for curve in curves[:_MOST_IN_REPR]]
        lines += [f"  and {len(curves) - _MOST_IN_REPR} more markers"] * (len(curves) > _MOST_IN_REPR)
        lines += [f"  notices: {', '.join(dict.fromkeys(each.code for each in self.notices))}"] * bool(self.notices)
        return "\n".join(lines) + ">"
