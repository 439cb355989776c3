"""How the file is read."""

from dataclasses import dataclass

from rocwise.settings.kinds import TEXT, Kind, choice, whole
from rocwise.settings.options import Options, option

_SEPARATOR = Kind(lambda raw, _: "\t" if raw in ("tab", "\\t") else str(raw))


@dataclass(frozen=True, kw_only=True)
class ReadingOptions(Options):
    sheet: str | None = option(None, TEXT, "settings")
    header_row: int | None = option(None, whole(0, 10_000), "settings")
    separator: str | None = option(None, _SEPARATOR, "settings")
    decimal: str | None = option(None, choice(".", ","), "settings")
    encoding: str | None = option(None, TEXT, "settings")
