"""The measures of a 2x2 table in the house style, and the notes and methods that go with them."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.common.phrases import (
    Counts,
    number_cell,
    number_phrase,
    proportion_cell,
    proportion_phrase,
    rate_cell,
    rate_phrase,
)
from rocwise.document import numerals
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.stats.accuracy import OVERALL, Accuracy
from rocwise.stats.intervals import Estimate

RATIOS = ("lr_positive", "lr_negative", "diagnostic_odds_ratio")


def measure_name(measure: str, words: Translator) -> Text:
    return words(f"measures.name.{measure}" if measure in OVERALL else f"common.{measure}")


def measure_cell(found: Accuracy, measure: str, words: Translator) -> Text:
    estimate = getattr(found, measure)
    if measure in RATIOS:
        return ratio_cell(estimate, words)
    if measure == "kappa":
        return proportion_cell(estimate, words)
    return rate_cell(estimate, words, _counts(found, measure))


def measure_phrase(
    found: Accuracy, measure: str, confidence: float, words: Translator, places: int | None = None
) -> Text:
    """With its interval, for a sentence. `places` is for proportions."""
    estimate = getattr(found, measure)
    if measure in RATIOS:
        return ratio_phrase(estimate, confidence, words)
    if measure == "kappa":
        return proportion_phrase(estimate, confidence, words, places)
    return rate_phrase(estimate, confidence, words, _counts(found, measure), places)


def measure_slots(found: Accuracy, measures: Sequence[str], confidence: float, words: Translator) -> dict[str, Text]:
    """Several phrases for one sentence, in which the proportions have the same precision."""
    places = words.style.quoted_places(*(getattr(found, each) for each in measures if each not in RATIOS))
    return {each: measure_phrase(found, each, confidence, words, places) for each in measures}


def ratio_places(ratio: Estimate) -> int:
    """Two, or as many more as keep a small ratio from being shown as 0.00."""
    smallest = min((each for each in (ratio.value, *ratio.ci) if each > 0), default=1.0)
    return 2 if smallest >= 0.005 else min(-math.floor(math.log10(smallest)), 6)


def ratio_cell(ratio: Estimate, words: Translator) -> Text:
    return number_cell(ratio, words, ratio_places(ratio))


def ratio_phrase(ratio: Estimate, confidence: float, words: Translator) -> Text:
    return number_phrase(ratio, confidence, words, ratio_places(ratio))


def _counts(found: Accuracy, measure: str) -> Counts | None:
    """Predictive values at a stated prevalence are not a share of anyone who was counted."""
    tp, fp, fn, tn = found.tp, found.fp, found.fn, found.tn
    if measure in ("ppv", "npv") and found.prevalence != (tp + fn) / (tp + fp + fn + tn):
        return None
    return {
        "sensitivity": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "ppv": (tp, tp + fp),
        "npv": (tn, tn + fn),
        "accuracy": (tp + tn, tp + fp + fn + tn),
    }[measure]


def interval_methods(
    found: Sequence[Accuracy], prevalence: float | None, words: Translator, *, is_clustered: bool = False
) -> Iterator[Text]:
    yield words("cutoff.methods.intervals")
    if any(each.has_empty_cell for each in found):
        yield words("measures.methods.empty_cell")
    yield words("measures.methods.overall")
    if is_clustered:
        yield words("cutoff.methods.clustered")
    if prevalence is not None:
        yield words("cutoff.methods.prevalence", prevalence=numerals.percent(prevalence))
