"""Cut-offs chosen on the data, validated by the bootstrap."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rocwise.analysis import YOUDEN, Analysis, Cutoff
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Run, Text, formula, join
from rocwise.i18n import Words
from rocwise.sections.core.cutoffs import criterion_name
from rocwise.sections.resampling.plan import invitation, optional_plan, plan_cautions, plan_sentence
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import full_rule, marker_name, rule, threshold_text
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.resampling import Plan
from rocwise.stats.validation import Validated, Validation, validate
from rocwise.study import Marker

_WORTH_NOTING = 0.01  # of the resamples


class Row(NamedTuple):
    marker: Marker
    criterion: Criterion
    cutoff: Cutoff
    validation: Validation


def validation_plan(analysis: Analysis) -> Plan | None:
    """Including the section on stability is a request for validation too."""
    return optional_plan(analysis, "stability")


def validated(analysis: Analysis, plan: Plan, criteria: tuple[Criterion, ...] = ()) -> list[Validated]:
    """For each marker. Without `criteria`, by the user's and by Youden's."""
    rankings = tuple(marker.ranking for marker in analysis.markers)
    return analysis.memo.job(validate, plan, rankings, criteria or tuple(dict.fromkeys((analysis.criterion, YOUDEN))))


def validated_rows(analysis: Analysis, plan: Plan, criteria: tuple[Criterion, ...] = ()) -> list[Row]:
    return [
        Row(marker, criterion, cutoff, validation)
        for marker, found in zip(analysis.markers, validated(analysis, plan, criteria), strict=True)
        for criterion, validation in found.cutoffs.items()
        if (cutoff := analysis.best(marker, criterion)) is not None
    ]


def reported_rows(analysis: Analysis, plan: Plan) -> list[Row]:
    """Those in the table of cut-offs: the quoted one, and Youden's beside it."""
    return [row for row in validated_rows(analysis, plan) if row.criterion == YOUDEN or _is_quoted(analysis, row)]


def has_chosen_cutoff(analysis: Analysis) -> bool:
    cutoffs = (each for marker in analysis.markers for each in (analysis.best(marker), analysis.cutoff(marker)))
    return any(cutoff is not None and cutoff.criterion is not None for cutoff in cutoffs)


def _is_quoted(analysis: Analysis, row: Row) -> bool:
    return row.criterion == analysis.criterion and row.marker.name not in analysis.settings.thresholds


def _short_rule(marker: Marker, threshold: float, words: Words) -> Text:
    return full_rule(marker, threshold, words) if marker.source.levels else rule(marker, threshold)


def _interval(row: Row, confidence: float) -> Text:
    """Nothing where it has no width."""
    ci = row.validation.interval(confidence)
    if not ci.low < ci.high:
        return ()
    low, high = (threshold_text(row.marker, limit)[0].text for limit in ci)
    return (Run(f"[{low}, {high}]", isolate="ltr", values=ci),)


def validation_table(
    analysis: Analysis, plan: Plan, rows: Sequence[Row], basis: Callable[[Criterion, Words], Text], words: Words
) -> Table:
    confidence = analysis.settings.confidence
    shows_basis = len({row.criterion for row in rows}) > 1
    named = [words("common.marker"), words("cutoff.positive_if"), *[words("cutoff.chosen_by")] * shows_basis]
    measures = [words("common.sensitivity"), words("common.specificity"), formula("J", italic=True)]
    figures = [
        words(f"validation.head.{kind}", measure=each) for each in measures for kind in ("apparent", "validated")
    ]
    intervals = [_interval(row, confidence) for row in rows]
    body = [
        [
            marker_name(analysis, row.marker),
            _short_rule(row.marker, row.cutoff.accuracy.threshold, words),
            *[basis(row.criterion, words)] * shows_basis,
            interval or formula(apa.UNDEFINED),
            *map(apa.proportion, _side_by_side(row)),
        ]
        for row, interval in zip(rows, intervals, strict=True)
    ]
    notes = [words("validation.note", resamples=plan.resamples), *[words("validation.no_width")] * (not all(intervals))]
    if (most := max(row.validation.share_without_cutoff for row in rows)) >= _WORTH_NOTING:
        notes.append(words("validation.without_cutoff", share=apa.percent(most, 0)))
    return Table(
        words("validation.title"),
        [*named, words("validation.head.interval", level=apa.percent(confidence)), *figures],
        body,
        join(notes),
        guide="cutoffs",
        name="validated_cutoffs",
        worded=tuple(range(1, len(named))),
    )


def _side_by_side(row: Row) -> tuple[float, ...]:
    seen, tried = row.cutoff.accuracy, row.validation
    return seen.sensitivity.value, tried.sensitivity, seen.specificity.value, tried.specificity, seen.j, tried.j


def _applies(analysis: Analysis) -> bool:
    if analysis.split is not None:  # the validation set does this job
        return False
    can_be_asked_for = analysis.is_live and analysis.settings.bootstrap is None
    return (validation_plan(analysis) is not None or can_be_asked_for) and has_chosen_cutoff(analysis)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    if (plan := validation_plan(analysis)) is None:
        yield from invitation("validation.invitation", words)
    else:
        yield validation_table(analysis, plan, reported_rows(analysis, plan), criterion_name, words)
        yield from plan_cautions(analysis, plan, words)


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    if (plan := validation_plan(analysis)) is None:
        return
    results = [
        words(
            "validation.findings.marker",
            marker=marker_name(analysis, row.marker),
            sensitivity=apa.proportion(row.validation.sensitivity, 2),
            specificity=apa.proportion(row.validation.specificity, 2),
        )
        for row in reported_rows(analysis, plan)
        if _is_quoted(analysis, row)
    ]
    if results:
        yield words("validation.findings.sentence", results=join(results, "; "), count=len(results))


def validation_methods(plan: Plan | None, criteria: Sequence[Criterion], words: Words) -> Iterator[Text]:
    if plan is not None:
        yield plan_sentence(plan, words)
        yield words("validation.methods.optimism")
        if YOUDEN in criteria:
            yield words("validation.methods.scaled")


def validation_record(row: Row, plan: Plan, confidence: float) -> Record:
    found, (points, shares) = row.validation, row.validation.wins
    wins = sorted(zip(row.marker.curve.thresholds(points).tolist(), shares.tolist(), strict=True))
    return {
        "sensitivity": found.sensitivity,
        "specificity": found.specificity,
        "j": found.j,
        "out_of_bag": found.out_of_bag._asdict(),
        "share_without_cutoff": found.share_without_cutoff,
        "threshold_ci": found.interval(confidence),
        "share_won": found.share_won(row.cutoff.accuracy.point),
        "wins": [{"threshold": threshold, "share": share} for threshold, share in wins],
        "resamples": plan.resamples,
    }


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if is_reported and (plan := validation_plan(analysis)) is not None:
        for row in reported_rows(analysis, plan):
            entry = record["markers"][row.marker.index]["youden" if row.criterion == YOUDEN else "chosen"]
            entry["validated"] = validation_record(row, plan, analysis.settings.confidence)


SECTION = Section(
    "validation",
    "summary",
    _blocks,
    _applies,
    findings=_findings,
    methods=lambda analysis, words: validation_methods(validation_plan(analysis), [YOUDEN], words),
    record=_record,
)
