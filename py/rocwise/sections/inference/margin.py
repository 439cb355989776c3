"""Non-inferiority and equivalence of each marker to a comparator."""

from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Figure, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Fix, InputError, Notice
from rocwise.sections.controls import caution
from rocwise.sections.core.areas import significance_level
from rocwise.sections.inference.forest import ForestRow, forest
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import ci_head, marker_name
from rocwise.stats.hypotheses import MarginTest, margin_tests
from rocwise.stats.intervals import Estimate
from rocwise.study import Marker


def _comparator(analysis: Analysis) -> Marker:
    name = analysis.settings.comparator
    if name is None:  # the verdict turns on which marker is the established one, and their order does not say
        answers = [
            Fix("margin.against", {"comparator": each.name}, {"marker": analysis.label(each)})
            for each in analysis.markers
        ]
        raise InputError("margin.which_comparator", *answers)
    return analysis.study.marker(name)


def _tests(analysis: Analysis) -> list[tuple[Marker, MarginTest]]:
    settings = analysis.settings
    assert settings.margin is not None
    if len(analysis.markers) < 2:
        raise InputError("margin.one_marker")
    areas, place = [analysis.area(marker) for marker in analysis.markers], _comparator(analysis).index
    claim = settings.margin, settings.margin_test, settings.confidence
    tests = margin_tests(areas, analysis.covariance, place, *claim)
    return [(analysis.markers[test.marker], test) for test in tests]


def _slots(analysis: Analysis) -> dict[str, Text]:
    return {
        "comparator": marker_name(analysis, _comparator(analysis)),
        "margin": apa.proportion(analysis.settings.margin or 0),
        "alpha": significance_level((1 - analysis.settings.confidence) / 2),
    }


def _verdict(test: MarginTest) -> str:
    return "untested" if test.se == 0 else "shown" if test.is_shown else "not_shown"


def _ci_head(analysis: Analysis, words: Words) -> Text:
    head = ci_head(analysis.settings.confidence, words)
    return words("margin.simultaneous", ci=head) if len(analysis.markers) > 2 else head


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    tests, slots, claim = _tests(analysis), _slots(analysis), analysis.settings.margin_test
    is_adjusted = len(tests) > 1
    head = [
        words("common.marker"),
        words("comparison.difference"),
        _ci_head(analysis, words),
        formula("z", italic=True),
    ]
    head += [words("margin.p"), *[words("margin.p_bonferroni")] * is_adjusted, words("margin.verdict")]
    rows = [
        [
            *(marker_name(analysis, marker), apa.proportion(test.difference), apa.interval(test.ci)),
            *(apa.number(test.z), apa.p_value(test.p), *[apa.p_value(test.p_bonferroni)] * is_adjusted),
            words(f"margin.{_verdict(test)}"),
        ]
        for marker, test in tests
    ]
    title = words(f"margin.{claim}.title", **slots)
    note = join([words(f"margin.{claim}.note", **slots), *_adjustment(analysis, words)])
    yield Table(title, head, rows, note, guide="comparing", name="margin_tests", worded=(len(head) - 1,))
    for marker, test in tests:
        if test.se == 0:
            yield caution(_untested(analysis, marker), words)
    margin = analysis.settings.margin or 0
    chart = forest(
        [ForestRow(analysis.label(marker), Estimate(test.difference, test.ci), marker.index) for marker, test in tests],
        words.plain("margin.axis"),
        [-margin, margin] if claim == "equivalence" else [-margin],
    )
    note = words(f"margin.{claim}.figure_note", ci=_ci_head(analysis, words))
    yield Figure(words("margin.figure", **slots), chart, note, guide="comparing", name="margin")


def _untested(analysis: Analysis, marker: Marker) -> Notice:
    return Notice("comparison.no_variance", first=analysis.label(marker), second=analysis.label(_comparator(analysis)))


def _adjustment(analysis: Analysis, words: Words) -> Iterator[Text]:
    if len(analysis.markers) > 2:
        yield words("margin.adjustment", tests=len(analysis.markers) - 1)


def _test_phrase(test: MarginTest, tests: int, words: Words) -> Text:
    parts = [apa.equation("z", apa.number(test.z)), words("margin.one_sided", p=apa.p_equation(test.p))]
    parts += [words("margin.adjusted", p=apa.p_equation(test.p_bonferroni))] * (tests > 1)
    return join(parts, ", ")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    tests = _tests(analysis)
    for marker, test in tests:
        if test.se == 0:
            yield _untested(analysis, marker).text(words)
            continue
        yield words(
            f"margin.{analysis.settings.margin_test}.{_verdict(test)}",
            **_slots(analysis),
            marker=marker_name(analysis, marker),
            difference=apa.proportion(test.difference),
            ci=join([_ci_head(analysis, words), apa.interval(test.ci)]),
            test=_test_phrase(test, len(tests), words),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words(f"margin.{analysis.settings.margin_test}.methods", **_slots(analysis))
    yield words("margin.interval.delong" if analysis.settings.interval == "delong" else "margin.interval.recovered")
    yield from _adjustment(analysis, words)


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if is_reported:
        settings = analysis.settings
        shared = {"comparator": _comparator(analysis).name, "test": settings.margin_test, "margin": settings.margin}
        record["margin_tests"] = [{**test._asdict(), "marker": each.name, **shared} for each, test in _tests(analysis)]


SECTION = Section(
    "margin",
    "inference",
    _blocks,
    applies=lambda analysis: analysis.settings.margin is not None,
    controls=("margin", "margin_test", "comparator"),
    findings=_findings,
    methods=_methods,
    record=_record,
)
