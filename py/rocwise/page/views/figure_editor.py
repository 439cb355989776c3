"""The options of the figures, beside the main figure as it will be printed."""

from collections.abc import Iterator

from markupsafe import Markup

from rocwise.document import numerals
from rocwise.document.blocks import Button, Figure, Paragraph, printed
from rocwise.document.figure_style import LINES, POINTS_PER_MM
from rocwise.document.layout import for_print
from rocwise.document.text import Text, name
from rocwise.export.html_blocks import concat, element, inline
from rocwise.export.pixels import in_pixels
from rocwise.i18n import Translator
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Control, Controls, Proof
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing
from rocwise.page.widgets import button
from rocwise.settings.options import Options

_PRESETS = {"one_column": 85, "one_and_a_half": 130, "two_columns": 175}  # millimetres
_RESOLUTIONS = ("300", "600", "1200")
_AXES = ("figure_x_axis", "figure_legend", "figure_x_title", "figure_y_title")
_SWITCHES = ("figure_percent", "figure_grid", "figure_intervals", "figure_cutoffs", "figure_panels")
SETTINGS = (
    *("figure_width", "figure_font", "figure_font_size", "dpi", "figure_title"),
    *_AXES,
    *_SWITCHES,
    *("greyscale", "figure_colours", "figure_lines"),
)


def figure_controls(options: Options, words: Translator) -> list[Control]:
    """Those that a calculator has too."""
    rest = (control(options, words, each) for each in ("figure_title", "figure_grid", "greyscale"))
    return [*_size_controls(options, words), *rest]


def _size_controls(options: Options, words: Translator) -> list[Control]:
    resolutions = [(dpi, dpi) for dpi in dict.fromkeys((*_RESOLUTIONS, str(options.dpi)))]
    return [
        control(options, words, "figure_width")._replace(placeholder=words.plain("figures.editor.usual")),
        control(options, words, "dpi", resolutions),
        control(options, words, "figure_font"),
        control(options, words, "figure_font_size")._replace(placeholder=f"{options.figure_style.points:g}"),
    ]


def editor(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    settings, words = viewing.analysis.settings, viewing.interface

    def group(title: str, *content: Markup) -> Markup:
        return element("fieldset", element("legend", inline(words(title))) + concat(content))

    def fields(controls: list[Control]) -> Markup:
        return element(
            "div", concat(renderer.widgets.control(each, explained=False) for each in controls), class_="fields"
        )

    def in_use(*names: str) -> list[Control]:
        lone = ("figure_panels",) * (len(settings.markers) < 2 and not settings.figure_panels)
        return [control(settings, words, each) for each in names if settings.uses(each) and each not in lone]

    presets = (
        button(
            Button(words(f"figures.preset.{key}"), {"figure_width": width}),
            aria_pressed=str(settings.figure_width == width).lower(),
        )
        for key, width in _PRESETS.items()
    )
    options = [
        group(
            "figures.editor.size",
            element("div", concat(presets), class_="presets"),
            fields(_size_controls(settings, words)),
        ),
        group("figures.editor.axes", fields(in_use(*_AXES, "figure_title")), fields(in_use(*_SWITCHES))),
        group("figures.editor.curves", fields(in_use("greyscale")), *_pens(viewing, renderer)),
    ]
    form = element("div", concat(options), class_="figure-options")
    return element("div", form + _preview(viewing, renderer), class_="figure-editor")


def _pens(viewing: Viewing, renderer: BlockRenderer) -> Iterator[Markup]:
    """A row for each marker, which shows the colour and line that it has now."""
    settings, words = viewing.analysis.settings, viewing.interface
    style = settings.figure_style
    if not settings.uses("figure_lines"):
        return
    for marker in viewing.analysis.markers:
        colour, line = (control(settings, words, each, key=marker.name) for each in ("figure_colours", "figure_lines"))
        colour = colour._replace(widget="colour", value=style.pen(marker.index).colour)
        line = line._replace(value=style.line_name(marker.index), choices=line.choices[-len(LINES) :])
        named = (
            each._replace(label=words("settings.for_marker", setting=each.label, marker=name(marker.label)))
            for each in ((line,) if settings.greyscale else (colour, line))
        )
        row = concat(renderer.widgets.control(each, explained=False) for each in named)
        yield element("div", element("span", inline(name(marker.label)), aria_hidden="true") + row, class_="pen")
    if settings.figure_colours or settings.figure_lines:
        reset = Button(words("figures.editor.reset"), {"figure_colours": None, "figure_lines": None})
        yield renderer.interface([Controls([reset])])


def _preview(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    leads = (section.lead(result, viewing.words) for section, result in viewing.so_far.results.in_order())
    figure = next((block for lead in leads for block in printed(lead) if isinstance(block, Figure)), None)
    if figure is None:
        return Markup()
    settings = viewing.analysis.settings
    shown = renderer.report([Proof(*figure._replace(note=()))])
    measures = renderer.interface([Paragraph(_measures(figure, settings, viewing.interface), "note")])
    width = settings.figure_style.width_mm(figure.chart)
    return element("div", shown + measures, class_="proof", style=f"--printed-width: {width:g}mm")


def _measures(figure: Figure, options: Options, words: Translator) -> Text:
    drawing = for_print(figure.chart, options.figure_style)
    (layout,) = drawing.layouts
    across, down = in_pixels(layout, options.dpi)
    width, height = (round(points / POINTS_PER_MM) for points in (layout.width, layout.height))
    size = numerals.exact(drawing.em)
    return words(
        "figures.editor.measures", width=width, height=height, size=size, across=across, down=down, dpi=options.dpi
    )
