"""From a changed control to changed settings."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rocwise.data.dataset import Dataset
from rocwise.data.study.checks import MAX_MARKERS
from rocwise.data.study.layout import SCORE
from rocwise.data.study.offers import follow_up_column
from rocwise.data.study.reader_offer import long_layout
from rocwise.data.study.texts import SETTLING
from rocwise.settings import Settings
from rocwise.settings.designs import DEFINED_BY, Design
from rocwise.settings.options import AnyDeclared, Option, options_of, own_settings
from rocwise.settings.reading import ReadingOptions
from rocwise.settings.resampling import ABOUT_THE_SPLIT
from rocwise.settings.study import UNDECLARED, StudyOptions

ROLES = ("positive", "negative", "competing", "excluded")
_STACKED = ("cases_column", "controls_column", "counts_of")
_ABOUT_THE_STATE = (*ROLES, "empty_is_negative", "states", "state_scores", "group_names")
_BY_COLUMN = ("missing", "real_values", *SETTLING, "limits", "levels")
_IN_TIME = ("horizons", "cutoff_horizon")  # in the unit of the follow-up time
_OF_COLUMNS = ("text_as_missing", "ignored_columns")
_OF_DESIGNS = ("drop_incomplete", "read_as", "selected_from")
# The settings that answer questions about one set of data.
ANSWERS = (
    *(name for name in own_settings(ReadingOptions) if name not in ("header_row", "separator")),
    *_BY_COLUMN,
    *_OF_COLUMNS,
    "filter",
    "weight",
    "cluster",
    "one_row",
    *ABOUT_THE_SPLIT,
    "confirmed_thresholds",
    "covariate_types",
    "category_names",
    *_OF_DESIGNS,
)
# Of those, the ones that have no control of their own.
ONLY_ANSWERS = (
    *SETTLING,
    *("real_values", "ignored_columns", "filter", "unweighted", "hidden_rows", "thousands", "confirmed_thresholds"),
    *_OF_DESIGNS,
)


class Edit(NamedTuple):
    name: str  # a setting, or `setting:key`; names that start with @ move about the page
    value: Any
    item: str | None = None  # in a checklist, the item that `value` turns on or off
    typed: bool = False  # typed text, in which semicolons or commas separate the items of a list
    action: int = 0  # edits with the same number are one step to undo


@dataclass
class SetAside:
    """The settings as they were while a column still had its role, so that it comes back as it was."""

    markers: dict[str, Settings] = field(default_factory=dict)
    outcomes: dict[str | None, Settings] = field(default_factory=dict)
    displaced: dict[str, str] = field(default_factory=dict)  # the marker whose column a control such as `state` took


def edited(options: AnyDeclared, edit: Edit) -> AnyDeclared:
    setting, has_key, key = edit.name.partition(":")
    value, current = edit.value, getattr(options, setting)
    if edit.item is not None:
        value = [*current, edit.item] if value else [each for each in current if each != edit.item]
    elif edit.typed and options_of(type(options))[setting].kind.holds_lists:
        value = [part for part in re.split(r";|,\s", value) if part.strip()] or None
    return options.changed({setting: {**current, key: value} if has_key else value})


def edited_settings(settings: Settings, edit: Edit, aside: SetAside) -> Settings:
    """As `edited`, and also the controls that stand for more than one setting. It keeps `aside` up to date."""
    control, _, key = edit.name.partition(":")
    if control == "marker":
        assert edit.item is not None
        return _ticked(settings, [edit.item], aside) if edit.value else _unticked(settings, [edit.item], aside)
    if control == "tick":  # the list may be older than the choice of the outcome
        return _ticked(settings, [each for each in edit.value if each not in (settings.state, settings.time)], aside)
    if control == "untick":
        return _unticked(settings, edit.value, aside)
    if edit.name == "markers":
        kept = edited(settings, edit).markers
        settings = _unticked(settings, [each for each in settings.markers if each not in kept], aside)
    if control == "thresholds":
        settings = edited(settings, edit)
        return settings.changed({"post_hoc": [each for each in settings.post_hoc if each in settings.thresholds]})
    if control == "add":  # a list to add from, beside a checklist
        return edited(settings, Edit(key, True, edit.value)) if edit.value else settings
    if control == "group_names" and key:
        names = dict(zip(("cases", "controls"), settings.group_names or ("", ""), strict=True))
        return settings.changed({"group_names": list({**names, key: edit.value}.values())})
    if control == "include" and edit.item is not None:  # the tick beside an analysis overrules its place
        settings = edited(settings, Edit(f"contents:{edit.item}", None if edit.value else "neither"))
    if control == "direction":
        return edited(settings, Edit(f"markers:{key}", edit.value))
    if control == "role":
        return _renamed(settings, _with_role(settings, key, edit.value))
    if control == "positive" and edit.value and isinstance(edit.value, str):
        return _renamed(settings, _with_role(settings.changed({"positive": None}), edit.value, "positive"))
    if control in ("state", "time"):
        settings = _displacing(settings, edit, aside)
    if control == "state":
        aside.outcomes[settings.state] = settings
        before = aside.outcomes.get(edit.value, Settings())
        settings = settings.changed({each: getattr(before, each) for each in _ABOUT_THE_STATE})
    if control == "time":
        settings = settings.changed(dict.fromkeys(_IN_TIME if settings.time else ()))
    if control == "horizons" and settings.cutoff_horizon not in edited(settings, edit).horizons:
        settings = settings.changed({"cutoff_horizon": None})
    if control == "split":
        settings = settings.changed(dict.fromkeys(ABOUT_THE_SPLIT))
    if control in _STACKED:
        settings = forget_columns(settings, keep=_STACKED)
    return edited(settings, edit)


def of_kind(settings: Settings, kind: Design, table: Dataset) -> Settings:
    """Without what defines any other kind of study, and with what the table plainly gives of this one."""
    others = [name for design, names in DEFINED_BY.items() if design != kind for name in names]
    settings = settings.changed(dict.fromkeys(others))
    if kind == "survival" and settings.time is None and (column := follow_up_column(table, settings)):
        return settings.changed({"time": column.name})
    if kind == "readers" and settings.design != kind:
        return settings.changed(long_layout(table, settings))
    return settings.changed({"screening": kind == "screening"})


def has_too_many_to_tick(table: Dataset) -> bool:
    return sum(column.text_codes is None or column.kind == "number" for column in table.columns) > MAX_MARKERS + 1


def forget_cohort(settings: Settings) -> Settings:
    """Without the counts of those screened and eligible, which belong to one sheet's participants."""
    return settings.changed({each.name: None for each in options_of(Settings).values() if each.topic == "stard"})


