"""Fagan's (1975) nomogram: a straight line from the pre-test probability, through the ratio, to the post-test one.

Heights are log odds. The left scale runs downwards and the right one upwards, so that a line crosses the middle at
half the log of the likelihood ratio.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from rocwise.analyses.common.phrases import ci_head
from rocwise.analyses.post_test.results import PostTest
from rocwise.document import numerals
from rocwise.document.blocks import Figure
from rocwise.document.figure import Axis, Chart, Dots, Key, Labels, Line, Mark, Segments
from rocwise.document.text import Text, join, plain
from rocwise.i18n import Percent, Translator
from rocwise.stats.intervals import Estimate

_LEFT, _MIDDLE, _RIGHT = 0.0, 0.5, 1.0
_TICK, _MARGIN = 0.018, 0.22
_FEWEST_DECADES, _MOST_DECADES = 3, 6


def percent_cell(probability: Estimate, words: Translator) -> Text:
    """A percentage in every house style, as it is used at the bedside."""
    style = words.style
    return style.cell(percent(probability.value), style.interval(probability.ci, form=percent))


def percent(probability: float, _places: int = 1) -> Text:
    """With as many places as tell a small risk from none."""
    rarer = 100 * min(probability, 1 - probability)
    return numerals.percent(probability, min(-math.floor(math.log10(rarer)), 4) if 0 < rarer < 0.1 else 1)


def result_name(found: PostTest, words: Translator) -> Text:
    return words(f"post_test.result.{found.result}")


def nomogram(
    test: Text,
    pre_test: Percent,
    results: Sequence[PostTest],
    confidence: float,
    words: Translator,
    named: Callable[[PostTest, Translator], Text] = result_name,
) -> Figure:
    start = -_height(pre_test.value)
    drawn = [(each, ratio) for each in results if 0 < (ratio := _drawn_ratio(each.lr)) < math.inf]
    ends = [math.log(ratio) - start for _, ratio in drawn]
    furthest = max(map(abs, [start, *ends])) / math.log(10)
    decades = min(max(math.ceil(furthest - 0.01), _FEWEST_DECADES), _MOST_DECADES)
    top = decades * math.log(10)
    marks, legend = list(_scales(decades, words)), []
    for style, ((each, _), end) in enumerate(zip(drawn, ends, strict=True)):
        reached = min(max(end, -top), top)
        across = 1.0 if reached == end else (reached - start) / (end - start)
        marks += [Line([_LEFT, across], [start, reached], style), Dots([across], [reached], style)]
        label, detail = named(each, words), percent_cell(each.probability, words)
        legend.append(Key(plain(label, rtl=words.rtl), style, detail=plain(detail)))
    marks.append(Dots([_LEFT], [start], "ink"))
    chart = Chart(
        Axis("", _LEFT - _MARGIN, _RIGHT + _MARGIN, ()),
        Axis("", -1.05 * top, 1.3 * top, ()),
        marks,
        legend,
        aspect=1.35,
        legend_title=words.plain("post_test.figure.legend", ci=ci_head(confidence, words)),
    )
    notes = [words("post_test.figure.note", pre_test=pre_test)]
    notes += [words("post_test.figure.at_limit")] * any(ratio != each.lr.value for each, ratio in drawn)
    title = words("post_test.figure.named", marker=test) if test else words("post_test.figure.title")
    return Figure(title, chart, join(notes), guide="bedside", name="nomogram")


def _height(probability: float) -> float:
    return math.log(probability / (1 - probability))


def _drawn_ratio(ratio: Estimate) -> float:
    """A ratio of 0 or infinity is off the scale, so its finite limit stands for it."""
    return ratio.ci.high if ratio.value == 0 else ratio.ci.low if ratio.value == math.inf else ratio.value


def _scales(decades: int, words: Translator) -> Iterator[Mark]:
    top = decades * math.log(10)
    steps = (1, 2, 5) if decades == _FEWEST_DECADES else (1,)
    small = [float(f"{step}e-{power}") for power in range(2, decades + 1) for step in steps]
    small += [0.1, 0.2, 0.3] if decades == _FEWEST_DECADES else [0.1]
    probabilities = [0.5, *small, *(1 - each for each in small)]
    heights = [_height(each) for each in probabilities]
    labels = [plain(numerals.exact(round(100 * each, 8))) for each in probabilities]
    # Whole powers of ten come first, since a label that would cover an earlier one is left out.
    multiples = (1, 3) if decades == _FEWEST_DECADES else (1,)
    ratios = [float(f"{step}e{power}") for step in multiples for power in range(-3, 3 + (step == 1))]
    yield Segments([_LEFT, _MIDDLE, _RIGHT], [-top] * 3, [_LEFT, _MIDDLE, _RIGHT], [top] * 3)
    yield from _ticks(_LEFT, [-each for each in heights], labels, -1)
    yield from _ticks(_RIGHT, heights, labels, 1)
    yield from _ticks(_MIDDLE, [math.log(each) / 2 for each in ratios], [f"{each:g}" for each in ratios], 1)
    titles = [words.plain(f"post_test.figure.scale.{key}") for key in ("pre_test", "ratio", "post_test")]
    yield Labels([_LEFT, _MIDDLE, _RIGHT], [1.17 * top] * 3, titles)


def _ticks(x: float, heights: list[float], labels: list[str], side: int) -> Iterator[Mark]:
    total = len(heights)
    yield Segments([x] * total, heights, [x + side * _TICK] * total, heights)
    yield Labels([x + 2 * side * _TICK] * total, heights, labels, anchor="start" if side > 0 else "end")
