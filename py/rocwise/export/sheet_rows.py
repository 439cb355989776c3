"""Pours long tables of numbers into a finished workbook.

XlsxWriter spends a call on every cell and keeps the uncompressed sheet in a temporary file, which in the page is
memory. Here a stretch of rows is formatted at once and compressed as it is made, which is about three times as fast.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from markupsafe import escape

from rocwise.document import numerals
from rocwise.document.blocks import Sheet
from rocwise.document.text import plain, printable

_ROWS_AT_ONCE = 5_000


class Stretch(NamedTuple):
    table: Sheet
    first: int
    stop: int


def filled(workbook: bytes, stretches: Mapping[int, Stretch]) -> bytes:
    """By sheet number, from 1. Such a sheet holds a header, then one row of empty cells that gives the styles."""
    by_path = {f"xl/worksheets/sheet{number}.xml": stretch for number, stretch in stretches.items()}
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as draft,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
    ):
        for path in draft.namelist():
            markup = draft.read(path).decode()
            with package.open(path, "w") as part:
                for piece in _with_rows(markup, by_path[path]) if path in by_path else [markup]:
                    part.write(piece.encode())
    return output.getvalue()


def _with_rows(markup: str, stretch: Stretch) -> Iterator[str]:
    table, first, stop = stretch
    before, model, after = re.split(r'(<row r="2".*?</row>)', markup)
    yield re.sub(r'(<dimension ref="A1:[A-Z]+)2', rf"\g<1>{stop - first + 1}", before)
    styles, worded = re.findall(r' s="(\d+)"', model), len(table.head) - len(table.number_formats)
    template = "".join(f'<c s="{style}"><v>%r</v></c>' for style in styles[worded:])
    for start in range(first, stop, _ROWS_AT_ONCE):
        end = min(start + _ROWS_AT_ONCE, stop)
        values = table.rows(start, end).astype(np.float64)
        rows = [template % tuple(row) for row in values.tolist()]
        if table.texts is not None:
            rows = [_text_cells(texts, styles) + row for texts, row in zip(table.texts(start, end), rows, strict=True)]
        piece = "".join([f'<row r="{number}">{row}</row>' for number, row in enumerate(rows, start - first + 2)])
        yield piece if np.isfinite(values).all() else _with_special_values(piece)
    yield after


def _text_cells(texts: list[str], styles: list[str]) -> str:
    """An inline string is never read as a formula."""
    return "".join(
        f'<c s="{style}" t="inlineStr"><is><t>{escape(printable(text))}</t></is></c>'
        for text, style in zip(texts, styles, strict=False)
    )


def _with_special_values(rows: str) -> str:
    """Excel has no infinite number, and an undefined one is best left empty."""
    for value in (np.inf, -np.inf):
        rows = rows.replace(f"><v>{value}</v>", f' t="inlineStr"><is><t>{plain(numerals.exact(value))}</t></is>')
    return rows.replace("<v>nan</v>", "")
