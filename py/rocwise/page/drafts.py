"""A condition or a computed column while it is being built from lists, and the settings that it becomes."""

import re
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import Categories, categories
from rocwise.data.study.continuous import SIGNS, bands_column, in_role, threshold_column
from rocwise.data.study.preparing import extended, prepare
from rocwise.i18n import Phrase
from rocwise.page.draft_state import DraftState
from rocwise.problems import Incomplete, InputError
from rocwise.settings import Settings
from rocwise.settings.expressions import parse, quoted_name, quoted_text
from rocwise.settings.kinds import read_number
from rocwise.spelling import cell_text

KINDS = ("ratio", "difference", "logarithm", "sum", "threshold", "bands", "formula")
_MOST_NUMBERS_TICKED = 12
_MISTAKES = ("expression.", "preparing.name_taken", "preparing.no_rows", "preparing.too_many")


def listed_values(column: Column, settings: Settings) -> Categories | None:
    """A column's values, where they are few enough to be ticked."""
    with suppress(InputError):
        found = categories(column, settings.missing)
        is_few = column.kind == "text" or column.value_labels or len(found.values) <= _MOST_NUMBERS_TICKED
        return found if is_few and not column.is_date else None
    return None


def signs_for(column: Column) -> list[str]:
    return ["==", "!="] if column.kind == "text" else list(SIGNS)


def chosen_sign(draft: Mapping[str, str], key: str, signs: list[str]) -> str:
    return draft[key] if draft.get(key) in signs else signs[0]


def conditions(where: str | None) -> list[str]:
    """The parts of a filter that must all hold, each as it was typed."""
    return [] if where is None else parse(where).conjuncts


def all_of(parts: list[str]) -> str | None:
    if len(parts) == 1:
        return parts[0]
    return " and ".join(f"({each})" if parse(each).is_alternative else each for each in parts) or None


def drafted_filter(state: DraftState, table: Dataset, settings: Settings) -> str | None:
    """The filter with the condition that is being built."""
    column = table[_given(state.draft, "column")]
    name = quoted_name(column.name)

    def constant(value: str) -> str:
        return quoted_text(value) if value in column.texts else value

    if (found := listed_values(column, settings)) is not None:
        values = [constant(value) for value in found.values if value in state.draft_values]
        if not values:
            raise Incomplete("preparing.draft.incomplete")
        condition = f"{name} == {values[0]}" if len(values) == 1 else f"{name} in ({', '.join(values)})"
    else:
        typed = _given(state.draft, "value")
        value = cell_text(_number(typed, column)) if column.kind == "number" else quoted_text(typed)
        condition = f"{name} {chosen_sign(state.draft, 'sign', signs_for(column))} {value}"
    return all_of(list(dict.fromkeys([*conditions(settings.where), condition])))


def drafted_column(state: DraftState, table: Dataset, settings: Settings) -> tuple[str, str]:
    """Its name and its expression. Unless the user names it, it is called by its formula."""
    draft, kind = state.draft, _given(state.draft, "kind")
    if kind == "formula":
        name = expression = parse(_given(draft, "formula")).typed
    elif kind == "sum":
        if len(state.draft_items) < 2:
            raise Incomplete("preparing.draft.incomplete")
        items = state.draft_items
        name = " + ".join(items if len(items) < 4 else (items[0], "…", items[-1]))
        expression = f"sum({', '.join(map(quoted_name, items))})"
    elif kind == "logarithm":
        name, expression = f"ln({_given(draft, 'first')})", f"log({quoted_name(draft['first'])})"
    elif kind == "threshold":
        name, expression = _threshold(table[_given(draft, "first")], draft, "threshold")
    elif kind == "bands":
        name, expression = _bands(table[_given(draft, "first")], _given(draft, "cuts"), settings)
    else:
        operands, (sign, shown) = (_given(draft, "first"), _given(draft, "second")), "//" if kind == "ratio" else "-−"
        name, expression = f" {shown} ".join(operands), f" {sign} ".join(map(quoted_name, operands))
    name = draft.get("name", "").strip() or name
    if name in settings.computed:
        raise InputError("preparing.name_taken", column=name)
    return name, expression


def drafted_role(role: str, state: DraftState, table: Dataset, settings: Settings) -> tuple[str, str]:
    """The outcome from a threshold, or the subgroups from bands, of the continuous column that has that role now."""
    if role == "state":
        return _threshold(table[str(settings.state)], state.draft, "outcome")
    return _bands(table[str(settings.group)], _given(state.draft, "subgroups"), settings)


def built(what: str, state: DraftState, table: Dataset, settings: Settings) -> dict[str, object]:
    """The changes that the button beside a draft makes. `what` is "where", "computed", or a role."""
    table = extended(table, settings.in_force()).table
    if what == "where":
        return {"where": drafted_filter(state, table, settings)}
    if what == "computed":
        name, expression = drafted_column(state, table, settings)
        return {"computed": {**settings.computed, name: expression}}
    return in_role(what, *drafted_role(what, state, table, settings), settings)


def refuse_mistakes(table: Dataset, settings: Settings) -> None:
    """A mistake in an expression is refused where it was made. A question about the data is asked afterwards."""
    try:
        prepare(table, settings.in_force())
    except InputError as error:
        if error.code.startswith(_MISTAKES):
            raise InputError(error.code, **error.notice.values) from None


def numeric_columns(table: Dataset) -> list[Column]:
    return [each for each in table.columns if each.kind == "number" and not np.isnan(each.numbers).all()]


def _given(draft: Mapping[str, str], key: str) -> str:
    if not (value := draft.get(key, "")).strip():
        raise Incomplete("preparing.draft.incomplete")
    return value


def _number(typed: str, column: Column) -> float:
    """A number as the column shows it: beside percentages that are held as proportions, 50 and 50% are both 0.5."""
    value = read_number(typed.strip().removesuffix("%"), Phrase("preparing.draft.value"))
    is_percent = column.percent == "share" and (typed.strip().endswith("%") or abs(value) >= 1)
    return float(f"{value / 100:.15g}") if is_percent else value


def _threshold(column: Column, draft: Mapping[str, str], key: str) -> tuple[str, str]:
    sign = chosen_sign(draft, f"{key}_sign", list(SIGNS))
    return threshold_column(column.name, sign, _number(_given(draft, key), column))


def _bands(column: Column, typed: str, settings: Settings) -> tuple[str, str]:
    cuts = sorted({_number(part, column) for part in re.split(r";|,?\s+|,$", typed.strip()) if part})
    if not cuts:
        raise Incomplete("preparing.draft.incomplete")
    return bands_column(column.name, cuts, settings)
