"""Which character separates the cells of a text file."""

import csv
import io
import re
from collections import Counter

from rocwise.data.readers.numbers import MAY_HOLD_NUMBER, parse_limit
from rocwise.spelling import parse_number

SEPARATORS = (",", ";", "\t", "|")
_SAMPLE_BYTES = 100_000  # under the csv module's limit on one cell
_SAMPLE_ROWS = 50
DECLARATION = re.compile(rb'"?sep=([^\w"\n])"?[,;\t]*\n', re.IGNORECASE)  # Excel's first line


def detect_separator(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    lines = [line for line in sample.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS] if line.strip()]
    scores = {each: _score(sample, each) for each in ("\t", ";", "|", ",") if each in sample}
    best = max(scores, key=scores.__getitem__, default=",")
    if best == "," and len(lines) > 1 and "," not in lines[0] and "," in sample and _is_one_column(lines[1:]):
        return ";"
    return best


def _is_one_column(lines: list[str]) -> bool:
    """Of numbers with decimal commas."""
    return all(_is_number(line.strip()) for line in lines if "," in line)


def _is_number(text: str) -> bool:
    return bool(MAY_HOLD_NUMBER(text) and (parse_number(text) or parse_limit(text)))


def _score(sample: str, separator: str) -> float:
    """The right separator gives rows of one length, and leaves the numbers whole."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = [row for _, row in zip(range(_SAMPLE_ROWS), filter(None, reader), strict=False)]
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0
    [(length, count)] = lengths.most_common(1)
    cells = [cell.strip() for row in rows if len(row) == length for cell in row[:20] if cell.strip()]
    return count / len(rows) + sum(map(_is_number, cells)) / max(1, len(cells))
