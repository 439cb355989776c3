"""A cut-off that rules out, one that rules in, and the grey zone between."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Block, Figure, Table
from rocwise.document.figure import Boxes, Chart, Key, Line, Mark
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.core.cutoffs import cutoff_record, in_set, prevalence_text
from rocwise.sections.resampling.pairs import pictured
from rocwise.sections.resampling.plan import optional_plan, plan_cautions
from rocwise.sections.resampling.threshold_axis import drawable, threshold_axis
from rocwise.sections.resampling.validation import (
    Row,
    validated_rows,
    validation_methods,
    validation_record,
    validation_table,
)
from rocwise.sections.roc_chart import drawn_points
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import SIGNS, marker_name, number_cell, share_cell, share_phrase, threshold_text
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.grey_zone import Zones, zones
from rocwise.stats.resampling import Plan
from rocwise.study import Marker

_KEY = "grey_zone"
_ZONES = ("ruled_out", "grey", "ruled_in")
_SHORT_OF = {"high": "< ", "low": "> "}


def _criteria(analysis: Analysis) -> tuple[Criterion, Criterion]:
    settings = analysis.settings
    return Criterion("sensitivity", settings.min_sensitivity), Criterion("specificity", settings.min_specificity)


def _zones(analysis: Analysis, marker: Marker) -> Zones:
    settings = analysis.settings
    seen, unseen = analysis.training.markers[marker.index], analysis.evaluation.markers[marker.index]
    found = analysis.memo(zones, unseen.ranking, _criteria(analysis), settings.confidence, seen.curve)
    return analysis.memo(Zones.at_prevalence, found, settings.prevalence)


def _scores(marker: Marker, found: Zones, words: Words) -> dict[str, Text]:
    """Which scores make up each zone that exists."""
    out, into = (edge and threshold_text(marker, edge.threshold) for edge in (found.rule_out, found.rule_in))
    reaching, short_of = formula(SIGNS[marker.direction]), formula(_SHORT_OF[marker.direction])
    described = {"ruled_out": short_of + out} if out else {}
    if out and into and not found.is_single:
        described["grey"] = words("grey_zone.between", reaches=reaching + out, short_of=short_of + into)
    elif not found.is_single:
        described["grey"] = reaching + out if out else short_of + into if into else words("grey_zone.any_score")
    return described | ({"ruled_in": reaching + into} if into else {})


def _chosen_by(analysis: Analysis, marker: Marker) -> list[Criterion]:
    found = _zones(analysis, marker)
    return [edge.criterion for edge in (found.rule_out, found.rule_in) if edge is not None]


def _used(analysis: Analysis) -> tuple[Criterion, ...]:
    return tuple(dict.fromkeys(each for marker in analysis.markers for each in _chosen_by(analysis, marker)))


def _plan(analysis: Analysis) -> Plan | None:
    """None with a validation set too, which does the bootstrap's job."""
    return optional_plan(analysis, _KEY) if analysis.split is None and _used(analysis) else None


def _validated(analysis: Analysis, plan: Plan) -> list[Row]:
    rows = validated_rows(analysis, plan, _used(analysis))
    return [row for row in rows if row.criterion in _chosen_by(analysis, row.marker)]


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    for marker in pictured(analysis):
        yield from _figure(analysis, marker, words)
    yield _table(analysis, words)
    yield from (caution(notice, words) for marker in analysis.markers for notice in _notices(analysis, marker))
    if (plan := _plan(analysis)) is not None:
        table = validation_table(analysis, plan, _validated(analysis, plan), _purpose, words)
        yield table._replace(title=words("grey_zone.validated"), name="validated_grey_zone")
    if analysis.split is None:
        yield from plan_cautions(analysis, optional_plan(analysis, _KEY), words)


def _purpose(criterion: Criterion, words: Words) -> Text:
    return words(f"grey_zone.purpose.{'both' if criterion.kind == 'youden' else criterion.kind}")


def _notices(analysis: Analysis, marker: Marker) -> Iterator[Notice]:
    found, label = _zones(analysis, marker), analysis.label(marker)
    for criterion, edge in zip(_criteria(analysis), (found.rule_out, found.rule_in), strict=True):
        if edge is None:
            yield Notice(f"grey_zone.lacks_{criterion.kind}", marker=label, minimum=apa.percent(criterion.minimum))
    if found.is_single:
        yield Notice("grey_zone.not_needed", marker=label)


