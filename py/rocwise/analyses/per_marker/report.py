"""The numbers available, in a sentence and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, marker_name
from rocwise.analyses.per_marker.results import Available, PerMarker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text
from rocwise.i18n import Translator

_MOST_NAMED = 3


def blocks(result: PerMarker, words: Translator) -> Iterator[Block]:
    def row(found: Available) -> list[Text]:
        markers, cases, controls = found
        named = words("per_marker.all") if len(markers) > 2 else words.listing(map(marker_name, markers))
        return [named, *map(numerals.count, (cases, controls, cases + controls))]

    head = [words("per_marker.with"), words.group("cases"), words.group("controls"), words("participants.head.total")]
    rows = Rows((*result.singly, *result.together), row)
    yield ReportTable(words("per_marker.title"), head, rows, guide="assumptions", name="available")
    yield from cautions(result.notices, words)


def findings(result: PerMarker, words: Translator) -> Iterator[Text]:
    totals = {each.markers[0]: each.cases + each.controls for each in result.singly}
    if len(totals) > _MOST_NAMED:
        yield words("per_marker.findings.range", low=min(totals.values()), high=max(totals.values()))
    else:
        counts = (
            words("per_marker.findings.of", total=total, marker=marker_name(each)) for each, total in totals.items()
        )
        yield words("per_marker.findings.each", counts=words.listing(counts))
