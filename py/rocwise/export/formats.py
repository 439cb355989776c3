"""The one road to every format, for the page, the library and the command.

Each writer is imported when it is first used: the page fetches XlsxWriter only when an import asks for it.
"""

from collections.abc import Callable

from rocwise.analyses.analysis import Analysis
from rocwise.document.blocks import Document, Figure, for_submission, printed
from rocwise.document.figure import Chart, Picture
from rocwise.problems import InputError
from rocwise.settings.options import Options

FORMATS = ("docx", "xlsx", "html", "R", "sps", "svg", "png", "json", "txt")


def format_of(extension: str) -> str:
    """The entry of FORMATS that an extension names, in any letter case and with or without its dot."""
    for known in FORMATS:
        if known.lower() == extension.lower().removeprefix("."):
            return known
    formats = ", ".join(f".{known}" for known in FORMATS)
    raise InputError("export.unknown_format" if extension else "export.no_format", extension=extension, formats=formats)


def _charts(chosen: str, document: Document) -> list[Chart]:
    if chosen not in ("docx", "html", "svg", "png"):
        return []
    found = [block.chart for block in printed(document.blocks) if isinstance(block, Figure)]
    if chosen in ("docx", "html"):
        return [chart._replace(title="") for chart in found]  # the caption carries the title
    if not found:
        raise InputError("export.no_figure")
    return found[:1]


def export(
    extension: str,
    document: Callable[[], Document],
    options: Options,
    analysis: Analysis | None,
    draw: Callable[[Chart], Picture],
) -> bytes:
    """A file's bytes. Word and PNG read only a picture's PNG; HTML and SVG read only its SVG."""
    chosen = format_of(extension)
    if chosen == "json":
        from rocwise.export import saved

        return saved.dumps(options, saved.kind_of(options)).encode()
    if chosen in ("R", "sps"):
        if analysis is None:
            raise InputError("export.script_needs_data")
        from rocwise.export import scripts

        return scripts.write(chosen, analysis)
    made = document()
    return _rendered(chosen, made, [draw(chart) for chart in _charts(chosen, made)], options.dpi)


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
        case _:
            from rocwise.export import text

            return text.render(document).encode()
