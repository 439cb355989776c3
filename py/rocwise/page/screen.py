"""One whole screen, made from the session."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.phrases import caution
from rocwise.analyses.contents import CALCULATORS
from rocwise.analyses.section import Calculator
from rocwise.data.dataset import Dataset
from rocwise.data.study import build_study
from rocwise.document.blocks import Button, Caution, Figure, Paragraph
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator
from rocwise.page import guide
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Controls
from rocwise.page.calculators import calculator_blocks
from rocwise.page.calculators import form as calculator_form
from rocwise.page.form import Form
from rocwise.page.places import subviews
from rocwise.page.questions import open_questions
from rocwise.page.refusals import holding_up, standing
from rocwise.page.session import Session
from rocwise.page.sidebar import Sidebar
from rocwise.page.tabs import contents, data_panels, obstacles, panels
from rocwise.page.views.data import in_the_way
from rocwise.page.views.figure_editor import figure_controls
from rocwise.page.views.panels import SIDE_TABS, tabs_of
from rocwise.page.views.report_wording import wording_controls
from rocwise.page.views.two_by_two import typed_counts
from rocwise.page.views.viewing import Viewing
from rocwise.page.widgets import Refusal, Widgets, action
from rocwise.problems import Incomplete, InputError, Notice
from rocwise.settings.two_by_two import TwoByTwoOptions

_EXPORTS = ("docx", "xlsx", "html", "print", "pdf", "tiff", "png", "svg", "R", "sps", "json")


class Screen(NamedTuple):
    state: str  # `done` when it holds results, `ready` when it waits for a choice, else `error`
    alert: str
    subviews: str
    sidebar: str
    report: str
    figures: list[Figure]


def screen(session: Session) -> Screen:
    session.memo.renew()
    words, options = Translator(session.language), session.options
    refused = standing(session.refused, session.view, options)
    widgets = Widgets({each.name: Refusal(each.typed, each.notice.text(words)) for each in refused})
    renderer = BlockRenderer(
        words, options.translator, figure_style=options.figure_style, paused=session.paused, widgets=widgets
    )
    state, sidebar, report = "ready", "", ""
    if session.view in CALCULATORS:
        state, sidebar, report = _calculator(session, CALCULATORS[session.view], renderer)
    elif session.view == "guide":
        sidebar = _guide_contents(renderer)
        report = element("div", renderer.interface(guide.blocks(words)), class_="paper guide")
    elif session.table is not None:
        state, sidebar, report = _analysis(session, session.table, renderer)
    if state == "done":
        sidebar += element(
            "button", renderer.say("to_results"), type="button", class_="primary jump", data_command="skip"
        )
    alert = _alert(session, renderer) + _refused_elsewhere(session, renderer)
    if refused or (session.alert is not None and session.is_alert_an_error):
        state = "error"
    return Screen(state, alert, subviews(session.view, words), sidebar, report, renderer.figures)


def _refused_elsewhere(session: Session, renderer: BlockRenderer) -> Markup:
    """A refused value whose field is on another tab."""
    words, cautions = renderer.words, []
    for each in holding_up(session.refused, session.view, session.options):
        if each.name not in renderer.widgets.refusals_shown:
            buttons = [Button(words("screen.go_there"), {"@find": f"setting:{each.setting}"})] * (
                each.view == "analyze"
            )
            buttons.append(Button(words("screen.discard", value=each.typed), {"@discard": each.name}))
            text = words("screen.not_taken", reason=each.notice.text(words))
            cautions.append(Caution(text, each.notice.code, buttons, is_error=True))
    return renderer.interface(cautions)


def _in_view_on_a_phone(notices: Sequence[Notice], renderer: BlockRenderer) -> Markup:
    """What blocks the result, since the sidebar fills a phone's screen. Choosing a column needs no such pointer."""
    blocking = [each for each in notices if each.fixes or not each.code.startswith("study.choose_")]
    if not blocking:
        return NOTHING
    said = element("span", inline(blocking[0].text(renderer.words))) + element("strong", renderer.say("to_questions"))
    return element("button", said, type="button", class_="jump blocked", data_command="skip")


def _alert(session: Session, renderer: BlockRenderer) -> Markup:
    if session.alert is None:
        return NOTHING
    shown = caution(session.alert, renderer.words, is_error=session.is_alert_an_error)
    if session.refused_file is not None:
        text = renderer.words("screen.refused", file=session.refused_file.name, reason=shown.text)
        buttons = [Button(each.label, {"@reread": each.changes}) for each in shown.buttons]
        shown = shown._replace(text=text if session.refused_file.name else shown.text, buttons=buttons)
    return renderer.interface(
        [shown._replace(buttons=[*shown.buttons, Button(renderer.words("screen.dismiss"), {"@alert": None})])]
    )


