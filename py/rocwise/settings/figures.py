"""How the figures of an analysis look. Their size and font, which a calculator's have too, are in `Options`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rocwise.document.figure_style import COLOURS, LINES, FigureStyle
from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import FLAG, TEXT, Kind, choice, mapping
from rocwise.settings.options import option
from rocwise.settings.study import StudyOptions

_X_TITLES = {
    ("fpr", False): "common.fpr_axis",
    ("fpr", True): "figures.axis.fpr_percent",
    ("specificity", False): "figures.axis.specificity",
    ("specificity", True): "figures.axis.specificity_percent",
}


def _colour(raw: object, label: Phrase) -> str:
    """A name from the palette, or red, green and blue in hexadecimal."""
    typed = str(raw).strip().lower().replace("gray", "grey")
    if digits := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", typed):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
    if typed not in COLOURS:
        raise InputError("figures.not_a_colour", setting=label, value=str(raw), names=", ".join(COLOURS))
    return COLOURS[typed]


@dataclass(frozen=True, kw_only=True)
class FigureOptions(StudyOptions):
    figure_x_axis: str = option("fpr", choice("fpr", "specificity"), "figures")
    figure_percent: bool = option(False, FLAG, "figures")
    figure_x_title: str | None = option(None, TEXT, "figures")
    figure_y_title: str | None = option(None, TEXT, "figures")
    figure_legend: str = option("auto", choice("auto", "inside", "below"), "figures")
    figure_intervals: bool = option(True, FLAG, "figures")
    figure_cutoffs: bool = option(True, FLAG, "figures")
    figure_panels: bool = option(False, FLAG, "figures")
    figure_colours: Mapping[str, str] = option({}, mapping(Kind(_colour)), "figures", unless=[{"greyscale": True}])
    figure_lines: Mapping[str, str] = option({}, mapping(choice(*LINES)), "figures")
    dot_plot_axis: str = option("auto", choice("auto", "linear", "log"), "dot_plot", needs=[{"include": "dot_plot"}])

    @property
    def figure_style(self) -> FigureStyle:
        def by_place(chosen: Mapping[str, str]) -> dict[int, str]:
            return {place: chosen[marker] for place, marker in enumerate(self.markers) if marker in chosen}

        usual = self.translator.plain(_X_TITLES[self.figure_x_axis, self.figure_percent])
        return replace(
            super().figure_style,
            in_percent=self.figure_percent,
            shows_specificity=self.figure_x_axis == "specificity",
            titles={"fpr": self.figure_x_title or usual, "tpr": self.figure_y_title or ""},
            legend=self.figure_legend,
            colours=by_place(self.figure_colours),
            lines=by_place(self.figure_lines),
        )
