"""Settings of external validation."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import TEXT, Kind, mapping
from rocwise.settings.options import Options, option

ABOUT_THE_VALIDATION_FILE = ("validate_on", "validation_columns", "validation_settings")


def _record(raw: object, label: Phrase) -> dict[str, Any] | None:
    """A mapping, or the same as JSON text."""
    try:
        record = json.loads(raw if isinstance(raw, str) else json.dumps(raw))
    except (ValueError, TypeError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("cohorts.not_a_record", setting=label)
    return record or None


_RECORD = Kind(_record, is_record=True)


@dataclass(frozen=True, kw_only=True)
class ValidationOptions(Options):
    validate_on: str | None = option(None, TEXT, "cohorts", unless=[{"split": GIVEN}, {"frozen": GIVEN}])
    validation_columns: Mapping[str, str] = option(
        {}, mapping(TEXT), "cohorts", needs=[{"validate_on": GIVEN}, {"frozen": GIVEN}]
    )
    validation_settings: Mapping[str, Any] | None = option(None, _RECORD, "cohorts", needs=[{"validate_on": GIVEN}])
    frozen: Mapping[str, Any] | None = option(None, _RECORD, "cohorts", unless=[{"split": GIVEN}])
