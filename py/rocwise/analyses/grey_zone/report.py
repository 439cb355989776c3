"""The zones in words, a figure and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.phrases import (
    SIGNS,
    cautions,
    for_each_marker,
    marker_name,
    number_cell,
    rate_cell,
    rate_phrase,
    signed,
    threshold_text,
    with_unit,
)
from rocwise.analyses.common.threshold_axis import drawable, threshold_axis
from rocwise.analyses.cutoffs.report import in_set
from rocwise.analyses.grey_zone.results import GreyZones, MarkerZones
from rocwise.analyses.internal_validation.report import validation_methods, validation_table
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Boxes, Chart, Key, Line, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Translator
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.grey_zone import Zones

_SHORT_OF = {"high": "< ", "low": "> "}


def blocks(result: GreyZones, words: Translator) -> Iterator[Block]:
    about_markers = [notice for each in result.markers for notice in each.notices]
    yield for_each_marker(result.markers, lambda found: _figure(result, found, words))
    yield _table(result, words)
    yield from cautions(about_markers, words)
    if result.validation is not None:
        table = validation_table(result.validation, _purpose, words)
        yield table._replace(title=words("grey_zone.validated"), name="validated_grey_zone")
    yield from cautions(result.notices[len(about_markers) :], words)


def _scores(marker: Marker, found: Zones, words: Translator) -> dict[str, Text]:
    """Which scores make up each zone that exists."""
    out, into = (edge and threshold_text(marker, edge.threshold) for edge in (found.rule_out, found.rule_in))

    def reaching(edge: Text) -> Text:
        return with_unit(signed(SIGNS[marker.direction], edge), marker.unit)

    def short_of(edge: Text) -> Text:
        return with_unit(signed(_SHORT_OF[marker.direction], edge), marker.unit)

    described = {"ruled_out": short_of(out)} if out else {}
    if out and into and not found.is_single:
        described["grey"] = words("grey_zone.between", reaches=reaching(out), short_of=short_of(into))
    elif not found.is_single:
        described["grey"] = reaching(out) if out else short_of(into) if into else words("grey_zone.any_score")
    return described | ({"ruled_in": reaching(into)} if into else {})


def _purpose(criterion: Criterion, words: Translator) -> Text:
    return words(f"grey_zone.purpose.{'both' if criterion.kind == 'youden' else criterion.kind}")


def _figure(result: GreyZones, of_marker: MarkerZones, words: Translator) -> Iterator[Figure]:
    marker, found, curve, *_ = of_marker
    points = curve.thinned_points()
    points = points[drawable(curve.thresholds(points))]
    if len(points) < 2:
        return
    thresholds = curve.thresholds(points)
    across = threshold_axis(marker, thresholds, words)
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
        words("grey_zone.figure", marker=marker_name(marker)),
        Chart(across, unit_axis(words.plain("grey_zone.axis")), marks, legend, aspect=0.62),
        () if not result.scope.is_split else words("split.training_only"),
        guide="cutoffs",
        name=f"grey_zone_{marker.name}",
    )


def _table(result: GreyZones, words: Translator) -> ReportTable:
    rows, prevalence = [], result.scope.prevalence
    for marker, found, *_ in result.markers:
        for zone, scores in _scores(marker, found, words).items():
            inside = getattr(found, zone)
            named = [marker_name(marker), words(f"grey_zone.zone.{zone}"), scores]
            counts = [numerals.count(inside.tp), numerals.count(inside.fp)]
            rows.append([*named, *counts, number_cell(inside.lr_positive, words), rate_cell(inside.ppv, words)])
    heads = [words("common.marker"), *(words(f"grey_zone.head.{key}") for key in ("zone", "scores"))]
    heads += [words.group("cases"), words.group("controls"), words("grey_zone.head.lr"), words("grey_zone.head.risk")]
    notes = [
        words("grey_zone.note", level=numerals.percent(result.confidence), **_targets(result, words)),
        words("grey_zone.own_prevalence")
        if prevalence is None
        else words("grey_zone.stated_prevalence", prevalence=numerals.percent(prevalence)),
    ]
    title = in_set(result, words("grey_zone.title"), words)
    return ReportTable(title, heads, rows, join(notes), guide="cutoffs", name="zones", worded=(1, 2))


def _targets(result: GreyZones, words: Translator) -> dict[str, Text]:
    """The two minimums, and the sample in which they were met."""
    where = words("grey_zone.where.sample" if not result.scope.is_split else "grey_zone.where.training")
    return {"where": where} | {criterion.kind: numerals.percent(criterion.minimum) for criterion in result.criteria}


def findings(result: GreyZones, words: Translator) -> Iterator[Text]:
    targets = _targets(result, words)
    for marker, found, *_, notices in result.markers:
        name = marker_name(marker)
        scores = _scores(marker, found, words)
        if found.rule_out is None or found.rule_in is None:
            yield from (notice.text(words) for notice in notices)
            continue
        kind = "single" if found.is_single else "two"
        yield words(
            f"grey_zone.findings.{kind}", marker=name, out=scores["ruled_out"], into=scores["ruled_in"], **targets
        )
        risks = [
            words("grey_zone.findings.risk", scores=text, risk=rate_phrase(risk, result.confidence, words))
            for zone, text in scores.items()
            if not math.isnan((risk := getattr(found, zone).ppv).value)
        ]
        yield words(
            "grey_zone.findings.risks" if not result.scope.is_split else "grey_zone.findings.validation_risks",
            prevalence=result.scope.prevalence_of(found.grey),
            risks=join(risks, "; "),
        )
        if not found.is_single:
            yield words("grey_zone.findings.share", share=numerals.percent(found.grey_share, 0))


def methods(result: GreyZones, words: Translator) -> Iterator[Text]:
    yield words("grey_zone.methods", **_targets(result, words))
    if any(each.zones.is_single for each in result.markers):
        yield words("grey_zone.methods_single")
    if (validation := result.validation) is not None:
        yield from validation_methods(validation.bootstrap, [row.criterion for row in validation.cutoffs], words)
