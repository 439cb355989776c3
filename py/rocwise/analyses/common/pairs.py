"""Which curves are set against each other, where each pair costs a figure or a run of its own."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from rocwise.document.text import Text
from rocwise.i18n import Translator

T = TypeVar("T")
_MOST_FOR_ALL_PAIRS = 5


def compared(items: Sequence[T]) -> list[tuple[T, T]]:
    """Every pair of a few; of more, the first with each of the others."""
    if len(items) <= _MOST_FOR_ALL_PAIRS:
        return list(combinations(items, 2))
    return [(items[0], other) for other in items[1:]]


def compared_note(count: int, words: Translator) -> Text:
    return words("resampling.first_only", most=_MOST_FOR_ALL_PAIRS) if count > _MOST_FOR_ALL_PAIRS else ()
