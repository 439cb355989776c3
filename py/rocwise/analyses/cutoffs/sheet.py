"""The spreadsheet of every threshold."""

import numpy as np

from rocwise.analyses.common.measures import measure_name
from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.document import numerals
from rocwise.document.blocks import Sheet
from rocwise.document.text import plain
from rocwise.i18n import Translator
from rocwise.stats.accuracy import ALL_MEASURES, CELLS


def threshold_sheet(table: ThresholdTable, words: Translator) -> Sheet:
    marker, with_intervals = table.marker, table.has_intervals
    names = [plain(measure_name(measure, words), rtl=words.rtl) for measure in ALL_MEASURES]
    observed = marker.curve.cases / (marker.curve.cases + marker.curve.controls)
    prevalence = numerals.percent(table.prevalence or float(f"{observed:.3g}"))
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
        *(words.plain("thresholds.at_prevalence", measure=name, prevalence=prevalence) for name in names[2:4]),
        *names[4:],
    ]
    rate, index, ratio = words.style.rate(0.5)[0].number_format, words.style.fine(0.5)[0].number_format, "0.00"
    formats = ["General", *["#,##0"] * len(CELLS), *[rate] * len(rates), index]
    formats += [rate, rate, ratio, ratio, rate, ratio, index]
    return Sheet(marker.label, head, formats, len(table), lambda *ends: np.vstack([*table.columns(*ends).values()]).T)
