"""The main findings in a few sentences, however many markers there are, and the markers' rows of the main table."""

import math
from collections.abc import Iterator
from itertools import islice

from rocwise.analyses.auc.results import Aucs
from rocwise.analyses.common.brevity import FEW_MARKERS
from rocwise.analyses.common.measures import measure_slots
from rocwise.analyses.common.phrases import ci_head, full_rule, marker_name, proportion_phrase
from rocwise.analyses.cutoffs.report import criterion_name, cutoff_sentences
from rocwise.analyses.cutoffs.results import MarkerCutoffs
from rocwise.analyses.cutoffs.yes_no import rates_sentence
from rocwise.analyses.main_table import MainRow
from rocwise.analyses.section import NEW_PARAGRAPH
from rocwise.data.study import Marker
from rocwise.document.text import Text, join
from rocwise.i18n import Translator
from rocwise.stats.accuracy import MEASURES
from rocwise.stats.auc import Auc
from rocwise.stats.intervals import Estimate


def auc_phrase(area: Auc, confidence: float, words: Translator, places: int | None = None) -> Text:
    """Such as "0.85 (95% CI, 0.79–0.91; P < 0.001)"."""
    quoted = proportion_phrase(_estimate(area), confidence, words, places)
    return words.style.tested(quoted, words.style.p_equation(area.p))


def _estimate(area: Auc) -> Estimate:
    return Estimate(area.auc, area.ci)


def findings(result: Aucs, words: Translator) -> Iterator[Text]:
    yield NEW_PARAGRAPH
    best = max(result.markers, key=lambda each: each.area.auc).marker
    if result.cutoffs.are_all_binary and 1 < len(result.markers) <= FEW_MARKERS:
        for marker, cutoff in result.cutoffs.rows:
            yield rates_sentence(
                marker_name(marker), cutoff.accuracy, result.confidence, words, is_split=result.scope.is_split
            )
        return
    if len(result.markers) > FEW_MARKERS:
        yield from _best_and_range(result, best, words)
    elif not result.cutoffs.are_all_binary:
        yield _each_auc(result, words)
    yield from _accuracy(result, best, words)


def _each_auc(result: Aucs, words: Translator) -> Text:
    places = words.style.quoted_places(*(_estimate(each.area) for each in result.markers))
    aucs = [
        words("brief.value_of", value=auc_phrase(area, result.confidence, words, places), marker=marker_name(marker))
        for marker, area, _ in result.markers
    ]
    return words("brief.aucs", aucs=words.listing(aucs))


def _best_and_range(result: Aucs, best: Marker, words: Translator) -> Iterator[Text]:
    area = result.markers[best.index].area
    others = [each.area.auc for each in result.markers if each.marker is not best]
    places = words.style.quoted_places(_estimate(area))
    yield words(
        "brief.largest",
        total=len(result.markers),
        marker=marker_name(best),
        auc=auc_phrase(area, result.confidence, words, places),
    )
    low, high = (words.style.proportion(end, places) for end in (min(others), max(others)))
    yield words("brief.others.level" if low[0].text == high[0].text else "brief.others.range", low=low, high=high)
    above = sum(each.area.ci.low > 0.5 for each in result.markers)
    ci = ci_head(result.confidence, words)
    if above in (0, len(result.markers)):
        yield words("brief.above_chance.all" if above else "brief.above_chance.none", ci=ci)
    else:
        yield words("brief.above_chance.some", ci=ci, above=above, total=len(result.markers))


def _accuracy(result: Aucs, marker: Marker, words: Translator) -> Iterator[Text]:
    cutoff = result.cutoffs.markers[marker.index].quoted
    if cutoff is None or cutoff.is_binary:
        most = 1 if len(result.markers) > FEW_MARKERS else None
        yield from islice(cutoff_sentences(result.cutoffs, marker, words), most)
        return
    accuracy, basis = cutoff.accuracy, "fixed" if cutoff.criterion is None else "chosen"
    yield words(
        f"brief.validated.{basis}" if result.scope.is_split else f"brief.accuracy.{basis}",
        marker=marker_name(marker),
        rule=full_rule(marker, accuracy.threshold, words),
        criterion=criterion_name(cutoff.criterion, words),
        **measure_slots(accuracy, MEASURES[:2], result.confidence, words),
    )
    if len(result.markers) <= FEW_MARKERS and not math.isnan(accuracy.ppv.value + accuracy.npv.value):
        values = measure_slots(accuracy, MEASURES[2:4], result.confidence, words)
        key = "brief.predictive.own" if result.scope.prevalence is None else "brief.predictive.stated"
        yield words(key, prevalence=result.scope.prevalence_of(accuracy), **values)


def main_rows(result: Aucs, words: Translator) -> Iterator[MainRow]:
    note = join([_basis_note(result, words), _prevalence_note(result, words)])
    for (marker, area, _), found in zip(result.markers, result.cutoffs.markers, strict=True):
        accuracy = found.quoted and found.quoted.accuracy
        yield MainRow(
            marker_name(marker),
            int(marker.curve.cases + marker.curve.controls),
            _estimate(area),
            area.p,
            full_rule(marker, accuracy.threshold, words) if accuracy else (),
            accuracy,
            note,
            marker.name,
            found.is_binary,
        )


def _basis_note(result: Aucs, words: Translator) -> Text:
    found = [each for each in result.cutoffs.markers if each.quoted and not each.quoted.is_binary]
    if not (post_hoc := [each.marker.label for each in found if each.is_post_hoc]):
        return _usual_basis(result, found, words)
    others = [each for each in found if not each.is_post_hoc]
    said = words("cutoff.methods.post_hoc", markers=post_hoc, count=len(post_hoc))
    return join([said, words("main_table.note.others", basis=_usual_basis(result, others, words)) if others else ()])


def _usual_basis(result: Aucs, found: list[MarkerCutoffs], words: Translator) -> Text:
    fixed = [each.marker.label for each in found if each.is_prespecified]
    criterion = criterion_name(result.cutoffs.criterion, words)
    if len(fixed) == len(found):
        return words("main_table.note.fixed") if found else ()
    basis = (
        words("main_table.note.mixed", markers=fixed, count=len(fixed), criterion=criterion)
        if fixed
        else words("main_table.note.chosen", criterion=criterion)
    )
    return join([basis, words("main_table.note.split") if result.scope.is_split else ()])


def _prevalence_note(result: Aucs, words: Translator) -> Text:
    found = {result.scope.prevalence_of(each.quoted.accuracy) for each in result.cutoffs.markers if each.quoted}
    if len(found) != 1:
        return words("main_table.note.each_prevalence") if found else ()
    key = "main_table.note.own_prevalence" if result.scope.prevalence is None else "main_table.note.stated_prevalence"
    return words(key, prevalence=found.pop())
