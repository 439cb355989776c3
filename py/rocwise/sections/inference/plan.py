"""Plan a study: its size, or the power or precision of a given size."""

from collections.abc import Iterator

import numpy as np

from rocwise.document import apa
from rocwise.document.axes import axis, unit_axis
from rocwise.document.blocks import Block, Control, Controls, Figure, Group, Heading, Paragraph, Table
from rocwise.document.figure import Chart, Dots, Key, Line, Mark
from rocwise.document.text import Text, formula, join, plain, printable
from rocwise.document.text import name as user_text
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution, control
from rocwise.sections.inference import sizing
from rocwise.sections.inference.sizing import Sizes, attained, is_given, is_test
from rocwise.sections.section import Record, Tool
from rocwise.settings.options import own_settings
from rocwise.settings.plan import PlanOptions, plus_or_minus

_FOLDS = {
    "known": ("cases", "controls"),
    "method": ("alpha", "alternative", "confidence", "variance", "interval"),
}


def _form(options: PlanOptions, words: Words) -> Iterator[Block]:
    used, folded = sizing.used_options(options), [name for names in _FOLDS.values() for name in names]
    yield Controls([_control(options, words, name) for name in used if name not in folded])
    for title, names in _FOLDS.items():
        controls = Controls([control(options, words, name) for name in names if name in used])
        yield Group([controls], "fold", words(f"plan.fold.{title}"))


def _control(options: PlanOptions, words: Words, setting: str) -> Control:
    made = control(options, words, setting)
    if setting == "width":
        return made._replace(value=plain(plus_or_minus(options.width)))
    return made._replace(placeholder=str(sizing.expected_rates(options).get(setting, "")))


def _blocks(options: PlanOptions, words: Words) -> Iterator[Block]:
    sizes = sizing.planned(options)
    slots = _slots(options, sizes, words)
    answer = f"given.{'power' if is_test(options) else options.goal}" if is_given(options) else "needed"
    yield Paragraph(words(f"plan.lead.{answer}", **slots), "lead")
    if (sizes if is_given(options) else sizing.needed(options)).smallest < sizing.LEAST_PLANNED:
        yield caution(Notice("plan.small" if is_given(options) else "plan.raised", least=sizing.LEAST_PLANNED), words)
    yield _table(options, sizes, words)
    yield _figure(options, sizes, words)
    yield Heading(words("plan.protocol"))
    yield Paragraph(_protocol(options, slots, words), "prose")


def _unused(options: PlanOptions) -> list[str]:
    """Settings that a saved plan kept from another goal. As keywords they would have been refused."""
    return [name for name in options.to_dict() if name in own_settings(PlanOptions) and not options.uses(name)]


def _shown(measure: str, value: float) -> Text:
    if measure != "power":
        return apa.proportion(value)
    return apa.percent(min(value, 0.999), 1)  # no study is certain to succeed


def _assumed(value: float) -> Text:
    return apa.proportion(value, max(len(f"{value:.6f}".rstrip("0")) - 2, 2))


def _width_phrase(width: float, words: Words) -> Text:
    return words("plan.wide", width=apa.proportion(width), half=formula("±" + plain(apa.proportion(width / 2))))


def _sample_kind(options: PlanOptions, sizes: Sizes) -> str:
    if not all(sizes):
        return "cases" if sizes.cases else "controls"
    return "two" if options.goal == "independent" else "one"


def _slots(options: PlanOptions, sizes: Sizes, words: Words) -> dict[str, Text]:
    assumed = ("auc", "null_auc", "second_auc", "correlation", "alpha")
    slots = {name: _assumed(getattr(options, name)) for name in assumed}
    measures = attained(options, sizes.cases, sizes.controls)
    if is_test(options):
        slots["power"] = _shown("power", measures["power"])
    elif options.goal == "width":
        slots["width"] = _width_phrase(measures["width"], words)
    else:
        slots["widths"] = words.listing(
            words(f"plan.rate.{name}", rate=_assumed(rate), width=_width_phrase(measures[f"{name}_width"], words))
            for name, rate in sizing.expected_rates(options).items()
        )
    slots["sample"] = words(
        f"plan.sample.{_sample_kind(options, sizes)}",
        cases=sizes.cases,
        controls=sizes.controls,
        total=sizing.total(options, sizes.cases, sizes.controls),
    )
    return slots | {"level": apa.percent(options.confidence), "test": words(f"plan.test.{options.alternative}")}


