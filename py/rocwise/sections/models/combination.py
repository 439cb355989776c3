"""Markers combined by logistic regression, with their performance in unseen participants first."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Figure, Group, Paragraph, Table
from rocwise.document.figure import Key, Mark
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.models.combined import combined, combined_markers, performance
from rocwise.sections.models.risks import is_censored
from rocwise.sections.roc_chart import curve_line, roc_chart
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, number_cell, share_cell, share_phrase
from rocwise.stats.combination import Combination, NestedTest
from rocwise.stats.intervals import Estimate
from rocwise.study import Marker

_PER_MARKER = 10  # members of the smaller group, below which coefficients are unstable (Peduzzi et al., 1996)
_HIGH_INFLATION = 10


def _test_kind(analysis: Analysis) -> str:
    return "likelihood" if analysis.study.sample.clusters is None else "wald"


def _topic(analysis: Analysis) -> str:
    """Where the sentences are that differ when the model is tested in a validation set."""
    return "combination" if analysis.split is None else "combination.split"


def _best_alone(analysis: Analysis) -> Marker:
    training = analysis.training
    return max(combined_markers(training), key=lambda marker: training.area(marker).auc)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    if not _is_asked(analysis):
        yield Paragraph(words("combination.too_few"), "note")
        return
    result = combined(analysis)
    numbers: list[Block] = [
        _performance(analysis, result, words),
        *(caution(each, words) for each in _notices(analysis, result)),
    ]
    yield Group([_figure(analysis, result, words), Group(numbers, "stack")])
    yield _against_each(analysis, result, words)
    yield _coefficients(analysis, result, words)


def _is_asked(analysis: Analysis) -> bool:
    """On screen, one ticked marker is only a step on the way to two."""
    return len(analysis.settings.combine) > analysis.is_live


def _performance(analysis: Analysis, result: Combination, words: Words) -> Table:
    validation, topic = performance(analysis), _topic(analysis)
    rows = [
        [formula("AUC"), share_cell(validation.auc), apa.proportion(result.apparent_auc)],
        [words("calibration.measures.brier"), apa.proportion(validation.brier), apa.proportion(result.apparent_brier)],
    ]
    head = [words("calibration.head.measure"), words(f"{topic}.validated"), words(f"{topic}.apparent")]
    note = words(f"{topic}.performance.note", scheme=_scheme(result, words), level=_level(analysis))
    return Table(words("combination.performance.title"), head, rows, note, guide="combining", name="combination")


def _scheme(result: Combination, words: Words) -> Text:
    return words("combination.scheme", folds=result.validation.folds, count=result.validation.repeats)


def _level(analysis: Analysis) -> Text:
    return apa.percent(analysis.settings.confidence)


def _test_cells(test: NestedTest) -> list[Text]:
    return [apa.number(test.chi2), apa.p_value(test.p)]


def _test_heads(test: NestedTest) -> list[Text]:
    return [formula(f"χ²({test.df})"), formula("p", italic=True)]


def _against_each(analysis: Analysis, result: Combination, words: Words) -> Table:
    rows, topic, together = [], _topic(analysis), performance(analysis).auc.value
    for marker, term in zip(combined_markers(analysis.evaluation), result.terms, strict=True):
        area = analysis.evaluation.area(marker)
        alone, gain = share_cell(Estimate(area.auc, area.ci)), apa.proportion(together - area.auc)
        rows.append([marker_name(analysis, marker), alone, gain, *_test_cells(term.beyond)])
    head = [words("common.marker"), words("combination.each.alone"), words(f"{topic}.each.gain")]
    head += _test_heads(result.terms[0].beyond)
    note = words(f"{topic}.each.note", test=words(f"combination.test.{_test_kind(analysis)}"), level=_level(analysis))
    return Table(words("combination.each.title"), head, rows, note, guide="combining", name="combination_tests")


def _coefficient_cells(value: float, se: float) -> list[Text]:
    """With enough places to show two digits of the standard error, whatever the marker's units."""
    places = min(max(1 - math.floor(math.log10(se)), 3), 20) if 0 < se < 1 else 3
    return [apa.number(value, places), apa.number(se, places)]


def _coefficients(analysis: Analysis, result: Combination, words: Words) -> Table:
    markers = combined_markers(analysis)
    rows = [
        [
            marker_name(analysis, marker),
            *_coefficient_cells(term.coefficient, term.se),
            number_cell(term.odds_ratio),
            *_test_cells(term.added),
        ]
        for marker, term in zip(markers, result.terms, strict=True)
    ]
    rows.append(
        [words("combination.model.constant"), *_coefficient_cells(result.intercept, result.intercept_se), (), (), ()]
    )
    head = [words("combination.model.term"), formula("B", italic=True), formula("SE", italic=True)]
    head += [words("combination.model.odds_ratio"), *_test_heads(result.terms[0].added)]
    test = words(f"combination.test.{_test_kind(analysis)}")
    notes = [words("combination.model.note", test=test, level=_level(analysis))]
    notes += [words("split.training_only")] * (analysis.split is not None)
    if ordinal := [analysis.label(marker) for marker in markers if marker.source.levels]:
        notes.append(words("combination.model.ordinal", markers=ordinal))
    if censored := [analysis.label(marker) for marker in markers if is_censored(marker)]:
        notes.append(words("combination.model.censored", markers=censored))
    return Table(words("combination.model.title"), head, rows, join(notes), guide="combining", name="coefficients")


