"""What each tab of an analysis shows."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from markupsafe import Markup

from rocwise.analyses import manuscript
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.phrases import caution
from rocwise.analyses.contents import SECTIONS
from rocwise.analyses.results import Results
from rocwise.analyses.section import Section
from rocwise.document.blocks import Button, Caution, Group, Heading, Paragraph
from rocwise.document.text import join
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Controls, Progress, ScreenBlock
from rocwise.page.controls import controls_for
from rocwise.page.views.panels import Panel, on_tab
from rocwise.page.views.summary import overview
from rocwise.page.views.viewing import Viewing
from rocwise.problems import Incomplete, InputError
from rocwise.settings.designs import Design

# The answer at a glance. A design without one opens with its lead figure.
_OVERVIEWS: dict[Design, Callable[[Viewing], ScreenBlock]] = {"binary": overview}


def tab_content(tab: str, viewing: Viewing, renderer: BlockRenderer) -> Markup:
    if tab == "summary":
        return _summary(viewing, renderer)
    return concat(_panel(panel, viewing, renderer) for panel in on_tab(tab, viewing.analysis.settings.design))


def _summary(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    words, renderer.numbers = viewing.words, {}
    results, errors = _results_so_far(viewing.analysis)
    findings, methods = manuscript.findings(results, words), manuscript.methods(results, words)
    design = viewing.analysis.settings.design
    lead = [
        block for section, result in results.in_order() if design != "binary" for block in section.lead(result, words)
    ]
    blocks = [*([_OVERVIEWS[design](viewing)] if design in _OVERVIEWS else lead), *findings]
    for panel in on_tab("summary", design):
        blocks += _guarded(panel.view(viewing), viewing)
    heading, *works = manuscript.reference_list([*findings, *methods], words)
    assert isinstance(heading, Heading)
    report = renderer.report([*blocks, *methods, Group(works, "fold", heading.text)])
    elsewhere = [_blocking(section, error, renderer.words) for section, error in errors if section.part != "summary"]
    return renderer.interface(elsewhere) + report


def _results_so_far(analysis: Analysis) -> tuple[Results, list[tuple[Section[Any], InputError]]]:
    """Those that are still being computed are left out: their own panels show the progress."""
    done, errors = {}, []
    for section in SECTIONS:
        try:
            if section.is_reported(analysis):
                done[section.name] = section.result(analysis)
        except Unfinished:
            continue
        except InputError as error:
            errors.append((section, error))
    return Results(done), errors


def _blocking(section: Section[Any], error: InputError, words: Translator) -> Caution:
    """The problem of an analysis on another tab that is meant to be in the report."""
    shown = caution(error.notice, words, is_error=True)
    text = words("screen.blocked", analysis=words(f"{section.name}.heading"), reason=shown.text)
    return shown._replace(text=text, buttons=[*shown.buttons, Button(words("screen.go_there"), {"@tab": section.part})])


def _panel(panel: Panel, viewing: Viewing, renderer: BlockRenderer) -> Markup:
    words, analysis, section = renderer.words, viewing.analysis, panel.section
    settings = section.settings if section else ()
    controls = [each for setting in settings for each in controls_for(analysis, words, setting)]
    blocks = _guarded(_with_findings(panel, viewing), viewing)
    if not (controls or blocks):
        return NOTHING
    head = element("h2", inline(words(f"{panel.name}.heading")))
    if section and section.optional and blocks:
        label = words.plain("settings.options.include.label")
        head += renderer.widgets.tick("include", section.key, label, section.key in analysis.settings.include)
    about = element("p", inline(words(f"{panel.name}.about")), class_="about")
    form = renderer.interface([Controls(controls)]) if controls else ""
    content = element("header", head) + about + form + (renderer.report(blocks) if blocks else NOTHING)
    return element("section", content, class_="analysis", id=f"section-{panel.name.replace('.', '-')}")


def _with_findings(panel: Panel, viewing: Viewing) -> Iterator[ScreenBlock]:
    yield from panel.view(viewing)
    section = panel.section
    if section and section.has_findings and section.applies(viewing.analysis):
        sentences = join(section.findings(section.result(viewing.analysis), viewing.words))
        yield from [Paragraph(sentences, "prose")] * bool(sentences)


def _guarded(coming: Iterable[ScreenBlock], viewing: Viewing) -> list[ScreenBlock]:
    """A panel's blocks as far as they go, then its progress or its error."""
    blocks: list[ScreenBlock] = []
    try:
        blocks.extend(viewing.fitted(coming))
    except Unfinished as unfinished:
        blocks.append(Progress(unfinished.done))
    except Incomplete as step:
        blocks.append(Paragraph(step.notice.text(viewing.words), "note"))
    except InputError as error:
        blocks.append(caution(error.notice, viewing.words, is_error=True))
    return blocks