def _protocol(options: PlanOptions, slots: dict[str, Text], words: Words) -> Text:
    if is_test(options) and not is_given(options):
        slots = {**slots, "power": words("plan.at_least", power=apa.percent(options.power))}
    if options.goal == "accuracy":
        method = str(options.interval)
    else:
        method = f"{options.variance}.{options.goal if options.goal in ('paired', 'independent') else 'one'}"
    sentences = [words(f"plan.sentence.{options.goal}", **slots), words(f"plan.method.{method}")]
    if options.prevalence is not None and "prevalence" in sizing.used_options(options):
        sentences.append(words("plan.sentence.prevalence", prevalence=apa.percent(options.prevalence)))
    return join(sentences)


def _table(options: PlanOptions, own: Sizes, words: Words) -> Table:
    rows = sizing.alternatives(options)
    cases, controls = np.array([(sizes.cases, sizes.controls) for sizes in rows], dtype=float).T
    measures = attained(options, cases, controls)
    counts = {"plan.total": sizing.total(options, cases, controls), "common.cases": cases, "common.controls": controls}
    if not all(own):
        counts = {key: counts[key] for key in ("common.cases", "common.controls") if counts[key].any()}
    columns = [map(apa.count, column) for column in counts.values()]
    shown = [[_shown(name, value) for value in values.tolist()] for name, values in measures.items()]
    note = "independent" if options.goal == "independent" else "power" if is_test(options) else "width"
    return Table(
        words("plan.table.power" if is_test(options) else "plan.table.width"),
        [words(key) for key in counts] + [words(f"plan.measure.{name}") for name in measures],
        list(zip(*columns, *shown, strict=True)),
        words(f"plan.note.{note}", level=apa.percent(options.confidence)),
        guide="planning",
        name="sample_sizes",
        highlighted=rows.index(own),
    )


def _figure(options: PlanOptions, own: Sizes, words: Words) -> Figure:
    own_total, kind = sizing.total(options, own.cases, own.controls), "power" if is_test(options) else "width"
    x = axis(words.plain("plan.total"), 0, 2 * own_total)
    smallest = min(max(2 / own.smallest, 0.05 if is_test(options) else 0.2), 1)
    scales = np.geomspace(smallest, x.high / own_total, 60)
    totals, curves = (scales * own_total).tolist(), attained(options, scales * own.cases, scales * own.controls)
    target = getattr(options, kind)
    marks: list[Mark] = [] if is_given(options) else [Line([x.low, x.high], [target, target], "guide")]
    for style, (name, at_own) in enumerate(attained(options, own.cases, own.controls).items()):
        heights = curves[name].tolist()
        tips = [
            words.plain("plan.tip", total=round(total), measure=words(f"plan.measure.{name}"), value=_shown(name, y))
            for total, y in zip(totals, heights, strict=True)
        ]
        marks += [Line(totals, heights, style, tips), Dots([own_total], [float(at_own)], style)]
    label, widest = words.plain(f"plan.measure.{kind}"), max(float(values[0]) for values in curves.values())
    y = unit_axis(label) if is_test(options) else axis(label, 0, min(widest, 1), leading_zero=False)
    legend = [Key(words.plain(f"plan.measure.{name}"), style) for style, name in enumerate(curves)]
    return Figure(
        user_text(options.figure_title) if options.figure_title else words(f"plan.figure.{kind}"),
        Chart(x, y, marks, legend if len(legend) > 1 else (), aspect=0.6, title=printable(options.figure_title or "")),
        words("plan.figure.given" if is_given(options) else "plan.figure.needed"),
        guide="planning",
        name=kind,
    )


def _record(options: PlanOptions) -> Record:
    def entry(sizes: Sizes) -> Record:
        counts = {"cases": sizes.cases, "controls": sizes.controls}
        return {**counts, "total": sizing.total(options, **counts), **attained(options, **counts)}

    assumptions = {name: getattr(options, name) for name in sizing.used_options(options)}
    if options.goal == "accuracy":
        assumptions |= sizing.expected_rates(options)
    return {
        **entry(sizing.planned(options)),
        **({} if is_given(options) else sizing.needed(options)._asdict()),
        "assumptions": assumptions,
        "unused": _unused(options),
        "alternatives": [entry(sizes) for sizes in sizing.alternatives(options)],
    }


TOOL = Tool("plan", PlanOptions, _form, _blocks, _record)
