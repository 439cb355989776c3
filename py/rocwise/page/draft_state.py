"""What has been chosen so far in the builders of filters and computed columns."""

from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.settings.kinds import TEXT, many, mapping
from rocwise.settings.options import Declared, option


@dataclass(frozen=True, kw_only=True)
class DraftState(Declared):
    draft: Mapping[str, str] = option({}, mapping(TEXT), "preparing")  # each field, by its key
    draft_values: tuple[str, ...] = option((), many(TEXT), "preparing")  # that a condition keeps
    draft_items: tuple[str, ...] = option((), many(TEXT), "preparing")  # the columns to add up
