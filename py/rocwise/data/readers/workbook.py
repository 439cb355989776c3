"""Spreadsheets: .xlsx, .xls, .xlsb and .ods."""

import io
import struct
import zipfile
import zlib
from dataclasses import replace
from functools import partial

import python_calamine as calamine

from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.cells import spelled
from rocwise.data.readers.containers import Container, look_inside
from rocwise.data.readers.sheets import Chosen, Sheet, choose_sheet, sheet_table
from rocwise.problems import InputError

_OF_AN_ARCHIVE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, KeyError, RuntimeError, ValueError, OSError)


def read_workbook(data: bytes, asked: Source) -> Dataset:
    return sheet_table(partial(_chosen, data, asked))


def _chosen(data: bytes, asked: Source) -> Chosen:
    try:
        container = look_inside(data)
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(container.data)) as book:
            sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
            visible = [each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible]
            load, source = partial(_sheet, book, container), replace(asked, format=container.format)
            return choose_sheet([each.name for each in sheets], visible, load, source)
    except InputError:
        raise
    except calamine.PasswordError:
        raise InputError("read.encrypted") from None
    except BaseException as error:
        # A panic in Rust arrives as a BaseException whose class cannot be imported.
        if isinstance(error, (calamine.CalamineError, *_OF_AN_ARCHIVE)) or type(error).__name__ == "PanicException":
            raise InputError("read.damaged") from None
        raise


def _sheet(book: calamine.CalamineWorkbook, container: Container, name: str) -> Sheet:
    markings, has_merges = container.markings(name), container.format != "ods"
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    rows = partial(sheet.iter_rows, preserve_errors=True)
    if sheet.start is None or sheet.end is None:
        return Sheet(name, rows, 0, 0, markings=markings)
    merges = sheet.merged_cell_ranges if has_merges else []
    tall = [(left, top, bottom) for (top, left), (bottom, right) in merges if left == right and top < bottom]
    return Sheet(name, rows, sheet.end[0] + 1, sheet.width, *sheet.start, tall, markings, _spelled)


def _spelled(value: object) -> str:
    return "#N/A" if type(value) is calamine.CellError else spelled(value)
