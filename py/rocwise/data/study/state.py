"""Which rows are cases and which are controls."""

import re
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.study.categories import Categories
from rocwise.problems import Fix, InputError, Notice, OpenQuestions
from rocwise.settings.study import StudyOptions

# Negative, then positive. No other coding says which is which: 1 and 2 are used both ways round.
_PLAIN_CODINGS = (("0", "1"), ("false", "true"), ("no", "yes"), ("לא", "כן"))
_MOST_ANSWERS = 6
# In such a column 1 often marks those who did not have the event.
_NAMED_FOR_CENSORING = re.compile(r"cens|cnsr|alive|surviv|free|צנזור|מצונזר|שרד|בחיים", re.IGNORECASE)


class State(NamedTuple):
    categories: Categories
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    excluded: tuple[str, ...]
    empty_is_negative: bool
    competing: tuple[str, ...] = ()  # in a time-to-event study, where `negative` means censored

    @property
    def is_case(self) -> Bools:
        return self.categories.rows_with(self.positive)

    @property
    def is_control(self) -> Bools:
        rows = self.categories.rows_with(self.negative + self.competing)
        return rows | self.categories.column.missing if self.empty_is_negative else rows

    @property
    def group_names(self) -> tuple[str, str]:
        """The data's own names for the cases and the controls. Codes, such as 1 or "yes", name nothing."""
        codes = {code for coding in _PLAIN_CODINGS for code in coding}
        labels = [self.categories.label(value) for value in self.positive + self.negative]
        are_names = all(sum(map(str.isalpha, label)) > 1 and label.casefold() not in codes for label in labels)
        return (labels[0], labels[1]) if are_names and len(labels) == 2 and not self.empty_is_negative else ("", "")


def obvious_positive(states: Categories, options: StudyOptions) -> str | None:
    """The positive value, where the coding leaves no doubt."""
    if options.time and _NAMED_FOR_CENSORING.search(f"{states.column.name} {states.column.label}"):
        return None
    # Labels outrank the codes, since 0 may well be the disease.
    if not (positive := _plainly_positive({value: value for value in states.values})):
        return None
    labels = {states.label(value): value for value in states.values}
    return positive if _plainly_positive(labels) == positive else None


def _plainly_positive(values: dict[str, str]) -> str | None:
    """`values` are keyed by how they are shown."""
    spelled = {shown.casefold(): value for shown, value in values.items()}
    for coding in _PLAIN_CODINGS:
        if coding[1] in spelled and spelled.keys() <= set(coding):
            return spelled[coding[1]]
    return None


def _found(states: Categories, options: StudyOptions, setting: str) -> tuple[str, ...]:
    typed, found = getattr(options, setting), []
    for value in typed:
        try:
            found.append(states.find(value))
        except InputError as error:
            forget = Fix("study.fix.forget_value", {setting: [each for each in typed if each != value]})
            raise InputError(error.code, forget, **error.notice.values) from None
    return tuple(dict.fromkeys(found))


def assign_state(states: Categories, options: StudyOptions, is_spacing: Bools) -> State:
    name, has_empty = states.column.name, bool(np.any(states.column.missing & ~is_spacing))
    if not states.values:
        raise InputError("study.no_states", column=name)
    is_timed = options.time is not None  # then everyone may have had the event
    if len(states.values) == 1 and not has_empty and not is_timed:
        raise InputError("study.one_state", column=name, values=states.titles(states.values))
    positive, negative, excluded, ordered, competing = (
        _found(states, options, setting) for setting in ("positive", "negative", "excluded", "states", "competing")
    )
    if not positive:
        if (obvious := obvious_positive(states, options)) is None:
            titles = states.titles(states.values)
            answer = "survival.fix.event" if is_timed else "questions.answer.positive"
            answers = [
                Fix(answer, {"positive": (value,)}, {"value": title})
                for value, title in zip(states.values, titles, strict=True)
                if len(titles) <= _MOST_ANSWERS and value not in negative + excluded + competing
            ]
            code = "study.choose_event" if is_timed else "study.choose_positive"
            raise InputError(code, *answers, column=name, values=titles)
        positive = (obvious,)
    named = positive + negative + excluded + competing
    if twice := [value for value in states.values if named.count(value) > 1]:
        raise InputError("study.two_roles", column=name, values=states.titles(twice))
    negative += tuple(value for value in ordered if value not in named)
    rest = tuple(value for value in states.values if value not in named + negative)
    if len(rest) == 1 and not negative and not options.empty_is_negative:
        negative, rest = rest, ()
    if rest and is_timed:
        roles = {"negative": negative, "competing": competing, "excluded": excluded}
        raise OpenQuestions([_role_question(states, value, roles) for value in rest])
    if rest:
        fix = Fix("study.fix.rest_negative", {"negative": negative + rest})
        leave_out = Fix("study.fix.rest_excluded", {"excluded": excluded + rest})
        raise InputError(
            "study.unassigned_values", fix, *[leave_out] * bool(negative), column=name, values=states.titles(rest)
        )
    if not negative and not options.empty_is_negative:
        if has_empty:
            fix = Fix("study.fix.empty_negative", {"empty_is_negative": True})
            raise InputError("study.one_state_or_empty", fix, column=name, values=states.titles(positive))
        if not is_timed:
            raise InputError("study.one_state", column=name, values=states.titles(positive))
    return State(states, positive, negative, excluded, options.empty_is_negative, competing)


def _role_question(states: Categories, value: str, roles: dict[str, tuple[str, ...]]) -> Notice:
    """In a time-to-event study: censored, a competing event, or left out."""
    answers = (Fix(f"design.role.{role}", {role: (*values, value)}) for role, values in roles.items())
    return Notice("survival.unassigned_value", *answers, column=states.column.name, value=states.titled(value))
