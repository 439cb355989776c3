"""The records before the data in an SPSS system file (GNU PSPP Developers Guide, "System File Format")."""

import codecs
import struct
import sys
from dataclasses import dataclass, field

from rocwise.data.readers.cursor import Cursor, require

_VARIABLE, _VALUE_LABELS, _LABELLED_VARIABLES, _DOCUMENT, _EXTENSION, _END = 2, 3, 4, 6, 7, 999
_INTEGERS, _FLOATS, _LONG_NAMES, _VERY_LONG_STRINGS, _ENCODING, _LONG_LABELS, _LONG_MISSING = 3, 4, 13, 14, 20, 21, 22
_CONTINUATION = -1
_SEGMENT_SHARE = 252  # of a very long string's width, for each of its segments
_CODE_PAGES = {65001: "utf-8", 51949: "cp949", 10000: "mac-roman"} | {28590 + n: f"iso8859-{n}" for n in range(1, 16)}


@dataclass
class Entry:
    """One variable. A case is a row of 8-byte slots."""

    name: bytes
    segments: list[tuple[int, int]]  # the first slot and the width in bytes of each; the width is 0 for a number
    format: int
    label: bytes
    missing_values: list[float | bytes]
    missing_range: tuple[float, float] | None
    value_labels: dict[float | bytes, bytes] = field(default_factory=dict)

    @property
    def is_text(self) -> bool:
        return self.segments[0][1] > 0

    def value(self, raw: bytes, order: str) -> float | bytes:
        return trimmed(raw) if self.is_text else float(struct.unpack(order + "d", raw)[0])


@dataclass
class Dictionary:
    order: str
    compression: int
    bias: float
    cases: int  # negative when the writer did not know
    slots: int = 0
    entries: list[Entry] = field(default_factory=list)
    weight: int | None = None  # a position among the entries
    system_missing: float = -sys.float_info.max
    encoding: str | None = None
    data_start: int = 0


def trimmed(text: bytes) -> bytes:
    return text.rstrip(b" \0")


