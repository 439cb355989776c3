"""A reader study in the page: its controls in the sidebar, its answer at a glance, and its margin."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from rocwise.analyses import reader_comparison, reader_margin, reader_study
from rocwise.analyses.common.phrases import ci_phrase
from rocwise.analyses.reader_study.figure import algorithm_curves, mean_curves
from rocwise.analyses.reader_study.names import modality_name, reader_name
from rocwise.analyses.reader_study.results import ReaderStudy
from rocwise.data.study.reader_layout import MAX_READERS, labelled
from rocwise.document.blocks import Group, Paragraph
from rocwise.document.text import Text, formula, join, plain
from rocwise.i18n import Translator
from rocwise.page.blocks import Card, Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.form import Form
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.problems import InputError
from rocwise.stats.intervals import Estimate


def sidebar(form: Form) -> Iterator[ScreenBlock]:
    settings = form.settings

    def column(setting: str, blank: Text) -> Control:
        made = form.control(setting, form.columns)
        return made._replace(choices=[("", plain(blank)), *made.choices[1:]], help=())

    made = [column("reader", form.words("readers.page.no_reader")), column("modality", form.words("settings.none"))]
    if settings.reader or settings.modality or settings.cluster:
        made.append(column("cluster", form.words("screen.choose"))._replace(label=form.words("readers.page.subject")))
    if choices := _could_be_algorithm(form):
        made.append(form.control("algorithm", choices)._replace(help=()))
    yield Controls(made)
    rated = [name for name in settings.markers if name != settings.algorithm]
    typed = ["reader_of"] * (not settings.reader) + ["modality_of"] * (not settings.modality and len(rated) > 1)
    if fields := [form.for_column(setting, name)._replace(help=()) for name in rated for setting in typed]:
        yield Group([Controls(fields)], "fold", form.words("readers.page.whose"))


def _could_be_algorithm(form: Form) -> list[tuple[str, str]]:
    settings = form.settings
    choices = {name: name for name in settings.markers if len(settings.markers) > 1}
    with suppress(InputError):  # the report's place says what is wrong
        if settings.reader:
            readers = labelled(form.table[settings.reader], np.arange(form.table.rows), settings).names
            choices |= {name: plain(reader_name(name, form.words)) for name in readers[:MAX_READERS]}
    if settings.algorithm:
        choices.setdefault(settings.algorithm, settings.algorithm)
    return list(choices.items())


def overview(viewing: Viewing) -> Iterator[ScreenBlock]:
    """The averaged curves beside a card for each, and then the findings."""
    result, words = reader_study.SECTION.result(viewing.analysis), viewing.words
    yield Group([mean_curves(result, words), Group(list(_cards(result, words)), "stack")])
    compared = reader_comparison.SECTION.result(viewing.analysis)
    sentences = [*reader_study.SECTION.findings(result, words), *reader_comparison.SECTION.findings(compared, words)]
    yield Paragraph(join(sentences), "prose")


def _cards(result: ReaderStudy, words: Translator) -> Iterator[Card]:
    def card(style: int, title: Text, auc: Estimate, said: Text) -> Card:
        headline = formula("AUC ") + words.style.proportion(auc.value)
        interval = ci_phrase(auc.ci, result.confidence, words, words.style.table_places)
        return Card(style, title, headline, interval, [Paragraph(said)])

    for style, each in enumerate(result.modalities):
        areas = [words.style.proportion(end(found.auc for found in each.areas)) for end in (min, max)]
        said = words("readers.page.range", readers=len(each.areas), low=areas[0], high=areas[1])
        title = modality_name(each.name, words) if each.name else words("readers.table.mean")
        yield card(style, title, each.estimate, said)
    for style, (title, area, _) in enumerate(algorithm_curves(result, words), len(result.modalities)):
        yield card(style, title, Estimate(area.auc, area.ci), words("readers.page.alone"))


def comparison(viewing: Viewing) -> Iterator[ScreenBlock]:
    blocks = list(as_reported(reader_comparison.SECTION, viewing))
    yield from blocks or [Paragraph(viewing.interface("readers.page.nothing_to_compare"), "note")]


def margin(viewing: Viewing) -> Iterator[ScreenBlock]:
    """The comparator is a modality here, and not a marker."""
    settings, words = viewing.analysis.settings, viewing.interface
    modalities = viewing.analysis.readings.modalities
    if settings.margin is not None and len(modalities) > 1:
        choices = [(each, plain(modality_name(each, words))) for each in modalities]
        made = control(settings, words, "comparator", choices)
        yield Controls([made._replace(choices=[("", words.plain("readers.margin.choose")), *choices], help=())])
    yield from as_reported(reader_margin.SECTION, viewing)
