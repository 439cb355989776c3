"""The one table that a paper needs: a row for each marker or model, with its AUC and its accuracy at the cut-off."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rocwise.analyses.common.measures import measure_cell
from rocwise.analyses.common.phrases import ci_head, proportion_cell
from rocwise.analyses.result import Record
from rocwise.document import numerals
from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, formula, join, plain
from rocwise.i18n import Translator
from rocwise.stats.accuracy import MEASURES, Accuracy
from rocwise.stats.intervals import NO_INTERVAL, Estimate

_DASH = formula(numerals.UNDEFINED)
_UNKNOWN = Estimate(math.nan, NO_INTERVAL)


class MainRow(NamedTuple):
    """What a row lacks is shown as a dash."""

    label: Text
    n: int
    auc: Estimate | None
    p: float | None
    cutoff: Text = ()
    accuracy: Accuracy | None = None
    note: Text = ()  # stands under the table, once however many rows give it
    marker: str = ""  # its column's name
    is_binary: bool = False  # a yes/no test, whose `cutoff` is its positive result


def table(rows: Sequence[MainRow], confidence: float, words: Translator) -> ReportTable:
    head = [
        words("common.marker"),
        formula("n", italic=True),
        words.style.head(formula("AUC"), ci_head(confidence, words)),
        words.style.p_head,
        words("yes_no.positive_result" if all(row.is_binary for row in rows) else "main_table.cutoff"),
        *(words(f"common.{measure}") for measure in MEASURES),
    ]
    notes = [
        words("main_table.note.intervals", level=numerals.percent(confidence)),
        *dict.fromkeys(row.note for row in rows),
        words("main_table.note.abbreviations"),
    ]
    named = words.group_names[0]
    return ReportTable(
        words("main_table.title.named", condition=named) if named else words("main_table.title.unnamed"),
        head,
        [_cells(row, words) for row in rows],
        join(notes),
        guide="area",
        name="main",
        worded=(4,),
        markers=[row.marker for row in rows],
        results=["", "", "auc", *[""] * (len(head) - 3)],
        is_stacked=True,
    )


def _cells(row: MainRow, words: Translator) -> list[Text]:
    return [
        row.label,
        numerals.count(row.n),
        _DASH if row.auc is None else proportion_cell(row.auc, words),
        _DASH if row.p is None else words.style.p_value(row.p),
        row.cutoff or _DASH,
        *(_DASH if row.accuracy is None else measure_cell(row.accuracy, measure, words) for measure in MEASURES),
    ]


def record(row: MainRow) -> Record:
    """The row's unrounded numbers, for a DataFrame."""
    return {
        "marker": row.marker or plain(row.label),
        "n": row.n,
        "auc": row.auc or _UNKNOWN,
        "p": math.nan if row.p is None else row.p,
        "threshold": getattr(row.accuracy, "threshold", math.nan),
        **{measure: getattr(row.accuracy, measure, _UNKNOWN) for measure in MEASURES},
    }
