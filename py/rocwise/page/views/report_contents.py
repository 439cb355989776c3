"""The Report tab's manuscript: its baseline table, what goes where, what to check, and a preview."""

from collections.abc import Iterator
from typing import Any, cast

from markupsafe import Markup

from rocwise.analyses import baseline, fitted_models, manuscript
from rocwise.analyses.common.phrases import caution
from rocwise.analyses.contents import PARTS, in_part
from rocwise.analyses.section import Section
from rocwise.document.blocks import Block, Button, Caution, Group, Paragraph, for_submission
from rocwise.document.text import name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Control, Controls, Progress, ScreenBlock
from rocwise.page.controls import column_chooser, control
from rocwise.page.views.viewing import Viewing, as_reported

_DOWNLOADS = ("docx", "xlsx", "html")
_ONLY_TABLES_MOVE = ("participants", "area", "cutoff")


def baseline_table(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, words = viewing.analysis, viewing.interface
    settings, table = analysis.settings, analysis.study.table
    columns = [
        (each.name, analysis.label(each))
        for each in table.columns
        if each.name in settings.baseline or not (each.is_date or each.name in (settings.state, settings.cluster))
    ]
    yield Controls(column_chooser(settings, words, "baseline", columns, most_to_tick=300))
    labels = dict(columns)
    forms = [
        control(settings, words, "baseline_as", key=column)._replace(label=name(labels.get(column, column)), help=())
        for column in settings.baseline
    ]
    if forms:
        yield Controls(forms)
    yield from as_reported(baseline.SECTION, viewing)


def contents(viewing: Viewing) -> Iterator[ScreenBlock]:
    """Every analysis that these data and settings allow. Those never asked for are folded away."""
    analysis = viewing.analysis
    sections = [
        section
        for part in PARTS
        for section in in_part(part)
        if analysis.settings.design in section.designs
        and section is not fitted_models.SECTION  # it is only a caution
        and section.applies(analysis)
    ]
    further = [each for each in sections if each.optional and each.place_in(analysis) == "neither"]
    yield Controls([_place_control(each, viewing) for each in sections if each not in further])
    if further:
        title = viewing.interface("report_tab.further", total=len(further))
        yield Group([Controls([_place_control(each, viewing) for each in further])], "fold", title)


def _place_control(section: Section[Any], viewing: Viewing) -> Control:
    words = viewing.interface
    made = control(viewing.analysis.settings, words, "contents", key=section.key)
    label = f"report_tab.tables.{section.key}" if section.key in _ONLY_TABLES_MOVE else f"{section.name}.heading"
    places = [choice for choice in made.choices if choice[0]]
    return made._replace(label=words(label), value=section.place_in(viewing.analysis), choices=places, help=())


def checks(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    """Everything that is addressed to the user, and so is kept out of the manuscript; then the downloads."""
    words = viewing.interface
    notices = [notice for _, result in viewing.so_far.results.in_order() for notice in result.notices]
    stated = [caution(each, words) for each in notices if manuscript.is_limitation(each, words)]
    others = [caution(each, words) for each in notices if not manuscript.is_limitation(each, words)]
    blocks: list[ScreenBlock] = [*_unnamed(viewing), *others]
    if stated:
        blocks.append(Group(stated, "stack", words("report_tab.stated")))
    buttons = (
        element("button", renderer.say(f"export.{kind}"), type="button", data_download=kind, class_=look)
        for kind, look in zip(_DOWNLOADS, ("primary", None, None), strict=True)
    )
    listed = renderer.interface(blocks or [Paragraph(words("report_tab.all_clear"))])
    return element("div", listed + element("div", concat(buttons), class_="downloads"), class_="stack")


def _unnamed(viewing: Viewing) -> Iterator[Caution]:
    words = viewing.interface
    go_there = [Button(words("screen.go_there"), {"@find": "setting:group_names"})]
    if viewing.analysis.settings.design == "binary" and not all(viewing.words.group_names):
        yield Caution(words("report_tab.no_group_names"), "report_tab.no_group_names", go_there)


def preview(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    results, progress = viewing.so_far.results, viewing.so_far.progress
    document = for_submission(manuscript.document(results, viewing.words))
    waiting = NOTHING if progress is None else renderer.interface([Progress(progress)])
    title = element("p", inline(document.title), class_="document-title")
    return waiting + renderer.manuscript(title, cast("Iterator[Block]", viewing.fitted(document.blocks)))
