"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, filterfalse, islice

from rocwise.data.dataset import Dataset
from rocwise.problems import Fix, InputError, Notice

ENCODINGS = (
    *("utf-8", "utf-16", "cp1255", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp1257", "cp874"),
    *("mac-roman", "cp932", "cp949", "gb18030", "big5"),
)
_CANDIDATES = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_SAMPLE_BYTES = 20_000
_USUAL = ("cp1252", "cp1255")  # of the interface's two languages
_ENOUGH_LETTERS = 15  # beyond ASCII, in distinct cells
_MOST_SHOWN = 3


def detect_encoding(data: bytes) -> str:
    sample = _telling_sample(data)
    if not sample:  # ASCII reads the same in all of them
        return "utf-8"
    import chardet

    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_CANDIDATES, compat_names=False)
    if found["encoding"] is None:
        raise InputError("read.foreign")
    return known_encoding(found["encoding"]).removesuffix("-sig")


def doubts_about_guess(table: Dataset, data: bytes) -> Dataset:
    """With a notice, if the encoding was guessed from a few letters, that shows how they read in the likely ones."""
    guess = table.source.encoding or "utf-8"
    if guess.startswith("utf"):
        return table
    sample = _telling_sample(data)
    if sum(octet > 127 for word in set(sample.split()) for octet in word) >= _ENOUGH_LETTERS:
        return table
    import chardet

    names, cells = (column.name for column in table.columns), (column.texts for column in table.columns)
    shown = _beyond_ascii(names) or _beyond_ascii(chain.from_iterable(cells))
    ranked = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES, compat_names=False)
    fixes: dict[str, Fix] = {}  # by how the letters read, since two encodings may agree on them
    for encoding in (guess, *_USUAL, *(each["encoding"] for each in ranked[:2] if each["encoding"])):
        with suppress(UnicodeError):
            label = {"encoding": encoding, "texts": shown.encode(guess).decode(encoding)}
            fixes.setdefault(sample.decode(encoding), Fix("read.read_as", {"encoding": encoding}, label))
    if len(fixes) < 2 or not shown:
        return table
    notice = Notice("read.guessed_encoding", *fixes.values(), encoding=guess, texts=shown)
    return replace(table, notices=(notice, *table.notices))


def _beyond_ascii(texts: Iterable[str]) -> str:
    return ", ".join(islice(filterfalse(str.isascii, texts), _MOST_SHOWN))


def known_encoding(name: str) -> str:
    try:
        b"  ".decode(name, "ignore")
    except (LookupError, ValueError):
        raise InputError("read.unknown_encoding", encoding=name, encodings=ENCODINGS) from None
    return codecs.lookup(name).name


def as_utf8(data: bytes, encoding: str) -> bytes:
    if encoding == "utf-8" and data.isascii():  # spares a large file its copy
        return data
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    return (data if encoding == "utf-8" else text.encode(errors="replace")).removeprefix(codecs.BOM_UTF8)


def wrong_encoding(encoding: str) -> InputError:
    fixes = (Fix(f"read.encoding.{each}", {"encoding": each}) for each in _USUAL if each != encoding)
    return InputError("read.wrong_encoding", *fixes, encoding=encoding)


def _telling_sample(data: bytes) -> bytes:
    """The cells that are not ASCII, wherever they are, since figures mislead chardet. UTF-16 cannot be cut so."""
    if b"\0" in data[:200]:
        return data[: 2 * _SAMPLE_BYTES]
    stream = io.BytesIO(data)
    blocks = filterfalse(bytes.isascii, iter(lambda: stream.read(_SAMPLE_BYTES) + stream.readline(), b""))
    cells = (cell for block in blocks for cell in filterfalse(bytes.isascii, re.split(b"[,;\t\r\n]", block)))
    return b"".join(cell + b" " for cell in islice(cells, 500))
