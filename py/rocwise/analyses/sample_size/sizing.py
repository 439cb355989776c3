"""From a plan's options to its group sizes, and to what any sizes would attain."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rocwise.problems import InputError
from rocwise.settings.options import own_settings
from rocwise.settings.sample_size import MAX_GROUP, SampleSizeOptions
from rocwise.stats.sample_size import AreaTest, ProportionInterval, area_width, proportion_width, size_needed

LEAST_PLANNED = 10  # in each group, as in Obuchowski et al. (2004): the formulas are for large samples
_EXAMPLE = {"sensitivity": 0.85, "specificity": 0.8}
_GROUP_OF = {"sensitivity": "cases", "specificity": "controls"}


class Sizes(NamedTuple):
    """Before rounding up. A group that the plan does not need has 0."""

    exact_cases: float
    exact_controls: float

    @property
    def cases(self) -> int:
        return math.ceil(self.exact_cases - 1e-7)

    @property
    def controls(self) -> int:
        return math.ceil(self.exact_controls - 1e-7)

    @property
    def smallest(self) -> float:
        return min(size for size in self if size)


def is_given(options: SampleSizeOptions) -> bool:
    """Whether the sizes are known, and their power or precision is the question."""
    return options.cases is not None or options.controls is not None


def is_test(options: SampleSizeOptions) -> bool:
    return options.goal not in ("width", "accuracy")


def used_options(options: SampleSizeOptions) -> list[str]:
    return [name for name in own_settings(SampleSizeOptions) if options.uses(name)]


def expected_rates(options: SampleSizeOptions) -> dict[str, float]:
    """The sensitivity, the specificity or both, as the user gave them. With neither, the plan is an example of both."""
    given = {name: getattr(options, name) for name in _EXAMPLE if getattr(options, name) is not None}
    return given or _EXAMPLE


def total(options: SampleSizeOptions, cases: Any, controls: Any) -> Any:
    return (cases + controls) * (2 if options.goal == "independent" else 1)


def attained(options: SampleSizeOptions, cases: Any, controls: Any) -> dict[str, Any]:
    """The power, or the width of each interval."""
    if is_test(options):
        return {"power": _test(options).power(cases, controls)}
    if options.goal == "width":
        return {"width": area_width(options.variance, options.auc, options.confidence, cases, controls)}
    trials = {"sensitivity": cases, "specificity": controls}
    return {
        f"{name}_width": proportion_width(options.interval, rate, options.confidence, trials[name])
        for name, rate in expected_rates(options).items()
    }


def planned(options: SampleSizeOptions) -> Sizes:
    sizes = _given(options) if is_given(options) else at_least(needed(options), options)
    if max(sizes) > MAX_GROUP:
        raise InputError("plan.too_many", most=MAX_GROUP)
    return sizes


def alternatives(options: SampleSizeOptions) -> list[Sizes]:
    """The plan among its neighbours, rising."""
    own = planned(options)
    if is_test(options) and not is_given(options):
        others = [at_least(needed(replace(options, power=power)), options) for power in (0.8, 0.85, 0.9, 0.95)]
    else:
        others = [Sizes(own.cases * scale, own.controls * scale) for scale in (0.5, 0.75, 1.5, 2)]
        others = [sizes for sizes in others if sizes.smallest >= LEAST_PLANNED]
    return sorted({(sizes.cases, sizes.controls): sizes for sizes in [*others, own]}.values())


def needed(options: SampleSizeOptions) -> Sizes:
    ratio = _controls_per_case(options)
    if is_test(options):
        cases = _test(options).cases_needed(options.power, ratio)
    elif options.goal == "width":
        cases = size_needed(lambda cases: attained(options, cases, cases * ratio)["width"], options.width)
    else:
        rates = expected_rates(options)
        cases, controls = (
            _trials_needed(options.interval, rates[name], options.confidence, options.width) if name in rates else 0
            for name in _GROUP_OF
        )
        if options.prevalence is None:
            return Sizes(cases, controls)
        cases = max(cases, controls / ratio)
    return Sizes(cases, cases * ratio)


def at_least(sizes: Sizes, options: SampleSizeOptions) -> Sizes:
    if options.goal == "accuracy" and options.prevalence is None:  # the groups are sized separately
        return Sizes(*(max(size, LEAST_PLANNED) if size else 0 for size in sizes))
    return Sizes(*(size * max(LEAST_PLANNED / min(sizes), 1) for size in sizes))


@lru_cache(maxsize=8)
def _trials_needed(interval: ProportionInterval, share: float, confidence: float, width: float) -> float:
    return size_needed(lambda trials: proportion_width(interval, share, confidence, trials), width)


def _given(options: SampleSizeOptions) -> Sizes:
    if options.goal == "accuracy" and options.prevalence is None and len(expected_rates(options)) == 1:
        (rate,) = expected_rates(options)
        if getattr(options, _GROUP_OF[rate]) is None:
            raise InputError(f"plan.needs_group.{rate}")
        return Sizes(options.cases or 0, options.controls or 0)
    ratio = _controls_per_case(options)
    cases = options.cases or (options.controls or 0) / ratio
    return Sizes(cases, options.controls or cases * ratio)


def _controls_per_case(options: SampleSizeOptions) -> float:
    if options.prevalence is not None:
        return (1 - options.prevalence) / options.prevalence
    return 1.0 if options.goal == "accuracy" else options.ratio


def _test(options: SampleSizeOptions) -> AreaTest:
    assert options.goal != "width" and options.goal != "accuracy"
    other = options.null_auc if options.goal == "one" else options.second_auc
    if other == options.auc:
        raise InputError("plan.no_difference")
    sides = 2 if options.alternative == "two-sided" else 1
    return AreaTest(options.goal, options.auc, other, options.alpha, sides, options.variance, options.correlation)
