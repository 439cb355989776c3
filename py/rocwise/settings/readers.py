"""Settings of a reader study. Its `reader`, `modality` and `cluster` columns are among the study's settings."""

from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import CELL, FLAG, mapping
from rocwise.settings.options import Options, option


@dataclass(frozen=True, kw_only=True)
class ReaderOptions(Options):
    reader_of: Mapping[str, str] = option({}, mapping(CELL), "readers", unless=[{"reader": GIVEN}])
    modality_of: Mapping[str, str] = option({}, mapping(CELL), "readers", unless=[{"modality": GIVEN}])
    algorithm: str | None = option(None, CELL, "readers")
    drop_incomplete: bool = option(False, FLAG, "readers")
