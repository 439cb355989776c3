"""Each marker in the training set and in the validation set, side by side."""

from collections.abc import Iterator
from typing import NamedTuple

from rocwise.analysis import Analysis, Cutoff
from rocwise.document import apa
from rocwise.document.blocks import Block, Controls, Table
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution, control
from rocwise.sections.core.cutoffs import cutoff_record
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import full_rule, marker_name, share_cell, share_phrase
from rocwise.stats.area import Area
from rocwise.stats.intervals import Estimate
from rocwise.study import Marker
from rocwise.study.split import Part, Split

_SIDES = ("training", "evaluation")


class Result(NamedTuple):
    marker: Marker  # on one set's rows
    area: Area
    cutoff: Cutoff | None


def _results(analysis: Analysis) -> Iterator[list[Result]]:
    sets = (analysis.training, analysis.evaluation)
    for markers in zip(*(each.markers for each in sets), strict=True):
        yield [
            Result(marker, each.area(marker), each.cutoff(marker)) for each, marker in zip(sets, markers, strict=True)
        ]


def _split(analysis: Analysis) -> Split:
    assert analysis.split is not None
    return analysis.split


def _threshold(analysis: Analysis, result: Result, words: Words) -> Text:
    """Rounded only so far as leaves every participant, in either set, on the same side of it."""
    assert result.cutoff is not None
    return full_rule(analysis.markers[result.marker.index], result.cutoff.accuracy.threshold, words)


def _definition(analysis: Analysis, words: Words) -> Text:
    """Who is in each set, and how many are in neither."""
    split = _split(analysis)

    def members(part: Part) -> Text:
        values = [name(split.categories.label(value)) for value in part.values]
        sample = part.study.sample
        listed = join(values + [words("split.blank_value")] * part.has_blanks, ", ")
        return words("split.members", values=listed, size=sample.cases + sample.controls)

    column = name(analysis.label(split.categories.column))
    sets = words("split.sets", column=column, training=members(split.training), validation=members(split.evaluation))
    return join([sets, *[words("split.left_out", count=split.left_out)] * bool(split.left_out)])


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    split = _split(analysis)
    others = [value for value in split.categories.values if value not in split.training.values]
    if analysis.settings.evaluation and len(others) > 2:  # the question offered only one of them, or all
        choices = [(value, split.categories.label(value)) for value in others]
        yield Controls([control(analysis.settings, words, "evaluation", choices)])
    results = list(_results(analysis))
    rows = [
        [marker_name(analysis, result.marker), words(f"split.side.{side}"), *_cells(analysis, result, words)]
        for pair in results
        for side, result in zip(_SIDES, pair, strict=True)
    ]
    heads = [words(key) for key in ("common.marker", "split.side.head", "cutoff.positive_if")]
    heads += [words("common.cases"), words("common.controls"), formula("AUC")]
    heads += [words("common.sensitivity"), words("common.specificity"), formula("J", italic=True)]
    note = join([_definition(analysis, words), words("split.note", level=apa.percent(analysis.settings.confidence))])
    yield Table(words("split.title"), heads, rows, note, guide="cutoffs", name="split", worded=(1, 2))
    for seen, _ in results:
        if seen.cutoff is None:
            yield caution(Notice("split.none", marker=analysis.label(seen.marker)), words)


def _cells(analysis: Analysis, result: Result, words: Words) -> list[Text]:
    curve, blank = result.marker.curve, formula(apa.UNDEFINED)
    whole = [apa.count(curve.cases), apa.count(curve.controls), share_cell(Estimate(result.area.auc, result.area.ci))]
    if result.cutoff is None:
        return [blank, *whole, *[blank] * 3]
    accuracy = result.cutoff.accuracy
    at_cutoff = [share_cell(accuracy.sensitivity), share_cell(accuracy.specificity), apa.proportion(accuracy.j)]
    return [_threshold(analysis, result, words), *whole, *at_cutoff]


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    confidence = analysis.settings.confidence
    for pair in _results(analysis):
        training, validation = (share_phrase(Estimate(each.area.auc, each.area.ci), confidence, words) for each in pair)
        marker = marker_name(analysis, pair[0].marker)
        yield words("split.findings.areas", marker=marker, training=training, validation=validation)


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield _definition(analysis, words)
    yield words("split.methods")


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    split = _split(analysis)
    record["split"] = {
        "column": analysis.settings.split,
        "training": next(iter(split.training.values), None),
        "evaluation": split.evaluation.values,
        "blank": analysis.settings.blank_split,
        "left_out": split.left_out,
    }
    for entry, pair in zip(record["markers"], _results(analysis), strict=True):
        entry["split"] = {
            side: {
                "n": {"cases": result.marker.curve.cases, "controls": result.marker.curve.controls},
                "auc": result.area.auc,
                "ci": result.area.ci,
                "cutoff": cutoff_record(result.cutoff),
            }
            for side, result in zip(_SIDES, pair, strict=True)
        }


SECTION = Section(
    "split",
    "cutoffs",
    _blocks,
    applies=lambda analysis: analysis.settings.split is not None,
    controls=("split",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
