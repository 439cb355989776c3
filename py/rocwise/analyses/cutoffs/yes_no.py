"""The sentences for a yes/no test, which has no cut-off to choose and so is led by its sensitivity and specificity."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.measures import measure_slots
from rocwise.document.text import Text
from rocwise.i18n import Percent, Translator
from rocwise.stats.accuracy import Accuracy


def rates_sentence(
    test: Text, found: Accuracy, confidence: float, words: Translator, *, is_split: bool = False
) -> Text:
    rates = measure_slots(found, ("sensitivity", "specificity"), confidence, words)
    return words("yes_no.findings.in_validation" if is_split else "yes_no.findings.rates", marker=test, **rates)


def further_sentences(
    found: Accuracy, prevalence: Percent, confidence: float, words: Translator, *, is_stated: bool
) -> Iterator[Text]:
    """The predictive values and the likelihood ratios, unless everyone had the same result."""
    if math.isnan(found.ppv.value + found.npv.value):
        return
    yield words(
        "cutoff.findings.stated_prevalence" if is_stated else "yes_no.findings.own_prevalence",
        prevalence=prevalence,
        **measure_slots(found, ("ppv", "npv"), confidence, words),
    )
    yield words("yes_no.findings.ratios", **measure_slots(found, ("lr_positive", "lr_negative"), confidence, words))
