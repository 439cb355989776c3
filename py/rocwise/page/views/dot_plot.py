"""The dot plot on the Summary."""

from collections.abc import Iterator

from rocwise.analyses import dot_plot
from rocwise.document.blocks import Group
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing, as_reported

_MOST_UNFOLDED = 3


def figure_then_its_axis(viewing: Viewing) -> Iterator[ScreenBlock]:
    """Folded once it takes a second row of panels, which would make the Summary long."""
    analysis, words = viewing.analysis, viewing.interface
    if not dot_plot.SECTION.applies(analysis):
        return
    axis = Controls([control(analysis.settings, words, "dot_plot_axis")._replace(help=())])
    blocks = [*as_reported(dot_plot.SECTION, viewing), axis]
    if len(analysis.markers) > _MOST_UNFOLDED:
        yield Group(blocks, "fold", words("summary.show_dot_plots"))
    else:
        yield from blocks
