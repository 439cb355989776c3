"""A look inside a workbook before it is opened, since the spreadsheet library cannot survive running out of memory."""

import io
import zipfile
from collections.abc import Callable
from typing import Literal, NamedTuple

from rocwise.data.readers import limits
from rocwise.data.readers.markings import Markings
from rocwise.data.readers.ods import Ods
from rocwise.data.readers.xls import Xls
from rocwise.data.readers.xlsx import Xlsx
from rocwise.problems import InputError


class Container(NamedTuple):
    format: Literal["xlsx", "xls", "xlsb", "ods"]
    data: bytes  # for the library to open
    markings: Callable[[str], Markings | None] = lambda _: None  # of a sheet, where they can be known


def look_inside(data: bytes) -> Container:
    if not data.startswith(b"PK"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("read.encrypted")
        if not any(stream.encode("utf-16-le") in data for stream in ("Workbook", "Book", "WORKBOOK", "BOOK")):
            raise InputError("read.foreign" if "Root Entry".encode("utf-16-le") in data else "read.damaged")
        xls = Xls(data)
        return Container("xls", xls.data, xls.markings)
    archive = zipfile.ZipFile(io.BytesIO(data))
    limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    if "xl/workbook.bin" in names:
        return Container("xlsb", data)
    if "mimetype" in names and b"spreadsheet" in archive.read(names["mimetype"]):
        if "META-INF/manifest.xml" in names.values() and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise InputError("read.encrypted")
        ods = Ods(archive, data)
        return Container("ods", ods.data, ods.markings)
    if not any(name.startswith("xl/") for name in names):
        raise InputError("read.foreign")
    return Container("xlsx", data, Xlsx(archive).markings)
