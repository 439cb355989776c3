"""Analyses that the screen shows in part, or offers a step at a time."""

from collections.abc import Iterator
from dataclasses import replace

from rocwise.analyses import (
    calibration,
    comparison,
    confidence_bands,
    difference_band,
    dominance,
    grey_zone,
    multiclass,
    subgroups,
    training_validation,
)
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.pairs import compared
from rocwise.analyses.common.phrases import caution, cautions, marker_name
from rocwise.analyses.common.risks import looks_like_risks
from rocwise.analyses.dominance.report import all_verdicts, pair_blocks
from rocwise.analyses.dominance.results import CurveDominance, curve_pairs
from rocwise.analyses.grey_zone.results import apparent
from rocwise.analyses.multiclass.states import MAX_STATES, MIN_STATES, analysed_states, ordered_values
from rocwise.analyses.subgroups.report import markers_per_figure
from rocwise.document.blocks import Button, Group, Paragraph
from rocwise.document.text import Text, join, name
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.preparing import subgroup_offer
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.problems import Fix, Notice

_MOST_BANDS = 10
_MOST_OFFERED = 4


def comparison_or_hint(viewing: Viewing) -> Iterator[ScreenBlock]:
    if not comparison.SECTION.applies(viewing.analysis):
        yield Paragraph(viewing.interface("screen.one_marker"), "note")
    yield from as_reported(comparison.SECTION, viewing)


