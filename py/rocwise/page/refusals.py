"""Typed values that were not taken. Each stays in its field, and holds up the exports, until it is corrected."""

from collections.abc import Iterable
from typing import NamedTuple

from rocwise.page.edits import Edit, is_about_markers
from rocwise.problems import Notice
from rocwise.settings import Settings
from rocwise.settings.options import Options, options_of


class Refused(NamedTuple):
    view: str
    name: str  # of the control
    typed: str
    notice: Notice

    @property
    def setting(self) -> str:
        return self.name.partition(":")[0]

    def is_replaced_by(self, edit: Edit, view: str) -> bool:
        return view == self.view and edit.name in (self.name, self.setting)


def standing(refused: Iterable[Refused], view: str, options: Options) -> list[Refused]:
    """Those of a view whose controls still show. The others wait, like the settings that they were meant for."""

    def shows(each: Refused) -> bool:
        if each.setting not in options_of(type(options)):  # it only changes what the screen shows
            return True
        if isinstance(options, Settings) and is_about_markers(each.setting):
            column = each.name.partition(":")[2]
            if column and options.markers and column not in (*options.markers, *options.columns_in_use):
                return False
        return options.uses(each.setting, all_included=True)

    return [each for each in refused if each.view == view and shows(each)]


def holding_up(refused: Iterable[Refused], view: str, options: Options) -> list[Refused]:
    return [each for each in standing(refused, view, options) if each.setting in options_of(type(options))]
