"""The first rows of the data, as they were understood."""

import numpy as np

from rocwise.analyses.common.phrases import caution
from rocwise.data.dataset import Cell, Column, Dataset
from rocwise.document.blocks import Block, Paragraph, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator
from rocwise.spelling import cell_text

_ROWS, _COLUMNS, _CHARACTERS = 30, 60, 40


def preview(table: Dataset, words: Translator) -> list[Block]:
    columns = table.columns[:_COLUMNS]
    cells = [[_cell(column, cell) for cell in column.cells(_ROWS)] for column in columns]
    numbers = table.row_numbers(np.arange(min(table.rows, _ROWS))).tolist()
    rows = [
        [words("screen.preview.kind"), *(words(f"screen.preview.{column.kind}") for column in columns)],
        [words("screen.preview.missing"), *(formula(f"{np.count_nonzero(column.missing):,}") for column in columns)],
        *([formula(str(number)), *row] for number, *row in zip(numbers, *cells, strict=True)),
    ]
    head = [words("screen.preview.row"), *(name(column.name) for column in columns)]
    shown = words(
        "screen.preview.shown",
        rows=len(rows) - 2,
        all_rows=table.rows,
        columns=len(columns),
        all_columns=len(table.columns),
    )
    worded = tuple(place for place, column in enumerate(columns, start=1) if column.kind != "number")
    return [
        *(caution(notice, words) for notice in table.notices),
        Paragraph(join([shown, *_understood(table, words)]), "note"),
        ReportTable((), head, rows, name="preview", worded=worded),
    ]


def _understood(table: Dataset, words: Translator) -> list[Text]:
    source = table.source
    facts = {"sheet": source.sheet, "header_row": source.header_row or None, "encoding": source.encoding}
    said = [words(f"screen.preview.{key}", value=value) for key, value in facts.items() if value is not None]
    return said + [words("screen.preview.no_header")] * (source.header_row == 0)


def _cell(column: Column, cell: Cell) -> Text:
    text = cell_text(cell)
    text = f"{text} · {column.value_labels[text]}" if text in column.value_labels else text
    return name(text if len(text) <= _CHARACTERS else f"{text[:_CHARACTERS]}…")
