"""The tests of whole curves, in words and a table."""

from collections.abc import Iterator, Sequence

from rocwise.analyses.common.bootstrap_phrases import adjusted_p
from rocwise.analyses.common.brevity import how_many, most_in_prose
from rocwise.analyses.common.pairs import compared_note
from rocwise.analyses.common.phrases import cautions, marker_name
from rocwise.analyses.venkatraman.results import CurveTest, CurveTests
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, join, name
from rocwise.i18n import Translator
from rocwise.stats.resampling import BootstrapSpec

_MOST_IN_PROSE = 10


def blocks(result: CurveTests, words: Translator) -> Iterator[Block]:
    if result.permutations is not None and result.tests:
        yield _table(result, result.permutations, result.tests, words)
    yield from cautions(result.notices, words)


def _table(result: CurveTests, plan: BootstrapSpec, rows: Sequence[CurveTest], words: Translator) -> ReportTable:
    named = [*[words("common.marker")] * (not result.is_paired), words("comparison.pair")]
    body = [
        [
            *([marker_name(row.family.marker)] if row.family.marker else []),
            words("whole_curves.against", first=row.first.label, second=row.second.label),
            words.style.fine(row.distance),
            *map(words.style.p_value, (row.p, row.p_holm)),
        ]
        for row in rows
    ]
    notes = [
        words("whole_curves.note", permutations=plan.resamples),
        compared_note(len(rows[0].family.sides), words),
    ]
    return ReportTable(
        words(f"whole_curves.{result.key}.title"),
        [*named, words("whole_curves.distance"), words.style.p_head, words("comparison.p_holm")],
        body,
        join(notes),
        guide="comparing",
        name=result.key,
        worded=tuple(range(1, len(named))),
    )


def findings(result: CurveTests, words: Translator) -> Iterator[Text]:
    rows, level = result.tests, 1 - result.confidence
    if len(rows) > most_in_prose(result.scope, _MOST_IN_PROSE, words):
        differing = how_many(sum(row.p_holm < level for row in rows), words)
        yield words("whole_curves.many", total=len(rows), differing=differing)
        return
    for row in rows:
        yield words(
            f"whole_curves.{result.key}.{'differ' if row.p_holm < level else 'unclear'}",
            marker=marker_name(row.family.marker) if row.family.marker else (),
            first=name(row.first.label),
            second=name(row.second.label),
            p=adjusted_p(row.p_holm, len(row.family.sides) - 1, words),
        )


def methods(result: CurveTests, words: Translator) -> Iterator[Text]:
    if (plan := result.permutations) is not None and result.tests:
        yield words(f"whole_curves.{result.key}.methods", permutations=plan.resamples, seed=str(plan.seed))
        yield from [words("whole_curves.by_subject")] * (plan.sample.clusters is not None)
        yield from [words("resampling.methods.holm")] * (len(result.tests[0].family.sides) > 2)
