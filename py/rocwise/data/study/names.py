"""Column names as the user typed them, and as the file spells them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, TypeVar

from rocwise.data.dataset import Dataset
from rocwise.settings.options import options_of
from rocwise.settings.study import StudyOptions

AnyOptions = TypeVar("AnyOptions", bound=StudyOptions)
_GROUP_COLUMNS = ("cases_column", "controls_column")


def with_own_names(options: AnyOptions, table: Dataset) -> AnyOptions:
    """The options with every column named as in the table, whatever letter case or spacing was typed."""
    # With a column per group, the other settings name the stacked columns, which the file does not have.
    is_stacked = options.is_stacked and options.counts_of is None
    changes: dict[str, Any] = {}
    for name, kind, *_ in options_of(type(options)).values():
        value = getattr(options, name)
        if not value or (is_stacked and name not in _GROUP_COLUMNS):
            continue
        if kind.shape == "mapping" and name not in ("read_as", "contents"):  # every other mapping is keyed by column
            changes[name] = dict(zip(_own_names(value, table), value.values(), strict=True))
        elif kind.widget in ("column", "marker"):
            changes[name] = _own_names(value, table) if kind.shape == "many" else table.own_name(value)
    return replace(options, **changes)


def _own_names(typed: Collection[str], table: Dataset) -> tuple[str, ...]:
    """Two spellings of one column stay as typed, so that one is refused rather than overwritten."""
    names = tuple(map(table.own_name, typed))
    return names if len(set(names)) == len(names) else tuple(typed)
