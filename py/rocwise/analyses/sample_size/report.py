"""The plan as an answer, a table, a figure and a sentence for the protocol."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.sample_size.results import SampleSize, StudySize
from rocwise.document import numerals
from rocwise.document.axes import axis, unit_axis
from rocwise.document.blocks import Block, Figure, Heading, Paragraph, ReportTable
from rocwise.document.figure import Chart, Dots, Key, Line, Mark
from rocwise.document.text import Text, formula, join, plain, printable
from rocwise.document.text import name as user_text
from rocwise.i18n import Translator
from rocwise.settings.sample_size import SampleSizeOptions


def blocks(result: SampleSize, words: Translator) -> Iterator[Block]:
    slots = _slots(result, words)
    answer = "needed" if result.needed else f"given.{'power' if result.is_test else result.options.goal}"
    yield Paragraph(words(f"plan.lead.{answer}", **slots), "lead")
    yield from cautions(result.notices, words)
    yield _table(result, words)
    yield _figure(result, words)
    yield Heading(words("plan.protocol"))
    yield Paragraph(_protocol(result, slots, words), "prose")


def _shown(measure: str, value: float, words: Translator) -> Text:
    if measure != "power":
        return words.style.proportion(value)
    return numerals.percent(min(value, 0.999), 1)  # no study is certain to succeed


def _assumed(value: float, words: Translator) -> Text:
    return words.style.proportion(value, max(len(f"{value:.6f}".rstrip("0")) - 2, 2))


def _width_phrase(width: float, words: Translator) -> Text:
    return words(
        "plan.wide", width=words.style.proportion(width), half=formula("±" + plain(words.style.proportion(width / 2)))
    )


def _sample_kind(options: SampleSizeOptions, sizes: StudySize) -> str:
    if not (sizes.cases and sizes.controls):
        return "cases" if sizes.cases else "controls"
    return "two" if options.goal == "independent" else "one"


def _slots(result: SampleSize, words: Translator) -> dict[str, Text]:
    options, sizes = result.options, result.planned
    assumed = ("auc", "null_auc", "second_auc", "correlation", "alpha")
    slots = {name: _assumed(getattr(options, name), words) for name in assumed}
    measures = sizes.attained
    if result.is_test:
        slots["power"] = _shown("power", measures["power"], words)
    elif options.goal == "width":
        slots["width"] = _width_phrase(measures["width"], words)
    else:
        slots["widths"] = words.listing(
            words(
                f"plan.rate.{name}", rate=_assumed(rate, words), width=_width_phrase(measures[f"{name}_width"], words)
            )
            for name, rate in result.expected_rates.items()
        )
    slots["sample"] = words(
        f"plan.sample.{_sample_kind(options, sizes)}",
        cases=sizes.cases,
        controls=sizes.controls,
        total=sizes.total,
    )
    return slots | {"level": numerals.percent(options.confidence), "test": words(f"plan.test.{options.alternative}")}


def _protocol(result: SampleSize, slots: dict[str, Text], words: Translator) -> Text:
    options = result.options
    if result.is_test and result.needed:
        slots = {**slots, "power": words("plan.at_least", power=numerals.percent(options.power))}
    if options.goal == "accuracy":
        method = str(options.interval)
    else:
        method = f"{options.variance}.{options.goal if options.goal in ('paired', 'independent') else 'one'}"
    sentences = [words(f"plan.sentence.{options.goal}", **slots), words(f"plan.method.{method}")]
    if options.prevalence is not None and options.uses("prevalence"):
        sentences.append(words("plan.sentence.prevalence", prevalence=numerals.percent(options.prevalence)))
    return join(sentences)


def _table(result: SampleSize, words: Translator) -> ReportTable:
    options, own = result.options, result.planned
    counts = {key: f"common.{key}" for key in ("cases", "controls") if getattr(own, key)}
    counts = {"total": "plan.total", **counts} if len(counts) > 1 else counts
    rows = [
        [numerals.count(getattr(size, key)) for key in counts]
        + [_shown(measure, value, words) for measure, value in size.attained.items()]
        for size in result.alternatives
    ]
    note = "independent" if options.goal == "independent" else "power" if result.is_test else "width"
    return ReportTable(
        words("plan.table.power" if result.is_test else "plan.table.width"),
        [*map(words, counts.values()), *(words(f"plan.measure.{measure}") for measure in own.attained)],
        rows,
        words(f"plan.note.{note}", level=numerals.percent(options.confidence)),
        guide="planning",
        name="sample_sizes",
        highlighted=result.alternatives.index(own),
    )


def _figure(result: SampleSize, words: Translator) -> Figure:
    options, own = result.options, result.planned
    own_total, kind = own.total, "power" if result.is_test else "width"
    x = axis(words.plain("plan.total"), 0, 2 * own_total)
    smallest = min(max(2 / own.smallest, 0.05 if result.is_test else 0.2), 1)
    scales = np.geomspace(smallest, x.high / own_total, 60)
    totals, curves = (scales * own_total).tolist(), result.scaled(scales)
    target = getattr(options, kind)
    marks: list[Mark] = [] if result.needed is None else [Line([x.low, x.high], [target, target], "guide")]
    for style, (name, at_own) in enumerate(own.attained.items()):
        heights = curves[name].tolist()
        tips = [
            words.plain(
                "plan.tip", total=round(total), measure=words(f"plan.measure.{name}"), value=_shown(name, y, words)
            )
            for total, y in zip(totals, heights, strict=True)
        ]
        marks += [Line(totals, heights, style, tips), Dots([own_total], [float(at_own)], style)]
    label, widest = words.plain(f"plan.measure.{kind}"), max(float(values[0]) for values in curves.values())
    y = unit_axis(label) if result.is_test else axis(label, 0, min(widest, 1), leading_zero=False)
    legend = [Key(words.plain(f"plan.measure.{name}"), style) for style, name in enumerate(curves)]
    return Figure(
        user_text(options.figure_title) if options.figure_title else words(f"plan.figure.{kind}"),
        Chart(x, y, marks, legend if len(legend) > 1 else (), aspect=0.6, title=printable(options.figure_title or "")),
        words("plan.figure.given" if result.needed is None else "plan.figure.needed"),
        guide="planning",
        name=kind,
    )
