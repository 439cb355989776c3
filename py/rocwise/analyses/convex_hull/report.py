"""The convex hull in words, a figure and a table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rocwise.analyses.common.fractions import rate_text, span
from rocwise.analyses.common.phrases import cautions, marker_name, rule
from rocwise.analyses.common.roc_chart import markers_chart
from rocwise.analyses.convex_hull.results import ConvexHull
from rocwise.analyses.dominance.gap import drawn
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import Dots, Key, Line, Mark
from rocwise.document.text import Text, join, name, printable
from rocwise.i18n import Translator
from rocwise.stats.hull import Corner

_MOST_ROWS = 24
_MOST_IN_LEGEND = 8
_POINTS_IN_ALL = 2400


def blocks(result: ConvexHull, words: Translator) -> Iterator[Block]:
    yield Group([_figure(result, words), _table(result, words)])
    if result.is_of_training_set:
        yield Paragraph(words("split.training_only"), "note")
    yield from cautions(result.notices, words)


def methods(result: ConvexHull, words: Translator) -> Iterator[Text]:
    yield words("hull.methods")


def findings(result: ConvexHull, words: Translator) -> Iterator[Text]:
    yield _best_sentences(result, words)
    if result.is_of_training_set:
        yield words("split.training_only")


def _conditions(result: ConvexHull) -> dict[str, Text]:
    shown = numerals.percent(result.prevalence)
    shown = shown if len(shown[0].text) < 8 else numerals.percent(result.prevalence, 1)
    return {"prevalence": shown, "ratio": numerals.exact(result.cost_ratio)}


def _rates(result: ConvexHull, corner: Corner, words: Translator) -> tuple[Text, Text]:
    return rate_text(result.curves[0].quoted(corner.fpr), words), rate_text(result.curves[0].quoted(corner.tpr), words)


def _classifier(result: ConvexHull, index: int, corner: Corner, words: Translator) -> Text:
    if not result.markers:
        return name(result.curves[index].label)
    marker = result.markers[index]
    return words("hull.rule", marker=marker_name(marker), rule=rule(marker, result.threshold(index, corner)))


def _best_sentences(result: ConvexHull, words: Translator) -> Text:
    best, voice = result.best, "hull.typed" if result.curves[0].is_typed else "hull.sample"
    if best.curves:
        fpr, tpr = _rates(result, best, words)
        classifiers = [_classifier(result, curve, best, words) for curve in best.curves]
        said = words(f"{voice}.best", **_conditions(result), best=classifiers, fpr=fpr, tpr=tpr)
    else:
        said = words(f"{voice}.{'everyone' if best.fpr else 'nobody'}", **_conditions(result))
    on_hull = result.on_hull
    never = [curve.label for index, curve in enumerate(result.curves) if index not in on_hull]
    return join([said, words(f"{voice}.never", curves=never, count=len(never)) if never else ()])


def _figure(result: ConvexHull, words: Translator) -> Figure:
    curves, best, outline = result.curves, result.best, result.hull.outline
    named = range(len(curves)) if len(curves) <= _MOST_IN_LEGEND else result.on_hull[:_MOST_IN_LEGEND]
    most = min(max(_POINTS_IN_ALL // len(curves), 60), 600)
    marks: list[Mark] = [drawn(curve, "guide", most) for index, curve in enumerate(curves) if index not in named]
    marks += [drawn(curves[index], most=most) for index in named]
    x, y = outline.rates()
    marks.append(Line(x.tolist(), y.tolist(), "ink"))
    slope, at = result.slope, (float(best.fpr), float(best.tpr))
    left, right = min(at[0], at[1] / slope), min(1 - at[0], (1 - at[1]) / slope)
    marks.append(Line([at[0] - left, at[0] + right], [at[1] - left * slope, at[1] + right * slope], "guide"))
    if len(result.hull.corners) <= _MOST_ROWS:
        marks += [_corner_dot(result, corner, words) for corner in result.hull.corners if corner.curves]
    marks.append(Dots([at[0]], [at[1]], "ink"))
    legend = [Key(printable(curves[index].label), curves[index].style) for index in named]
    legend += [Key(words.plain("hull.outline"), "ink"), Key(words.plain("hull.least_cost"), "ink", "dot")]
    notes = [words("hull.figure_note"), *[words("hull.others")] * (len(named) < len(curves))]
    return Figure(
        words("hull.figure"), markers_chart(marks, legend, words), join(notes), guide="dominance", name="hull"
    )


def _corner_dot(result: ConvexHull, corner: Corner, words: Translator) -> Dots:
    fpr, tpr = _rates(result, corner, words)
    tip = words.plain("hull.tip", classifier=_classifiers(result, [corner], words), fpr=fpr, tpr=tpr)
    return Dots([float(corner.fpr)], [float(corner.tpr)], result.curves[corner.curves[0]].style, [tip], hollow=True)


def _table(result: ConvexHull, words: Translator) -> ReportTable:
    """A row for each corner; of many, for each run of corners on one curve; of many runs, those nearest the best."""
    corners, best, notes = result.hull.corners, result.best, [words("hull.note", **_conditions(result))]
    runs = [[corner] for corner in corners]
    if len(runs) > _MOST_ROWS:
        runs = [list(run) for _, run in groupby(corners, lambda corner: corner.curves or corner.fpr)]
        notes.append(words("hull.merged"))
    own = next(place for place, run in enumerate(runs) if best in run)
    start = max(min(own - _MOST_ROWS // 2, len(runs) - _MOST_ROWS), 0)
    notes += [words("hull.cut_short", shown=_MOST_ROWS, total=len(runs))] * (len(runs) > _MOST_ROWS)
    return ReportTable(
        words("hull.title"),
        [words(f"hull.head.{column}") for column in ("classifier", "fpr", "tpr", "costs", "prevalences")],
        [_row(result, run, words) for run in runs[start : start + _MOST_ROWS]],
        join(notes),
        guide="dominance",
        name="hull",
        highlighted=own - start,
    )


def _row(result: ConvexHull, run: Sequence[Corner], words: Translator) -> list[Text]:
    ends = [*zip(_rates(result, run[0], words), _rates(result, run[-1], words), strict=True)]
    low, high = map(_cost, result.cost_ratios(run[0], run[-1]))
    rare, common = (numerals.percent(each, 1) for each in result.prevalences(run[0], run[-1]))
    spans = [*ends, (low, high), (rare, common)]
    return [_classifiers(result, run, words), *(span(*each) for each in spans)]


def _cost(ratio: float) -> Text:
    return numerals.number(ratio, 0 if ratio == 0 or ratio >= 1000 else 2 if ratio >= 0.1 else 4)


def _classifiers(result: ConvexHull, run: Sequence[Corner], words: Translator) -> Text:
    corner = run[0]
    if not corner.curves:
        return words("hull.everyone" if corner.fpr else "hull.nobody")
    if len(run) > 1:
        return words.marked_up("{all}", all=[result.curves[each].label for each in corner.curves])
    return words.marked_up("{all}", all=[_classifier(result, each, corner, words) for each in corner.curves])
