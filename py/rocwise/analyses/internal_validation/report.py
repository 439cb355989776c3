"""Apparent and validated accuracy, in words and a table."""

from collections.abc import Callable, Iterator, Sequence

from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.brevity import is_brief
from rocwise.analyses.common.phrases import cautions, full_rule, marker_name, rule, threshold_text
from rocwise.analyses.cutoffs.report import criterion_name
from rocwise.analyses.internal_validation.results import InternalValidation, ValidatedCutoff
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.resampling import BootstrapSpec

_WORTH_NOTING = 0.01  # of the resamples


def blocks(result: InternalValidation, words: Translator) -> Iterator[Block]:
    yield validation_table(result, criterion_name, words)
    yield from cautions(result.notices, words)


def methods(result: InternalValidation, words: Translator) -> Iterator[Text]:
    yield from validation_methods(result.bootstrap, [Criterion("youden")], words)


def _short_rule(marker: Marker, threshold: float, words: Translator) -> Text:
    return full_rule(marker, threshold, words) if marker.source.levels else rule(marker, threshold)


def _interval(row: ValidatedCutoff, confidence: float, words: Translator) -> Text:
    """Nothing where it has no width."""
    ci = row.validation.interval(confidence)
    if not ci.low < ci.high:
        return ()
    return words.style.interval(ci, form=lambda limit, _: threshold_text(row.marker, limit))


def validation_table(
    result: InternalValidation,
    basis: Callable[[Criterion, Translator], Text],
    words: Translator,
) -> ReportTable:
    rows, plan, confidence = result.cutoffs, result.bootstrap, result.confidence
    shows_basis = len({row.criterion for row in rows}) > 1
    named = [words("common.marker"), words("cutoff.positive_if"), *[words("cutoff.chosen_by")] * shows_basis]
    measures = [words("common.sensitivity"), words("common.specificity"), formula("J", italic=True)]
    figures = [
        words(f"validation.head.{kind}", measure=each) for each in measures for kind in ("apparent", "validated")
    ]
    intervals = [_interval(row, confidence, words) for row in rows]
    body = [
        [
            marker_name(row.marker),
            _short_rule(row.marker, row.cutoff.accuracy.threshold, words),
            *[basis(row.criterion, words)] * shows_basis,
            interval or formula(numerals.UNDEFINED),
            *_side_by_side(row, words),
        ]
        for row, interval in zip(rows, intervals, strict=True)
    ]
    notes = [words("validation.note", resamples=plan.resamples), *[words("validation.no_width")] * (not all(intervals))]
    if (most := max(row.validation.share_without_cutoff for row in rows)) >= _WORTH_NOTING:
        notes.append(words("validation.without_cutoff", share=numerals.percent(most, 0)))
    return ReportTable(
        words("validation.title"),
        [*named, words("validation.head.interval", level=numerals.percent(confidence)), *figures],
        body,
        join(notes),
        guide="cutoffs",
        name="validated_cutoffs",
        worded=tuple(range(1, len(named))),
    )


def _side_by_side(row: ValidatedCutoff, words: Translator) -> list[Text]:
    seen, tried = row.cutoff.accuracy, row.validation
    rates = (seen.sensitivity.value, tried.sensitivity, seen.specificity.value, tried.specificity)
    return [*map(words.style.rate, rates), *map(words.style.proportion, (seen.j, tried.j))]


def findings(result: InternalValidation, words: Translator) -> Iterator[Text]:
    told = [result.leading] if is_brief(result.scope, words) else result.scope.markers
    results = [
        words(
            "validation.findings.marker",
            marker=marker_name(row.marker),
            sensitivity=words.style.rate(row.validation.sensitivity, words.style.sentence_places),
            specificity=words.style.rate(row.validation.specificity, words.style.sentence_places),
        )
        for row in result.cutoffs
        if row.is_quoted and row.marker in told
    ]
    if results:
        yield words("validation.findings.sentence", results=join(results, "; "), count=len(results))


def validation_methods(plan: BootstrapSpec | None, criteria: Sequence[Criterion], words: Translator) -> Iterator[Text]:
    if plan is not None:
        yield plan_sentence(plan, words)
        yield words("validation.methods.optimism")
        if Criterion("youden") in criteria:
            yield words("validation.methods.scaled")
