"""What the results of a time-to-event study share: its follow-up, and how its times and its event are named."""

from dataclasses import dataclass, field

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import StudyResult
from rocwise.arrays import round_values
from rocwise.data.study.follow_up import UNITS, unit_in
from rocwise.document import numerals
from rocwise.document.figure import Axis
from rocwise.document.text import Text, join, name
from rocwise.i18n import Slot, Translator
from rocwise.stats.follow_up import FollowUp

# Ticks that fall on whole years, where the time runs long enough.
_STEPS = {"months": (6, 12, 24, 48), "days": (365.25, 730.5, 1461), "hours": (12, 24, 48), "weeks": (13, 26, 52)}


@dataclass(frozen=True)
class Timeline:
    follow_up: FollowUp = field(repr=False)
    label: str  # of the time's column
    unit: str  # one of UNITS, or the user's own word, or empty

    @property
    def has_competing(self) -> bool:
        return bool(self.follow_up.competing.any())

    def duration(self, time: float, words: Translator, places: int | None = None) -> Text:
        """Such as "36 months". `places` rounds an observed time; under 1 it takes two more."""
        value = numerals.count(time) if time == int(time) else numerals.exact(time)
        if places is not None and time != int(time):
            value = numerals.number(time, places + 2 * (time < 1))
        if self.unit in UNITS:
            return words(f"survival.duration.{self.unit}", count=time, value=value)
        return words("survival.own_unit", value=value, unit=self.unit) if self.unit else value

    def at(self, time: float, words: Translator) -> Text:
        """For after "at" or "by": a bare number is called a time."""
        return self.duration(time, words) if self.unit else words("survival.bare", value=self.duration(time, words))

    def axis(self, end: float, words: Translator) -> Axis:
        """From 0 to `end`, with round ticks."""
        _, step = round_values(0, end)
        step = next((each for each in _STEPS.get(self.unit, ()) if 3 <= end / each < 8), step)
        times = [float(f"{place * step:.12g}") for place in range(int(end / step + 1e-9) + 1)]
        times = [float(int(time)) for time in times] if step >= 1 else times
        ticks = [(time, (numerals.count(time) if step >= 1 else numerals.exact(time))[0].text) for time in times]
        unit = words(f"survival.unit.{self.unit}") if self.unit in UNITS else name(self.unit)
        label = words.plain("common.with_unit", name=words("survival.time"), unit=unit) if unit else ""
        return Axis(label or words.plain("survival.time"), 0.0, end, ticks)


@dataclass(frozen=True)
class Moment(Slot):
    """A time in a notice."""

    timeline: Timeline
    time: float

    def text(self, words: Translator) -> Text:
        return self.timeline.at(self.time, words)


@dataclass(frozen=True)
class TimedResult(StudyResult):
    timeline: Timeline = field(repr=False)


def timeline_of(analysis: Analysis) -> Timeline:
    study, settings = analysis.study, analysis.settings
    assert study.follow_up is not None and settings.time is not None
    column, own = study.table[settings.time], settings.units.get(settings.time, "")
    label = analysis.label(column)
    unit = (unit_in(own) or own) if own else unit_in(f"{column.name} {label}") or ""
    return Timeline(study.follow_up, label, unit)


def in_series(items: list[Text], words: Translator) -> Text:
    """A list whose items hold commas of their own."""
    *rest, last = items
    return words("survival.series", rest=join(rest, "; "), last=last) if len(rest) > 1 else words.listing(items)
