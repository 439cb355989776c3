"""A measurement that was chosen where categories are needed, and the computed columns that would give it some."""

from collections.abc import Sequence

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.dataset import Column
from rocwise.data.study.categories import missing_rows
from rocwise.i18n import Translator
from rocwise.problems import Fix, Notice
from rocwise.settings.expressions import quoted_name
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text

_MOST_CODES = 10
_SAMPLE = 5000
SIGNS = {">=": "≥", ">": ">", "<=": "≤", "<": "<", "==": "=", "!=": "≠"}


def is_continuous(column: Column) -> bool:
    """Many different numbers, with no labels. Whole numbers that run from 0 or 1 without a gap are codes."""
    if column.kind != "number" or column.value_labels:
        return False
    values = np.unique(column.numbers[~np.isnan(column.numbers)][:_SAMPLE])
    return len(values) > _MOST_CODES and (len(values) > 50 or not _are_codes(values))


def _are_codes(values: Floats) -> bool:
    return values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))


def threshold_column(column: str, sign: str, value: float) -> tuple[str, str]:
    """A name and an expression."""
    return f"{column} {SIGNS[sign]} {cell_text(value)}", f"{quoted_name(column)} {sign} {cell_text(value)}"


def bands_column(column: str, cuts: Sequence[float], options: StudyOptions) -> tuple[str, str]:
    name = Translator(options.language).entry("preparing.bands_name").format(column=column)
    return name, f"bands({quoted_name(column)}, {', '.join(map(cell_text, cuts))})"


def in_role(role: str, name: str, expression: str, options: StudyOptions) -> dict[str, object]:
    """The changes that add a computed column and give it a role."""
    return {"computed": {**options.computed, name: expression}, role: name}


def outcome_offer(column: Column, options: StudyOptions) -> Notice:
    fixes = []
    for median in _cuts(column, options, 2):
        name, expression = threshold_column(column.name, ">=", median)
        fixes.append(Fix("preparing.fix.median", in_role("state", name, expression, options), {"rule": name}))
    return Notice("preparing.continuous_outcome", *fixes, column=column.name)


def subgroup_offer(column: Column, options: StudyOptions) -> Notice:
    fixes = []
    for parts in (2, 3):
        if len(cuts := _cuts(column, options, parts)) == parts - 1:
            changes = in_role("group", *bands_column(column.name, cuts, options), options)
            fixes.append(Fix("preparing.fix.bands", changes, {"count": len(cuts), "cuts": cuts}))
    return Notice("preparing.continuous_subgroup", *fixes, column=column.name)


def _cuts(column: Column, options: StudyOptions, parts: int) -> list[float]:
    """Values of the column that divide it into equal parts."""
    numbers = column.numbers[~missing_rows(column, options.missing) & np.isfinite(column.numbers)]
    found = np.quantile(numbers, np.arange(1, parts) / parts, method="higher")
    return sorted({float(f"{cut:.6g}") for cut in found if cut > numbers.min()})
