"""Setting the bands of one marker at a time."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses import strata
from rocwise.data.study import Marker
from rocwise.document.blocks import Button
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.spelling import cell_text

_MOST_SINGLE_VALUES = 10


def bands(viewing: Viewing) -> Iterator[ScreenBlock]:
    settings, words, marker = viewing.analysis.settings, viewing.interface, viewing.focus
    if not settings.strata and all(each.is_binary for each in viewing.analysis.markers):
        return
    limits = control(settings, words, "strata", key=marker.name)
    if marker.name in settings.strata:
        steps = [Button(words("strata.remove"), {limits.name: None})]
    elif len(marker.curve.scores) <= _MOST_SINGLE_VALUES:
        steps = [Button(words("strata.each_value"), {limits.name: _each_value(marker)})]
    else:
        steps = [Button(words("strata.quartiles"), {limits.name: _quartiles(marker)})]
    yield from viewing.chooser()
    yield Controls([limits, *steps])
    yield from as_reported(strata.SECTION, viewing)


def _each_value(marker: Marker) -> list[str]:
    return _typed(marker, sorted(marker.curve.scores.tolist()))


def _quartiles(marker: Marker) -> list[str]:
    """Of everyone together, so that the bands owe nothing to the outcome."""
    curve = marker.curve
    rising = slice(None, None, -curve.sign)
    below = np.cumsum((curve.cases_at + curve.controls_at)[rising])
    places = np.searchsorted(below, below[-1] * np.array([0, 0.25, 0.5, 0.75]), side="right")
    return _typed(marker, sorted(set(curve.scores[rising][places].tolist())))


def _typed(marker: Marker, starts: list[float]) -> list[str]:
    """The limits of bands that start at these values. A result past a detection limit only stands in for one."""
    source = marker.source
    if source.levels:
        return [source.levels[int(value) - 1] for value in starts[1:]]
    return [cell_text(value) for value in starts[1:] if source.measured[0] <= value <= source.measured[1]]
