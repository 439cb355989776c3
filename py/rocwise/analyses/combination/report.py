"""The combined model in words and tables: its equation, its performance in unseen participants, and its terms."""

import math
from collections.abc import Iterator

from rocwise.analyses.combination.as_marker import ModelMarker
from rocwise.analyses.combination.equation_text import equation_blocks
from rocwise.analyses.combination.results import CombinedModel
from rocwise.analyses.common.paired_curves import Shown, curves_with_areas
from rocwise.analyses.common.phrases import (
    cautions,
    marker_name,
    proportion_cell,
    proportion_phrase,
    rate_cell,
    rule,
)
from rocwise.analyses.common.regression_phrases import (
    coding_sentences,
    nested_cells,
    nested_heads,
    nested_phrase,
    odds_ratio_cell,
    term_name,
)
from rocwise.analyses.common.terms import labels
from rocwise.analyses.cutoffs.report import criterion_name
from rocwise.analyses.main_table import MainRow
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, Group, ReportTable
from rocwise.document.figure import Style
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate

_BLANK = formula(numerals.UNDEFINED)


def blocks(result: CombinedModel, words: Translator) -> Iterator[Block]:
    numbers: list[Block] = [_performance(result, words), *cautions(result.notices, words)]
    yield Group([_figure(result, words), Group(numbers, "stack")])
    terms = result.terms
    named, units = {term.column: term.label for term in terms}, {term.column: term.unit for term in terms}
    coding = coding_sentences([term for term in terms if term.category is None], words)
    yield from equation_blocks(result.equation, named, units, coding, words)
    yield _coefficients(result, words)
    yield _against_each(result, words)


def main_row(model: ModelMarker, words: Translator) -> MainRow:
    marker, area, cutoff, basis = model
    return MainRow(
        marker_name(marker),
        marker.curve.cases + marker.curve.controls,
        Estimate(area.auc, area.ci),
        area.p,
        () if cutoff is None else rule(marker, cutoff.accuracy.threshold),
        cutoff and cutoff.accuracy,
        words(f"combination.{basis}.main_note"),
        marker.name,
    )


def _auc(result: CombinedModel) -> Estimate:
    return Estimate(result.performance.area.auc, result.performance.area.ci)


def _performance(result: CombinedModel, words: Translator) -> ReportTable:
    basis, model, style = result.basis, result.model, words.style
    marker, _, cutoff, _ = result.performance
    rows = [
        [formula("AUC"), proportion_cell(_auc(result), words), style.proportion(model.apparent_auc)],
        [words("calibration.measures.brier"), style.fine(result.brier), style.fine(model.apparent_brier)],
    ]
    notes = [words(f"combination.{basis}.performance.note", scheme=_scheme(result, words), level=_level(result))]
    if cutoff is not None:
        found, apparent = cutoff.accuracy, result.apparent_rates
        sensitivity = rate_cell(found.sensitivity, words, (found.tp, found.tp + found.fn))
        specificity = rate_cell(found.specificity, words, (found.tn, found.tn + found.fp))
        rows.append([words("common.sensitivity"), sensitivity, style.rate(apparent[0])])
        rows.append([words("common.specificity"), specificity, style.rate(apparent[1])])
        chosen = {"rule": rule(marker, found.threshold), "criterion": criterion_name(cutoff.criterion, words)}
        notes.append(words("combination.performance.cutoff", **chosen))
        notes += [words("combination.performance.corrected")] * (not result.scope.is_split)
    head = [
        words("calibration.head.measure"),
        words(f"combination.{basis}.validated"),
        words(f"combination.{basis}.apparent"),
    ]
    title = words("combination.performance.title")
    return ReportTable(title, head, rows, join(notes), guide="combining", name="combination")


def _scheme(result: CombinedModel, words: Translator) -> Text:
    return words("combination.scheme", folds=result.model.validation.folds, count=result.model.validation.repeats)


def _level(result: CombinedModel) -> Text:
    return numerals.percent(result.confidence)


