"""A caution beside the comparison of AUCs, when the markers may be models fitted to these very data."""

from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.fitted_models import results
from rocwise.analyses.section import Section

SECTION = Section(
    "combination.fitted",
    "summary",
    results.compute,
    lambda result, words: cautions(result.notices, words),
    applies=lambda analysis: len(analysis.markers) > 1 and bool(results.compute(analysis).notices),
)
