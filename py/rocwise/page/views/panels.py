"""The panels of each tab, in order."""

from functools import partial
from typing import Any, NamedTuple

from rocwise.analyses.contents import PARTS, SECTIONS
from rocwise.analyses.section import Section
from rocwise.page.views import analyses, step_by_step, summary, thresholds
from rocwise.page.views.viewing import View, as_reported
from rocwise.settings.designs import Design


class Panel(NamedTuple):
    name: str  # a catalogue entry that holds its `heading` and `about`
    tab: str
    view: View
    section: Section[Any] | None = None

    @property
    def designs(self) -> tuple[Design, ...]:
        return self.section.designs if self.section else ("binary",)


_OWN_VIEWS: dict[str, View] = {
    "area": summary.aucs,
    "validation": summary.validation,
    "grey_zone": analyses.zones_before_validation,
    "split": analyses.split_with_its_sets,
    "dominance": analyses.dominance_of_a_pair,
    "bands": analyses.bands_of_one_marker,
    "difference_band": analyses.first_difference_bands,
    "groups": analyses.subgroups_that_fit,
    "states": analyses.states_with_their_order,
    "calibration": analyses.calibration_or_offers,
    "distributions": step_by_step.distributions,
    "sweep": step_by_step.sweep_page,
    "roads": step_by_step.trapezoids_and_pairs,
    "transform": step_by_step.transform,
}

TABS: tuple[str, ...] = PARTS
PANELS = (
    Panel("thresholds", "cutoffs", thresholds.explorer),
    *(Panel(each.name, each.part, _OWN_VIEWS.get(each.key) or partial(as_reported, each), each) for each in SECTIONS),
)


def on_tab(tab: str, design: Design = "binary") -> list[Panel]:
    return [panel for panel in PANELS if panel.tab == tab and design in panel.designs]


def tabs_of(design: Design) -> list[str]:
    return [tab for tab in TABS if on_tab(tab, design)]
