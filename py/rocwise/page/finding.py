"""Going to a panel, setting, view, export or chapter, which a target names as `kind:name`."""

import re

from rocwise.i18n import Phrase
from rocwise.page import guide
from rocwise.page.screen import screen
from rocwise.page.session import Session
from rocwise.page.views.panels import Panel, anchor_of, every_panel, panel_with, tab_of, tabs_of
from rocwise.problems import InputError, Notice
from rocwise.settings import Settings, designs_served
from rocwise.settings.designs import Design
from rocwise.settings.options import options_of

_CONTROL_NAMES = {"markers": "marker", "negative": "role", "excluded": "role"}  # where it is not the setting's own


def go_to(session: Session, target: str) -> list[str]:
    """Moves the session there. Returns CSS selectors for what to bring into view, the best first."""
    kind, _, name = target.partition(":")
    if kind == "view":
        session.move("view", name)
        return ["#sidebar h2"]
    if kind == "guide":
        session.move("view", "guide")
        return [f"#{guide.anchor_of(name)}"]
    session.move("view", "analyze")
    if session.table is None:
        session.tell(Notice("search.needs_data"))
        return ["#welcome .primary"]
    if kind == "setting":
        return _to_setting(session, name)
    if kind == "panel":
        return _to_panel(session, name)
    if kind == "tab":
        session.tab = name
    return _if_shown(session, [f"#tab-{name}" if kind == "tab" else f'#export-menu [data-export="{name}"]'])


def _to_panel(session: Session, name: str) -> list[str]:
    panel = next(each for each in every_panel() if each.name == name)
    if isinstance(panel, Panel) and session.settings.design not in panel.designs:
        return _to_design(session, panel.designs[0], Phrase(f"{name}.heading"))
    session.tab, session.sought = tab_of(name), name
    selectors = [f"#{anchor_of(name)}"]
    return _if_shown(session, selectors) if isinstance(panel, Panel) else selectors


def _to_setting(session: Session, setting: str) -> list[str]:
    option, design = options_of(Settings)[setting], session.settings.design
    if design not in designs_served(setting):
        return _to_design(session, designs_served(setting)[0], Phrase(f"{option.key}.label"))
    name = _CONTROL_NAMES.get(setting, setting)
    selectors = [f'[name="{name}"]', f'[name^="{name}:"]', f"[data-changes^='{{\"{name}']"]
    # If no panel declares it, every tab is looked through for the control itself.
    panel = panel_with(setting, design)
    nearby = _to_panel(session, panel) if panel else []
    start = session.tab
    for session.tab in [start] if panel else dict.fromkeys([start, *tabs_of(design)]):
        shown = screen(session)
        if re.search(f'(name="|data-changes="{{&#34;){name}[":&]', shown.sidebar + shown.report):
            session.tell(None)
            return selectors
    session.tab = start
    if session.alert is None:
        session.tell(Notice("search.idle", name=Phrase(f"{option.key}.label"), about=Phrase(f"{option.key}.help")))
    return nearby


def _to_design(session: Session, design: Design, sought: Phrase) -> list[str]:
    """To the control that chooses the kind of study."""
    code = "search.not_binary" if design == "binary" else "search.other_design"
    session.tell(Notice(code, name=sought, by=Phrase("design.options.study_kind.label")))
    return ['[name="study_kind"]']


def _if_shown(session: Session, selectors: list[str]) -> list[str]:
    """There are no tabs until the study can be built."""
    try:
        session.analysis()
    except InputError:
        session.tell(Notice("search.needs_study"))
    return selectors