def _against_each(result: CombinedModel, words: Translator) -> ReportTable:
    basis, best = result.basis, result.best_alone
    rows = [
        [
            marker_name(marker),
            proportion_cell(Estimate(area.auc, area.ci), words),
            proportion_cell(gain, words, words.style.fine_places),
            *([] if best is None else [_BLANK] * 2 if test is None else nested_cells(test, words)),
        ]
        for marker, area, gain, test in result.markers
    ]
    head = [words("common.marker"), words("combination.each.alone"), words(f"combination.{basis}.each.gain")]
    notes = [words(f"combination.{basis}.each.note", level=_level(result))]
    if best is not None and best.test is not None:
        head += nested_heads(best.test, words)
        notes.append(words(f"combination.{basis}.each.test", test=words(f"combination.test.{result.test}")))
    title = words("combination.each.title")
    return ReportTable(title, head, rows, join(notes), guide="combining", name="combination_tests")


def _coefficient_cells(value: float, se: float) -> list[Text]:
    """With enough places to show two digits of the standard error, whatever the marker's units."""
    places = min(max(1 - math.floor(math.log10(se)), 3), 20) if 0 < se < 1 else 3
    return [numerals.number(value, places), numerals.number(se, places)]


def _coefficients(result: CombinedModel, words: Translator) -> ReportTable:
    model = result.model
    rows = [
        [
            term_name(term, words),
            *_coefficient_cells(found.coefficient, found.se),
            odds_ratio_cell(found.odds_ratio_per_unit, words),
            odds_ratio_cell(found.odds_ratio, words) if term.category is None else _BLANK,
            *nested_cells(found.added, words),
        ]
        for term, found in result.fitted_terms
    ]
    constant = [words("combination.model.constant"), *_coefficient_cells(model.intercept, model.intercept_se)]
    rows.append([*constant, (), (), (), ()])
    head = [words("combination.model.term"), formula("B", italic=True), formula("SE", italic=True)]
    head += [words("combination.model.per_unit"), words("combination.model.per_sd")]
    head += nested_heads(model.terms[0].added, words)
    notes = [words("combination.model.note", test=words(f"combination.test.{result.test}"), level=_level(result))]
    notes += [words("combination.model.firth")] * model.is_penalised
    notes += [words("split.training_only")] * result.scope.is_split
    title = words("combination.model.title")
    return ReportTable(title, head, rows, join(notes), guide="combining", name="coefficients")


def _figure(result: CombinedModel, words: Translator) -> Figure:
    basis, judged, model = result.basis, result.performance.marker, result.model
    apparent = Shown(words.plain(f"combination.{basis}.key.apparent"), model.apparent_curve, model.apparent_auc)
    validated = Shown(words.plain(f"combination.{basis}.key.validated"), judged.curve, _auc(result).value)
    curves: list[tuple[Shown, Style]] = [(validated, judged.index), (apparent, "ink")]
    notes = [words(f"combination.{basis}.figure_note")]
    if (best := result.best_alone) is not None:
        curves.append((Shown(best.marker.label, best.marker.curve, best.alone.auc), best.marker.index))
        notes.append(words(f"combination.{basis}.figure_marker"))
    chart = curves_with_areas(curves, words)
    return Figure(words("combination.figure"), chart, join(notes), guide="combining", name="combination")


def findings(result: CombinedModel, words: Translator) -> Iterator[Text]:
    yield words(
        f"combination.{result.basis}.findings.performance",
        markers=labels(result.terms),
        auc=proportion_phrase(_auc(result), result.confidence, words),
    )
    best = result.best_alone
    if best is not None and best.test is not None and not math.isnan(best.test.p):
        yield words(
            f"combination.{result.basis}.findings.{'better' if best.test.p < 1 - result.confidence else 'unclear'}",
            marker=marker_name(best.marker),
            test=nested_phrase(best.test, words),
        )


def methods(result: CombinedModel, words: Translator) -> Iterator[Text]:
    model, is_split = result.model, result.scope.is_split
    scheme = {"scheme": _scheme(result, words), "seed": formula(str(result.seed))}
    yield words(f"combination.{result.basis}.methods.fit", markers=labels(result.terms), **scheme)
    yield from coding_sentences(result.terms, words)
    if model.is_penalised:
        yield words("combination.methods.firth")
    elif model.validation.unstable and not is_split:
        yield words("combination.methods.firth_in_folds")
    if not is_split:
        yield words("combination.methods.cutoff")
        yield words("combination.methods.interval")
        if result.is_clustered:
            yield words("combination.methods.folds")
    yield words(f"combination.methods.{'wald' if result.is_clustered else 'likelihood'}")
