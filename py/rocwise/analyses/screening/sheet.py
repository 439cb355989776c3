"""The whole ranking, which only a spreadsheet holds."""

import numpy as np

from rocwise.analyses.screening.report import head, higher_group
from rocwise.analyses.screening.results import Screening
from rocwise.document.blocks import Sheet
from rocwise.document.text import plain
from rocwise.i18n import Translator


def every_marker(result: Screening, words: Translator) -> Sheet:
    table, length = result.table, len(result.columns)
    heads = {key: plain(text, rtl=words.rtl) for key, text in head(result, words).items()}
    ranks = np.where(np.arange(length) < result.tested, np.arange(1, length + 1), np.nan)
    columns = [
        (heads["rank"], "0", ranks),
        (plain(words.group("cases")), "0", table.cases),
        (plain(words.group("controls")), "0", table.controls),
        (heads["auc"], "0.000", table.auc),
        (words.plain("screening.sheet.low", ci=heads["ci"]), "0.000", table.low),
        (words.plain("screening.sheet.high", ci=heads["ci"]), "0.000", table.high),
        (heads["p"], "[<0.001]0.00E+00;0.000", table.p),
        (heads["q"], "[<0.001]0.00E+00;0.000", table.q),
    ]
    names, formats, values = zip(*columns, strict=True)

    def texts(start: int, stop: int) -> list[list[str]]:
        return [[each.label, plain(higher_group(each, words))] for each in map(result.marker, range(start, stop))]

    return Sheet(
        words.plain("screening.sheet.name"),
        [heads["marker"], heads["higher"], *names],
        formats,
        length,
        lambda start, stop: np.column_stack([each[start:stop] for each in values]),
        texts,
    )
