"""The sidebar's list of markers, which can be searched and ticked together."""

from itertools import islice

import numpy as np
from markupsafe import Markup

from rocwise.data.dataset import Column
from rocwise.data.study.checks import MAX_MARKERS
from rocwise.data.study.texts import as_yes_no, needs_levels
from rocwise.document.blocks import Button, Paragraph
from rocwise.document.text import join, name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.page.blocks import Controls
from rocwise.page.controls import control
from rocwise.page.form import Form, titled
from rocwise.page.widgets import action, entry

_FEWEST_TO_SEARCH = 9
_MOST_OFFERED = 300


class MarkerList(Form):
    def html(self) -> Markup:
        if self.is_stacked:
            return self._direction(self.markers[0])
        if self.session.kind == "screening":
            return element("p", inline(self.words("screening.page.sidebar")), class_="note")
        say, query = self.renderer.say, self.session.view_state.marker_search or ""
        offered = self._offered(query)
        shown = {column.name for column in offered[:_MOST_OFFERED]} | self.settings.markers.keys()
        rows = concat(self._row(column) for column in self.table.columns if column.name in shown)
        back = action(inline(self.words("screening.page.back")), {"screening": True}, class_="quiet")
        parts = [back] * bool(self.settings.in_force().selected_from)
        parts += [self._search_box()] * (len(self.table.columns) >= _FEWEST_TO_SEARCH or bool(query))
        parts += [self._together([column.name for column in offered], is_searched=bool(query))]
        parts += [element("ul", rows, class_="markers")] * bool(rows)
        if not offered:
            parts.append(element("p", say("markers.no_match" if query else "no_markers"), class_="note"))
        if len(offered) > _MOST_OFFERED:
            parts.append(element("p", say("markers.cut_short", shown=_MOST_OFFERED), class_="note"))
        return concat(parts)

    def _offered(self, query: str) -> list[Column]:
        """One more than can be shown, at most. Commas separate names, of which a column may match any."""
        wanted = [part.strip() for part in query.casefold().split(",") if part.strip()] or [""]
        settings = self.settings
        taken = [settings.state, settings.time]
        taken += [settings.reader, settings.modality, settings.cluster] * (self.session.kind == "readers")
        matching = (
            column
            for column in self.table.columns
            if column.name not in taken and any(part in titled(column).casefold() for part in wanted)
        )
        usable = (column for column in matching if column.name in settings.markers or _is_usable(column))
        return list(islice(usable, _MOST_OFFERED + 1))

    def _search_box(self) -> Markup:
        made = control(self.session.view_state, self.words, "marker_search")
        label = self.words.plain("screen.options.marker_search.label")
        return entry(made._replace(placeholder=label), name=made.name, id="marker-search", aria_label=label)

    def _together(self, offered: list[str], *, is_searched: bool) -> Markup:
        """A column that has another role is left for the user to tick."""
        say, ticked = self.renderer.say, list(self.settings.markers)
        in_use = set(self.settings.columns_in_use)
        fresh = [each for each in offered if each not in in_use]
        buttons = NOTHING
        if len(offered) > 1 and fresh and len(fresh) + len(ticked) <= MAX_MARKERS:
            label = say("markers.tick_found", count=len(fresh)) if is_searched else say("markers.tick_all")
            buttons += action(label, {"tick": fresh}, id="tick-all")
        if len(ticked) > 1:
            buttons += action(say("markers.untick_all"), {"untick": ticked}, id="untick-all")
        return buttons and element("div", buttons, class_="links")

    def _row(self, column: Column) -> Markup:
        is_ticked = column.name in self.settings.markers
        row = self.renderer.widgets.tick("marker", column.name, titled(column), is_ticked)
        row += self._direction(column.name) + self._levels(column) if is_ticked else NOTHING
        return element("li", row, class_="ticked" if is_ticked else None)

    def _direction(self, column: str) -> Markup:
        made = control(self.settings, self.words, "markers", key=column)
        made = made._replace(value="low" if made.value == "low" else "high", choices=made.choices[1:])
        if results := self._two_results(column):
            said = [self.words.plain("yes_no.means_positive", value=each) for each in results]
            made = made._replace(choices=list(zip(("high", "low"), said, strict=True)))
        control_name, label = f"direction:{column}", self.words.plain("screen.direction", marker=column)
        return entry(made, name=control_name, id=self.renderer.widgets.identify(control_name), aria_label=label)

    def _two_results(self, column: str) -> tuple[str, ...]:
        """The words of a yes/no test, the higher first."""
        if self.is_stacked or not needs_levels(self.table[column]):
            return ()
        if usual := as_yes_no(self.table[column], column, self.settings):
            return usual.positive[0], usual.negative[0]
        placed = self.settings.levels.get(column, ())
        return placed[::-1] if len(placed) == 2 else ()

    def _levels(self, column: Column) -> Markup:
        placed, setting = self.settings.levels.get(column.name, ()), f"levels:{column.name}"
        is_unordered = needs_levels(column) and not as_yes_no(column, column.name, self.settings)
        if not (placed or is_unordered) or (found := self.categories(column.name)) is None:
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
    if "is_usable" not in column.derived:
        column.derived["is_usable"] = _holds_results(column)
    return bool(column.derived["is_usable"])


def _holds_results(column: Column) -> bool:
    if column.is_date:
        return False
    is_true_or_false = bool(column.texts) and set(column.texts) <= {"TRUE", "FALSE"}
    return is_true_or_false or not np.isnan(column.numbers).all() or needs_levels(column)
