"""The band of each difference, in a figure and in words."""

from collections.abc import Iterator

from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.pairs import compared_note
from rocwise.analyses.common.phrases import cautions, pair_names
from rocwise.analyses.common.roc_chart import fpr_axis
from rocwise.analyses.difference_band.results import BandedPair, DifferenceBands
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, Paragraph
from rocwise.document.figure import Axis, Band, Boxes, Chart, Key, Line, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Translator
from rocwise.stats.bands import Lead

_HALF_A_STEP = 0.005


def blocks(result: DifferenceBands, words: Translator) -> Iterator[Block]:
    if pairs := result.pairs:
        low, high = min(0, *(pair.band.low.min() for pair in pairs)), max(0, *(pair.band.high.max() for pair in pairs))
        up = axis(words.plain("bands.difference_band.axis"), float(low), float(high), leading_zero=False)
        yield Group([_figure(result, pair, up, words) for pair in pairs])
        notes = [words("bands.difference_band.note"), compared_note(len(result.scope.markers), words)]
        yield Paragraph(join(notes), "note")
    yield from cautions(result.notices, words)


def _figure(result: DifferenceBands, pair: BandedPair, up: Axis, words: Translator) -> Figure:
    rates, difference, low, high = (values.tolist() for values in pair.band)
    marks: list[Mark] = [
        Boxes(
            [lead.start - _HALF_A_STEP], [up.low], [lead.end + _HALF_A_STEP], [up.high], pair.leader(lead).index, 0.16
        )
        for lead in pair.band.leads
    ]
    marks += [Band(rates, low, high, "guide", 0.3), Line([0, 1], [0, 0], "guide"), Line(rates, difference, "ink")]
    legend = [Key(words.plain("bands.simultaneous", level=numerals.percent(result.confidence)), "guide", "box")]
    legend += [
        Key(words.plain("bands.difference_band.ahead", marker=leader.label), leader.index, "box")
        for leader in dict.fromkeys(map(pair.leader, pair.band.leads))
    ]
    return Figure(
        words("bands.difference_band.title", **pair_names(pair.first, pair.second)),
        Chart(fpr_axis(words), up, marks, legend, aspect=0.62, of_markers=True),
        guide="dominance",
        name=f"difference_band_{pair.first.name}_{pair.second.name}",
    )


def lead_range(lead: Lead, words: Translator) -> Text:
    start, end = (words.style.round_rate(each) for each in (lead.start, lead.end))
    return start if lead.start == lead.end else words("bands.difference_band.stretch", start=start, end=end)


def findings(result: DifferenceBands, words: Translator) -> Iterator[Text]:
    for pair in result.pairs:
        if not pair.band.leads:
            yield words("bands.difference_band.no_lead", **pair_names(pair.first, pair.second))
        for leader, other in ((pair.first, pair.second), (pair.second, pair.first)):
            if leads := [lead for lead in pair.band.leads if pair.leader(lead) == leader]:
                yield words(
                    "bands.difference_band.lead",
                    **pair_names(leader, other),
                    rates=[lead_range(lead, words) for lead in leads],
                    count=sum(len({lead.start, lead.end}) for lead in leads),
                )


def methods(result: DifferenceBands, words: Translator) -> Iterator[Text]:
    if (plan := result.bootstrap) is not None:
        yield plan_sentence(plan, words)
        yield words("bands.difference_band.methods", level=numerals.percent(result.confidence))
