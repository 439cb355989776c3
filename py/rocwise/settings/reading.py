"""How the file is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rocwise.settings.kinds import TEXT, Kind, choice, mapping, whole
from rocwise.settings.options import Options, option, own_settings

_SEPARATOR = Kind(lambda raw, _: "\t" if raw in ("tab", "\\t") else str(raw))


@dataclass(frozen=True, kw_only=True)
class ReadingOptions(Options):
    sheet: str | None = option(None, TEXT, "settings")
    header_row: int | None = option(None, whole(0, 10_000), "settings")
    separator: str | None = option(None, _SEPARATOR, "settings")
    decimal: str | None = option(None, choice(".", ","), "settings")
    encoding: str | None = option(None, TEXT, "settings")
    hidden_rows: str | None = option(None, choice("exclude", "include"), "read")
    thousands: Mapping[str, str] = option({}, mapping(choice("yes", "no")), "read")


def reading_choices(options: ReadingOptions) -> dict[str, Any]:
    return {name: getattr(options, name) for name in own_settings(ReadingOptions)}
