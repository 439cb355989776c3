"""The sidebar: only what defines the study, which is the data, the outcome and the markers."""

from collections.abc import Iterator
from contextlib import suppress

from markupsafe import Markup

from rocwise.data.study.categories import Categories
from rocwise.data.study.counts import group_choices
from rocwise.data.study.state import obvious_positive
from rocwise.document.text import name
from rocwise.export.html_blocks import concat, element, inline
from rocwise.page.blocks import Control
from rocwise.page.edits import ROLES
from rocwise.page.form import Form
from rocwise.page.marker_list import MarkerList
from rocwise.page.questions import given_answers
from rocwise.page.study_kind import kind_blocks, kind_control
from rocwise.page.widgets import action
from rocwise.problems import InputError


class Sidebar(Form):
    def html(self) -> Markup:
        steps = [
            self._step("data", self._data()),
            self._step("state", self._state()),
            self._step("markers", MarkerList(self.session, self.table, self.renderer).html()),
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
        size = say("size", rows=self.file.rows, columns=len(self.file.columns))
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

    def _groups(self) -> Iterator[Control]:
        """The controls of the layouts with a column per group, of values or of counts."""
        counts_of, choices = self.settings.counts_of, self.columns
        if counts_of in dict(self.columns):
            choices = [(each, each) for each in group_choices(self.table, counts_of)]
        yield from (self.control(each, choices)._replace(help=()) for each in ("cases_column", "controls_column"))
        yield self.control("counts_of", self.columns)._replace(help=())

    def _state(self) -> Markup:
        if self.is_stacked:
            return self._fold("stacked", self._groups(), is_open=True)
        is_timed = self.session.kind == "survival"
        state = self._choose(self.control("state", self.columns))
        parts = [self._brief(state._replace(label=self.words("design.status" if is_timed else "screen.gold_standard")))]
        states = self.categories(self.settings.state)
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
        if self.settings.state is None and self.session.kind == "binary":
            parts.append(self._fold("stacked", self._groups()))
        return concat(parts)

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