def dominance_of_a_pair(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, words = viewing.analysis, viewing.words
    if not dominance.SECTION.applies(analysis):
        return
    waiting = None
    try:
        result = dominance.SECTION.result(analysis)
    except Unfinished as unfinished:  # the verdicts need not wait for the bands
        result, waiting = (
            CurveDominance(analysis.scope, curve_pairs(analysis, compared(analysis.markers)), None),
            unfinished,
        )
    others = [marker for marker in analysis.markers if marker != viewing.focus]
    rival = next((marker for marker in others if marker.name == viewing.state.rival), others[0])
    first, second = sorted([viewing.focus, rival], key=lambda marker: marker.index)
    known = (pair for pair in result.pairs if (pair.first.name, pair.second.name) == (first.name, second.name))
    yield from all_verdicts(result, words)
    if len(others) > 1:
        choices = [(marker.name, marker.label) for marker in others]
        chooser = control(viewing.state, words, "rival", choices)._replace(value=rival.name, choices=choices)
        yield Controls([viewing.focus_control(), chooser])
    yield from pair_blocks(result, next(known, None) or curve_pairs(analysis, [(first, second)])[0], words)
    yield from cautions(result.notices, words)
    if waiting is not None:
        raise waiting


def bands_of_one_marker(viewing: Viewing) -> Iterator[ScreenBlock]:
    section = confidence_bands.SECTION
    yield from viewing.chooser()
    yield from section.blocks(section.compute(viewing.analysis.only(viewing.focus)), viewing.words)


def first_difference_bands(viewing: Viewing) -> Iterator[ScreenBlock]:
    section, words = difference_band.SECTION, viewing.words
    if section.applies(viewing.analysis):
        result = section.result(viewing.analysis)
        yield from section.blocks(replace(result, pairs=result.pairs[:_MOST_BANDS]), words)
        if len(result.pairs) > _MOST_BANDS:
            yield Paragraph(words("comparison.cut_short", shown=_MOST_BANDS, total=len(result.pairs)), "note")


def zones_before_validation(viewing: Viewing) -> Iterator[ScreenBlock]:
    try:
        yield from as_reported(grey_zone.SECTION, viewing)
    except Unfinished:
        yield from grey_zone.SECTION.blocks(apparent(viewing.analysis), viewing.words)
        raise


def subgroups_that_fit(viewing: Viewing) -> Iterator[ScreenBlock]:
    """One marker at a time, where all of them would take more than one figure."""
    section = subgroups.SECTION
    yield from subgroup_offer(viewing)
    if section.applies(viewing.analysis):
        result = section.result(viewing.analysis)
        if len(result.markers) > markers_per_figure(result):
            yield from viewing.chooser()
            result = replace(result, markers=(result.markers[viewing.focus.index],))
        yield from section.blocks(result, viewing.words)


def split_with_its_sets(viewing: Viewing) -> Iterator[ScreenBlock]:
    settings, split = viewing.analysis.settings, viewing.analysis.split
    if split is None:
        return
    others = [value for value in split.categories.values if value not in split.training.values]
    if settings.evaluation and len(others) > 2:  # the question offered only one of them, or all
        choices = [(value, split.categories.label(value)) for value in others]
        yield Controls([control(settings, viewing.words, "evaluation", choices)])
    yield from as_reported(training_validation.SECTION, viewing)


def calibration_or_offers(viewing: Viewing) -> Iterator[ScreenBlock]:
    if calibration.SECTION.applies(viewing.analysis):
        return as_reported(calibration.SECTION, viewing)
    return _offers(viewing.analysis, viewing.words)


def _offers(analysis: Analysis, words: Translator) -> Iterator[ScreenBlock]:
    """One step to analyse a column that holds numbers from 0 to 1, whether or not it is a marker yet."""
    study, markers = analysis.study, analysis.study.options.markers
    columns = [column for column in study.table.columns if column is not study.state.categories.column]
    likely = [each for each in columns if looks_like_risks(each.numbers[:1000]) and looks_like_risks(each.numbers)]
    buttons = [
        Button(
            words("calibration.offer", column=analysis.label(column)),
            {"markers": {**markers, column.name: markers.get(column.name, "high")}, "probabilities": [column.name]},
        )
        for column in likely[:_MOST_OFFERED]
    ]
    if buttons:
        yield Controls(buttons)


def states_with_their_order(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, state = viewing.analysis, viewing.analysis.study.state
    if multiclass.SECTION.applies(analysis) or len(state.positive + state.negative) >= MIN_STATES:
        yield from _state_choices(analysis, viewing.words)
        yield from as_reported(multiclass.SECTION, viewing)


def _state_choices(analysis: Analysis, words: Translator) -> Iterator[ScreenBlock]:
    """The order is built a click at a time. Only numbers are offered a whole order, since words suggest none."""
    found, chosen = analysis.memo(analysed_states, analysis.study), ordered_values(analysis)
    rest = [value for value in found.values if value not in chosen]
    buttons = [Button(name(found.label(value)), {"states": [*chosen, value]}) for value in rest]
    if chosen:
        buttons.append(Button(words("states.choose.again"), {"states": None}))
    elif not set(found.values) & set(found.column.texts) and MIN_STATES <= len(rest) <= MAX_STATES:
        order = _order([found.label(value) for value in rest], words)
        buttons.insert(0, Button(words("states.choose.numeric", order=order), {"states": rest}))
    step = "first" if not chosen else "next" if rest else "done"
    yield Paragraph(words(f"states.choose.{step}", order=_order([found.label(value) for value in chosen], words)))
    yield Controls(buttons)
    if len(analysis.markers) >= MIN_STATES:
        values = [(value, found.label(value)) for value in found.values]
        choosers = [
            control(analysis.settings, words, "state_scores", values, marker.name)._replace(
                label=marker_name(marker), help=()
            )
            for marker in analysis.markers
        ]
        about = Paragraph(words("states.options.state_scores.help"), "note")
        yield Group([about, Controls(choosers)], "fold", words("states.options.state_scores.label"))
    if 0 < (chosen_scores := len(analysis.settings.state_scores)) < MIN_STATES:
        clear = Fix("states.fix.no_scores", {"state_scores": None})
        yield caution(Notice("states.more_scores", clear, chosen=chosen_scores, least=MIN_STATES), words)


def _order(labels: list[str] | tuple[str, ...], words: Translator) -> Text:
    return join(map(name, labels), words.entry("states.then"))
