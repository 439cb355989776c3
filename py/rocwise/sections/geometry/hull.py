"""The convex hull across the user's markers."""

from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document.blocks import Block, Group, Paragraph
from rocwise.document.text import Text
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.geometry.best import Choice, best_sentences, hull_figure, hull_record, hull_table
from rocwise.sections.geometry.markers import contender, for_each
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, rule
from rocwise.stats.hull import Corner, hull, own_corners
from rocwise.stats.polyline import point_on
from rocwise.study import Marker


def _threshold(marker: Marker, corner: Corner) -> float:
    return marker.curve.threshold(point_on(marker.curve, corner.fpr, corner.tpr))


def _choice(whole: Analysis, words: Words) -> Choice:
    analysis = whole.training
    curves = [contender(analysis, marker) for marker in analysis.markers]
    lines = tuple(curve.line for curve in curves)
    corners = tuple(map(tuple, for_each(analysis, own_corners, [(line,) for line in lines])))
    sample, settings = analysis.study.sample, analysis.settings
    prevalence = settings.prevalence or sample.cases / (sample.cases + sample.controls)

    def classifier(index: int, corner: Corner) -> Text:
        marker = analysis.markers[index]
        return words("hull.rule", marker=marker_name(analysis, marker), rule=rule(marker, _threshold(marker, corner)))

    return Choice(curves, analysis.memo(hull, lines, corners), prevalence, settings.cost_ratio, classifier)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    choice = _choice(analysis, words)
    yield Group([hull_figure(choice, words), hull_table(choice, words)])
    if analysis.split is not None:
        yield Paragraph(words("split.training_only"), "note")
    yield caution(Notice("hull.optimistic"), words)


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield best_sentences(_choice(analysis, words), words)
    if analysis.split is not None:
        yield words("split.training_only")


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if is_reported:
        choice = _choice(analysis, Words())
        made = record["hull"] = hull_record(choice)
        for entry, corner in zip([made["best"], *made["corners"]], [choice.best, *choice.hull.corners], strict=True):
            entry["thresholds"] = [_threshold(analysis.training.markers[index], corner) for index in corner.curves]


SECTION = Section(
    "hull",
    "curves",
    _blocks,
    optional=True,
    controls=("prevalence", "cost_ratio"),
    findings=_findings,
    methods=lambda _, words: [words("hull.methods")],
    record=_record,
)
