"""Decision curves in words, a figure and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, marker_name, proportion_cell
from rocwise.analyses.common.regression_phrases import in_sentence
from rocwise.analyses.decision_curve.results import DecisionCurves
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, ReportTable
from rocwise.document.figure import Chart, Key, Line, Mark
from rocwise.document.text import Text, formula, join, printable
from rocwise.i18n import Translator

_MOST_STRETCHES = 4  # past that, a sentence points to the figure


def blocks(result: DecisionCurves, words: Translator) -> Iterator[Block]:
    if result.markers:
        yield Group([_figure(result, words), Group([_table(result, words), *cautions(result.notices, words)], "stack")])


def _table(result: DecisionCurves, words: Translator) -> ReportTable:
    thresholds = result.round_thresholds
    everyone = result.treat_all(thresholds).tolist()
    rows = [
        [
            numerals.percent(threshold),
            words.style.proportion(benefit),
            *(proportion_cell(curve.tabled[place], words) for curve in result.markers),
        ]
        for place, (threshold, benefit) in enumerate(zip(thresholds, everyone, strict=True))
    ]
    head = [words("decision.threshold"), words("decision.all"), *(marker_name(each.marker) for each in result.markers)]
    note = words("decision.note", level=numerals.percent(result.confidence))
    note = join([note, *[words("split.validation_only")] * result.is_of_validation_set])
    return ReportTable(words("decision.title"), head, rows, note, guide="decision", name="net_benefit")


def _figure(result: DecisionCurves, words: Translator) -> Figure:
    thresholds, prevalence = result.thresholds, result.scope.assumed_prevalence
    steps, everyone = thresholds.tolist(), result.treat_all(thresholds)
    x = axis(words.plain("decision.threshold"), *result.range)
    x = x._replace(ticks=[(value, numerals.percent(value)[0].text) for value, _ in x.ticks])
    y = axis(words.plain("decision.benefit"), -0.15 * prevalence, prevalence, leading_zero=False)
    marks: list[Mark] = [Line([x.low, x.high], [0.0, 0.0], "ink"), Line(steps, everyone.tolist(), "guide")]
    legend = []
    for marker, net_benefit, *_ in result.markers:
        benefit, label = net_benefit.tolist(), printable(marker.label)
        tips = [
            f"{label}\n"
            + words.plain("decision.tip", threshold=numerals.percent(step), benefit=words.style.proportion(value))
            for step, value in zip(steps, benefit, strict=True)
        ]
        marks.append(Line(steps, benefit, marker.index, tips))
        legend.append(Key(label, marker.index))
    legend += [Key(words.plain("decision.all"), "guide"), Key(words.plain("decision.none"), "ink")]
    return Figure(
        words("decision.figure", count=len(result.markers)),
        Chart(x, y, marks, legend, aspect=0.85, of_markers=True),
        words("decision.figure_note", prevalence=result.scope.prevalence_slot),
        guide="decision",
        name="decision_curves",
    )


def findings(result: DecisionCurves, words: Translator) -> Iterator[Text]:
    def span(low: float, high: float) -> Text:
        return numerals.percent(low) + (formula("–") + numerals.percent(high) if high > low else ())

    for marker, *_, stretches in result.markers:
        verdict = "never" if not stretches else "scattered" if len(stretches) > _MOST_STRETCHES else "better"
        yield words(
            f"decision.findings.{verdict}",
            marker=in_sentence(marker, words),
            examined=span(*result.range),
            thresholds=join((span(*stretch) for stretch in stretches), ", "),
        )


def methods(result: DecisionCurves, words: Translator) -> Iterator[Text]:
    kind = "sample" if result.scope.prevalence is None else "stated"
    yield words(f"decision.methods.{kind}", prevalence=result.scope.prevalence_slot)
    yield words(f"decision.methods.interval.{'rows' if not result.is_clustered else 'subjects'}")
