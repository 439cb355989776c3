"""An APA table: horizontal rules only, and a header row that repeats on every page."""

from collections.abc import Sequence

from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, bold
from rocwise.export.columns import is_numeric
from rocwise.export.docx.markup import w
from rocwise.export.docx.page import twips
from rocwise.export.docx.paragraphs import paragraph, runs
from rocwise.export.docx.styles import RULE
from rocwise.export.docx.widths import PADDING, Column, Fit, stacked

_ROWS_KEPT_TOGETHER = 20
_LEVEL_INDENT = 10  # points


def grid(table: ReportTable, fit: Fit, rtl: bool) -> str:
    widths = [twips(column.width) for column in fit.columns]
    properties = w(
        "tblPr",
        w("tblStyle", val="APATable"),
        w("bidiVisual") * rtl,
        w("tblW", w=sum(widths), type="dxa"),
        w("jc", val="center"),
        # The rules are repeated from the style, so that they survive a paste into another document.
        w("tblBorders", w("top", **RULE), w("bottom", **RULE)),
        w("tblLayout", type="fixed"),
    )
    rows = [_row([column.head for column in fit.columns], fit, rtl, is_head=True, keep_next=True)]
    for index, cells in enumerate(table.rows):
        left = len(table.rows) - index - 1
        keep_next = (len(table.rows) <= _ROWS_KEPT_TOGETHER or index == 0) if left else bool(table.note)
        shown = [bold(cell) for cell in cells] if index == table.highlighted else cells
        rows.append(_row(shown, fit, rtl, is_head=False, keep_next=keep_next, is_level=index in table.indented))
    return w("tbl", properties, w("tblGrid", *(w("gridCol", w=width) for width in widths)), *rows)


def _row(cells: Sequence[Text], fit: Fit, rtl: bool, *, is_head: bool, keep_next: bool, is_level: bool = False) -> str:
    look = w("tcBorders", w("bottom", **RULE)) + w("vAlign", val="bottom") if is_head else ""
    written: list[str] = []
    for cell, column in zip(cells, fit.columns, strict=True):
        # A cell with no Hebrew in it is a left-to-right paragraph, and so needs no direction marks.
        is_rtl = rtl and not is_numeric(cell) and any(run.isolate != "ltr" for run in cell)
        is_number = not is_head and is_numeric(cell)
        content = runs(stacked(cell) if is_number and column.is_stacked else cell, is_rtl)
        layout = _alignment(column, is_number, against_table=rtl and not is_rtl)
        if is_level and not written:  # an indent is counted from the side that the paragraph starts on
            layout = w("ind", **{"right" if rtl and not is_rtl else "left": twips(_LEVEL_INDENT)}) + layout
        text = paragraph(content, f"TableText{fit.size}", is_rtl, keep_next=keep_next, layout=layout)
        written.append(w("tc", w("tcPr", w("tcW", w=twips(column.width), type="dxa"), look), text))
    return w("tr", w("trPr", w("cantSplit"), w("tblHeader") * is_head), *written)


def _alignment(column: Column, is_number: bool, *, against_table: bool) -> str:
    if column.is_worded:
        return w("jc", val="right") if against_table else ""
    if not is_number or column.is_stacked or column.is_ragged:
        return w("jc", val="center")
    # Flush right lines up the decimal points, and the indent centres the block under its heading.
    spare = max(column.width - 2 * PADDING - column.numbers_width, 0)
    return w("ind", right=twips(spare / 2)) + w("jc", val="right")
