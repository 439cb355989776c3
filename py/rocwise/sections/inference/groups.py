"""Each marker in each subgroup, and whether its area differs between them."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Controls, Figure, Table
from rocwise.document.text import Text, formula, join, name, plain
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution, controls_for
from rocwise.sections.core.areas import area_record, fallback_methods
from rocwise.sections.core.comparisons import design, p_phrase, unadjusted_ci
from rocwise.sections.inference.division import Measured, Subgroup, division, measured
from rocwise.sections.inference.forest import ForestRow, forest
from rocwise.sections.inference.hypotheses import MOST_IN_PROSE
from rocwise.sections.inference.paired_cutoffs import MOST_ON_SCREEN
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import ci_head, ci_phrase, marker_name, share_cell
from rocwise.stats.area import Area
from rocwise.stats.intervals import Estimate
from rocwise.stats.subgroups import GroupDifference
from rocwise.study.study import MIN_GROUP

_ROWS_PER_FIGURE = 24

_MOST_PAIRS_OF_SEVERAL_GROUPS = 3  # in the paragraph, which gives the overall tests too


def _column(analysis: Analysis) -> str:
    return analysis.label(analysis.study.table[analysis.settings.group or ""])


def _names(analysis: Analysis, pair: GroupDifference) -> dict[str, Text]:
    usable = division(analysis).usable
    return {"first": name(usable[pair.first].label), "second": name(usable[pair.second].label)}


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    results, parts = measured(analysis), division(analysis)
    per_figure = max(_ROWS_PER_FIGURE // (len(parts.usable) + 1), 1)
    if analysis.is_live and len(results) > per_figure:
        yield Controls(controls_for(analysis, words, "focus"))
        results = [results[analysis.focus.index]]
    yield _area_table(analysis, results, words)
    yield from (caution(notice, words) for notice in _notices(analysis, results))
    for start in range(0, len(results) if parts.usable else 0, per_figure):
        yield _figure(analysis, results[start : start + per_figure], words)
    if any(result.tests.pairs for result in results):
        yield _pair_table(analysis, results, words)


def _shortfalls(analysis: Analysis) -> Iterator[Notice]:
    if count := division(analysis).left_out:
        yield Notice("groups.left_out", count=count, column=_column(analysis))
    for group in division(analysis).groups:
        if group.status != "ok":
            cases, controls = group.sample.subjects
            yield Notice(f"groups.{group.status}", group=group.label, cases=cases, controls=controls, least=MIN_GROUP)


def _notices(analysis: Analysis, results: list[Measured]) -> Iterator[Notice]:
    usable = division(analysis).usable
    yield from _shortfalls(analysis)
    if len(usable) < 2:
        yield Notice("groups.nothing_to_compare")
    for result in results:
        if fixed := [group.label for group, area in zip(usable, result.areas, strict=True) if area.se == 0]:
            yield Notice("groups.no_variance", marker=analysis.label(result.marker), groups=fixed)


def _area_table(analysis: Analysis, results: list[Measured], words: Words) -> Table:
    rows = []
    for result in results:
        areas, accuracies = iter(result.areas), iter(result.accuracies)
        for group in division(analysis).groups:
            row = [marker_name(analysis, result.marker), name(group.label)]
            row += map(apa.count, (group.sample.cases, group.sample.controls))
            if group.status != "ok":
                row.append(words(f"groups.status.{group.status}"))
            else:
                row.append(share_cell(_estimate(next(areas))))
                if (at_cutoff := next(accuracies, None)) is not None:
                    row += map(share_cell, (at_cutoff.sensitivity, at_cutoff.specificity))
            rows.append(row + [formula(apa.UNDEFINED)] * (7 - len(row)))
    head = [words("common.marker"), name(_column(analysis)), words("common.cases"), words("common.controls")]
    head += [formula("AUC"), words("common.sensitivity"), words("common.specificity")]
    note = words("groups.note", level=apa.percent(analysis.settings.confidence))
    return Table(words("groups.title"), head, rows, note, guide="subgroups", name="groups", worded=(1,))


def _estimate(area: Area) -> Estimate:
    return Estimate(area.auc, area.ci)


def _figure(analysis: Analysis, results: list[Measured], words: Words) -> Figure:
    rows, everyone = [], words.plain("groups.everyone")
    for marker, areas, *_ in results:
        named = zip(division(analysis).usable, areas, strict=True)
        first, *others = (ForestRow(group.label, _estimate(area), marker.index) for group, area in named)
        rows += [first._replace(heading=analysis.label(marker)), *others]
        rows.append(ForestRow(everyone, _estimate(analysis.area(marker)), marker.index, is_summary=True))
    chart = forest(rows, words.plain("groups.axis"), [0.5])
    note = words("groups.figure_note", level=apa.percent(analysis.settings.confidence))
    return Figure(words("groups.figure"), chart, note, guide="subgroups", name="groups")


def _pair_table(analysis: Analysis, results: list[Measured], words: Words) -> Table:
    pairs = [(result.marker, pair) for result in results for pair in result.tests.pairs]
    shown = pairs[:MOST_ON_SCREEN] if analysis.is_live else pairs
    rows = [
        [
            *(marker_name(analysis, marker), words("comparison.minus", **_names(analysis, pair))),
            *(apa.proportion(pair.difference), apa.interval(pair.ci), apa.number(pair.t), apa.number(pair.df, 1)),
            *map(apa.p_value, (pair.p, pair.p_holm)),
        ]
        for marker, pair in shown
    ]
    head = [words(key) for key in ("common.marker", "comparison.pair", "comparison.difference")]
    head += [
        ci_head(analysis.settings.confidence, words),
        *(formula(symbol, italic=True) for symbol in ("t", "df", "p")),
    ]
    notes = [words("groups.pairs_note"), *(text for result in results for text in _overall(analysis, result, words))]
    notes += [words("comparison.cut_short", shown=len(shown), total=len(pairs))] * (len(shown) < len(pairs))
    head.append(words("comparison.p_holm"))
    title = words("groups.pairs_title")
    return Table(title, head, rows, join(notes), guide="subgroups", name="group_comparisons", worded=(1,))


def _overall(analysis: Analysis, result: Measured, words: Words) -> Iterator[Text]:
    test = result.tests.overall
    if test is not None and test.df and not math.isnan(test.p):
        yield words(
            "groups.overall",
            marker=marker_name(analysis, result.marker),
            groups=sum(area.se > 0 for area in result.areas),
            chi2=apa.chi_square(test.chi2, test.df),
            p=apa.p_equation(test.p),
        )


def _t_phrase(pair: GroupDifference, tests: int, words: Words) -> Text:
    """Such as "t(25.2) = 2.00, p = .056"."""
    statistic = formula("t", italic=True) + formula(f"({plain(apa.number(pair.df, 1))}) = ") + apa.number(pair.t)
    return join([statistic, p_phrase(pair.p, pair.p_holm, tests, words)], ", ")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    results, confidence = measured(analysis), analysis.settings.confidence
    pairs = sum(len(result.tests.pairs) for result in results)
    has_room = pairs <= (MOST_IN_PROSE if pairs == len(results) else _MOST_PAIRS_OF_SEVERAL_GROUPS)
    for result in results:
        yield from _overall(analysis, result, words)
        for pair in (pair for pair in result.tests.pairs if has_room and pair.se > 0):
            yield words(
                "groups.findings.differed" if pair.p_holm < 1 - confidence else "groups.findings.unclear",
                marker=marker_name(analysis, result.marker),
                **_names(analysis, pair),
                first_auc=apa.proportion(result.areas[pair.first].auc, 2),
                second_auc=apa.proportion(result.areas[pair.second].auc, 2),
                difference=apa.proportion(pair.difference, 2),
                ci=unadjusted_ci(ci_phrase(pair.ci, confidence, words), len(result.tests.pairs), words),
                test=_t_phrase(pair, len(result.tests.pairs), words),
            )
    if not has_room:
        yield words("groups.findings.many")
    yield from (notice.text(words) for notice in _shortfalls(analysis))


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words(f"groups.methods.{design(analysis)}", column=_column(analysis))
    if len(division(analysis).usable) > 2:
        yield words("groups.methods.several")
    yield from fallback_methods(analysis, [area for result in measured(analysis) for area in result.areas], words)


def _group_record(analysis: Analysis, group: Subgroup) -> Record:
    markers: list[Record] = [{"name": marker.name, "auc": None} for marker in group.markers]
    if group.status == "ok":
        place = [each.value for each in division(analysis).usable].index(group.value)
        markers = [area_record(analysis, marker) for marker in group.markers]
        for entry, result in zip(markers, measured(analysis), strict=True):
            for at in result.accuracies[place : place + 1]:
                entry["at_cutoff"] = {"threshold": at.threshold}
                for key, (value, ci) in (("sensitivity", at.sensitivity), ("specificity", at.specificity)):
                    entry["at_cutoff"] |= {key: value, f"{key}_ci": ci}
    n = {"cases": group.sample.cases, "controls": group.sample.controls}
    return {"value": group.value, "label": group.label, "status": group.status, "n": n, "markers": markers}


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    results, values = measured(analysis), [group.value for group in division(analysis).usable]
    record["groups"] = [_group_record(analysis, group) for group in division(analysis).groups]
    record["group_missing"] = division(analysis).left_out
    record["group_comparisons"] = [
        {
            "marker": result.marker.name,
            **pair._asdict(),
            "z": pair.t,
            "first": values[pair.first],
            "second": values[pair.second],
        }
        for result in results
        for pair in result.tests.pairs
    ]
    record["group_omnibus"] = [
        {"marker": result.marker.name, **result.tests.overall._asdict()} for result in results if result.tests.overall
    ]


SECTION = Section(
    "groups",
    "groups",
    _blocks,
    applies=lambda analysis: analysis.settings.group is not None,
    controls=("group",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
