"""The kinds of study. The settings imply which one it is, and each has its own sections and settings."""

from typing import Literal, TypeAlias, get_args

Design: TypeAlias = Literal["binary", "survival", "readers", "screening"]
DESIGNS: tuple[Design, ...] = get_args(Design)

# Giving any of these makes a study one of that design. Without them it is binary.
DEFINED_BY: dict[Design, tuple[str, ...]] = {
    "survival": ("time",),
    "readers": ("reader", "reader_of", "algorithm"),
    "screening": ("screening",),
}

# A setting about the file, its rows or the report's look serves every design, and any other serves binary studies
# alone. These are the exceptions.
_BINARY: tuple[Design, ...] = ("binary",)
_OF_CUTOFFS = ("thresholds", "confirmed_thresholds", "criterion", "cost_ratio", "min_sensitivity", "min_specificity")
SERVES: dict[str, tuple[Design, ...]] = {
    "states": _BINARY,
    "cases_column": _BINARY,
    "controls_column": _BINARY,
    "counts_of": _BINARY,
    "missing_rows": _BINARY,
    "one_row": ("binary", "survival", "screening"),
    "weight": ("binary", "survival", "screening"),
    "markers": ("binary", "survival", "readers"),
    "interval": ("binary", "screening"),
    "group": _BINARY,
    "split": _BINARY,
    **dict.fromkeys(("combine", "base", "covariates", "covariate_types", "category_names"), _BINARY),
    "confidence": DESIGNS,
    "decimals": DESIGNS,
    "group_names": DESIGNS,
    "units": DESIGNS,
    **dict.fromkeys(("figure_x_axis", "figure_x_title", "figure_y_title", "figure_percent", "figure_legend"), DESIGNS),
    **dict.fromkeys(("figure_colours", "figure_lines"), ("binary", "survival")),
    "contents": DESIGNS,
    "time": ("survival",),
    "competing": ("survival",),
    "horizons": ("survival",),
    "cutoff_horizon": ("survival",),
    **dict.fromkeys(_OF_CUTOFFS, ("binary", "survival")),
    **dict.fromkeys(("reader", "modality", "reader_of", "modality_of", "algorithm", "drop_incomplete"), ("readers",)),
    **dict.fromkeys(("margin", "margin_test", "comparator"), ("binary", "readers")),
    **dict.fromkeys(("screening", "read_as"), ("screening",)),
}


def holds_anyway(design: Design, setting: str, value: object) -> bool:
    """Whether a setting that this design does not take asks only for what it does in any case."""
    usual = {
        "bootstrap": 0,
        "alternative": "two-sided",
        "missing_rows": "per_marker" if design == "screening" else "listwise",
    }
    is_repeatable = setting == "seed"  # nothing is drawn at random
    return is_repeatable or (setting in usual and value == usual[setting])
