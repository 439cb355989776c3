"""Results kept by their function and arguments, and long computations run a little at a time."""

import time
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeAlias, TypeVar

from rocwise.problems import InputError

P = ParamSpec("P")
T = TypeVar("T")

# A long computation: it yields the share done after each batch, and returns its result.
Steps: TypeAlias = Generator[float, None, T]
_SPARE_RESULTS = 120


class Unfinished(Exception):
    """A result that the page will ask for again once its job has advanced."""

    def __init__(self, done: float) -> None:
        self.done = done


@dataclass
class _Job:
    steps: Steps[Any]
    done: float = 0.0
    failure: Exception | None = None


class Memo:
    """Since the arguments are the key, a result cannot go stale. They must be hashable."""

    def __init__(self, *, waits: bool = True) -> None:
        self.waits = waits  # whether a job runs to its end when asked for, as it does everywhere but in the page
        self._current: dict[Hashable, Any] = {}
        self._spare: dict[Hashable, Any] = {}
        self._wanted: dict[Hashable, _Job] = {}

    def __call__(self, function: Callable[P, T], /, *args: P.args, **keywords: P.kwargs) -> T:
        return self.keyed((function, args, frozenset(keywords.items())), lambda: function(*args, **keywords))

    def keyed(self, key: Hashable, make: Callable[[], T]) -> T:
        """For arguments that cannot be hashed. The key must then hold all that the result depends on."""
        if key not in self._current:
            self._current[key] = self._spare.pop(key) if key in self._spare else make()
        result: T = self._current[key]
        return result

    def job(self, function: Callable[P, Steps[T]], /, *args: P.args, **keywords: P.kwargs) -> T:
        key = (function, args, frozenset(keywords.items()))
        if key not in self._current:
            self._current[key] = self._spare.pop(key) if key in self._spare else _Job(function(*args, **keywords))
        while self.waits and self._is_running(key):
            self._step(key)
        result: T = self._current[key]
        if not isinstance(result, _Job):
            return result
        if result.failure is not None:
            raise result.failure
        self._wanted[key] = result
        raise Unfinished(result.done)

    def renew(self) -> None:
        """Call before each view: jobs it does not ask for stop, and the longest-unused results are dropped."""
        self._spare = dict(list(self._spare.items())[-_SPARE_RESULTS:]) | self._current
        self._current, self._wanted = {}, {}

    @property
    def progress(self) -> float | None:
        """The share done of the jobs asked for, or None when there are none left."""
        if not any(map(self._is_running, self._wanted)):
            return None
        return sum(job.done for job in self._wanted.values()) / len(self._wanted)

    def advance(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for key in self._wanted:
            while self._is_running(key) and time.monotonic() < deadline:
                self._step(key)

    def _is_running(self, key: Hashable) -> bool:
        return isinstance(self._current[key], _Job) and self._current[key].failure is None

    def _step(self, key: Hashable) -> None:
        job = self._current[key]
        try:
            job.done = next(job.steps)
        except StopIteration as finished:
            job.done, self._current[key] = 1.0, finished.value
        except BaseException as failure:
            # Bad input is kept for whoever asked. Anything else, such as an interrupt, lets the job start afresh.
            if not isinstance(failure, InputError):
                del self._current[key]
                self._wanted = {}
                raise
            job.failure = failure
