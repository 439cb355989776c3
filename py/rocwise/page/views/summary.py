"""The answer at a glance, and the summary's tables."""

from collections.abc import Iterator
from typing import get_args

from rocwise.analyses import auc, internal_validation, manuscript, participants
from rocwise.analyses.auc.figure import roc_figure
from rocwise.analyses.auc.report import auc_table, details_table, method_name
from rocwise.analyses.auc.results import Aucs, MarkerAuc
from rocwise.analyses.common.bootstrap import RESAMPLE
from rocwise.analyses.common.phrases import cautions, ci_phrase, full_rule, marker_name
from rocwise.analyses.cutoffs.report import cutoff_basis, two_by_two
from rocwise.analyses.internal_validation.results import is_needed
from rocwise.analyses.participants.report import members
from rocwise.data.study import Marker
from rocwise.document.blocks import Button, Caution, Group, Paragraph
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.page.blocks import Card, Controls, Progress, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.curves import pointable_line
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.intervals import Estimate

_POINTS_IN_ALL = 800
_MOST_FULL_CARDS = 3  # more would push the main table, which has the same numbers, out of view
_FEW_EXCLUDED = 0.02


def overview(viewing: Viewing) -> Iterator[ScreenBlock]:
    """The answer at a glance. Other kinds of study open with their lead figures."""
    if viewing.analysis.settings.design == "binary":
        yield from _who_was_analysed(viewing)
        yield _curves_and_cards(viewing)
        return
    for section, result in viewing.so_far.results.in_order():
        yield from section.lead(result, viewing.words)


def _who_was_analysed(viewing: Viewing) -> Iterator[ScreenBlock]:
    """No one is left out unseen."""
    result, words = participants.SECTION.result(viewing.analysis), viewing.interface
    if result.excluded:
        said = words("summary.excluded", excluded=result.excluded, analysed=result.cases + result.controls)
        yield Caution(said, "summary.excluded", [Button(words("summary.why"), {"@find": "panel:participants"})])
    # The offer to keep a few more rows is on the Data tab, and is not worth the Summary's first lines.
    are_few = result.excluded < _FEW_EXCLUDED * (result.cases + result.controls)
    offers = [each for each in result.notices if any("missing_rows" in fix.changes for fix in each.fixes)]
    yield from cautions([each for each in result.notices if not (are_few and each in offers)], viewing.words)


def findings(viewing: Viewing) -> Iterator[ScreenBlock]:
    yield from manuscript.findings(viewing.so_far.results, viewing.words)
    if viewing.so_far.progress is not None:
        yield Progress(viewing.so_far.progress)


def methods(viewing: Viewing) -> Iterator[ScreenBlock]:
    words = viewing.words
    yield from manuscript.with_references(list(manuscript.methods(viewing.so_far.results, words)), words)


def intervals(viewing: Viewing) -> Iterator[ScreenBlock]:
    if viewing.analysis.settings.design == "screening":
        yield Controls([control(viewing.analysis.settings, viewing.interface, "interval")])
    if viewing.analysis.settings.design != "binary":
        return
    result, words = auc.SECTION.result(viewing.analysis), viewing.interface
    choices = [(method, method_name(result, method, words)) for method in get_args(PublishedMethod)]
    yield Controls([control(viewing.analysis.settings, words, "interval", choices)])
    yield auc_table(result, viewing.words)
    yield Group([details_table(result, viewing.words)], "stack", words("area.details.heading"))


def _curves_and_cards(viewing: Viewing) -> ScreenBlock:
    """The curves, beside a card for each marker."""
    result, words = auc.SECTION.result(viewing.analysis), viewing.words
    most = min(max(_POINTS_IN_ALL // len(result.markers), 60), 400)
    lines = [pointable_line(viewing, each.marker, most=most) for each in result.markers]
    return Group(
        [roc_figure(result, words, lines), Group([_card(viewing, result, each) for each in result.markers], "stack")]
    )


def _sample_size(viewing: Viewing, marker: Marker) -> Iterator[ScreenBlock]:
    """Its n, and what other markers' gaps cost it."""
    words, available, curve = viewing.words, viewing.analysis.study.available, marker.curve
    total = curve.cases + curve.controls
    groups = {"cases": members("cases", curve.cases, words), "controls": members("controls", curve.controls, words)}
    lost = [words("per_marker.card_cut_short", available=available[marker.name])] if marker.name in available else []
    yield Paragraph(join([words("per_marker.card", total=total, **groups), *lost]), "note")


def _card(viewing: Viewing, result: Aucs, found: MarkerAuc) -> Card:
    words, (marker, area, notices) = viewing.words, found
    cutoff = result.cutoffs.markers[marker.index].quoted
    headline = formula("AUC ") + words.style.proportion(area.auc)
    detail = ci_phrase(area.ci, result.confidence, words, 3)
    blocks: list[ScreenBlock] = []
    if cutoff is not None:
        accuracy = cutoff.accuracy
        summary = words(
            "yes_no.card" if cutoff.is_binary else "overview.cutoff",
            rule=full_rule(marker, accuracy.threshold, words),
            criterion=cutoff_basis(result, cutoff, words),
        )
        rates = words(
            "overview.rates",
            sensitivity=_quoted_rate(accuracy.sensitivity, words),
            specificity=_quoted_rate(accuracy.specificity, words),
        )
        if cutoff.is_binary:  # the rates lead, and the AUC takes their line
            headline, detail, rates = rates, (), join([headline, detail], ", ")
        lines: list[ScreenBlock] = [Paragraph(summary), Paragraph(rates)]
        if result.scope.is_split:
            lines.append(Paragraph(words("split.card"), "note"))
        if len(result.markers) <= _MOST_FULL_CARDS:
            blocks.append(Group([Group(lines, "stack"), two_by_two(accuracy, words)]))
    blocks += [*_sample_size(viewing, marker), *cautions(notices, words)]
    return Card(marker.index, marker_name(marker), headline, detail, blocks)


def _quoted_rate(rate: Estimate, words: Translator) -> Text:
    return words.style.rate(rate.value, words.style.quoted_places(rate))


def aucs(viewing: Viewing) -> Iterator[ScreenBlock]:
    """Without the cautions, which stand in each marker's card."""
    if table := manuscript.main_table(viewing.so_far.results, viewing.words):
        yield table


def validation(viewing: Viewing) -> Iterator[ScreenBlock]:
    """A large study is not resampled unasked, so it is offered."""
    analysis, words, section = viewing.analysis, viewing.words, internal_validation.SECTION
    if section.applies(analysis):
        yield from as_reported(section, viewing)
    elif analysis.settings.bootstrap is None and is_needed(analysis):
        yield Paragraph(words("validation.invitation"), "note")
        yield Controls([Button(RESAMPLE.label(words), RESAMPLE.changes)])
