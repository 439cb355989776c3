"""What the screen adds to a time-to-event study's panels."""

from collections.abc import Iterator

from rocwise.analyses import horizon_cutoffs, time_dependent
from rocwise.document.blocks import Paragraph
from rocwise.document.text import plain
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.spelling import cell_text

_OF_CRITERIA = ("cost_ratio", "min_sensitivity", "min_specificity")


def cutoffs(viewing: Viewing) -> Iterator[ScreenBlock]:
    settings, words = viewing.analysis.settings, viewing.interface
    result = horizon_cutoffs.SECTION.result(viewing.analysis)
    controls = [control(settings, words, each) for each in _OF_CRITERIA if settings.uses(each)]
    if len(settings.horizons) > 1:
        choices = [(cell_text(time), plain(result.timeline.duration(time, words))) for time in settings.horizons]
        made = control(settings, words, "cutoff_horizon", choices)
        controls.append(made._replace(value=cell_text(result.time), choices=choices, help=()))
    if controls:
        yield Controls(controls)
    yield from as_reported(horizon_cutoffs.SECTION, viewing)


def comparisons(viewing: Viewing) -> Iterator[ScreenBlock]:
    if len(viewing.analysis.markers) == 1:
        yield Paragraph(viewing.interface("screen.one_marker"), "note")
    yield from as_reported(time_dependent.COMPARISONS, viewing)
