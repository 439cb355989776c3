"""Keywords that name a column or an analysis on which they would do nothing.

What describes the data, such as a label, a unit or a code, is true of a column whether or not it is in use.
"""

from collections.abc import Collection, Mapping

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import SECTIONS
from rocwise.problems import InputError
from rocwise.settings.conditions import spelled


def check_names(analysis: Analysis) -> None:
    """A misspelt name would otherwise do nothing, in silence."""
    for name in (*analysis.settings.thresholds, *analysis.settings.confirmed_thresholds):
        analysis.study.marker(name)
    for name in (*analysis.settings.figure_colours, *analysis.settings.figure_lines):
        analysis.study.marker(name)
    for name in (*analysis.settings.labels, *analysis.settings.units):
        analysis.study.table[name]
    known = [section.key for section in SECTIONS if section.optional]
    for name in analysis.settings.include:
        if name not in known:
            raise InputError("settings.not_a_choice", setting="include", value=name, choices=", ".join(known))
    keys = [section.key for section in SECTIONS if analysis.settings.design in section.designs]
    for name in analysis.settings.contents:
        if name not in keys:
            raise InputError("settings.not_a_choice", setting="contents", value=name, choices=", ".join(keys))


def check_keywords(analysis: Analysis, keywords: Mapping[str, object]) -> None:
    """Only as keywords: a saved analysis can hold what was said of a column that has since been set aside."""
    settings = analysis.settings

    def named(setting: str) -> Collection[str]:
        return getattr(settings, setting) if setting in keywords else ()

    for setting in ("covariate_types", "category_names"):
        for name in named(setting):
            covariate = analysis.study.covariate(name)
            if covariate is None or (setting == "category_names" and not covariate.categories):
                raise InputError("covariates.not_applied", setting=setting, column=name)
    for name in named("baseline_as"):
        if name not in settings.baseline:
            raise InputError("idle.not_listed", setting=spelled("baseline_as"), column=name, other=spelled("baseline"))
    if "reference_marker" in keywords and settings.reference_marker and len(analysis.markers) < 2:
        raise InputError("idle.one_marker", setting=spelled("reference_marker"))
