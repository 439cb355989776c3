"""The table of the sweep."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import for_each_marker, marker_name
from rocwise.analyses.threshold_sweep.results import Sweep, Sweeps, SweepStep
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator


def blocks(result: Sweeps, words: Translator) -> Iterator[Block]:
    yield for_each_marker(result.markers, lambda found: [sweep_table(found, words)])


def sweep_table(found: Sweep, words: Translator, threshold: float | None = None) -> ReportTable:
    """The row of `threshold` is highlighted."""
    marker, first, last = found.marker, found.steps[0], found.steps[-1]
    total, notes = len(marker.curve.scores) + 1, [words("working.sweep.note")]
    head = [words(f"thresholds.head.{marker.direction}"), *[words("working.sweep.rows")] * (first.rows is not None)]
    head += map(words, ("working.sweep.cases", "working.sweep.controls", "hull.head.fpr", "common.sensitivity"))
    if len(found.steps) < total:
        part = "page" if last.point - first.point < len(found.steps) else "spaced"
        notes.append(words(f"working.sweep.{part}", first=first.point + 1, last=last.point + 1, total=total))
    return ReportTable(
        words("working.sweep.title", marker=marker_name(marker)),
        [*head, words("working.accuracy")],
        [_row(marker, step, words) for step in found.steps],
        join(notes),
        guide="thresholds",
        name=f"sweep_{marker.name}",
        highlighted=None if threshold is None else marker.curve.point(threshold) - first.point,
    )


def _row(marker: Marker, step: SweepStep, words: Translator) -> list[Text]:
    row = [score_text(marker, step.point - 1) if step.point else words("working.sweep.nobody")]
    if step.rows is not None:
        row.append(formula(", ".join(map(str, step.rows)) or numerals.UNDEFINED))
    row += map(numerals.count, (step.cases, step.controls))
    return [*row, *map(words.style.rate, (step.fpr, step.sensitivity, step.accuracy))]


def score_text(marker: Marker, level: int) -> Text:
    score, names = marker.curve.scores.item(level), marker.source.levels
    return name(names[int(score) - 1]) if names else numerals.exact(score)
