"""The parts of a Stata file, formats 113 to 119 (Stata's `help dta`)."""

from dataclasses import dataclass, field

from rocwise.data.readers import limits
from rocwise.data.readers.cursor import Cursor, require, until_nul
from rocwise.problems import InputError

LONG_STRING = "V8"  # a reference to a strL
_OLD_TYPES = {251: "i1", 252: "i2", 253: "i4", 254: "f4", 255: "f8"}
_TYPES = {65530: "i1", 65529: "i2", 65528: "i4", 65527: "f4", 65526: "f8", 32768: LONG_STRING}
_LARGEST_LONG = 2_147_483_620  # `.` comes next, and then `.a` to `.z`


@dataclass
class Layout:
    release: int
    order: str
    rows: int
    types: list[str]  # as numpy names them
    names: list[bytes] = field(default_factory=list)
    formats: list[bytes] = field(default_factory=list)
    label_set_names: list[bytes] = field(default_factory=list)
    labels: list[bytes] = field(default_factory=list)
    data_start: int = 0
    long_strings: dict[bytes, bytes] = field(default_factory=dict)  # by reference
    label_sets: dict[bytes, dict[int | str, bytes]] = field(default_factory=dict)

    @property
    def row_bytes(self) -> int:
        return sum(int(kind[1:]) for kind in self.types)


def read_layout(data: bytes) -> Layout:
    cursor = Cursor(data)
    return _tagged(cursor) if cursor.accept(b"<stata_dta><header><release>") else _untagged(cursor)


def _untagged(cursor: Cursor) -> Layout:
    release, order, _, _ = cursor.take(4)
    require(release != ord("<"))
    if release < 113:
        raise InputError("read.stata_format", format=release)
    cursor.order = ">" if order == 1 else "<"
    count, rows = cursor.unpack("HI")
    cursor.skip(81 + 18)
    layout = _started(release, cursor.order, rows, [_type(code, _OLD_TYPES, 244) for code in cursor.take(count)])
    layout.names = _fields(cursor, count, 33)
    cursor.skip(2 * (count + 1))
    layout.formats = _fields(cursor, count, 12 if release == 113 else 49)
    layout.label_set_names = _fields(cursor, count, 33)
    layout.labels = _fields(cursor, count, 81)
    while cursor.integer("B"):  # characteristics
        cursor.counted()
    cursor.skip(4)
    layout.data_start = cursor.skip(rows * layout.row_bytes)
    while cursor.left:
        _add_label_set(cursor, layout, 33)
    return layout


def _tagged(cursor: Cursor) -> Layout:
    digits = cursor.take(3)
    require(digits.isdigit())
    release = int(digits)
    if release not in (117, 118, 119):
        raise InputError("read.stata_format", format=release)
    is_unicode = release > 117
    name_bytes = 129 if is_unicode else 33
    cursor.expect(b"</release><byteorder>")
    cursor.order = ">" if cursor.take(3) == b"MSF" else "<"
    cursor.expect(b"</byteorder><K>")
    count = cursor.integer("I" if release == 119 else "H")
    cursor.expect(b"</K><N>")
    rows = cursor.integer("Q" if is_unicode else "I")
    cursor.expect(b"</N><label>")
    cursor.counted("H" if is_unicode else "B")
    cursor.expect(b"</label><timestamp>")
    cursor.counted("B")
    cursor.expect(b"</timestamp></header><map>")
    cursor.skip(14 * 8)
    cursor.expect(b"</map><variable_types>")
    layout = _started(release, cursor.order, rows, [_type(code, _TYPES, 2045) for code in cursor.unpack("H", count)])
    cursor.expect(b"</variable_types><varnames>")
    layout.names = _fields(cursor, count, name_bytes)
    cursor.expect(b"</varnames><sortlist>")
    cursor.skip((4 if release == 119 else 2) * (count + 1))
    cursor.expect(b"</sortlist><formats>")
    layout.formats = _fields(cursor, count, 57 if is_unicode else 49)
    cursor.expect(b"</formats><value_label_names>")
    layout.label_set_names = _fields(cursor, count, name_bytes)
    cursor.expect(b"</value_label_names><variable_labels>")
    layout.labels = _fields(cursor, count, 321 if is_unicode else 81)
    cursor.expect(b"</variable_labels><characteristics>")
    while cursor.accept(b"<ch>"):
        cursor.counted()
        cursor.expect(b"</ch>")
    cursor.expect(b"</characteristics><data>")
    layout.data_start = cursor.skip(rows * layout.row_bytes)
    cursor.expect(b"</data><strls>")
    while cursor.accept(b"GSO"):
        _add_long_string(cursor, layout)
    cursor.expect(b"</strls><value_labels>")
    while cursor.accept(b"<lbl>"):
        _add_label_set(cursor, layout, name_bytes)
        cursor.expect(b"</lbl>")
    cursor.expect(b"</value_labels>")
    return layout


def _started(release: int, order: str, rows: int, types: list[str]) -> Layout:
    if not types:
        raise InputError("read.empty")
    limits.check_shape(rows, len(types))
    return Layout(release, order, rows, types)


def _type(code: int, named: dict[int, str], widest: int) -> str:
    require(code in named or 1 <= code <= widest)
    return named.get(code, f"S{code}")


def _fields(cursor: Cursor, count: int, width: int) -> list[bytes]:
    return [until_nul(cursor.take(width)) for _ in range(count)]


def _add_long_string(cursor: Cursor, layout: Layout) -> None:
    """Keyed by the eight bytes that refer to it in the data: the variable's number and the row's, each shortened."""
    variable, row = cursor.take(4), cursor.take(4 if layout.release == 117 else 8)
    kept = {117: 4, 118: 2, 119: 3}[layout.release]
    reference = variable[:kept] + row[: 8 - kept] if layout.order == "<" else variable[-kept:] + row[kept - 8 :]
    cursor.skip(1)
    layout.long_strings[reference] = until_nul(cursor.counted())


def _add_label_set(cursor: Cursor, layout: Layout, name_bytes: int) -> None:
    cursor.skip(4)
    name = until_nul(cursor.take(name_bytes))
    cursor.skip(3)
    count, text_bytes = cursor.unpack("II")
    offsets, values, text = cursor.unpack("I", count), cursor.unpack("i", count), cursor.take(text_bytes) + b"\0"
    require(all(offset <= text_bytes for offset in offsets))
    layout.label_sets[name] = {
        _label_key(value): text[offset : text.index(0, offset)] for value, offset in zip(values, offsets, strict=True)
    }


def _label_key(value: int) -> int | str:
    return value if value <= _LARGEST_LONG else ".abcdefghijklmnopqrstuvwxyz"[value - _LARGEST_LONG - 1]
