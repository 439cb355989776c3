"""Long computations that cover several markers or pairs."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from rocwise.analyses.analysis import Analysis
from rocwise.memo import Steps

T = TypeVar("T")
_MOST_POINTS_AT_ONCE = 300_000


def for_each(analysis: Analysis, work: Callable[..., T], arguments: Sequence[tuple[Hashable, ...]]) -> list[T]:
    """At once for a small study. For a large one as a job, which shows its progress and can be stopped."""
    longest = max(len(marker.curve.scores) for marker in analysis.markers)
    if longest * len(arguments) <= _MOST_POINTS_AT_ONCE:
        return [analysis.memo(work, *each) for each in arguments]
    return analysis.memo.job(_one_by_one, work, tuple(arguments))


def _one_by_one(work: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> Steps[list[T]]:
    results = []
    for each in arguments:
        results.append(work(*each))
        yield len(results) / len(arguments)
    return results


def in_turn(job: Callable[..., Steps[T]], argument_sets: tuple[tuple[Any, ...], ...]) -> Steps[list[T]]:
    """Several jobs as one, so that their progress runs from start to finish just once."""
    results = []
    for done, arguments in enumerate(argument_sets):
        steps = job(*arguments)
        try:
            while True:
                yield (done + next(steps)) / len(argument_sets)
        except StopIteration as finished:
            results.append(finished.value)
    return results
