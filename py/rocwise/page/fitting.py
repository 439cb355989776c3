"""Whether choices made for one table fit another."""

from rocwise.api.analysis import prepared
from rocwise.data.dataset import Dataset
from rocwise.data.study.names import with_own_names
from rocwise.page.edits import forget_absent
from rocwise.page.history import column_names
from rocwise.problems import InputError
from rocwise.settings import Settings
from rocwise.settings.options import options_of

_MISNAMED = ("study.not_a_marker", "settings.not_a_choice")  # which no control could put right


def lacking(settings: Settings, table: Dataset) -> list[str]:
    """The columns that the settings need and the table does not have."""
    names = column_names(table)
    needed = dict.fromkeys(settings.file_columns)
    if not (settings.cases_column or settings.controls_column):
        in_force = forget_absent(settings.in_force(), names)
        for option in options_of(Settings).values():
            if option.kind.widget == "column" and option.kind.shape != "mapping":
                value = getattr(in_force, option.name)
                needed |= dict.fromkeys(value if option.kind.shape == "many" else filter(None, [value]))
    known = {*names, *settings.computed}
    in_expressions = {name for name in settings.expression_inputs if table.own_name(name) in known}
    return [name for name in needed if name not in known | in_expressions]


def saved_for(settings: Settings, table: Dataset) -> Settings:
    """A saved analysis with its columns named as in the table, and checked as the library checks it."""
    if settings.frozen is not None:  # it is meant for other data, whose columns the page then asks about
        return settings
    settings = with_own_names(settings, table)
    is_stacked = settings.cases_column or settings.controls_column
    named = [] if is_stacked else [each for each in settings.labels if each not in settings.computed]
    if absent := list(dict.fromkeys([*lacking(settings, table), *sorted(set(named) - set(column_names(table)))])):
        raise InputError("screen.saved_lacks", columns=absent, count=len(absent))
    try:
        prepared(table, forget_absent(settings, column_names(table)), {})
    except InputError as error:
        if error.code in _MISNAMED:  # anything else is asked about in the report's place
            raise
    return settings
