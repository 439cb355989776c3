"""How the AUC is made, for one marker at a time, around a threshold that can be dragged."""

from collections.abc import Iterable, Iterator

import numpy as np

from rocwise.analyses.auc_derivation.report import derivation_blocks
from rocwise.analyses.auc_derivation.results import derivation
from rocwise.analyses.common.phrases import SIGNS, cautions, threshold_texts
from rocwise.analyses.distributions.report import threshold_blocks
from rocwise.analyses.distributions.results import Distribution, at_threshold
from rocwise.analyses.monotone_transform.report import transform_blocks
from rocwise.analyses.monotone_transform.results import rescoring, same_order_notices
from rocwise.analyses.threshold_sweep.report import sweep_table
from rocwise.analyses.threshold_sweep.results import sweep
from rocwise.analyses.worked_example import report as worked_report
from rocwise.analyses.worked_example.results import WorkedExample
from rocwise.document.figure import Handle
from rocwise.i18n import Translator
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing
from rocwise.settings.curves import WorkingOptions

_SWEEP_ROWS = 30


def distributions(viewing: Viewing) -> Iterator[ScreenBlock]:
    found = at_threshold(viewing.analysis, viewing.focus, viewing.threshold())
    handle = _handle(found, f"probes:{found.marker.name}")
    yield from viewing.chooser()
    yield _slider(found, handle, viewing.words)
    yield from threshold_blocks(found, viewing.words, handle)


def sweep_page(viewing: Viewing) -> Iterator[ScreenBlock]:
    """The page of rows that holds the threshold."""
    marker, threshold = viewing.focus, viewing.threshold()
    total, current = len(marker.curve.scores) + 1, marker.curve.point(threshold)
    start = min(current - current % _SWEEP_ROWS, max(total - _SWEEP_ROWS, 0))
    found = sweep(viewing.analysis, marker, np.arange(start, min(start + _SWEEP_ROWS, total)))
    yield sweep_table(found, viewing.words, threshold)


def trapezoids_and_pairs(viewing: Viewing) -> Iterable[ScreenBlock]:
    """Kept, since a moving threshold changes none of it."""
    return viewing.analysis.memo(derivation_blocks, derivation(viewing.analysis, viewing.focus), viewing.words)


def transform(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis = viewing.analysis
    yield from cautions(same_order_notices(analysis), viewing.words)
    if kind := analysis.settings.transform:
        yield from analysis.memo(transform_blocks, analysis.memo(rescoring, viewing.focus, kind), viewing.words)


def worked_example(options: WorkingOptions, result: WorkedExample, words: Translator) -> Iterator[ScreenBlock]:
    handle = _handle(result.distribution, "threshold")
    controls = {
        "distributions": [_slider(result.distribution, handle, words)],
        "transform": [Controls([control(options, words, "transform")])],
    }
    for step, blocks in worked_report.steps(result, words, handle).items():
        yield from [*worked_report.opening(step, words), *controls.get(step, ()), *blocks]


def _handle(found: Distribution, name: str) -> Handle:
    return Handle(name, [text[0].text for text in threshold_texts(found.marker, np.array(found.points))])


def _slider(found: Distribution, handle: Handle, words: Translator) -> Controls:
    marker, current = found.marker, handle.values[found.points.index(found.accuracy.point)]
    choices = [(each, SIGNS[marker.direction] + each) for each in handle.values[:: -marker.curve.sign]]
    label, hint = words("settings.options.probes.label"), words("working.distributions.drag")
    return Controls([Control(handle.control, "slider", label, current, choices, hint)])
