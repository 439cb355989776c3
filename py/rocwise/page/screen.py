"""One whole screen, made from the session."""

from collections.abc import Iterable
from typing import NamedTuple

from rocwise.document.blocks import Button, Figure, Paragraph
from rocwise.i18n import Words
from rocwise.page.canvas import Canvas
from rocwise.page.folds import report_options
from rocwise.page.panels import panel
from rocwise.page.preview import preview
from rocwise.page.questions import open_questions
from rocwise.page.rail import Rail
from rocwise.page.session import Session
from rocwise.page.widgets import Refusal, Widgets, action
from rocwise.problems import InputError
from rocwise.render.html_blocks import element, inline
from rocwise.sections import assembly, guide
from rocwise.sections.contents import TABS, TOOLS
from rocwise.sections.controls import caution
from rocwise.sections.section import Tool
from rocwise.table import Table

_EXPORTS = ("docx", "xlsx", "html", "print", "svg", "png", "R", "sps", "json")


class Screen(NamedTuple):
    state: str  # `done` when it holds results, `ready` when it waits for a choice, else `error`
    alert: str
    rail: str
    report: str
    figures: list[Figure]


def screen(session: Session) -> Screen:
    session.memo.renew()
    words, options = Words(session.language), session.options
    widgets = Widgets(_refusal(session, words))
    canvas = Canvas(words, Words(options.language), greyscale=options.greyscale, paused=session.paused, widgets=widgets)
    state, rail, report = "ready", "", ""
    if session.view in TOOLS:
        state, rail, report = _tool(session, TOOLS[session.view], canvas)
    elif session.view == "guide":
        rail = _guide_contents(canvas)
        report = element("div", canvas.interface(guide.blocks(words)), class_="paper guide")
    elif session.table is not None:
        state, report = _analysis(session, session.table, canvas)
        rail = Rail(session, session.table, canvas).html()
    if state == "done" or (state == "error" and session.view == "analyze"):
        label = canvas.say("to_results" if state == "done" else "to_questions")
        rail += element("button", label, type="button", class_="primary jump", data_command="skip")
    is_refused = session.alert is not None and session.is_alert_an_error
    return Screen("error" if is_refused else state, _alert(session, canvas), rail, report, canvas.figures)


def _refusal(session: Session, words: Words) -> Refusal | None:
    """A problem with typed text stands beside its field, unless it comes with steps to offer."""
    edit, alert = session.refused_edit, session.alert
    if edit is None or alert is None or alert.fixes or not edit.typed:
        return None
    return Refusal(edit.name, edit.value, alert.text(words))


def _alert(session: Session, canvas: Canvas) -> str:
    if session.alert is None or canvas.widgets.is_refusal_shown:
        return ""
    shown = caution(session.alert, canvas.words, is_error=session.is_alert_an_error)
    if session.refused_file is not None:
        text = canvas.words("screen.refused", file=session.refused_file.name, reason=shown.text)
        buttons = [Button(each.label, {"@reread": each.changes}) for each in shown.buttons]
        shown = shown._replace(text=text if session.refused_file.name else shown.text, buttons=buttons)
    return canvas.interface(
        [shown._replace(buttons=[*shown.buttons, Button(canvas.words("screen.dismiss"), {"@alert": None})])]
    )


def _guide_contents(canvas: Canvas) -> str:
    links = (
        element("li", element("a", inline(title), href=f"#{anchor}")) for anchor, title in guide.contents(canvas.words)
    )
    return element(
        "nav", element("ol", "".join(links)), class_="contents", aria_label=canvas.words.plain("screen.contents")
    )


def _tool(session: Session, tool: Tool, canvas: Canvas) -> tuple[str, str, str]:
    options, words = session.options, canvas.words
    form = canvas.interface([Paragraph(words(f"{tool.name}.about"), "note"), *tool.form(options, words)])
    rail = element("section", element("h2", inline(words(f"{tool.name}.title"))) + form)
    rail += element("div", report_options(options, canvas), class_="folds")
    try:
        blocks = assembly.tool_document(tool, options, canvas.report_words).blocks
    except InputError as error:
        return "error", rail, canvas.interface([caution(error.notice, words, is_error=True)])
    menu = _export_menu((kind for kind in _EXPORTS if kind not in ("R", "sps")), canvas)
    return "done", rail, _results(menu, canvas.report(blocks), tool.name)


def _analysis(session: Session, table: Table, canvas: Canvas) -> tuple[str, str]:
    words = canvas.words
    try:
        analysis = session.analysis(is_live=True)
    except InputError as error:
        is_next_step = all(notice.code.startswith("study.choose_") for notice in error.notices)
        shown = open_questions(error.notices, canvas) + canvas.interface(session.memo(preview, table, words))
        return "ready" if is_next_step else "error", element("div", shown, class_="stack unfinished")
    if session.tab == "data":
        body = element("div", canvas.interface(session.memo(preview, table, words)), class_="stack")
    else:
        body = panel(session.tab, analysis, canvas)
    return "done", _results(_tabs(session.tab, canvas) + _export_menu(_EXPORTS, canvas), body, session.tab)


def _results(toolbar: str, body: str, name: str) -> str:
    return element("div", toolbar, class_="toolbar") + element("div", body, id=f"panel-{name}", class_="results")


def _tabs(current: str, canvas: Canvas) -> str:
    def button(tab: str) -> str:
        label, is_open = canvas.say(f"tab.{tab}"), tab == current
        return action(label, {"@tab": tab}, id=f"tab-{tab}", aria_current="page" if is_open else None)

    buttons = "".join(map(button, (*TABS, "data")))
    return element("nav", buttons, class_="tabs", aria_label=canvas.words.plain("screen.tabs"))


def _export_menu(kinds: Iterable[str], canvas: Canvas) -> str:
    items = (element("button", canvas.say(f"export.{kind}"), type="button", data_export=kind) for kind in kinds)
    menu = element("summary", canvas.say("export.menu")) + element("div", "".join(items))
    return element("details", menu, class_="menu", id="export-menu")
