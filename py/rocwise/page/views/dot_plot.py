"""The dot plot on the Summary."""

from collections.abc import Iterator

from rocwise.analyses import dot_plot
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing, as_reported


def figure_then_its_axis(viewing: Viewing) -> Iterator[ScreenBlock]:
    if dot_plot.SECTION.applies(viewing.analysis):
        yield from as_reported(dot_plot.SECTION, viewing)
        yield Controls([control(viewing.analysis.settings, viewing.interface, "dot_plot_axis")._replace(help=())])
