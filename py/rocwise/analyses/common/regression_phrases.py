"""Models, odds ratios and tests of nested models, for tables and sentences."""

import math
from collections.abc import Sequence

from rocwise.analyses.common.phrases import marker_name, number_cell
from rocwise.analyses.common.terms import Term, labels
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate
from rocwise.stats.regression import NestedTest

_MOST_PLACES = 8
_LARGEST_SHOWN = 1e6


def in_sentence(marker: Marker, words: Translator) -> Text:
    """The combined model's label names a row or a curve, and does not fit inside a sentence."""
    return words("combination.label.in_sentence") if marker.is_model else marker_name(marker)


def odds_ratio_places(ratio: Estimate) -> int:
    """Enough to show two digits of the interval's width, since a ratio for one small unit lies very near 1."""
    width = ratio.ci.high - ratio.ci.low
    return min(max(1 - math.floor(math.log10(width)), 2), _MOST_PLACES) if 0 < width < 1 else 2


def odds_ratio_cell(ratio: Estimate, words: Translator) -> Text:
    """One unit can be far more than a marker's whole range, and its ratio too large to mean anything."""
    if ratio.value >= _LARGEST_SHOWN:
        return formula("> 10⁶")
    if ratio.value <= 1 / _LARGEST_SHOWN:
        return formula("< 10⁻⁶")
    return number_cell(ratio, words, odds_ratio_places(ratio))


def nested_heads(test: NestedTest, words: Translator) -> list[Text]:
    return [formula(f"χ²({test.df})"), words.style.p_head]


def nested_cells(test: NestedTest, words: Translator) -> list[Text]:
    return [numerals.number(test.chi2), words.style.p_value(test.p)]


def nested_phrase(test: NestedTest, words: Translator) -> Text:
    return join([numerals.chi_square(test.chi2, test.df), words.style.p_equation(test.p)], ", ")


def term_name(term: Term, words: Translator) -> Text:
    """Such as "Age (years)", or "Sex: male vs female"."""
    if term.category is not None:
        return words("covariates.contrast", column=term.label, category=term.category, reference=term.reference)
    return words("common.with_unit", name=term.label, unit=term.unit) if term.unit else name(term.label)


def coding_sentences(terms: Sequence[Term], words: Translator) -> list[Text]:
    """How any term that is not a plain quantity entered the model."""
    groups = {
        "categorical": [term for term in terms if term.category is not None],
        "ordinal": [term for term in terms if term.source.levels],
        "censored": [term for term in terms if any(map(math.isfinite, term.source.measured))],
    }
    return [words(f"covariates.entered.{kind}", columns=labels(found)) for kind, found in groups.items() if found]
