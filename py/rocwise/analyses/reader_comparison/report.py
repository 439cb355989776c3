"""The differences in words, tables and a figure."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.common.forest_plot import ForestRow, forest
from rocwise.analyses.common.phrases import cautions, ci_head, proportion_phrase
from rocwise.analyses.reader_comparison.results import Contrast, ReaderComparison, VarianceComponents
from rocwise.analyses.reader_study.names import modality_name, reader_name
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.text import Text, formula, join, plain
from rocwise.i18n import Translator
from rocwise.stats.readers import ModalityTest

_MOST_IN_WORDS = 3
_COMPONENT_PLACES = 6


def sides(contrast: Contrast, words: Translator) -> dict[str, Text]:
    """What is compared with what, for a table or a figure."""
    if not contrast.is_algorithm:
        return {"first": modality_name(contrast.first, words), "second": modality_name(contrast.second, words)}
    modality = modality_name(contrast.second, words)
    readers = words("readers.comparison.readers_with", modality=modality) if contrast.second else None
    return {"first": reader_name(contrast.first, words), "second": readers or words("readers.comparison.readers")}


def contrast_name(contrast: Contrast, words: Translator) -> Text:
    return words("readers.comparison.minus", **sides(contrast, words))


def degrees(df: float) -> Text:
    return numerals.number(df, 1) if math.isfinite(df) else numerals.exact(df)


def t_equation(t: float, df: float) -> Text:
    return formula("t", italic=True) + formula("(") + degrees(df) + formula(") = ") + numerals.number(t)


def _f_test(test: ModalityTest, words: Translator) -> Text:
    between, within = test.df
    f = formula("F", italic=True) + formula(f"({between}, ") + degrees(within) + formula(") = ")
    return words("readers.comparison.overall", f=f + numerals.number(test.f), p=words.style.p_equation(test.p))


def blocks(result: ReaderComparison, words: Translator) -> Iterator[Block]:
    contrasts = (*result.differences, *result.algorithm)
    if not contrasts:
        return
    yield _table(result, contrasts, words)
    yield from cautions(result.notices, words)
    yield _figure(result, contrasts, words)


def _table(result: ReaderComparison, contrasts: Sequence[Contrast], words: Translator) -> ReportTable:
    style, is_adjusted = words.style, max(len(result.differences), len(result.algorithm)) > 1
    head = [words("comparison.pair"), words("comparison.difference"), ci_head(result.study.confidence, words)]
    head += [*(formula(symbol, italic=True) for symbol in ("SE", "t", "df")), style.p_head]
    rows = [
        [
            contrast_name(each, words),
            style.fine(each.mean.value),
            style.interval(each.ci, style.fine_places),
            style.fine(each.mean.se),
            numerals.number(each.mean.t()),
            degrees(each.mean.df),
            style.p_value(each.mean.p),
            *[style.p_value(each.p_holm)] * is_adjusted,
        ]
        for each in contrasts
    ]
    notes = [words("readers.comparison.note"), *[words("comparison.unadjusted")] * is_adjusted]
    notes += [_f_test(result.test, words)] if result.test and not math.isnan(result.test.f) else []
    return ReportTable(
        words("readers.comparison.title"),
        head + [words("comparison.p_holm")] * is_adjusted,
        rows,
        join(notes),
        guide="readers",
        name="reader_differences",
    )


def _figure(result: ReaderComparison, contrasts: Sequence[Contrast], words: Translator) -> Figure:
    """Each mean difference with its interval, and beneath it the readers' own differences."""
    rows = [
        ForestRow(plain(contrast_name(each, words), rtl=words.rtl), each.estimate, style, parts=each.by_reader)
        for style, each in enumerate(contrasts)
    ]
    return Figure(
        words("readers.comparison.figure"),
        forest(rows, words.plain("readers.comparison.axis"), [0.0]),
        words("readers.comparison.figure_note", ci=ci_head(result.study.confidence, words)),
        guide="readers",
        name="reader_differences",
    )


def components(result: VarianceComponents, words: Translator) -> Iterator[Block]:
    rows = [
        [words(f"readers.components.of.{key}"), numerals.number(value, _COMPONENT_PLACES)]
        for key, value in result.components._asdict().items()
    ]
    yield ReportTable(
        words("readers.components.title"),
        [words("readers.components.component"), words("readers.components.estimate")],
        rows,
        words("readers.components.note"),
        guide="readers",
        name="variance_components",
    )


def findings(result: ReaderComparison, words: Translator) -> Iterator[Text]:
    if result.test is not None and len(result.differences) > 1 and not math.isnan(result.test.f):
        yield _f_test(result.test, words)
    for family in (result.differences, result.algorithm):
        if len(family) > _MOST_IN_WORDS:
            differing = sum(each.p_holm < 1 - result.study.confidence for each in family)
            yield words("readers.comparison.many", total=len(family), differing=differing)
        else:
            yield from (_sentence(each, len(family), result.study.confidence, words) for each in family)


def _sentence(contrast: Contrast, tests: int, confidence: float, words: Translator) -> Text:
    mean, slots = contrast.mean, sides(contrast, words)
    difference = proportion_phrase(contrast.estimate, confidence, words, words.style.fine_places, tests=tests)
    if mean.se == 0:
        return words("readers.comparison.untested", difference=difference, **slots)
    p = words.style.p_equation(contrast.p_holm)
    test = join([t_equation(mean.t(), mean.df), words("readers.comparison.adjusted", p=p) if tests > 1 else p], ", ")
    verdict = "unclear" if contrast.p_holm >= 1 - confidence else "larger" if mean.value > 0 else "smaller"
    if contrast.is_algorithm:
        return words(f"readers.comparison.algorithm.{verdict}", difference=difference, test=test, **slots)
    return words(f"readers.comparison.modalities.{verdict}", difference=difference, test=test, **slots)


def methods(result: ReaderComparison, words: Translator) -> Iterator[Text]:
    if result.differences:
        yield words("readers.comparison.methods.modalities")
    if result.algorithm:
        yield words("readers.comparison.methods.algorithm", name=reader_name(result.algorithm[0].first, words))
    if max(len(result.differences), len(result.algorithm)) > 1:
        yield words("readers.comparison.methods.holm")
