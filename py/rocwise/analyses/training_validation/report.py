"""The two sets side by side."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, full_rule, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.training_validation.results import MarkerInSet, TrainingAndValidation
from rocwise.data.study.split import Part
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate


def blocks(result: TrainingAndValidation, words: Translator) -> Iterator[Block]:
    rows = [
        [marker_name(found.marker), words(f"split.side.{side}"), *_cells(result, found, words)]
        for sides in result.markers
        for side, found in sides.items()
    ]
    heads = [words(key) for key in ("common.marker", "split.side.head", "cutoff.positive_if")]
    heads += [words("common.cases"), words("common.controls"), formula("AUC")]
    heads += [words("common.sensitivity"), words("common.specificity"), formula("J", italic=True)]
    note = join([_definition(result, words), words("split.note", level=numerals.percent(result.confidence))])
    yield ReportTable(words("split.title"), heads, rows, note, guide="cutoffs", name="split", worded=(1, 2))
    yield from cautions(result.notices, words)


def _cells(result: TrainingAndValidation, found: MarkerInSet, words: Translator) -> list[Text]:
    curve, blank = found.marker.curve, formula(numerals.UNDEFINED)
    whole = [
        numerals.count(curve.cases),
        numerals.count(curve.controls),
        proportion_cell(Estimate(found.area.auc, found.area.ci), words),
    ]
    if found.cutoff is None:
        return [blank, *whole, *[blank] * 3]
    accuracy = found.cutoff.accuracy
    at_cutoff = [
        proportion_cell(accuracy.sensitivity, words),
        proportion_cell(accuracy.specificity, words),
        words.style.proportion(accuracy.j),
    ]
    return [_threshold(result, found, words), *whole, *at_cutoff]


def _threshold(result: TrainingAndValidation, found: MarkerInSet, words: Translator) -> Text:
    """Rounded only so far as leaves every participant, in either set, on the same side of it."""
    assert found.cutoff is not None
    return full_rule(result.scope.markers[found.marker.index], found.cutoff.accuracy.threshold, words)


def _definition(result: TrainingAndValidation, words: Translator) -> Text:
    """Who is in each set, and how many are in neither."""
    split = result.split

    def members(part: Part) -> Text:
        values = [name(split.categories.label(value)) for value in part.values]
        sample = part.study.sample
        listed = join(values + [words("split.blank_value")] * part.has_blanks, ", ")
        return words("split.members", values=listed, size=sample.cases + sample.controls)

    column = name(result.label)
    sets = words("split.sets", column=column, training=members(split.training), validation=members(split.evaluation))
    return join([sets, *[words("split.left_out", count=split.left_out)] * bool(split.left_out)])


def findings(result: TrainingAndValidation, words: Translator) -> Iterator[Text]:
    confidence = result.confidence
    for pair in (list(sides.values()) for sides in result.markers):
        training, validation = (
            proportion_phrase(Estimate(each.area.auc, each.area.ci), confidence, words) for each in pair
        )
        marker = marker_name(pair[0].marker)
        yield words("split.findings.areas", marker=marker, training=training, validation=validation)


def methods(result: TrainingAndValidation, words: Translator) -> Iterator[Text]:
    yield _definition(result, words)
    yield words("split.methods")
