"""The readers' AUCs in words and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, ci_head, proportion_cell, proportion_phrase
from rocwise.analyses.participants import preparation
from rocwise.analyses.participants.report import exclusion_reason, members, state_names
from rocwise.analyses.reader_study.names import modality_name, reader_name
from rocwise.analyses.reader_study.results import Modality, ReaderStudy
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, bold, join
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc
from rocwise.stats.intervals import Estimate


def blocks(result: ReaderStudy, words: Translator) -> Iterator[Block]:
    yield _table(result, words)
    yield from cautions(result.notices, words)


def _groups(result: ReaderStudy, words: Translator) -> dict[str, Text]:
    sample = result.readings.sample
    return {"cases": members("cases", sample.cases, words), "controls": members("controls", sample.controls, words)}


def _table(result: ReaderStudy, words: Translator) -> ReportTable:
    modalities, ci, algorithm = result.modalities, ci_head(result.confidence, words), result.readings.algorithm

    def cell(found: Auc | None) -> Text:
        return proportion_cell(Estimate(found.auc, found.ci), words) if found else ()

    def head(modality: Modality) -> Text:
        return modality_name(modality.name, words) if modality.name else words("readers.table.auc")

    rows = [
        [reader_name(reader, words), *(cell(each.areas[place]) for each in modalities)]
        for place, reader in enumerate(result.readers)
    ]
    rows.append([bold(words("readers.table.mean")), *(proportion_cell(each.estimate, words) for each in modalities)])
    if algorithm is not None:
        rows.append([reader_name(algorithm, words), *(cell(each.algorithm) for each in modalities)])
    notes = [words("readers.table.note", ci=ci, **_groups(result, words))]
    if all(each.mean.se for each in modalities):
        intervals = [words.style.interval(each.ci, words.style.table_places) for each in modalities]
        notes.append(words("readers.table.symmetric", intervals=words.listing(intervals)))
    notes += [words("readers.table.algorithm", name=reader_name(algorithm, words))] if algorithm else []
    return ReportTable(
        words("readers.table.title"),
        [words("readers.table.reader"), *map(head, modalities)],
        rows,
        join(notes),
        guide="readers",
        name="reader_areas",
        highlighted=len(result.readers),
    )


def findings(result: ReaderStudy, words: Translator) -> Iterator[Text]:
    readings, modalities, sample = result.readings, result.modalities, result.readings.sample
    yield words(
        "readers.findings.design",
        count=len(modalities),
        modalities=len(modalities),
        readers=len(result.readers),
        total=sample.cases + sample.controls,
        **_groups(result, words),
    )
    if readings.incomplete:
        yield words("readers.findings.incomplete", count=readings.incomplete)
    reasons = [
        words("participants.reason_count", reason=exclusion_reason(result.rows, each, words), total=each.total)
        for each in readings.exclusions
    ]
    if reasons:
        rows = sum(each.total for each in readings.exclusions)
        yield words("readers.findings.excluded", count=rows, reasons=join(reasons, "; "))
    places = words.style.quoted_places(*(each.estimate for each in modalities))
    for each in modalities:
        areas = [found.auc for found in each.areas]
        slots = {
            "auc": proportion_phrase(each.estimate, result.confidence, words, places),
            "low": words.style.proportion(min(areas), places),
            "high": words.style.proportion(max(areas), places),
        }
        if each.name:
            yield words("readers.findings.mean_with", modality=modality_name(each.name, words), **slots)
        else:
            yield words("readers.findings.mean", **slots)


def methods(result: ReaderStudy, words: Translator) -> Iterator[Text]:
    study, (positive, negative) = result.rows.study, state_names(result.rows, words)
    outcome = result.rows.labels[study.state.categories.column.name]
    yield words("readers.methods.design")
    yield words("participants.standard", state=outcome, positive=positive, negative=negative)
    yield from preparation.methods(study.prepared, words)
    if result.readings.incomplete:
        yield words("readers.methods.incomplete")
    for marker in result.markers:
        yield from (notice.text(words) for notice in marker.source.notices)
    if low := [marker.label for marker in result.markers if marker.direction == "low"]:
        yield words("readers.methods.low", columns=low)
    yield words("readers.methods.model", level=numerals.percent(result.confidence))
    yield words("readers.methods.logit")
    yield words("readers.methods.single")