def read_dictionary(data: bytes) -> Dictionary:
    cursor = Cursor(data, "<" if data[64:65] in (b"\2", b"\3") else ">")
    cursor.skip(64)
    layout, _, compression, weight_slot, cases, bias = cursor.unpack("iiiiid")
    require(layout in (2, 3) and compression in (0, 1, 2))
    cursor.skip(84)
    dictionary = Dictionary(cursor.order, compression, bias, cases)
    by_slot: dict[int, Entry] = {}
    extensions: dict[int, bytes] = {}
    while (record := cursor.integer()) != _END:
        if record == _VARIABLE:
            if entry := _entry(cursor, dictionary.slots):
                by_slot[dictionary.slots] = entry
            dictionary.slots += 1
        elif record == _VALUE_LABELS:
            _attach_labels(cursor, by_slot)
        elif record == _DOCUMENT:
            cursor.skip(80 * cursor.integer())
        else:
            require(record == _EXTENSION)
            subtype, size, count = cursor.unpack("iII")
            extensions[subtype] = extensions.get(subtype, b"") + cursor.take(size * count)
    cursor.skip(4)
    dictionary.data_start = cursor.at
    require(by_slot)
    for (slot, entry), following in zip(by_slot.items(), [*list(by_slot)[1:], dictionary.slots], strict=True):
        require(following - slot == max(1, -(-entry.segments[0][1] // 8)))
    dictionary.entries = _joined(list(by_slot.values()), _pairs(extensions.get(_VERY_LONG_STRINGS, b"")))
    if weight_slot:
        numeric = {entry.segments[0][0]: at for at, entry in enumerate(dictionary.entries) if not entry.is_text}
        require(weight_slot - 1 in numeric)
        dictionary.weight = numeric[weight_slot - 1]
    _apply(extensions, dictionary)
    return dictionary


def _entry(cursor: Cursor, slot: int) -> Entry | None:
    width, has_label, missing, print_format, _, name = cursor.unpack("iiiii8s")
    require(_CONTINUATION <= width <= 255 and has_label in (0, 1) and missing in (0, 1, 2, 3, -2, -3))
    label = cursor.counted() if has_label else b""
    cursor.skip(-len(label) % 4)
    entry = Entry(trimmed(name), [(slot, width)], print_format >> 16 & 0xFF, label, [], None)
    entry.missing_range = cursor.unpack("dd") if missing < 0 else None
    entry.missing_values = [entry.value(cursor.take(8), cursor.order) for _ in range(max(missing, -missing - 2))]
    return None if width == _CONTINUATION else entry


def _attach_labels(cursor: Cursor, by_slot: dict[int, Entry]) -> None:
    pairs = []
    for _ in range(cursor.integer()):
        pairs.append((cursor.take(8), cursor.counted("B")))
        cursor.skip(-(len(pairs[-1][1]) + 1) % 8)
    require(cursor.integer() == _LABELLED_VARIABLES)
    entries = [by_slot[index - 1] for index in cursor.unpack("i", cursor.integer()) if index - 1 in by_slot]
    labels = {entries[0].value(raw, cursor.order): label for raw, label in pairs} if entries else {}
    for entry in entries:
        entry.value_labels = entry.value_labels | labels if entry.value_labels else labels


def _pairs(record: bytes) -> dict[bytes, bytes]:
    """From NAME=value, separated by tabs."""
    items = (item.strip(b"\0").partition(b"=") for item in record.split(b"\t"))
    return {trimmed(name).upper(): value for name, _, value in items if value}


def _joined(entries: list[Entry], widths: dict[bytes, bytes]) -> list[Entry]:
    """A string wider than 255 bytes is stored as several variables."""
    joined, remaining = [], iter(entries)
    for entry in remaining:
        joined.append(entry)
        width = widths.get(entry.name.upper(), b"0").strip()
        require(width.isdigit() and len(width) <= 5)
        for _ in range(1, -(-int(width) // _SEGMENT_SHARE) if entry.segments[0][1] == 255 else 0):
            segment = next(remaining, None)
            require(segment and segment.is_text)
            entry.segments += segment.segments if segment else []
    return joined


def _apply(extensions: dict[int, bytes], dictionary: Dictionary) -> None:
    long_names = _pairs(extensions.get(_LONG_NAMES, b""))
    by_name: dict[bytes, Entry] = {}
    for entry in dictionary.entries:
        short, entry.name = entry.name.upper(), long_names.get(entry.name.upper(), entry.name)
        by_name.setdefault(short, entry)
        by_name[entry.name.upper()] = entry
    records = {subtype: Cursor(record, dictionary.order) for subtype, record in extensions.items()}
    if _FLOATS in records:
        dictionary.system_missing = records[_FLOATS].unpack("d")[0]
    names = [trimmed(extensions.get(_ENCODING, b"")).decode("ascii", "ignore")]
    if _INTEGERS in records:
        page = records[_INTEGERS].unpack("i", 8)[7]
        names.append(_CODE_PAGES.get(page, f"cp{page}"))
    dictionary.encoding = next(filter(None, map(_codec, names)), None)
    while (cursor := records.get(_LONG_LABELS)) and cursor.left:
        name, _, count = cursor.counted().upper(), cursor.integer(), cursor.integer()
        labels: dict[float | bytes, bytes] = {trimmed(cursor.counted()): cursor.counted() for _ in range(count)}
        if name in by_name:
            by_name[name].value_labels = labels
    while (cursor := records.get(_LONG_MISSING)) and cursor.left:
        name, count, size = cursor.counted().upper(), cursor.integer("B"), cursor.integer()
        values: list[float | bytes] = []
        for _ in range(count):
            cursor.accept(struct.pack(cursor.order + "i", size))  # old versions of PSPP repeat the length
            values.append(trimmed(cursor.take(size)))
        if name in by_name:
            by_name[name].missing_values = values


def _codec(name: str) -> str | None:
    """None for a name that says nothing about the letters beyond ASCII."""
    try:
        found = codecs.lookup(name.lower().replace("windows-", "cp")).name
        return found if b"a\xe0".decode(found, "replace")[:1] == "a" and found != "ascii" else None
    except (LookupError, ValueError):
        return None
