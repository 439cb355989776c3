"""The follow-up time of a time-to-event study, and the horizons that it can support."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.answers import added
from rocwise.data.study.categories import missing_rows
from rocwise.data.study.codes import code_questions
from rocwise.data.study.single import as_typed
from rocwise.data.study.state import State
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.follow_up import FollowUp, follow_up_of, in_time_order
from rocwise.stats.intervals import normal_interval
from rocwise.stats.sorting import rising_order
from rocwise.stats.time_dependent import Horizon

FEWEST = 5  # events by a horizon, and participants followed beyond it
_MOST_OFFERED = 10

UNITS = {
    "hours": r"hours?|hrs?|שעות|בשעות",
    "days": r"days?|ימים|ימי|בימים",
    "weeks": r"weeks?|wks?|שבועות|בשבועות",
    "months": r"months?|mos|חודשים|חודשי|בחודשים",
    "years": r"years?|yrs?|שנים|שנות|בשנים",
}
_USUAL_HORIZONS = {
    "hours": (6, 12, 24, 48, 72),
    "days": (7, 30, 90, 365, 1095, 1826),
    "weeks": (4, 12, 26, 52, 104),
    "months": (3, 6, 12, 36, 60),
    "years": (0.5, 1, 3, 5),
}


def time_questions(table: Dataset, options: StudyOptions) -> Iterator[Notice]:
    """What stands in the way of reading the time's column as durations."""
    if options.time is None:
        return
    column, name = table[options.time], options.time
    if name == options.state or name in options.markers:
        raise InputError("survival.time_twice", column=name)
    if column.is_date:
        raise InputError("survival.date_as_time", column=name)
    if texts := [text for text in column.texts if text not in options.missing.get(name, ())]:
        yield Notice("survival.text_as_time", *_as_missing(options, name, texts), column=name, values=texts)
    is_unfit = ((column.numbers < 0) | np.isinf(column.numbers)) & ~missing_rows(column, options.missing)
    if is_unfit.any():
        values = list(map(cell_text, np.unique(column.numbers[is_unfit]).tolist()))
        row = int(is_unfit.argmax()) + table.source.first_row
        yield Notice("survival.negative_time", *_as_missing(options, name, values), column=name, values=values, row=row)
    else:
        yield from code_questions(column, options)


def _as_missing(options: StudyOptions, name: str, values: list[str]) -> list[Fix]:
    slots = {"values": values, "count": len(values)}
    return [Fix("questions.answer.missing", added(options, "missing", name, values), slots)] * (
        len(values) <= _MOST_OFFERED
    )


def read_follow_up(column: Column, state: State, kept: Bools, sample: Sample) -> FollowUp:
    times: Floats = as_typed(column.numbers)[kept]
    return follow_up_of(times, state.categories.rows_with(state.competing)[kept], sample, rising_order(times))


def unit_in(text: str) -> str | None:
    """The unit of time that a name such as `os_months` holds, if it holds just one."""
    parts = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold())
    units = [unit for unit, spelled in UNITS.items() if any(re.fullmatch(spelled, part) for part in parts)]
    return units[0] if len(units) == 1 else None


def usable_times(follow_up: FollowUp, fewest: int = FEWEST) -> Floats:
    """The distinct times with this many events by them, and this many participants followed beyond them."""
    is_usable = (np.cumsum(follow_up.events)[:-1] >= fewest) & (follow_up.at_risk[1:] >= fewest)
    return follow_up.times[:-1][is_usable]


def is_reversed(ranking: Ranking, follow_up: FollowUp) -> bool:
    """Whether the AUC midway through follow-up is plainly under .5."""
    if not len(usable := usable_times(follow_up)):
        return False
    horizon = Horizon(follow_up, float(usable[len(usable) // 2]))
    area = horizon.auc(in_time_order(ranking, follow_up))
    return normal_interval(area.value, area.se, 0.95).high < 0.5


def check_horizons(follow_up: FollowUp, horizons: Sequence[float], of_cutoffs: float | None, column: Column) -> None:
    usable = usable_times(follow_up)
    if not len(usable):
        raise InputError("survival.no_horizon_fits", least=FEWEST, events=int(follow_up.events.sum()))
    first, last = float(usable[0]), float(usable[-1])
    if not horizons:
        offers = [
            Fix("survival.fix.horizons", {"horizons": each}, {"values": each, "count": len(each)})
            for each in _suggested(first, last, unit_in(f"{column.name} {column.label or ''}"))
        ]
        raise InputError("study.choose_horizons", *offers, column=column.name, first=first, last=last)
    Questions(_unsupported(follow_up, horizons, of_cutoffs, (first, last), column.name)).ask()
    if of_cutoffs is not None and of_cutoffs not in horizons:
        raise InputError(
            "survival.not_among_horizons", Fix("survival.fix.longest", {"cutoff_horizon": None}), value=of_cutoffs
        )


def _unsupported(
    follow_up: FollowUp, horizons: Sequence[float], of_cutoffs: float | None, ends: tuple[float, float], column: str
) -> Iterator[Notice]:
    for time in horizons:
        tally = Horizon(follow_up, time).tally
        if min(tally.events, tally.at_risk) >= FEWEST:
            continue
        too_late = "survival.few_at_risk" if tally.at_risk else "survival.past_follow_up"
        code = "survival.few_events" if tally.events < FEWEST else too_late
        nearest, others = ends[tally.events >= FEWEST], [each for each in horizons if each != time]
        reset = {"cutoff_horizon": None} if of_cutoffs == time else {}
        fixes = [Fix("survival.fix.nearest", {"horizons": sorted({*others, nearest}), **reset}, {"value": nearest})]
        fixes += [Fix("survival.fix.remove", {"horizons": others, **reset}, {"value": time})] * bool(others)
        counts = {"events": tally.events, "at_risk": tally.at_risk, "least": FEWEST}
        yield Notice(code, *fixes, value=time, column=column, longest=float(follow_up.times[-1]), **counts)


def _suggested(first: float, last: float, unit: str | None) -> list[list[float]]:
    """Up to three usual horizons: each alone, and all together."""
    round_times = [float(f"{multiple}e{power}") for power in range(-3, 7) for multiple in (1, 2, 5)]
    times = [float(each) for each in _USUAL_HORIZONS.get(unit or "", round_times) if first <= each <= last][-3:]
    return [[each] for each in times] + [times] * (len(times) > 1)
