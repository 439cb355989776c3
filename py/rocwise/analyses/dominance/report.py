"""Dominance between a study's markers, in words, tables and figures."""

from collections.abc import Iterator

from rocwise.analyses.common.pairs import compared_note
from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.difference_band.report import lead_range
from rocwise.analyses.difference_band.results import BandedPair, DifferenceBands
from rocwise.analyses.dominance.gap import gap_figure, lead_table
from rocwise.analyses.dominance.results import CurveDominance, CurvePair
from rocwise.analyses.dominance.verdicts import details, sample_verdicts, verdict_table
from rocwise.data.study import Marker
from rocwise.document.blocks import Block, Group, Paragraph
from rocwise.document.text import Text, join
from rocwise.i18n import Translator

_MOST_LEADS = 10
_MOST_IN_FULL = 10  # pairs that an export draws
_MOST_IN_PROSE = 3


def blocks(result: CurveDominance, words: Translator) -> Iterator[Block]:
    yield from all_verdicts(result, words)
    for pair in result.pairs[:_MOST_IN_FULL]:
        yield from pair_blocks(result, pair, words)
    if len(result.pairs) > _MOST_IN_FULL:
        yield Paragraph(words("dominance.drawn", shown=_MOST_IN_FULL, total=len(result.pairs)), "note")
    yield from cautions(result.notices, words)


def all_verdicts(result: CurveDominance, words: Translator) -> Iterator[Block]:
    if len(result.pairs) > 1:
        yield verdict_table(result.pairs, words, compared_note(len(result.scope.markers), words))


def pair_blocks(result: CurveDominance, pair: CurvePair, words: Translator) -> Iterator[Block]:
    yield Paragraph(sample_verdicts([pair], words), "lead")
    yield Paragraph(details(pair, words))
    if pair.leads.verdict == "equal":
        return
    banded = None
    if result.bands is not None:
        banded = result.bands.between(pair.first.name, pair.second.name)
        yield Paragraph(_noise(result.bands, banded, words), "advice" if banded is None else "body")
    figure = gap_figure(pair, words, banded and banded.band, result.confidence)
    yield Group([figure, lead_table(pair, words, _MOST_LEADS)])


def _noise(bands: DifferenceBands, banded: BandedPair | None, words: Translator) -> Text:
    if banded is None:
        return words("resampling.off" if bands.bootstrap is None else "dominance.noise.no_band")
    if not banded.band.leads:
        return words("dominance.noise.none")
    ranges: dict[Marker, list[Text]] = {}
    for lead in banded.band.leads:
        ranges.setdefault(banded.leader(lead), []).append(lead_range(lead, words))
    said = (words("dominance.noise.lead", leader=each.label, ranges=own) for each, own in ranges.items())
    return join([*said, words("dominance.noise.elsewhere")])


def findings(result: CurveDominance, words: Translator) -> Iterator[Text]:
    pairs = result.pairs
    if len(pairs) <= _MOST_IN_PROSE:
        yield sample_verdicts(pairs, words)
        return
    verdicts = [pair.leads.verdict for pair in pairs]
    crossed, equal = verdicts.count("cross"), verdicts.count("equal")
    yield words(
        "dominance.many", total=len(pairs), dominated=len(pairs) - crossed - equal, crossed=crossed, equal=equal
    )


def methods(result: CurveDominance, words: Translator) -> Iterator[Text]:
    yield words("dominance.methods")
