"""The most that is read. docs/formats.md says how the figures were measured."""

from rocwise.problems import InputError

MAX_BYTES = 250_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000
MAX_SHEET_CELLS = 20_000_000
# A sheet with a stray cell is refused if it spans more than this many cells, and has this many for each filled one.
MAX_SPARSE_CELLS = 1_100_000
EMPTY_PER_FILLED = 50
MAX_TEXTS = 10_000_000  # distinct ones, each of which costs far more memory than a number
_ROWS_AROUND = 1_000  # a header, titles and notes do not count against the limits


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("read.too_big", most=MAX_BYTES // 10**6)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError("read.too_big_unpacked", most=MAX_UNPACKED_BYTES // 10**6)


def check_texts(count: int) -> None:
    if count > MAX_TEXTS:
        raise InputError("read.too_many_texts", most=MAX_TEXTS)


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + _ROWS_AROUND:
        raise InputError("read.too_many_rows", most=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("read.too_many_columns", most=MAX_COLUMNS)
    if (rows - _ROWS_AROUND) * columns > MAX_CELLS:
        raise InputError("read.too_many_cells", most=MAX_CELLS)
