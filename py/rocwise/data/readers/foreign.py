"""Files that are not read, and which program wrote them, so that the refusal can say how to export the data."""

import re
from pathlib import PurePath

from rocwise.problems import InputError

_BY_ENDING = {
    "sas": (".sas7bdat", ".xpt"),
    "r": (".rds", ".rda", ".rdata"),
    "prism": (".pzf", ".pzfx", ".prism"),
    "jamovi": (".omv",),
    "jasp": (".jasp",),
}
_BY_START = {
    "sas": re.compile(rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*"),
    "r": re.compile(rb"RD[XA]\d\n|X\n\0\0\0[\x02\x03]"),
    "prism": re.compile(rb"PCFFGRA|.{0,200}<GraphPadPrismFile", re.DOTALL),
}
# PDF, gzip, bzip2, xz, Parquet and SQLite; then SPSS portable.
_OTHERS = re.compile(rb"%PDF-|\x1f\x8b|BZh\d1AY|\xfd7zXZ|PAR1\x15|SQLite format|.{0,60}SPSS PORT FILE", re.DOTALL)


def refuse_foreign(data: bytes, name: str) -> None:
    """R, jamovi, JASP and Prism use ordinary archives, so the name's ending counts too."""
    ending = PurePath(name).suffix.lower()
    for program, endings in _BY_ENDING.items():
        if ending in endings or (program in _BY_START and _BY_START[program].match(data)):
            raise InputError(f"read.export_from.{program}")
    if data[8:17] == b"ENCRYPTED":  # SPSS's wrapper
        raise InputError("read.encrypted")
    if _OTHERS.match(data):
        raise InputError("read.foreign")
