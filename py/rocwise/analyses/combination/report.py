"""The combination in words, tables and a figure, with its performance in unseen participants first."""

import math
from collections.abc import Iterator

from rocwise.analyses.combination.results import CombinedModel
from rocwise.analyses.common.phrases import cautions, marker_name, number_cell, proportion_cell, proportion_phrase
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, Group, ReportTable
from rocwise.document.figure import Key, Mark
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.combination import NestedTest
from rocwise.stats.intervals import Estimate


def blocks(result: CombinedModel, words: Translator) -> Iterator[Block]:
    numbers: list[Block] = [_performance(result, words), *cautions(result.notices, words)]
    yield Group([_figure(result, words), Group(numbers, "stack")])
    yield _against_each(result, words)
    yield _coefficients(result, words)


def _topic(result: CombinedModel) -> str:
    """Where the sentences are that differ when the model is tested in a validation set."""
    return "combination" if not result.scope.is_split else "combination.split"


def _performance(result: CombinedModel, words: Translator) -> ReportTable:
    validation, topic = result.performance, _topic(result)
    rows = [
        [formula("AUC"), proportion_cell(validation.auc, words), words.style.proportion(result.model.apparent_auc)],
        [
            words("calibration.measures.brier"),
            words.style.proportion(validation.brier),
            words.style.proportion(result.model.apparent_brier),
        ],
    ]
    head = [words("calibration.head.measure"), words(f"{topic}.validated"), words(f"{topic}.apparent")]
    note = words(f"{topic}.performance.note", scheme=_scheme(result, words), level=_level(result))
    return ReportTable(words("combination.performance.title"), head, rows, note, guide="combining", name="combination")


def _scheme(result: CombinedModel, words: Translator) -> Text:
    return words("combination.scheme", folds=result.model.validation.folds, count=result.model.validation.repeats)


def _level(result: CombinedModel) -> Text:
    return numerals.percent(result.confidence)


def _test_cells(test: NestedTest, words: Translator) -> list[Text]:
    return [numerals.number(test.chi2), words.style.p_value(test.p)]


def _test_heads(test: NestedTest) -> list[Text]:
    return [formula(f"χ²({test.df})"), formula("p", italic=True)]


def _against_each(result: CombinedModel, words: Translator) -> ReportTable:
    rows, topic, together = [], _topic(result), result.performance.auc.value
    for marker, term, area in result.markers:
        alone, gain = proportion_cell(Estimate(area.auc, area.ci), words), words.style.proportion(together - area.auc)
        rows.append([marker_name(marker), alone, gain, *_test_cells(term.beyond, words)])
    head = [words("common.marker"), words("combination.each.alone"), words(f"{topic}.each.gain")]
    head += _test_heads(result.model.terms[0].beyond)
    note = words(f"{topic}.each.note", test=words(f"combination.test.{result.test}"), level=_level(result))
    return ReportTable(words("combination.each.title"), head, rows, note, guide="combining", name="combination_tests")


def _coefficient_cells(value: float, se: float) -> list[Text]:
    """With enough places to show two digits of the standard error, whatever the marker's units."""
    places = min(max(1 - math.floor(math.log10(se)), 3), 20) if 0 < se < 1 else 3
    return [numerals.number(value, places), numerals.number(se, places)]


def _coefficients(result: CombinedModel, words: Translator) -> ReportTable:
    markers = [each.marker for each in result.markers]
    rows = [
        [
            marker_name(marker),
            *_coefficient_cells(term.coefficient, term.se),
            number_cell(term.odds_ratio, words),
            *_test_cells(term.added, words),
        ]
        for marker, term in zip(markers, result.model.terms, strict=True)
    ]
    rows.append(
        [
            words("combination.model.constant"),
            *_coefficient_cells(result.model.intercept, result.model.intercept_se),
            (),
            (),
            (),
        ]
    )
    head = [words("combination.model.term"), formula("B", italic=True), formula("SE", italic=True)]
    head += [words("combination.model.odds_ratio"), *_test_heads(result.model.terms[0].added)]
    test = words(f"combination.test.{result.test}")
    notes = [words("combination.model.note", test=test, level=_level(result))]
    notes += [words("split.training_only")] * (result.scope.is_split)
    if ordinal := [marker.label for marker in markers if marker.source.levels]:
        notes.append(words("combination.model.ordinal", markers=ordinal))
    if censored := [marker.label for marker in markers if marker.is_censored]:
        notes.append(words("combination.model.censored", markers=censored))
    return ReportTable(
        words("combination.model.title"), head, rows, join(notes), guide="combining", name="coefficients"
    )


def _figure(result: CombinedModel, words: Translator) -> Figure:
    validation, topic = result.performance, _topic(result)
    best, _, best_area = result.best_alone
    alone = best.index or 1  # the first style, a solid line, goes to the combination
    marks: list[Mark] = [curve_line(result.model.apparent_curve, "ink"), curve_line(best.curve, alone)]
    marks.append(curve_line(validation.curve, 0))
    legend = [
        Key(words.plain(f"{topic}.key.validated", auc=words.style.proportion(validation.auc.value)), 0),
        Key(words.plain(f"{topic}.key.apparent", auc=words.style.proportion(result.model.apparent_auc)), "ink"),
        Key(
            words.plain("overview.key", marker=best.label, auc=words.style.proportion(best_area.auc)),
            alone,
        ),
    ]
    chart, note = roc_chart(marks, legend, words), words(f"{topic}.figure_note")
    return Figure(words("combination.figure"), chart, note, guide="combining", name="combination")


def findings(result: CombinedModel, words: Translator) -> Iterator[Text]:
    markers = [each.marker for each in result.markers]
    yield words(
        f"{_topic(result)}.findings.performance",
        markers=[marker.label for marker in markers],
        auc=proportion_phrase(result.performance.auc, result.confidence, words),
        apparent=words.style.proportion(result.model.apparent_auc, 2),
    )
    best, term, _ = result.best_alone
    if not math.isnan(term.beyond.p):
        verdict = "better" if term.beyond.p < 1 - result.confidence else "unclear"
        yield words(
            f"{_topic(result)}.findings.{verdict}",
            marker=marker_name(best),
            test=words(f"combination.test.{result.test}"),
            chi2=numerals.chi_square(term.beyond.chi2, term.beyond.df),
            p=words.style.p_equation(term.beyond.p),
        )


def methods(result: CombinedModel, words: Translator) -> Iterator[Text]:
    yield words(f"{_topic(result)}.methods.fit", scheme=_scheme(result, words), seed=formula(str(result.seed)))
    if not result.scope.is_split:
        yield words("combination.methods.interval")
        if result.is_clustered:
            yield words("combination.methods.folds")
    yield words(f"combination.methods.{result.test}")