def forget_answers(settings: Settings) -> Settings:
    """Without what was said of particular cells. The order of a marker's levels holds for any data."""
    return settings.changed(dict.fromkeys(name for name in (*_BY_COLUMN, *_OF_COLUMNS, "read_as") if name != "levels"))


def forget_absent(settings: Settings, columns: tuple[str, ...]) -> Settings:
    """Without how to read columns that the table lacks, which no control could take back."""
    known = {*columns, *settings.computed, SCORE}
    changes: dict[str, object] = {}
    for setting in _OF_COLUMNS:
        changes[setting] = [name for name in getattr(settings, setting) if name in known]
    for setting in (*_BY_COLUMN, "covariate_types", "category_names"):
        changes[setting] = {name: value for name, value in getattr(settings, setting).items() if name in known}
    return settings.changed(changes)


def forget_columns(settings: Settings, keep: tuple[str, ...] = ()) -> Settings:
    """The settings without any that names a column or a cell."""
    of_study = own_settings(StudyOptions)
    named = [
        option.name
        for option in options_of(Settings).values()
        if option.name in of_study or option.kind.shape == "mapping" or option.kind.widget in ("column", "marker")
    ]
    return settings.changed(
        dict.fromkeys(name for name in [*named, "group_names", *ABOUT_THE_SPLIT, *_IN_TIME] if name not in keep)
    )


