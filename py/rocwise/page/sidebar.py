"""The sidebar: only what defines the study, which is the data, the outcome and the markers."""

from contextlib import suppress

import numpy as np
from markupsafe import Markup

from rocwise.data.dataset import Column
from rocwise.data.study.categories import Categories, categories
from rocwise.data.study.layout import SCORE
from rocwise.data.study.state import obvious_positive
from rocwise.data.study.texts import as_yes_no, needs_levels
from rocwise.document.blocks import Button, Paragraph
from rocwise.document.text import join, name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.page.blocks import Control, Controls
from rocwise.page.controls import control
from rocwise.page.edits import ROLES
from rocwise.page.form import Form, titled
from rocwise.page.questions import given_answers
from rocwise.page.study_kind import kind_blocks, kind_control
from rocwise.page.widgets import action, entry
from rocwise.problems import InputError


class Sidebar(Form):
    def html(self) -> Markup:
        steps = [
            self._step("data", self._data()),
            self._step("state", self._state()),
            self._step("markers", self._markers()),
        ]
        if answers := given_answers(self.settings, self.renderer):
            steps.append(self._step("answers", answers))
        return concat(steps)

    def _step(self, key: str, content: Markup) -> Markup:
        return element("section", element("h2", self.renderer.say(f"sidebar.{key}")) + content, id=f"step-{key}")

    def _brief(self, made: Control) -> Markup:
        return self.renderer.widgets.control(made, explained=False)

    def _choose(self, made: Control) -> Control:
        return made._replace(choices=[("", self.words.plain("screen.choose")), *(c for c in made.choices if c[0])])

    def _data(self) -> Markup:
        source, say = self.table.source, self.renderer.say
        is_example = self.session.example_language is not None
        title = say("example_name") if is_example else inline(name(source.name)) if source.name else say("pasted")
        size = say("size", rows=self.table.rows, columns=len(self.table.columns))
        buttons = element("button", say("open_another"), type="button", data_command="choose")
        buttons += element("button", say("download_example"), type="button", data_export="example") * is_example
        if (earlier := self.session.history.earlier) is not None:
            buttons += action(say("back_to", file=earlier[0].name) if earlier[0].name else say("back"), {"@back": True})
        parts = [
            element("p", element("strong", title) + element("small", size), class_="file"),
            element("div", buttons, class_="links"),
        ]
        if len(source.sheets) > 1:
            sheets = [(sheet, sheet) for sheet in source.sheets]
            parts.append(self._brief(self.control("sheet", sheets)._replace(value=source.sheet or "", choices=sheets)))
        return concat(parts)

    def _state(self) -> Markup:
        stacked = (self.control(each, self.columns)._replace(help=()) for each in ("cases_column", "controls_column"))
        layout = self._fold("stacked", stacked, is_open=self.is_stacked)
        if self.is_stacked:
            return layout
        is_timed = self.session.kind == "survival"
        state = self._choose(self.control("state", self.columns))
        parts = [self._brief(state._replace(label=self.words("design.status" if is_timed else "screen.gold_standard")))]
        states = self._categories(self.settings.state)
        values = [] if states is None else [(each, states.titled(each)) for each in states.values]
        roles = {} if states is None else self._roles(states)
        positive = next((value for value, role in roles.items() if role == "positive"), "")
        label = self.words("design.role.positive") if is_timed else self.control("positive").label
        parts.append(self._brief(self._choose(Control("positive", "choice", label, positive, values))))
        if len(values) > 2 or self.settings.excluded or "competing" in roles.values():
            choices = [
                (role, self.words.plain(f"design.role.{role}" if is_timed else f"screen.role.{role}"))
                for role in self._role_names()
            ]
            rows = (
                self._choose(Control(f"role:{value}", "choice", name(text), roles.get(value, ""), choices))
                for value, text in values
            )
            parts.append(element("div", concat(map(self._brief, rows)), class_="roles"))
        if states is not None and (
            self.settings.empty_is_negative
            or (len(values) == 1 and (states.column.missing & ~self.table.is_spacing).any())
        ):
            parts.append(self._brief(self.control("empty_is_negative")))
        parts += [element("div", self._brief(kind_control(self)), class_="study-kind")]
        parts += [self.renderer.interface(kind_blocks(self))]
        return concat(parts) + layout * (self.settings.state is None and self.session.kind == "binary")

    def _role_names(self) -> list[str]:
        return [role for role in ROLES if role != "competing" or self.session.kind == "survival"]

    def _roles(self, states: Categories) -> dict[str, str]:
        roles = {}
        for role in self._role_names():
            for typed in getattr(self.settings, role):
                with suppress(InputError):  # the report's place says what is wrong
                    roles[states.find(typed)] = role
        if not self.settings.positive and (obvious := obvious_positive(states, self.settings)) is not None:
            roles.setdefault(obvious, "positive")
        return roles

    def _categories(self, column: str | None) -> Categories | None:
        if column is None:
            return None
        try:
            return categories(self.table[column], self.settings.missing)
        except InputError:
            return None

    def _markers(self) -> Markup:
        if self.is_stacked:
            return self._direction(SCORE)
        rows, taken = [], (self.settings.state, self.settings.time)
        for column in self.table.columns:
            is_ticked = column.name in self.settings.markers
            if is_ticked or (column.name not in taken and self.session.memo(_is_usable, column)):
                row = self.renderer.widgets.tick("marker", column.name, titled(column), is_ticked)
                row += self._direction(column.name) + self._levels(column) if is_ticked else NOTHING
                rows.append(element("li", row, class_="ticked" if is_ticked else None))
        return element("ul", concat(rows), class_="markers") if rows else element("p", self.renderer.say("no_markers"))

    def _direction(self, column: str) -> Markup:
        made = control(self.settings, self.words, "markers", key=column)
        made = made._replace(value="low" if made.value == "low" else "high", choices=made.choices[1:])
        control_name, label = f"direction:{column}", self.words.plain("screen.direction", marker=column)
        return entry(made, name=control_name, id=self.renderer.widgets.identify(control_name), aria_label=label)

    def _levels(self, column: Column) -> Markup:
        placed, setting = self.settings.levels.get(column.name, ()), f"levels:{column.name}"
        is_unordered = needs_levels(column) and not as_yes_no(column, column.name, self.settings)
        if not (placed or is_unordered) or (found := self._categories(column.name)) is None:
            return NOTHING
        rest = [value for value in found.values if value not in placed]
        buttons = [Button(name(value), {setting: [*placed, value]}) for value in rest]
        buttons += [Button(self.words("screen.levels.again"), {setting: None})] * bool(placed)
        said = [self.words("screen.levels.so_far", levels=join(map(name, placed), ", "))] * bool(placed)
        said += [self.words("screen.levels.next" if placed else "screen.levels.first")] * bool(rest)
        return element(
            "div", self.renderer.interface([Paragraph(join(said), "note"), Controls(buttons)]), class_="levels"
        )


def _is_usable(column: Column) -> bool:
    if column.is_date:
        return False
    is_true_or_false = bool(column.texts) and set(column.texts) <= {"TRUE", "FALSE"}
    return is_true_or_false or not np.isnan(column.numbers).all() or needs_levels(column)
