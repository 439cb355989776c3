"""What each tab holds, in order. A tab answers a user's question; a section's `part` only orders the report."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, get_args

from markupsafe import Markup

from rocwise.analyses.contents import SECTIONS
from rocwise.analyses.section import Section
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import ScreenBlock
from rocwise.page.form import Form
from rocwise.page.views import (
    analyses,
    bedside,
    data,
    dot_plot,
    figure_editor,
    models,
    preparing,
    readers,
    report_contents,
    report_wording,
    screening,
    step_by_step,
    summary,
    thresholds,
    time_to_event,
)
from rocwise.page.views.viewing import View, Viewing, as_reported, nothing
from rocwise.settings.designs import Design

EVERY_DESIGN: tuple[Design, ...] = get_args(Design)


class Panel(NamedTuple):
    """It is left out while it has neither controls nor blocks."""

    name: str  # a catalogue entry that holds its `heading` and `about`, and perhaps `aliases` for the search box
    view: View = nothing
    settings: tuple[str, ...] = ()  # their controls stand above its blocks
    section: Section[Any] | None = None
    is_folded: bool = False
    is_bare: bool = False  # without its heading and its section's findings
    designs: tuple[Design, ...] = ("binary",)  # the kinds of study that it serves
    html: Callable[[Viewing, BlockRenderer], Markup] | None = None  # in place of `view`, where blocks will not do
    finds: tuple[str, ...] = ()  # settings that its view has controls for, so that the search box leads there


class DataPanel(NamedTuple):
    """It needs only the file, so it shows even while the study cannot be built."""

    name: str
    view: Callable[[Form], Iterable[ScreenBlock] | Markup]
    settings: tuple[str, ...] = ()  # those that its view has controls for, so that the search box finds them


def of(name: str, view: View | None = None, settings: tuple[str, ...] | None = None, **shape: Any) -> Panel:
    """A section's panel. Unless told otherwise, it shows the section's own settings and the report's blocks."""
    section = next(each for each in SECTIONS if each.name == name)
    shown = section.settings if settings is None else settings
    return Panel(name, view or partial(as_reported, section), shown, section, designs=section.designs, **shape)


_OF_CRITERION = ("criterion", "cost_ratio", "min_sensitivity", "min_specificity")

DATA_PANELS = [
    DataPanel("cohorts.matching", models.frozen_columns),
    DataPanel("preparing.outcome_panel", preparing.outcome_offer),
    DataPanel("panels.rows", data.rows),
    DataPanel("preparing.filter_panel", preparing.filters, ("where",)),
    DataPanel("preparing.computed_panel", preparing.computed, ("computed",)),
    DataPanel("panels.reading", data.reading, ("header_row", "separator", "decimal", "encoding")),
    DataPanel("panels.missing", data.missing, ("missing_rows", "missing", "text_as_missing", "limits")),
    DataPanel("panels.design", data.design, ("weight", "cluster", "one_row")),
]