def _guide_contents(renderer: BlockRenderer) -> Markup:
    links = (
        element("li", element("a", inline(title), href=f"#{anchor}"))
        for anchor, title in guide.contents(renderer.words)
    )
    return element(
        "nav", element("ol", concat(links)), class_="contents", aria_label=renderer.words.plain("screen.contents")
    )


def _calculator(
    session: Session, calculator: Calculator[Any, Any], renderer: BlockRenderer
) -> tuple[str, Markup, Markup]:
    options, words, renderer.topic = session.options, renderer.words, calculator.name
    form = renderer.interface(
        [Paragraph(words(f"{calculator.name}.about"), "note"), *calculator_form(options, session.view_state, words)]
    )
    if isinstance(options, TwoByTwoOptions):
        form += typed_counts(session.view_state, renderer)
    sidebar = element("section", element("h2", inline(words(f"{calculator.name}.title"))) + form)
    presentation = renderer.interface([Controls([*wording_controls(options, words), *figure_controls(options, words)])])
    sidebar += element("div", renderer.fold(words("screen.sidebar.report"), presentation), class_="option-panels")
    try:
        blocks = calculator_blocks(calculator, options, renderer.report_words)
    except Incomplete as step:
        return "ready", sidebar, renderer.interface([Paragraph(step.notice.text(words), "lead")])
    except InputError as error:
        return "error", sidebar, renderer.interface([caution(error.notice, words, is_error=True)])
    menu = _export_menu((kind for kind in _EXPORTS if kind not in ("R", "sps")), renderer)
    return "done", sidebar, _results(menu, renderer.report(blocks), calculator.name)


def _analysis(session: Session, table: Dataset, renderer: BlockRenderer) -> tuple[str, Markup, Markup]:
    words, sidebar = renderer.words, Sidebar(session, table, renderer).html()
    try:
        analysis = session.analysis()
    except InputError as error:
        is_next_step = all(notice.code.startswith("study.choose_") for notice in error.notices)
        form = Form(session, table, renderer)
        shown = open_questions(error.notices, renderer) + renderer.interface(in_the_way(form))
        shown += _without_inference(session, table, renderer) if error.code == "study.too_few" else NOTHING
        shown += element("div", concat(each.html for each in data_panels(form)))
        sidebar += _in_view_on_a_phone(error.notices, renderer)
        return "ready" if is_next_step else "error", sidebar, element("div", shown, class_="stack unfinished")
    design, viewing = (
        analysis.settings.design,
        Viewing(analysis, session.view_state, analysis.translator, words, session.draft),
    )
    tab = session.tab if session.tab in tabs_of(design) else "summary"
    tabs = [each for each in tabs_of(design) if each not in SIDE_TABS or each == tab]
    made = data_panels(Form(session, table, renderer)) if tab == "data" else []
    made += panels(tab, viewing, renderer, session.sought)
    body = renderer.interface(obstacles(tab, viewing)) if tab in ("summary", "report") else NOTHING
    menu = _export_menu((kind for kind in _EXPORTS if kind != "sps" or design == "binary"), renderer)
    toolbar = _tabs(tabs, tab, analysis, renderer) + menu + contents(made, words)
    return "done", sidebar, _results(toolbar, body + concat(each.html for each in made), tab)


def _without_inference(session: Session, table: Dataset, renderer: BlockRenderer) -> Markup:
    """The step-by-step views, which need only one case and one control."""
    settings = session.settings.in_force()
    try:
        analysis = Analysis(build_study(table, settings, least=1), settings, session.memo)
    except InputError as error:
        return NOTHING if error.code == "study.too_few" else open_questions(error.notices, renderer)
    made = panels("working", Viewing(analysis, session.view_state, analysis.translator, renderer.words), renderer)
    lead = renderer.interface([Paragraph(renderer.words("working.example.too_few"))])
    return lead + element("div", concat(each.html for each in made))


def _results(toolbar: Markup, body: Markup, name: str) -> Markup:
    return element("div", toolbar, class_="toolbar") + element("div", body, id=f"panel-{name}", class_="results")


def _tabs(tabs: list[str], current: str, analysis: Analysis, renderer: BlockRenderer) -> Markup:
    has_no_cutoffs = analysis.settings.design == "binary" and all(marker.is_binary for marker in analysis.markers)

    def button(tab: str) -> Markup:
        named = "accuracy" if tab == "cutoffs" and has_no_cutoffs else tab
        label, is_open = renderer.say(f"tab.{named}"), tab == current
        return action(label, {"@tab": tab}, id=f"tab-{tab}", aria_current="page" if is_open else None)

    buttons = concat(map(button, tabs))
    return element("nav", buttons, class_="tabs", aria_label=renderer.words.plain("screen.tabs"))


def _export_menu(kinds: Iterable[str], renderer: BlockRenderer) -> Markup:
    items = (element("button", renderer.say(f"export.{kind}"), type="button", data_export=kind) for kind in kinds)
    menu = element("summary", renderer.say("export.menu")) + element("div", concat(items))
    return element("details", menu, class_="menu", id="export-menu")
