"""A tab of an analysis as HTML. views/panels.py says what each holds."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from rocwise.analyses.common.own_rows import refusal
from rocwise.analyses.common.phrases import caution
from rocwise.analyses.section import Section
from rocwise.document.blocks import Button, Caution, Paragraph
from rocwise.document.text import join
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Controls, Progress, ScreenBlock
from rocwise.page.controls import controls_for
from rocwise.page.form import Form
from rocwise.page.views.panels import DATA_PANELS, Panel, anchor_of, on_tab, tab_of
from rocwise.page.views.viewing import Viewing
from rocwise.problems import Incomplete, InputError

_FEWEST_FOR_CONTENTS = 3


class Shown(NamedTuple):
    name: str
    html: Markup
    is_listed: bool = True  # in the tab's contents


def data_panels(form: Form) -> list[Shown]:
    renderer = form.renderer
    views = ((panel.name, panel.view(form)) for panel in DATA_PANELS)
    made = ((name, view if isinstance(view, Markup) else renderer.interface(view)) for name, view in views)
    return [Shown(name, _framed(name, content, renderer)) for name, content in made if content]


def panels(tab: str, viewing: Viewing, renderer: BlockRenderer, sought: str = "") -> list[Shown]:
    """The panel that was `sought` shows even if it has nothing to say, so that a search never ends nowhere."""

    def html(panel: Panel) -> Markup:
        renderer.topic = panel.name
        if (shown := _panel(panel, viewing, renderer)) or panel.name != sought:
            return shown
        return _framed(sought, renderer.interface([Paragraph(renderer.words("search.not_here"), "note")]), renderer)

    made = ((each, html(each)) for each in on_tab(tab, viewing.analysis.settings.design))
    return [Shown(each.name, html, not (each.is_bare or each.is_folded)) for each, html in made if html]


def contents(shown: list[Shown], words: Translator) -> Markup:
    """Links to the panels of a long tab."""
    names = [each.name for each in shown if each.is_listed]
    links = (
        element("button", inline(words(f"{name}.heading")), type="button", data_jump=anchor_of(name)) for name in names
    )
    listed = element("nav", concat(links), class_="on-this-tab", aria_label=words.plain("screen.contents"))
    return listed if len(names) >= _FEWEST_FOR_CONTENTS else NOTHING


def obstacles(tab: str, viewing: Viewing) -> list[Caution]:
    """The problems of analyses on other tabs that are meant to be in the report."""
    by_cause: dict[object, Caution] = {}
    for section, error in viewing.so_far.errors:
        if tab_of(section.name) != tab:
            cause = (error.code, repr(error.notice.fixes)) if error.notice.fixes else section  # one step mends them all
            by_cause.setdefault(cause, _blocking(section, error, viewing.interface))
    return list(by_cause.values())


def _blocking(section: Section[Any], error: InputError, words: Translator) -> Caution:
    shown = caution(error.notice, words, is_error=True)
    text = words("screen.blocked", analysis=words(f"{section.name}.heading"), reason=shown.text)
    go_there = Button(words("screen.go_there"), {"@find": f"panel:{section.name}"})
    leave_out = Button(words("report_tab.leave_out"), {f"contents:{section.key}": "neither"})
    return shown._replace(text=text, buttons=[*shown.buttons, go_there, *[leave_out] * (not section.is_core)])


def _panel(panel: Panel, viewing: Viewing, renderer: BlockRenderer) -> Markup:
    words, analysis, section = renderer.words, viewing.analysis, panel.section
    controls = [each for setting in panel.settings for each in controls_for(analysis, words, setting)]
    blocks = _guarded(_with_findings(panel, viewing), viewing)
    own = panel.html(viewing, renderer) if panel.html else NOTHING
    if not (controls or blocks or own):
        return NOTHING
    content = renderer.interface([Controls(controls)]) if controls else NOTHING
    content += own + (renderer.report(blocks) if blocks else NOTHING)
    if panel.is_bare:
        return element("section", content, class_="analysis bare", id=anchor_of(panel.name))
    include = NOTHING
    if section and section.optional and blocks and not section.is_implied(analysis):
        label = words.plain("settings.options.include.label")
        include = renderer.widgets.tick("include", section.key, label, section.place_in(analysis) != "neither")
    return _framed(panel.name, content, renderer, include, is_folded=panel.is_folded)


def _framed(
    name: str, content: Markup, renderer: BlockRenderer, include: Markup = NOTHING, *, is_folded: bool = False
) -> Markup:
    heading = element("h2", inline(renderer.words(f"{name}.heading")))
    about = element("p", inline(renderer.words(f"{name}.about")), class_="about")
    if is_folded:
        body = element("div", element("header", about + include) + content, class_="analysis")
        return element("details", element("summary", heading) + body, class_="folded", id=anchor_of(name))
    body = element("header", heading + include) + about + content
    return element("section", body, class_="analysis", id=anchor_of(name))


def _with_findings(panel: Panel, viewing: Viewing) -> Iterator[ScreenBlock]:
    section = panel.section
    if section and (refused := refusal(section.name, viewing.analysis)) and section.applies(viewing.analysis):
        yield caution(refused.notice, viewing.interface, is_error=section.is_reported(viewing.analysis))
        return
    yield from panel.view(viewing)
    if section and section.has_findings and not panel.is_bare and section.applies(viewing.analysis):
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
