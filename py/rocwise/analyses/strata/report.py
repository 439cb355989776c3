"""The interval likelihood ratios, in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.measures import ratio_cell, ratio_phrase
from rocwise.analyses.common.phrases import cautions, marker_name, with_unit
from rocwise.analyses.cutoffs.report import in_set
from rocwise.analyses.strata.results import MarkerStrata, Strata, Stratum
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator

_MOST_IN_PROSE = 3


def band_name(marker: Marker, band: Stratum, words: Translator) -> Text:
    """Such as "< 10", "10 to < 20" or "≥ 20"; for whole values "10–19", and for named levels their names."""
    low, high = band.low, band.high
    if levels := marker.source.levels:
        held = [level for place, level in enumerate(levels, start=1) if low <= place < high]
        if len(held) > 2:
            return words("strata.levels", first=held[0], last=held[-1])
        return join(map(name, held), ", ") or formula(numerals.UNDEFINED)
    if marker.is_whole and not marker.is_share:
        lowest, highest = sorted(marker.curve.scores[[0, -1]].tolist())
        first, last = math.ceil(max(low, lowest)), math.ceil(min(high, highest + 1)) - 1
        if first == last:
            return with_unit(numerals.exact(first), marker.unit)
        if 0 <= first < last and math.isfinite(high - low):
            return with_unit(numerals.exact(first) + formula("–") + numerals.exact(last), marker.unit)
    if math.isinf(low):
        return with_unit(formula("< ") + _limit(marker, high), marker.unit)
    if math.isinf(high):
        return with_unit(formula("≥ ") + _limit(marker, low), marker.unit)
    return words("strata.between", low=_limit(marker, low), high=with_unit(_limit(marker, high), marker.unit))


def _limit(marker: Marker, limit: float) -> Text:
    return numerals.percent(limit) if marker.is_share else numerals.exact(limit)


def blocks(result: Strata, words: Translator) -> Iterator[Block]:
    head = [words("common.marker"), words("strata.head.band"), words.group("cases"), words.group("controls")]
    head.append(words("strata.head.ratio"))
    rows = [row for found in result.markers for row in _rows(found, words)]
    notes = [words("strata.note", level=numerals.percent(result.confidence))]
    notes += [words("measures.empty_cell")] * result.has_empty_cell
    title = in_set(result, words("strata.title"), words)
    yield ReportTable(title, head, rows, join(notes), guide="bedside", name="strata", worded=(1,))
    yield from cautions(result.notices, words)


def _rows(found: MarkerStrata, words: Translator) -> Iterator[list[Text]]:
    marker, strata = found
    cases, controls = sum(each.cases for each in strata), sum(each.controls for each in strata)
    for each in strata:
        counts = _share(each.cases, cases), _share(each.controls, controls)
        yield [marker_name(marker), band_name(marker, each, words), *counts, ratio_cell(each.lr, words)]


def _share(count: int, total: int) -> Text:
    return numerals.count(count) + formula(" (") + numerals.percent(count / total, 1) + formula(")")


def findings(result: Strata, words: Translator) -> Iterator[Text]:
    """The two end bands, which are the ones that rule in and rule out."""
    if len(result.markers) > _MOST_IN_PROSE:
        yield words("strata.findings.many", total=len(result.markers))
        return
    for marker, strata in result.markers:
        held = [each for each in strata if each.cases + each.controls]
        slots = {}
        for end, band in (("lowest", held[0]), ("highest", held[-1])):
            slots[end] = band_name(marker, band, words)
            slots[f"{end}_ratio"] = ratio_phrase(band.lr, result.confidence, words)
        yield words("strata.findings.ends", marker=marker_name(marker), **slots)


def methods(result: Strata, words: Translator) -> Iterator[Text]:
    yield words("strata.methods")
    yield from [words("measures.methods.empty_cell")] * result.has_empty_cell
