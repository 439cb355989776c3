"""The guide's tables and figures, by their place in its catalogues, which also hold their titles and notes."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from rocwise.analyses import (
    auc_over_time,
    binormal,
    calibration,
    decision_curve,
    horizon_cutoffs,
    partial_auc,
    precision_recall,
)
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.phrases import plain_rule
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.cutoffs.report import criterion_name
from rocwise.analyses.section import Section
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Figure, ReportTable, printed
from rocwise.document.figure import Boxes, Chart, Dots, Key, Labels, Line, Mark, Segments
from rocwise.document.text import Text, formula
from rocwise.i18n import Translator
from rocwise.page.guide.facts import NINETY_PERCENT, best, column, example
from rocwise.page.guide.survival import survival_figure
from rocwise.stats.accuracy import Accuracy, accuracy
from rocwise.stats.cutoffs import YOUDEN, Criterion
from rocwise.stats.special import ndtr, ndtri

SPSS_COMMANDS = (
    "ROC screen_long screen_short BY diagnosis (1) /PLOT=CURVE(REFERENCE) /PRINT=SE COORDINATES.",
    "ROC wellbeing BY diagnosis (1) /CRITERIA=TESTPOS(SMALL).",
)
R_COMMANDS = (
    "library(pROC)",
    "study <- na.omit(study)",
    'long <- roc(study$diagnosis, study$screen_long, levels = c(0, 1), direction = "<")',
    'short <- roc(study$diagnosis, study$screen_short, levels = c(0, 1), direction = "<")',
    "ci.auc(long)",
    'coords(long, "best")',
    "roc.test(long, short)",
)


def _scores(words: Translator) -> Figure:
    analysis = example(words, "screen_long")
    curve, threshold = analysis.markers[0].curve, best(analysis).threshold
    groups = (("controls", curve.controls_at / curve.controls, -0.4), ("cases", curve.cases_at / curve.cases, 0.0))
    y = axis(words.plain("guide.share"), 0, 1.1 * max(shares.max() for _, shares, _ in groups), leading_zero=False)
    marks: list[Mark] = [Segments([threshold], [0], [threshold], [y.high])]
    marks.append(Labels([threshold + 0.4], [0.95 * y.high], [words.plain("cutoff.test_positive")], anchor="start"))
    marks.append(Labels([threshold - 0.4], [0.95 * y.high], [words.plain("cutoff.test_negative")], anchor="end"))
    for style, (_, shares, shift) in enumerate(groups):
        left = curve.scores + shift
        marks.append(Boxes(left.tolist(), [0.0] * len(left), (left + 0.4).tolist(), shares.tolist(), style, 0.8))
    legend = [Key(words.plain(f"common.{group}"), style, "box") for style, (group, _, _) in enumerate(groups)]
    x = axis(words.plain("guide.score"), 0, curve.scores.max())._replace(low=-0.6)
    return Figure((), Chart(x, y, marks, legend, aspect=0.45))


def _five_thresholds(analysis: Analysis) -> list[Accuracy]:
    middle = best(analysis).threshold
    return [analysis.accuracy(analysis.markers[0], middle + step) for step in (-6, -3, 0, 3, 6)]


def _rates(analysis: Analysis, found: Accuracy, words: Translator) -> list[Text]:
    rates = (words.style.proportion(each.value) for each in (found.sensitivity, found.specificity))
    return [plain_rule(analysis.markers[0], found.threshold, words), *rates]


def _rate_heads(words: Translator) -> list[Text]:
    return [words(key) for key in ("cutoff.positive_if", "common.sensitivity", "common.specificity")]


def _steps(words: Translator) -> ReportTable:
    analysis = example(words, "screen_long")
    rows = [
        [*_rates(analysis, found, words), words.style.proportion(1 - found.specificity.value)]
        for found in _five_thresholds(analysis)
    ]
    return ReportTable((), [*_rate_heads(words), words("guide.false_positive_rate")], rows, highlighted=2)


def _curve(words: Translator) -> Figure:
    analysis = example(words, "screen_long")
    curve, five = analysis.markers[0].curve, _five_thresholds(analysis)
    points = curve_line(curve, 0, np.array([found.point for found in five]))
    lowest = [str(math.ceil(found.threshold)) for found in five]
    labels = Labels([x + 0.02 for x in points.x], [y - 0.035 for y in points.y], lowest, anchor="start")
    return Figure((), roc_chart([curve_line(curve, 0), Dots(points.x, points.y), labels], [], words))


def _same_area(words: Translator) -> Figure:
    """Binormal curves with the example's area, whose slopes are each other's inverse."""
    analysis = example(words, "screen_long")
    auc, deviates = analysis.area(analysis.markers[0]).auc, np.linspace(-8, 8, 161)
    marks: list[Mark] = [
        Line(ndtr(deviates).tolist(), ndtr(ndtri(auc) * math.hypot(1, slope) + slope * deviates).tolist(), style)
        for style, slope in enumerate((0.5, 2.0))
    ]
    keys = (words.plain("overview.key", marker=name, auc=words.style.proportion(auc)) for name in "AB")
    return Figure((), roc_chart(marks, [Key(key, style) for style, key in enumerate(keys)], words))


def _criteria(words: Translator) -> ReportTable:
    analysis = example(words, "screen_long")
    criteria = (YOUDEN, Criterion("corner"), Criterion("cost", cost_ratio=5), *NINETY_PERCENT)
    rows = [[criterion_name(each, words), *_rates(analysis, best(analysis, each), words)] for each in criteria]
    return ReportTable((), [words("guide.chosen"), *_rate_heads(words)], rows, worded=(1,))


def _predictive_values(words: Translator) -> ReportTable:
    analysis, rows = example(words, "screen_long"), []
    for prevalence in (0.01, 0.05, 0.2, 0.5):
        found = accuracy(analysis.markers[0].ranking, best(analysis).threshold, prevalence=prevalence)
        ppv, npv = found.ppv.value, found.npv.value
        rows.append(
            [
                numerals.percent(prevalence),
                words.style.proportion(ppv),
                words.style.proportion(npv),
                numerals.number(1 / ppv - 1, 1),
            ]
        )
    return ReportTable(
        (), [words(key) for key in ("guide.prevalence", "common.ppv", "common.npv", "guide.false_per_true")], rows
    )


def _figure_of(section: Section[Any], marker: str, words: Translator, **keywords: Any) -> Figure:
    """The figure that the report itself would show."""
    blocks = printed(section.blocks(section.compute(example(words, marker, **keywords)), words))
    return next(block for block in blocks if isinstance(block, Figure))


def _risk_figure(section: Section[Any], words: Translator) -> Figure:
    return _figure_of(section, "predicted_risk", words, probabilities=[column("predicted_risk", words)])


def _commands(program: str, commands: Sequence[str], words: Translator) -> ReportTable:
    tasks = words.entry(f"guide_reporting.software.{program}.commands.tasks")
    rows = [[words.marked_up(task), formula(command)] for task, command in zip(tasks, commands, strict=True)]
    return ReportTable((), [words("guide.task"), words("guide.command")], rows, worded=(1,))


EXHIBITS: dict[str, Callable[[Translator], ReportTable | Figure]] = {
    "thresholds.scores": _scores,
    "thresholds.steps": _steps,
    "thresholds.curve": _curve,
    "area.hides.shapes": _same_area,
    "cutoffs.chosen": _criteria,
    "prevalence.values": _predictive_values,
    "partial.figure": partial(_figure_of, partial_auc.SECTION, "screen_long", partial=(0.8, 1), bootstrap=0),
    "smooth.figure": partial(_figure_of, binormal.SECTION, "screen_short"),
    "precision.figure": partial(_figure_of, precision_recall.SECTION, "screen_long"),
    "calibration.figure": partial(_risk_figure, calibration.SECTION),
    "decision.figure": partial(_risk_figure, decision_curve.SECTION),
    "survival.reading.over_time_figure": partial(survival_figure, auc_over_time.SECTION),
    "survival.cutoff.course_figure": partial(survival_figure, horizon_cutoffs.SECTION),
    "software.spss.commands": partial(_commands, "spss", SPSS_COMMANDS),
    "software.r.commands": partial(_commands, "r", R_COMMANDS),
}
