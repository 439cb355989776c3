"""A study's size with its power or precision, beside some other sizes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.analyses.result import Record, Result
from rocwise.analyses.sample_size import sizing
from rocwise.analyses.sample_size.sizing import Sizes
from rocwise.arrays import Floats
from rocwise.problems import Notice
from rocwise.settings.options import own_settings
from rocwise.settings.sample_size import SampleSizeOptions


class StudySize(NamedTuple):
    cases: int
    controls: int
    total: int
    attained: dict[str, float]  # the power, or the width of each interval
    smallest: float  # the smaller group, before rounding up

    def record(self) -> Record:
        return {"cases": self.cases, "controls": self.controls, "total": self.total, **self.attained}


@dataclass(frozen=True)
class SampleSize(Result):
    options: SampleSizeOptions = field(repr=False)
    planned: StudySize
    needed: Sizes | None  # before rounding up; None where the sizes were given
    alternatives: tuple[StudySize, ...]  # rising, with the planned one among them

    @property
    def is_test(self) -> bool:
        return sizing.is_test(self.options)

    @property
    def expected_rates(self) -> dict[str, float]:
        return sizing.expected_rates(self.options)

    def scaled(self, scales: Floats) -> dict[str, Floats]:
        """What the planned groups would attain at these multiples of their size."""
        return sizing.attained(self.options, scales * self.planned.cases, scales * self.planned.controls)

    def record(self) -> Record:
        options = self.options
        assumptions = {name: getattr(options, name) for name in sizing.used_options(options)}
        return {
            **self.planned.record(),
            **({} if self.needed is None else self.needed._asdict()),
            "assumptions": assumptions | (self.expected_rates if options.goal == "accuracy" else {}),
            "unused": _unused(options),
            "alternatives": self.tables()["sample_sizes"],
        }

    def tables(self) -> dict[str, list[Record]]:
        return {"sample_sizes": [each.record() for each in self.alternatives]}


def compute(options: SampleSizeOptions) -> SampleSize:
    def measured(sizes: Sizes) -> StudySize:
        counts = sizes.cases, sizes.controls
        attained = {key: float(value) for key, value in sizing.attained(options, *counts).items()}
        return StudySize(*counts, sizing.total(options, *counts), attained, sizes.smallest)

    planned, needed = sizing.planned(options), None if sizing.is_given(options) else sizing.needed(options)
    small = Notice("plan.raised" if needed else "plan.small", least=sizing.LEAST_PLANNED)
    notices = (small,) * ((needed or planned).smallest < sizing.LEAST_PLANNED)
    others = tuple(map(measured, sizing.alternatives(options)))
    return SampleSize(options, measured(planned), needed, others, notices=notices)


def _unused(options: SampleSizeOptions) -> list[str]:
    """Settings that a saved plan kept from another goal. As keywords they would have been refused."""
    return [name for name in options.to_dict() if name in own_settings(SampleSizeOptions) and not options.uses(name)]