def without_columns(settings: Settings, columns: list[str]) -> Settings:
    """Without the roles of these columns."""
    for column in columns:
        settings = _without_marker(settings, column)
    changes: dict[str, object] = {}
    for option in options_of(Settings).values():
        value = getattr(settings, option.name)
        if option.kind.widget == "column" and option.kind.shape == "many":
            changes[option.name] = [each for each in value if each not in columns]
        elif option.kind.widget == "column" and value in columns:
            changes[option.name] = None
    return settings.changed(changes)


def is_about_markers(setting: str) -> bool:
    return setting == "missing" or any(option.name == setting for option in _about_markers())


def _ticked(settings: Settings, names: list[str], aside: SetAside) -> Settings:
    for name in names:
        settings = _with_marker(settings, name, aside.markers.pop(name, settings))
    return settings


def _unticked(settings: Settings, names: list[str], aside: SetAside) -> Settings:
    ticked = [name for name in names if name in settings.markers]
    aside.markers |= dict.fromkeys(ticked, settings)
    for name in ticked:
        settings = _without_marker(settings, name)
    return settings


def _displacing(settings: Settings, edit: Edit, aside: SetAside) -> Settings:
    """A marker is unticked only while its column has the other role, so arrowing through the list costs nothing."""
    if (earlier := aside.displaced.pop(edit.name, None)) is not None and earlier == getattr(settings, edit.name):
        settings = _ticked(settings, [earlier], aside)
    if edit.value in settings.markers:
        aside.displaced[edit.name] = edit.value
    return _unticked(settings, [edit.value], aside)


def _renamed(before: Settings, after: Settings) -> Settings:
    """The groups' names would mislabel them once another value is the positive one."""
    is_turned = before.positive != after.positive and not set(before.positive) & set(after.positive)
    return after.changed({"group_names": None}) if is_turned else after


def _with_role(settings: Settings, value: str, role: str) -> Settings:
    others = {each: [cell for cell in getattr(settings, each) if cell != value] for each in ROLES}
    return settings.changed({**others, role: [*others[role], value]} if role else others)


def _with_marker(settings: Settings, name: str, earlier: Settings) -> Settings:
    """With the place, direction and cut-off that it had in the earlier settings, if it was a marker there."""
    if name in settings.markers or name not in earlier.markers:
        return settings.changed({"markers": {**settings.markers, name: settings.markers.get(name, UNDECLARED)}})
    changes: dict[str, object] = {}
    for option in _about_markers():
        value, before = getattr(settings, option.name), getattr(earlier, option.name)
        if option.kind.shape == "one":
            changes[option.name] = name if value is None and before == name else value
        elif name in before:
            after = list(before)[list(before).index(name) + 1 :]
            names = list(value)
            names.insert(next((place for place, each in enumerate(names) if each in after), len(names)), name)
            is_mapping = option.kind.shape == "mapping"
            changes[option.name] = {each: {**before, **value}[each] for each in names} if is_mapping else names
    return settings.changed(changes)


def _about_markers() -> list[Option]:
    """Not what was said about a column itself, such as its codes for missing."""
    about_column = options_of(StudyOptions).keys() - {"markers", "combine"} | {"contents", "baseline_as"}
    options = (option for option in options_of(Settings).values() if option.name not in about_column)
    return [option for option in options if option.kind.shape == "mapping" or option.kind.widget == "marker"]


def _without_marker(settings: Settings, name: str) -> Settings:
    changes: dict[str, object] = {}
    for option in _about_markers():
        value = getattr(settings, option.name)
        if option.kind.shape == "mapping":
            changes[option.name] = {**value, name: None}
        elif option.kind.shape == "many":
            changes[option.name] = [each for each in value if each != name]
        elif value == name:
            changes[option.name] = None
    return settings.changed(changes)
