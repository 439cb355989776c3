"""A short cut for the commonest cells: small whole numbers, such as states and questionnaire scores.

In Pyodide it reads a million rows of two such columns in 0.17 s, where the general road in scan.py takes 0.42 s.
"""

import numpy as np

from rocwise.arrays import Floats, Indices

MOST_BYTES = 4
_MINUS = ord("-") ^ ord("0")


def whole_numbers(padded: bytes, starts: Indices, lengths: Indices, longest: int) -> Floats | None:
    """None unless every cell is empty, or digits after an optional minus. A cell's bytes are worked as one word."""
    if longest == 1:
        words = np.frombuffer(padded, np.uint8)[starts].astype(np.uint32)
    else:
        words = np.ndarray(len(padded) - MOST_BYTES + 1, "<u4", padded, strides=(1,))[starts]
    words ^= 0x30303030  # digits become their values
    is_negative = (words.astype(np.uint8) == _MINUS) & (lengths > 1)
    if has_negatives := is_negative.any():
        words ^= is_negative * np.uint32(_MINUS)
    words <<= (32 - 8 * lengths).astype(np.uint32)  # drops what follows the cell, and leaves leading zeros
    if np.bitwise_or.reduce(words | (words + 0x06060606)) & 0xF0F0F0F0:
        return None
    pairs = (words * 10 + (words >> 8)) & 0x00FF00FF
    numbers: Floats = ((pairs * (100 << 16 | 1)) >> 16).astype(np.float64)
    if has_negatives:
        numbers[is_negative] *= -1
    if not lengths.all():
        numbers[lengths == 0] = np.nan
    return numbers
