"""The subgroups in words, tables and a forest plot."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.auc.report import fallback_methods
from rocwise.analyses.common.brevity import FEW_MARKERS, how_many
from rocwise.analyses.common.forest_plot import ForestRow, forest
from rocwise.analyses.common.measures import measure_cell
from rocwise.analyses.common.phrases import (
    cautions,
    ci_head,
    marker_name,
    proportion_cell,
    proportion_phrase,
)
from rocwise.analyses.comparison.report import p_phrase
from rocwise.analyses.subgroups.results import SubgroupAnalysis, SubgroupResult
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable, Rows
from rocwise.document.text import Text, formula, join, name, plain
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc
from rocwise.stats.intervals import Estimate
from rocwise.stats.subgroups import GroupDifference

_ROWS_PER_FIGURE = 24


def blocks(result: SubgroupAnalysis, words: Translator) -> Iterator[Block]:
    markers, per_figure = result.markers, markers_per_figure(result)
    yield _area_table(result, markers, words)
    yield from cautions(result.notices, words)
    for start in range(0, len(markers) if result.subgroups.usable else 0, per_figure):
        yield _figure(result, markers[start : start + per_figure], words)
    if any(found.tests.pairs for found in markers):
        yield _pair_table(result, markers, words)


def markers_per_figure(result: SubgroupAnalysis) -> int:
    return max(_ROWS_PER_FIGURE // (len(result.subgroups.usable) + 1), 1)


def _names(result: SubgroupAnalysis, pair: GroupDifference) -> dict[str, Text]:
    usable = result.subgroups.usable
    return {"first": name(usable[pair.first].label), "second": name(usable[pair.second].label)}


def _area_table(result: SubgroupAnalysis, markers: Sequence[SubgroupResult], words: Translator) -> ReportTable:
    rows = []
    for found in markers:
        areas, accuracies = iter(found.areas), iter(found.accuracies)
        for group in result.subgroups.groups:
            row = [marker_name(found.marker), name(group.label)]
            curve = group.markers[found.marker.index].curve
            row += map(numerals.count, (curve.cases, curve.controls))
            if group.status != "ok":
                row.append(words(f"groups.status.{group.status}"))
            else:
                row.append(proportion_cell(_estimate(next(areas)), words))
                if (at_cutoff := next(accuracies, None)) is not None:
                    row += (measure_cell(at_cutoff, each, words) for each in ("sensitivity", "specificity"))
            rows.append(row + [formula(numerals.UNDEFINED)] * (7 - len(row)))
    head = [words("common.marker"), name(result.label), words.group("cases"), words.group("controls")]
    head += [formula("AUC"), words("common.sensitivity"), words("common.specificity")]
    note = words("groups.note", level=numerals.percent(result.confidence))
    return ReportTable(words("groups.title"), head, rows, note, guide="subgroups", name="groups", worded=(1,))


def _estimate(area: Auc) -> Estimate:
    return Estimate(area.auc, area.ci)


def _figure(result: SubgroupAnalysis, markers: Sequence[SubgroupResult], words: Translator) -> Figure:
    rows, everyone = [], words.plain("groups.everyone")
    for marker, overall, areas, *_ in markers:
        named = zip(result.subgroups.usable, areas, strict=True)
        first, *others = (ForestRow(group.label, _estimate(area), marker.index) for group, area in named)
        rows += [first._replace(heading=marker.label), *others]
        rows.append(ForestRow(everyone, _estimate(overall), marker.index, is_summary=True))
    chart = forest(rows, words.plain("groups.axis"), [0.5])
    note = words("groups.figure_note", level=numerals.percent(result.confidence))
    return Figure(words("groups.figure"), chart, note, guide="subgroups", name="groups")


def _pair_table(result: SubgroupAnalysis, markers: Sequence[SubgroupResult], words: Translator) -> ReportTable:
    pairs = [(found.marker, pair) for found in markers for pair in found.tests.pairs]

    def row(compared: tuple[Marker, GroupDifference]) -> list[Text]:
        marker, pair = compared
        return [
            *(marker_name(marker), words("comparison.minus", **_names(result, pair))),
            *(
                words.style.fine(pair.difference),
                words.style.interval(pair.ci, words.style.fine_places),
                numerals.number(pair.t),
                numerals.number(pair.df, 1),
            ),
            *map(words.style.p_value, (pair.p, pair.p_holm)),
        ]

    rows = Rows(pairs, row)
    head = [words(key) for key in ("common.marker", "comparison.pair", "comparison.difference")]
    head += [
        ci_head(result.confidence, words),
        *(formula(symbol, italic=True) for symbol in ("t", "df")),
        words.style.p_head,
    ]
    notes = [words("groups.pairs_note"), *(text for found in markers for text in _overall(result, found, words))]
    head.append(words("comparison.p_holm"))
    title = words("groups.pairs_title")
    return ReportTable(title, head, rows, join(notes), guide="subgroups", name="group_comparisons", worded=(1,))


def _overall(result: SubgroupAnalysis, found: SubgroupResult, words: Translator) -> Iterator[Text]:
    test = found.tests.overall
    if test is not None and test.df and not math.isnan(test.p):
        yield words(
            "groups.overall",
            marker=marker_name(found.marker),
            groups=sum(area.se > 0 for area in found.areas),
            chi2=numerals.chi_square(test.chi2, test.df),
            p=words.style.p_equation(test.p),
        )


def _t_phrase(pair: GroupDifference, tests: int, words: Translator) -> Text:
    """Such as "t(25.2) = 2.00, p = .056"."""
    statistic = (
        formula("t", italic=True) + formula(f"({plain(numerals.number(pair.df, 1))}) = ") + numerals.number(pair.t)
    )
    return join([statistic * words.style.quotes_test_statistics, p_phrase(pair.p, pair.p_holm, tests, words)], ", ")


def findings(result: SubgroupAnalysis, words: Translator) -> Iterator[Text]:
    markers, confidence = result.markers, result.confidence
    pairs = sum(len(found.tests.pairs) for found in markers)
    is_crowded = len(markers) > FEW_MARKERS  # the table's note has each overall test
    has_room = pairs <= (0 if is_crowded else FEW_MARKERS)
    for found in () if is_crowded else markers:
        yield from _overall(result, found, words)
        for pair in (pair for pair in found.tests.pairs if has_room and pair.se > 0):
            estimate, tests = Estimate(pair.difference, pair.ci), len(found.tests.pairs)
            places = words.style.quoted_places(estimate)
            difference = proportion_phrase(estimate, confidence, words, places, tests=tests)
            yield words(
                "groups.findings.differed" if pair.p_holm < 1 - confidence else "groups.findings.unclear",
                marker=marker_name(found.marker),
                **_names(result, pair),
                first_auc=words.style.proportion(found.areas[pair.first].auc, places),
                second_auc=words.style.proportion(found.areas[pair.second].auc, places),
                difference=words.style.tested(difference, _t_phrase(pair, tests, words)),
            )
    if not has_room:
        differing = sum(pair.p_holm < 1 - confidence for found in markers for pair in found.tests.pairs)
        yield words("groups.findings.many", total=pairs, differing=how_many(differing, words))
    yield from (notice.text(words) for notice in result.shortfalls)


def methods(result: SubgroupAnalysis, words: Translator) -> Iterator[Text]:
    yield words(f"groups.methods.{result.design}", column=result.label)
    if len(result.subgroups.usable) > 2:
        yield words("groups.methods.several")
    yield from fallback_methods(result, [area for found in result.markers for area in found.areas], words)