PANELS: dict[str, list[Panel]] = {
    "data": [
        of("participants"),
        of("follow_up"),
    ],
    "summary": [
        Panel("panels.overview", summary.overview, is_bare=True, designs=("binary", "survival")),
        Panel("readers.page", readers.overview, is_bare=True, designs=("readers",)),
        of("readers", is_bare=True),
        of("readers.each", is_folded=True),
        Panel("screening.page", screening.overview, is_bare=True, designs=("screening",)),
        Panel("screening", designs=("screening",), html=screening.ranking),
        of("screening.selection", is_bare=True),
        of("area", summary.aucs, is_bare=True),
        of("combination.fitted", is_bare=True),
        of("horizons", is_bare=True),
        of("horizons.concordance", is_bare=True),
        of("dot_plot", dot_plot.figure_then_its_axis, (), finds=("dot_plot_axis",)),
        Panel("summary.findings", summary.findings, is_bare=True, designs=EVERY_DESIGN),
        Panel("summary.methods", summary.methods, is_folded=True, designs=EVERY_DESIGN),
        Panel("panels.intervals", summary.intervals, ("confidence",), is_folded=True, designs=EVERY_DESIGN),
        of("resampling.bootstrap", settings=("bootstrap", "seed"), is_folded=True),
        of("hypotheses", is_folded=True),
        of("binormal", is_folded=True),
    ],
    "over_time": [
        of("horizons.over_time"),
    ],
    "cutoffs": [
        of("horizon_cutoffs", time_to_event.cutoffs),
        Panel("thresholds", thresholds.explorer),
        of("cutoff", thresholds.reported_accuracy, _OF_CRITERION, finds=("prevalence", "thresholds", "post_hoc")),
        of("validation", summary.validation),
        of("validation.stability"),
        of("grey_zone", analyses.zones_before_validation),
        of("strata", bedside.bands, (), finds=("strata",)),
        of("post_test"),
        of("fixed_rates"),
        of("split", analyses.split_with_its_sets),
    ],
    "compare": [
        of("comparison", analyses.comparison_or_hint),
        of("horizons.compared", time_to_event.comparisons),
        of("mcnemar"),
        of("margin"),
        of("partial"),
        of("dominance", analyses.dominance_of_a_pair),
        of("dominance.heights"),
        of("whole_curves.venkatraman"),
        of("bands.difference_band", analyses.first_difference_bands),
        of("bands", analyses.bands_of_one_marker),
        of("hull"),
        of("readers.comparison", readers.comparison),
        of("readers.margin", readers.margin),
        of("readers.components", is_folded=True),
    ],
    "subgroups": [
        of("groups", analyses.subgroups_that_fit),
        of("whole_curves.group_venkatraman"),
        of("states", analyses.states_with_their_order),
    ],
    "models": [
        of("combination", models.combined_model, (), finds=("combine", "covariate_types", "category_names")),
        of("calibration", analyses.calibration_or_offers),
        of("decision"),
        of("added_value", models.added_to_base, (), finds=("base", "treat_at")),
        of("adjusted", models.adjusted_curves, (), finds=("covariates",)),
        of(
            "cohorts",
            models.external_validation,
            finds=("validate_on", "validation_columns", "validation_settings", "frozen"),
        ),
        Panel("cohorts.freezing", models.freezing),
        of("precision"),
    ],
    "report": [
        Panel("panels.wording", html=report_wording.wording, designs=EVERY_DESIGN, finds=report_wording.SETTINGS),
        of("baseline", report_contents.baseline_table, (), finds=("baseline", "baseline_as")),
        Panel("report_tab.contents", report_contents.contents, designs=EVERY_DESIGN, finds=("contents", "include")),
        Panel("panels.figures", html=figure_editor.editor, finds=figure_editor.SETTINGS, designs=EVERY_DESIGN),
        of("stard", is_folded=True),
        Panel("report_tab.checks", html=report_contents.checks, designs=EVERY_DESIGN),
        Panel("report_tab.preview", html=report_contents.preview, designs=EVERY_DESIGN),
    ],
    "working": [
        of("working.distributions", step_by_step.distributions),
        of("working.sweep", step_by_step.sweep_page),
        of("working.roads", step_by_step.trapezoids_and_pairs),
        of("working.transform", step_by_step.transform),
    ],
}
TABS = tuple(PANELS)
SIDE_TABS = ("working",)  # reached from a link, and in the tab bar only while open

_TAB_OF_PART = {"curves": "compare", "inference": "compare", "groups": "subgroups", "risk": "models", "stard": "report"}


def _place_the_rest() -> None:
    """A section that is not listed above goes last on the tab that is nearest to its part of the report."""
    placed = {panel.name for panels in PANELS.values() for panel in panels}
    for section in SECTIONS:
        if section.name not in placed:
            PANELS[_TAB_OF_PART.get(section.part, section.part)].append(of(section.name))


_place_the_rest()


def on_tab(tab: str, design: Design) -> list[Panel]:
    return [panel for panel in PANELS[tab] if design in panel.designs]


def tabs_of(design: Design) -> list[str]:
    return [tab for tab in TABS if tab == "data" or on_tab(tab, design)]


def every_panel() -> list[Panel | DataPanel]:
    return [*DATA_PANELS, *(panel for panels in PANELS.values() for panel in panels)]


def panel_with(setting: str, design: Design | None = None) -> str | None:
    """The first that says it has the setting's control."""
    for panel in every_panel():
        if isinstance(panel, DataPanel):
            if setting in panel.settings:
                return panel.name
        elif setting in (*panel.settings, *panel.finds) and design in (None, *panel.designs):
            return panel.name
    return None


def tab_of(name: str) -> str:
    return next((tab for tab, panels in PANELS.items() if any(each.name == name for each in panels)), "data")


def anchor_of(name: str) -> str:
    return f"section-{name.replace('.', '-')}"
