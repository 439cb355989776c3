"""Tidying text, and the spellings that are one value."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Indices

# Control codes, soft hyphens, zero-width spaces, direction marks and byte-order marks.
_INVISIBLE = re.compile("[\x01-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)?"
is_iso_date = re.compile(rf"{_DATE}(?:[T ]{_TIME})?|{_TIME}").fullmatch


def tidied(texts: Sequence[str]) -> list[str]:
    """Without outer spaces or invisible characters, and with accents joined to their letters."""
    joined = unicodedata.normalize("NFC", _INVISIBLE.sub("", "\0".join(texts)))
    return list(map(str.strip, joined.split("\0"))) if texts else []


def keys_of(texts: Sequence[str]) -> list[str]:
    """What is left of each text when letter case, letter width and spacing are ignored."""
    folded = unicodedata.normalize("NFKC", "\0".join(texts)).casefold()
    return "".join(folded.split()).split("\0") if texts else []


class Merged(NamedTuple):
    texts: tuple[str, ...]
    codes: Sequence[int]  # each spelling's place among the texts
    respelled: list[str]  # the spellings that were made one


def merged(texts: Sequence[str], keys: Sequence[str], counts: Indices) -> Merged:
    """Spellings with one key become the commonest of them."""
    if len(set(keys)) == len(keys):
        return Merged(tuple(texts), range(len(texts)), [])
    totals: Counter[tuple[str, str]] = Counter()
    for key, text, count in zip(keys, texts, counts.tolist(), strict=True):
        totals[key, text] += count
    commonest = dict(sorted(totals, key=lambda pair: (totals[pair], pair[1])))
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    spellings = Counter(key for key, _ in totals)
    respelled = [text for key, text in sorted(totals) if spellings[key] > 1]
    return Merged(tuple(commonest[key] for key in places), [places[key] for key in keys], respelled)


def distinct(codes: Indices, limit: int) -> tuple[Indices, Indices, Indices]:
    """As np.unique with the inverse and the counts, for codes below `limit`; without sorting where that pays."""
    if limit > 4 * len(codes):
        return np.unique(codes, return_inverse=True, return_counts=True)
    counts = np.bincount(codes, minlength=limit)
    used = np.flatnonzero(counts)
    return used, (np.cumsum(counts > 0) - 1)[codes], counts[used]
