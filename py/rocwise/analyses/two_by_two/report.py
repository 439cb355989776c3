"""The typed table in words, tables and a nomogram."""

from collections.abc import Iterator

from rocwise.analyses.common.measures import interval_methods, measure_cell, measure_slots
from rocwise.analyses.common.phrases import cautions, ci_head
from rocwise.analyses.cutoffs import yes_no
from rocwise.analyses.post_test.nomogram import nomogram
from rocwise.analyses.result import prevalence_percent
from rocwise.analyses.two_by_two.results import TwoByTwo
from rocwise.document import numerals
from rocwise.document.blocks import Block, Heading, Paragraph, ReportTable
from rocwise.document.text import Text, join, name
from rocwise.i18n import Percent, Translator
from rocwise.stats.accuracy import ALL_MEASURES
from rocwise.version import __version__


def blocks(result: TwoByTwo, words: Translator) -> Iterator[Block]:
    yield Paragraph(join(_findings(result, words)), "prose")
    yield from cautions(result.notices, words)
    yield _counts(result, words)
    yield _measures(result, words)
    yield nomogram(_test(result), _prevalence(result), result.post_test, result.options.confidence, words)
    yield Heading(words("report.methods"))
    methods = [*interval_methods([result.table], result.options.prevalence, words), words("post_test.methods")]
    yield Paragraph(join([*methods, words("report.software", version=__version__)]), "prose")


def _test(result: TwoByTwo) -> Text:
    """Its name, or nothing."""
    return name(result.options.labels["test"]) if result.options.labels else ()


def _prevalence(result: TwoByTwo) -> Percent:
    return prevalence_percent(result.table.prevalence, is_stated=result.options.prevalence is not None)


def _findings(result: TwoByTwo, words: Translator) -> Iterator[Text]:
    found, confidence = result.table, result.options.confidence
    cases, controls = found.tp + found.fn, found.fp + found.tn
    yield words("two-by-two.findings.sample", total=cases + controls, cases=cases, controls=controls)
    yield yes_no.rates_sentence(_test(result) or words("two-by-two.the_test"), found, confidence, words)
    is_stated = result.options.prevalence is not None
    yield from yes_no.further_sentences(found, _prevalence(result), confidence, words, is_stated=is_stated)
    yield words("two-by-two.findings.accuracy", **measure_slots(found, ["accuracy"], confidence, words))


def _counts(result: TwoByTwo, words: Translator) -> ReportTable:
    found = result.table
    counts = {
        "cutoff.test_positive": (found.tp, found.fp),
        "cutoff.test_negative": (found.fn, found.tn),
        "participants.head.total": (found.tp + found.fn, found.fp + found.tn),
    }
    rows = [[words(key), *map(numerals.count, (*cells, sum(cells)))] for key, cells in counts.items()]
    head = [words("post_test.head.result"), words.group("cases"), words.group("controls")]
    head.append(words("participants.head.total"))
    return ReportTable(words("two-by-two.counts_title"), head, rows, guide="thresholds", name="counts")


def _measures(result: TwoByTwo, words: Translator) -> ReportTable:
    found, options = result.table, result.options
    rows = [[words(f"two-by-two.measure.{each}"), measure_cell(found, each, words)] for each in ALL_MEASURES]
    estimate = words.style.head(words("two-by-two.estimate"), ci_head(options.confidence, words))
    head = [words("mcnemar.head.measure"), estimate]
    key = "cutoff.note.own_prevalence" if options.prevalence is None else "cutoff.note.stated_prevalence"
    notes = [words(key, prevalence=_prevalence(result)), words("two-by-two.note")]
    notes += [words("measures.empty_cell")] * found.has_empty_cell
    return ReportTable(words("two-by-two.measures_title"), head, rows, join(notes), "prevalence", "measures")