def _figure(analysis: Analysis, marker: Marker, words: Words) -> Iterator[Figure]:
    curve, found = analysis.training.markers[marker.index].curve, _zones(analysis, marker)
    points = drawn_points(curve)
    points = points[drawable(curve.thresholds(points))]
    if len(points) < 2:
        return
    thresholds = curve.thresholds(points)
    across = threshold_axis(analysis, marker, thresholds, words)
    ends = zip((found.rule_in, found.rule_out), (curve.threshold(0), curve.threshold(len(curve.scores))), strict=True)
    low, high = sorted(min(max(edge.threshold if edge else end, across.low), across.high) for edge, end in ends)
    marks: list[Mark] = [
        Boxes([low], [0], [high], [1], "guide", 0.25),
        Line(thresholds.tolist(), (curve.tp[points] / curve.cases).tolist(), 0),
        Line(thresholds.tolist(), (1 - curve.fp[points] / curve.controls).tolist(), 1),
    ]
    legend = [Key(words.plain("common.sensitivity"), 0), Key(words.plain("common.specificity"), 1)]
    legend += [Key(words.plain("grey_zone.zone.grey"), "guide", "box")] * (low < high)
    yield Figure(
        words("grey_zone.figure", marker=marker_name(analysis, marker)),
        Chart(across, unit_axis(words.plain("grey_zone.axis")), marks, legend, aspect=0.62),
        () if analysis.split is None else words("split.training_only"),
        guide="cutoffs",
        name=f"grey_zone_{marker.name}",
    )


def _table(analysis: Analysis, words: Words) -> Table:
    rows, prevalence = [], analysis.settings.prevalence
    for marker in analysis.markers:
        found = _zones(analysis, marker)
        for zone, scores in _scores(marker, found, words).items():
            inside = getattr(found, zone)
            named = [marker_name(analysis, marker), words(f"grey_zone.zone.{zone}"), scores]
            counts = [apa.count(inside.tp), apa.count(inside.fp)]
            rows.append([*named, *counts, number_cell(inside.lr_positive), share_cell(inside.ppv)])
    heads = [words("common.marker"), *(words(f"grey_zone.head.{key}") for key in ("zone", "scores"))]
    heads += [words("common.cases"), words("common.controls"), words("grey_zone.head.lr"), words("grey_zone.head.risk")]
    notes = [
        words("grey_zone.note", level=apa.percent(analysis.settings.confidence), **_targets(analysis, words)),
        words("grey_zone.own_prevalence")
        if prevalence is None
        else words("grey_zone.stated_prevalence", prevalence=apa.percent(prevalence)),
    ]
    title = in_set(analysis, words("grey_zone.title"), words)
    return Table(title, heads, rows, join(notes), guide="cutoffs", name="zones", worded=(1, 2))


def _targets(analysis: Analysis, words: Words) -> dict[str, Text]:
    """The two minimums, and the sample in which they were met."""
    where = words("grey_zone.where.sample" if analysis.split is None else "grey_zone.where.training")
    return {"where": where} | {criterion.kind: apa.percent(criterion.minimum) for criterion in _criteria(analysis)}


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    settings, targets = analysis.settings, _targets(analysis, words)
    for marker in analysis.markers:
        found, name = _zones(analysis, marker), marker_name(analysis, marker)
        scores = _scores(marker, found, words)
        if found.rule_out is None or found.rule_in is None:
            yield from (notice.text(words) for notice in _notices(analysis, marker))
            continue
        kind = "single" if found.is_single else "two"
        yield words(
            f"grey_zone.findings.{kind}", marker=name, out=scores["ruled_out"], into=scores["ruled_in"], **targets
        )
        risks = [
            words("grey_zone.findings.risk", scores=text, risk=share_phrase(risk, settings.confidence, words))
            for zone, text in scores.items()
            if not math.isnan((risk := getattr(found, zone).ppv).value)
        ]
        yield words(
            "grey_zone.findings.risks" if analysis.split is None else "grey_zone.findings.validation_risks",
            prevalence=prevalence_text(analysis, found.grey),
            risks=join(risks, "; "),
        )
        if not found.is_single:
            yield words("grey_zone.findings.share", share=apa.percent(found.grey_share, 0))


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words("grey_zone.methods", **_targets(analysis, words))
    if any(_zones(analysis, marker).is_single for marker in analysis.markers):
        yield words("grey_zone.methods_single")
    yield from validation_methods(_plan(analysis), _used(analysis), words)


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    plan = _plan(analysis)
    rows = {(row.marker, row.criterion): row for row in _validated(analysis, plan)} if plan else {}
    for marker, entry in zip(analysis.markers, record["markers"], strict=True):
        found = _zones(analysis, marker)
        made: Record = {}
        for side, edge in (("rule_out", found.rule_out), ("rule_in", found.rule_in)):
            made[side] = edge and cutoff_record(analysis.best(marker, edge.criterion))
            if edge and plan:
                row = rows[marker, edge.criterion]
                made[side]["validated"] = validation_record(row, plan, analysis.settings.confidence)
        for zone in _ZONES:
            inside = getattr(found, zone)
            (lr, lr_ci), (risk, risk_ci) = inside.lr_positive, inside.ppv
            made[zone] = {"cases": inside.tp, "controls": inside.fp, "lr": lr, "lr_ci": lr_ci}
            made[zone] |= {"risk": risk, "risk_ci": risk_ci}
        entry[_KEY] = {**made, "share": found.grey_share}


SECTION = Section(
    _KEY,
    "cutoffs",
    _blocks,
    optional=True,
    controls=("min_sensitivity", "min_specificity", "focus"),
    findings=_findings,
    methods=_methods,
    record=_record,
)
