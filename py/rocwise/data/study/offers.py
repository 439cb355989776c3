"""Signs that a table is of another kind of study than the one that is being run on it."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import missing_rows
from rocwise.data.study.reader_offer import reader_study
from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions

_UNIT = r"(hours|days|weeks|months|years|yrs|mos?)"
_ENDPOINT = r"(os|pfs|dfs|rfs|efs|dss|css|fu|surv|survival|event|death|relapse|recurrence)"
_FOLLOW_UP = re.compile(
    rf"(time|tte|lenfol|{_UNIT}|{_ENDPOINT} ?(time|{_UNIT})|(time|{_UNIT}) {_ENDPOINT}|(time|{_UNIT}) to .+"
    rf"|(overall )?survival( time)?|(.+ )?follow ?up( time)?)( (in )?{_UNIT})?"
    r"|(זמן|משך|ימי|חודשי|שנות) (ה?מעקב|הישרדות|עד .+)( \w+)?"
)
_EVENT = re.compile(
    r"status|event|death|died|dead|deceased|alive|mortality|cens|cnsr|relapse|recurrence|progression|fustat|\bfstat"
    r"|\b(os|pfs|dfs|rfs|efs)\b|אירוע|מוות|פטירה|נפטר|תמותה|סטטוס|הישנות|צנזור|מצונזר"
)


def follow_up_column(table: Dataset, options: StudyOptions) -> Column | None:
    """A column of durations that is named as follow-up is, beside an outcome that is named or coded as an event."""
    if options.state is None:
        return None
    state = table[options.state]
    if not any(_EVENT.search(each) for each in _spellings(state, *state.texts[:10], *state.value_labels.values())):
        return None
    taken = {*options.columns_in_use, *options.ignored_columns}
    spare = (column for column in table.columns if column.name not in taken)
    named = (column for column in spare if any(map(_FOLLOW_UP.fullmatch, _spellings(column))))
    return next((column for column in named if _holds_durations(column, options)), None)


def _spellings(column: Column, *others: str) -> list[str]:
    return [re.sub(r"[\W_]+", " ", each).strip().casefold() for each in (column.name, column.label or "", *others)]


def _holds_durations(column: Column, options: StudyOptions) -> bool:
    numbers = column.numbers[~missing_rows(column, options.missing) & ~np.isnan(column.numbers)]
    # A few values, such as 1, 2 and 3, number the visits.
    return column.kind == "number" and len(np.unique(numbers[:1000])) > 5 and bool(np.mean(numbers >= 0) > 0.95)


def _time_to_event(table: Dataset, options: StudyOptions) -> Iterator[Notice]:
    if (column := follow_up_column(table, options)) is not None:
        use = Fix("design.offer.use_time", {"time": column.name})
        ignore = Fix("design.offer.decline", {"ignored_columns": (*options.ignored_columns, column.name)})
        yield Notice("design.offer.survival", use, ignore, column=column.name, state=options.state)


_OFFERS: list[Callable[[Dataset, StudyOptions], Iterator[Notice]]] = [_time_to_event, reader_study]


def design_offers(table: Dataset, options: StudyOptions) -> list[Notice]:
    """For a binary study. Each notice's fixes take up the offer, or decline it."""
    return [notice for offer in _OFFERS for notice in offer(table, options)]
