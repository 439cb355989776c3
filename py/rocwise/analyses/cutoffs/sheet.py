"""The spreadsheet of every threshold."""

import numpy as np

from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.document import numerals
from rocwise.document.blocks import Sheet
from rocwise.i18n import Translator
from rocwise.stats.accuracy import CELLS, MEASURES


def threshold_sheet(table: ThresholdTable, words: Translator) -> Sheet:
    marker, with_intervals = table.marker, table.has_intervals
    names = [words.plain(f"common.{measure}") for measure in MEASURES]
    level = numerals.percent(table.confidence)
    rates = [
        head
        for name in names[:2]
        for head in [
            name,
            *(words.plain(f"thresholds.{end}", measure=name, level=level) for end in ("low", "high") if with_intervals),
        ]
    ]
    head = [
        words.plain(f"thresholds.head.{marker.direction}"),
        *(cell.upper() for cell in CELLS),
        *rates,
        "J",
        *names[2:],
    ]
    formats = ["General", *["#,##0"] * len(CELLS), *[".000"] * (len(rates) + 3), "0.00", "0.00"]
    return Sheet(marker.label, head, formats, len(table), lambda *ends: np.vstack([*table.columns(*ends).values()]).T)
