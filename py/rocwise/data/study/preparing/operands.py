"""A column's cells as the numbers that arithmetic can use."""

from contextlib import suppress

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.dataset import Column
from rocwise.data.study.answers import added, removed
from rocwise.data.study.categories import missing_rows
from rocwise.data.study.scores import Scores
from rocwise.problems import Fix, InputError
from rocwise.settings.study import StudyOptions

_SECONDS_IN_A_DAY = 86_400


def usable_numbers(scores: Scores) -> Floats:
    """NaN where there is no result."""
    absent = scores.missing | scores.indeterminate
    return np.where(absent, np.nan, scores.values) if absent.any() else scores.values


def unmeasured(scores: Scores, options: StudyOptions) -> InputError:
    """A result such as <0.05 has a rank, but no value to calculate with until the user gives it one."""
    column = scores.column
    texts = [text for text, score in scores.recoded.items() if score in scores.tied_at]
    if words := [text for text in texts if text not in column.limits]:
        changed = options
        for setting in ("text_as_lowest", "text_as_highest"):
            for text in getattr(options, setting).get(column.name, ()):
                changed = changed.changed(removed(changed, setting, column.name, text))
        changes = {setting: getattr(changed, setting) for setting in ("text_as_lowest", "text_as_highest")}
        slots = {"values": words, "count": len(words)}
        fixes = [Fix("questions.answer.missing", changes | added(options, "missing", column.name, words), slots)]
    else:
        fixes = [
            Fix(f"settings.options.limits.choices.{way}", {"limits": {**options.limits, column.name: way}})
            for way in ("value", "missing")
        ]
    return InputError("preparing.unmeasured", *fixes, column=column.name, values=words or texts)


def day_number(text: str) -> float | None:
    """Days since 1970, for a date or a date and time in ISO form."""
    if len(text) >= len("2020-01-31") and text[4] == "-" and not set(text[10:]) & set("Z+-"):
        with suppress(ValueError):
            return int(np.datetime64(text, "s").astype(np.int64)) / _SECONDS_IN_A_DAY
    return None


def day_numbers(column: Column, options: StudyOptions) -> Floats:
    assert column.text_codes is not None
    days = np.array([*map(day_number, column.texts), None], dtype=float)[column.text_codes]
    absent = missing_rows(column, options.missing)
    if (unread := np.isnan(days) & ~absent).any():
        row = int(unread.argmax())
        raise InputError("preparing.not_a_date", column=column.name, value=str(column.cells(row + 1)[row]))
    return np.where(absent, np.nan, days)