def _figure(analysis: Analysis, result: Combination, words: Words) -> Figure:
    judged, validation, topic = analysis.evaluation, performance(analysis), _topic(analysis)
    best = judged.markers[_best_alone(analysis).index]
    alone = best.index or 1  # the first style, a solid line, goes to the combination
    marks: list[Mark] = [curve_line(result.apparent_curve, "ink"), curve_line(best.curve, alone)]
    marks.append(curve_line(validation.curve, 0))
    legend = [
        Key(words.plain(f"{topic}.key.validated", auc=apa.proportion(validation.auc.value)), 0),
        Key(words.plain(f"{topic}.key.apparent", auc=apa.proportion(result.apparent_auc)), "ink"),
        Key(
            words.plain("overview.key", marker=analysis.label(best), auc=apa.proportion(judged.area(best).auc)),
            alone,
        ),
    ]
    chart, note = roc_chart(marks, legend, words), words(f"{topic}.figure_note")
    return Figure(words("combination.figure"), chart, note, guide="combining", name="combination")


def _notices(analysis: Analysis, result: Combination) -> Iterator[Notice]:
    markers, smaller = combined_markers(analysis), min(analysis.training.study.sample.subjects)
    if smaller < _PER_MARKER * len(markers):
        yield Notice(f"{_topic(analysis)}.small", size=smaller, markers=len(markers), wanted=_PER_MARKER)
    pairs = zip(markers, result.terms, strict=True)
    if inflated := [analysis.label(marker) for marker, term in pairs if term.inflation > _HIGH_INFLATION]:
        yield Notice("combination.collinear", markers=inflated, limit=_HIGH_INFLATION)
    if result.validation.unstable and analysis.split is None:
        total = result.validation.folds * result.validation.repeats
        yield Notice("combination.unstable", unstable=result.validation.unstable, total=total)


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    if not _is_asked(analysis):
        return
    result, markers = combined(analysis), combined_markers(analysis)
    yield words(
        f"{_topic(analysis)}.findings.performance",
        markers=[analysis.label(marker) for marker in markers],
        auc=share_phrase(performance(analysis).auc, analysis.settings.confidence, words),
        apparent=apa.proportion(result.apparent_auc, 2),
    )
    best = _best_alone(analysis)
    term = result.terms[[marker.name for marker in markers].index(best.name)]
    if not math.isnan(term.beyond.p):
        verdict = "better" if term.beyond.p < 1 - analysis.settings.confidence else "unclear"
        yield words(
            f"{_topic(analysis)}.findings.{verdict}",
            marker=marker_name(analysis, best),
            test=words(f"combination.test.{_test_kind(analysis)}"),
            chi2=apa.chi_square(term.beyond.chi2, term.beyond.df),
            p=apa.p_equation(term.beyond.p),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    if _is_asked(analysis):
        scheme = _scheme(combined(analysis), words)
        yield words(f"{_topic(analysis)}.methods.fit", scheme=scheme, seed=formula(str(analysis.settings.seed)))
        if analysis.split is None:
            yield words("combination.methods.interval")
            if analysis.study.sample.clusters is not None:
                yield words("combination.methods.folds")
        yield words(f"combination.methods.{_test_kind(analysis)}")


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not (is_reported and _is_asked(analysis)):
        return
    result = combined(analysis)
    validation, is_split = performance(analysis), analysis.split is not None
    record["combination"] = {
        "auc": validation.auc.value,
        "ci": validation.auc.ci,
        "brier": validation.brier,
        "tested_by": "validation_set" if is_split else "cross_validation",
        "folds": None if is_split else result.validation.folds,
        "repeats": None if is_split else result.validation.repeats,
        "apparent": {"auc": result.apparent_auc, "brier": result.apparent_brier},
        "intercept": result.intercept,
        "intercept_se": result.intercept_se,
        "test": _test_kind(analysis),
        "overall": result.overall._asdict(),
        "terms": [
            {
                "marker": marker.name,
                **term._asdict(),
                **{part: getattr(term, part)._asdict() for part in ("odds_ratio", "added", "beyond")},
            }
            for marker, term in zip(combined_markers(analysis), result.terms, strict=True)
        ],
    }


SECTION = Section(
    "combination",
    "risk",
    _blocks,
    applies=lambda analysis: bool(analysis.settings.combine),
    controls=("combine",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
