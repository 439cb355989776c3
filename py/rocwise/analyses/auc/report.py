"""The AUCs in words and tables."""

from collections.abc import Iterable, Iterator
from typing import get_args

from rocwise.analyses.auc import brief
from rocwise.analyses.auc.results import Aucs
from rocwise.analyses.common.brevity import is_brief
from rocwise.analyses.common.phrases import cautions, ci_head, marker_name
from rocwise.analyses.cutoffs.report import cutoff_sentences
from rocwise.analyses.result import StudyResult
from rocwise.analyses.section import NEW_PARAGRAPH
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc
from rocwise.stats.auc_interval import PublishedMethod


def blocks(result: Aucs, words: Translator) -> Iterator[Block]:
    yield auc_table(result, words)
    yield from cautions(result.notices, words)


def method_name(result: Aucs, method: str, words: Translator) -> str:
    """DeLong's variance holds for independent rows only, so a clustered interval does not bear that name."""
    if method == "delong" and result.design == "clustered":
        return words.plain("area.symmetric")
    return words.plain(f"area.options.interval.choices.{method}")


def _by_marker(
    result: Aucs, title: Text, columns: dict[str, tuple[Text, list[Text]]], note: Text, name: str
) -> ReportTable:
    """`columns` holds each result's heading and cells."""
    return ReportTable(
        title,
        [head for head, _ in columns.values()],
        list(zip(*(cells for _, cells in columns.values()), strict=True)),
        note,
        guide="intervals",
        name=name,
        markers=[marker.name for marker in result.scope.markers],
        results=list(columns),
    )


def auc_table(result: Aucs, words: Translator) -> ReportTable:
    markers = result.scope.markers
    areas, names = [each.area for each in result.markers], [marker_name(marker) for marker in markers]
    columns = {
        "marker": (words("common.marker"), names),
        "direction": (words("area.head.direction"), [words(f"area.direction.{m.direction}") for m in markers]),
        "area": (formula("AUC"), [words.style.fine(area.auc) for area in areas]),
        "ci": (
            ci_head(result.confidence, words),
            [words.style.interval(area.ci, words.style.fine_places) for area in areas],
        ),
        "se": (words(f"area.head.se.{result.design}"), [words.style.fine(area.se) for area in areas]),
        "se_hanley_mcneil": (
            words("area.head.se_hanley_mcneil"),
            [words.style.fine(a.se_hanley_mcneil) for a in areas],
        ),
        "z": (formula("z", italic=True), [numerals.number(area.z) for area in areas]),
        "p": (words.style.p_head, [words.style.p_value(area.p) for area in areas]),
        "gini": (words("area.head.gini"), [words.style.fine(area.gini) for area in areas]),
    }
    if result.design == "clustered":
        del columns["se_hanley_mcneil"]  # it holds only for independent rows
    named = list(zip(names, areas, strict=True))
    notes = [words(f"area.note.{result.design}"), words(f"area.note.{_method(result)}")]
    notes += [words("area.note.fallback", marker=name) for name, area in named if _fell_back(result, area)]
    notes.append(words("area.note.tests"))
    return _by_marker(result, words("area.title"), columns, join(notes), "areas")._replace(worded=(1,))


def details_table(result: Aucs, words: Translator) -> ReportTable:
    """What other programs print, for checking against them."""
    areas, ci = [each.area for each in result.markers], ci_head(result.confidence, words)
    columns = {"marker": (words("common.marker"), [marker_name(marker) for marker in result.scope.markers])}
    for method in get_args(PublishedMethod):
        head = words("area.details.ci", ci=ci, method=method_name(result, method, words))
        columns[f"ci_{method}"] = (
            head,
            [words.style.interval(getattr(area, f"ci_{method}"), words.style.fine_places) for area in areas],
        )
    if tests := [area.mann_whitney for area in areas if area.mann_whitney is not None]:
        columns["mann_whitney"] = words("area.details.p"), [words.style.p_value(test.p) for test in tests]
        columns["uncorrected"] = (
            words("area.details.p_uncorrected"),
            [words.style.p_value(t.p_uncorrected) for t in tests],
        )
    note = words(f"area.details.note.{result.design}")
    # It has no title, and so no number: the other tables keep the numbers that they have in the exports.
    return _by_marker(result, (), columns, note, "area_details")


def findings(result: Aucs, words: Translator) -> Iterator[Text]:
    if is_brief(result.scope, words):
        yield from brief.findings(result, words)
        return
    condition, opening = words.group_names[0] or words("area.findings.a_case"), "area.findings"
    for marker, area, _ in result.markers:
        if not marker.is_binary:
            auc = brief.auc_phrase(area, result.confidence, words)
            yield words(f"{opening}.{marker.direction}", marker=marker_name(marker), condition=condition, auc=auc)
            opening = "area.findings.next"
        yield from cutoff_sentences(result.cutoffs, marker, words)
        if len(result.scope.markers) > 1:
            yield NEW_PARAGRAPH


def methods(result: Aucs, words: Translator) -> Iterator[Text]:
    confidence, areas = result.confidence, [each.area for each in result.markers]
    yield words("area.methods.curve")
    yield words(f"area.methods.{result.design}")
    yield words(f"area.methods.{_method(result)}", level=numerals.percent(confidence))
    yield from fallback_methods(result, areas, words)
    if result.design == "clustered" and any(area.ci_method in ("outer", "score") for area in areas):
        yield words("area.methods.design_effect")
    yield words("area.methods.test", alpha=significance_level(1 - confidence, words))


def _method(result: StudyResult) -> str:
    return result.scope.interval or "outer"


def _fell_back(result: StudyResult, area: Auc) -> bool:
    return area.ci_method != _method(result)


def fallback_methods(result: StudyResult, areas: Iterable[Auc], words: Translator) -> Iterator[Text]:
    """The sentence for areas that had to take the score interval, if any did."""
    if any(_fell_back(result, area) for area in areas):
        yield words("area.methods.fallback")


def significance_level(alpha: float, words: Translator) -> Text:
    """Such as ".05" or ".025", with every digit it has."""
    return words.style.proportion(alpha, max(len(f"{alpha:.10f}".rstrip("0")) - 2, 2))
