"""When the results give only the main findings, and leave the rest to the tables."""

from collections.abc import Sequence

from rocwise.analyses.result import Scope
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.text import Text, name
from rocwise.i18n import Translator

FEW_MARKERS = 3  # a sentence can name this many
_MOST_WORDS_OF_NAMES = 12


def is_brief(scope: Scope, words: Translator) -> bool:
    return len(scope.markers) > words.style.most_markers_in_full


def most_in_prose(scope: Scope, usual: int, words: Translator) -> int:
    """How many comparisons the results may give one by one. Brief results count them instead."""
    return 1 if is_brief(scope, words) else usual


def how_many(count: int, words: Translator) -> Text:
    return numerals.count(count) if count else words("brief.none")


def named_or_counted(markers: Sequence[Marker], words: Translator) -> Text:
    """Such as "A and B", or "5 markers" where their names would crowd the sentence."""
    length = sum(len(marker.label.split()) for marker in markers)
    if len(markers) > FEW_MARKERS or (len(markers) > 1 and length > _MOST_WORDS_OF_NAMES):
        return words("brief.markers", total=len(markers))
    return words.listing(name(marker.label) for marker in markers)
