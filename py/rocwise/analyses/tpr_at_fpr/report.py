"""The table of sensitivities at stated false positive rates."""

from collections.abc import Iterator

from rocwise.analyses.common.fractions import rate_text, tpr_text
from rocwise.analyses.tpr_at_fpr.results import TprAtFpr
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import join, name
from rocwise.i18n import Translator


def blocks(result: TprAtFpr, words: Translator) -> Iterator[Block]:
    found = [(curve, result.of(curve)) for curve in result.curves]
    has_jump = any(foot != top for _, own in found for foot, top in own)
    yield ReportTable(
        words("dominance.heights.title"),
        [(), *(words("dominance.heights.at", rate=rate_text(rate, words)) for rate in result.rates)],
        [
            [name(curve.label), *(tpr_text(curve.quoted(foot), curve.quoted(top), words) for foot, top in own)]
            for curve, own in found
        ],
        join([words("dominance.heights.note"), *[words("dominance.heights.jump")] * has_jump]),
        guide="dominance",
        name="heights",
    )
