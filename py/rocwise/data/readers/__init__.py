"""From a file's bytes to a Table. The format is told by the content, and each reader is imported when it is needed."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.delimited import read_delimited
from rocwise.data.readers.encoding import ENCODINGS, known_encoding
from rocwise.data.readers.foreign import refuse_foreign
from rocwise.data.readers.limits import MAX_BYTES, check_bytes
from rocwise.data.readers.memory import from_columns
from rocwise.data.readers.separator import SEPARATORS
from rocwise.problems import InputError

__all__ = ["ENCODINGS", "MAX_BYTES", "SEPARATORS", "from_columns", "read_bytes", "read_file", "read_path"]

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SPSS = (b"$FL2", b"$FL3")
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01")
_WEB_PAGE_START = 500_000  # bytes in which the first cell must come


def read_bytes(
    data: bytes,
    name: str = "",
    *,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    hidden_rows: str | None = None,
    thousands: Mapping[str, str] | None = None,
) -> Dataset:
    """An option that is None is worked out. `header_row` counts from 1, as in a spreadsheet; 0 means no header."""
    check_bytes(len(data))
    if header_row is not None and (not isinstance(header_row, int) or header_row < 0):
        raise InputError("read.bad_header_row", row=str(header_row))
    if decimal not in (None, ".", ","):
        raise InputError("read.bad_decimal", decimal=str(decimal))
    encoding = None if encoding is None else known_encoding(encoding)
    refuse_foreign(data, name)
    asked = Source(name, decimal=decimal, thousands=thousands or {})
    of_sheets = replace(asked, sheet=sheet, header_row=header_row, hidden_rows=hidden_rows)
    try:
        if data.startswith(_WORKBOOK):
            from rocwise.data.readers.workbook import read_workbook

            return read_workbook(data, of_sheets)
        if data.startswith(_SPSS):
            from rocwise.data.readers.spss import read_spss

            return read_spss(data, replace(asked, format="spss", encoding=encoding))
        if _STATA.match(data):
            from rocwise.data.readers.stata import read_stata

            return read_stata(data, replace(asked, format="stata", encoding=encoding))
        if _is_web_page(data):
            from rocwise.data.readers.web_page import read_web_page

            return read_web_page(data, replace(of_sheets, encoding=encoding))
        asked = replace(asked, format="text", header_row=header_row, separator=separator, encoding=encoding)
        return read_delimited(data, asked)
    except MemoryError:
        raise InputError("read.out_of_memory") from None


def _is_web_page(data: bytes) -> bool:
    """Markup with a table's cell in it. Dropping NUL and byte-order marks lets UTF-16 through."""
    start = data[:_WEB_PAGE_START].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and b"<table" in start.lower() and bool(re.search(rb"(?i)<t[dh]\b", start))


def read_path(path: str | os.PathLike[str], **options: Any) -> Dataset:
    return read_bytes(read_file(path), Path(path).name, **options)


def read_file(path: str | os.PathLike[str]) -> bytes:
    file = Path(path)
    try:
        file = file.expanduser()
        if file.is_dir():
            raise InputError("read.folder", path=str(file))
        check_bytes(file.stat().st_size)
        with file.open("rb") as stream:
            return stream.read(file.stat().st_size or MAX_BYTES + 1)  # a pipe has no size
    except (FileNotFoundError, NotADirectoryError, RuntimeError):
        raise InputError("read.no_such_file", path=str(file)) from None
    except OSError:
        raise InputError("read.unreadable", path=str(file)) from None
