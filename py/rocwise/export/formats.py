"""The one road to every format, for the page, the library and the command.

Each writer is imported when it is first used: the page fetches XlsxWriter only when an import asks for it.
"""

from collections.abc import Callable

from rocwise.analyses.analysis import Analysis
from rocwise.document.blocks import Document, Figure, for_submission, printed
from rocwise.document.figure import Graphic, Picture
from rocwise.problems import InputError
from rocwise.settings.options import Options

FIGURE_FORMATS = ("svg", "png", "tiff", "pdf")
FORMATS = ("docx", "xlsx", "html", "R", "sps", *FIGURE_FORMATS, "json", "txt")
# The format in which each kind of file needs its figures drawn.
DRAWN_AS = {"docx": "png", "html": "svg", **{each: each for each in FIGURE_FORMATS}}


def format_of(extension: str) -> str:
    """The entry of FORMATS that an extension names, in any letter case and with or without its dot."""
    typed = extension.lower().removeprefix(".")
    for known in FORMATS:
        if known.lower() == ("tiff" if typed == "tif" else typed):
            return known
    formats = ", ".join(f".{known}" for known in FORMATS)
    raise InputError("export.unknown_format" if extension else "export.no_format", extension=extension, formats=formats)


def figure_named(document: Document, name: str | None = None) -> Graphic:
    """Without a name, the first."""
    found = {each.name: each.chart for each in _figures(document)}
    if not found:
        raise InputError("export.no_figure")
    if name is not None and name not in found:
        raise InputError("export.no_such_figure", figure=name, figures=", ".join(found))
    return _figures(document)[0].chart if name is None else found[name]


def _figures(document: Document) -> list[Figure]:
    return [block for block in printed(document.blocks) if isinstance(block, Figure)]


def _charts(chosen: str, document: Document, figure: str | None) -> list[Graphic]:
    if chosen in FIGURE_FORMATS:
        return [figure_named(document, figure)]
    # The caption carries the title.
    return [each.chart._replace(title="") for each in _figures(document)] if chosen in DRAWN_AS else []


def export(
    extension: str,
    document: Callable[[], Document],
    options: Options,
    analysis: Analysis | None,
    draw: Callable[[Graphic], Picture],
    figure: str | None = None,
) -> bytes:
    """A file's bytes. `draw` gives a figure in the format that DRAWN_AS says, and `figure` names the one to save."""
    chosen = format_of(extension)
    if figure is not None and chosen not in FIGURE_FORMATS:
        raise InputError("figures.not_a_figure", extension=chosen)
    if chosen == "json":
        from rocwise.export import saved

        return saved.dumps(options, saved.kind_of(options)).encode()
    if chosen in ("R", "sps"):
        if analysis is None:
            raise InputError("export.script_needs_data")
        from rocwise.export import scripts

        return scripts.write(chosen, analysis)
    made = document()
    return _rendered(chosen, made, [draw(chart) for chart in _charts(chosen, made, figure)], options.dpi)


def _rendered(chosen: str, document: Document, pictures: list[Picture], dpi: int) -> bytes:
    match chosen:
        case "docx":
            from rocwise.export import docx

            return docx.render(for_submission(document), pictures, dpi)
        case "xlsx":
            from rocwise.export import xlsx

            return xlsx.render(document)
        case "html":
            from rocwise.export import html

            return html.render(for_submission(document), pictures).encode()
        case "png":
            from rocwise.export import png

            return png.with_resolution(pictures[0].png, dpi)
        case "svg":
            return pictures[0].svg.encode()
        case "tiff" | "pdf":
            return pictures[0].file
        case _:
            from rocwise.export import text

            return text.render(document).encode()
