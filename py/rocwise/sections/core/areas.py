"""The area under each curve."""

from collections.abc import Iterable, Iterator
from typing import get_args

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Control, Controls, Group, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Fix, Notice
from rocwise.sections.controls import caution, control
from rocwise.sections.core.comparisons import design
from rocwise.sections.core.cutoffs import cutoff_sentences
from rocwise.sections.section import NEW_PARAGRAPH, Record, Section
from rocwise.sections.wording import ci_head, ci_phrase, marker_name, quoted_places
from rocwise.stats.area import Area
from rocwise.stats.area_interval import PublishedMethod
from rocwise.study import Marker


def marker_notices(analysis: Analysis, marker: Marker) -> Iterator[Notice]:
    """What a reader must know before trusting this marker's area."""
    area, label, distinct = analysis.area(marker), analysis.label(marker), len(marker.curve.scores)
    yield from marker.notices(analysis.study.options)
    if area.auc < 0.5:
        other = "low" if marker.direction == "high" else "high"
        fix = Fix(f"area.fix.{other}", {"markers": {**analysis.study.options.markers, marker.name: other}})
        yield Notice("area.below_chance", fix, marker=label)
    if distinct == 1:
        yield Notice("area.constant", marker=label)
    elif area.auc in (0, 1):
        yield Notice("area.separation", marker=label)
    if distinct == 2:
        yield Notice("area.two_values", marker=label)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    yield _table(analysis, words)
    if analysis.is_live:
        yield Controls([_interval_control(analysis, words)])
        yield Group([_details(analysis, words)], "fold", words("area.details.heading"))
    else:  # on screen they stand in each marker's card
        for marker in analysis.markers:
            yield from (caution(notice, words) for notice in marker_notices(analysis, marker))


def _method_name(analysis: Analysis, method: str, words: Words) -> str:
    """DeLong's variance holds for independent rows only, so a clustered interval does not bear that name."""
    if method == "delong" and design(analysis) == "clustered":
        return words.plain("area.symmetric")
    return words.plain(f"area.options.interval.choices.{method}")


def _interval_control(analysis: Analysis, words: Words) -> Control:
    choices = [(method, _method_name(analysis, method, words)) for method in get_args(PublishedMethod)]
    return control(analysis.settings, words, "interval", choices)


def _by_marker(
    analysis: Analysis, title: Text, columns: dict[str, tuple[Text, list[Text]]], note: Text, name: str
) -> Table:
    """`columns` holds each result's heading and cells."""
    return Table(
        title,
        [head for head, _ in columns.values()],
        list(zip(*(cells for _, cells in columns.values()), strict=True)),
        note,
        guide="intervals",
        name=name,
        markers=[marker.name for marker in analysis.markers],
        results=list(columns),
    )


def _table(analysis: Analysis, words: Words) -> Table:
    markers = analysis.markers
    areas, names = [analysis.area(marker) for marker in markers], [marker_name(analysis, marker) for marker in markers]
    columns = {
        "marker": (words("common.marker"), names),
        "direction": (words("area.head.direction"), [words(f"area.direction.{m.direction}") for m in markers]),
        "auc": (formula("AUC"), [apa.proportion(area.auc) for area in areas]),
        "ci": (ci_head(analysis.settings.confidence, words), [apa.interval(area.ci) for area in areas]),
        "se": (words(f"area.head.se.{design(analysis)}"), [apa.proportion(area.se) for area in areas]),
        "se_hanley_mcneil": (words("area.head.se_hanley_mcneil"), [apa.proportion(a.se_hanley_mcneil) for a in areas]),
        "z": (formula("z", italic=True), [apa.number(area.z) for area in areas]),
        "p": (formula("p", italic=True), [apa.p_value(area.p) for area in areas]),
    }
    if design(analysis) == "clustered":
        del columns["se_hanley_mcneil"]  # it holds only for independent rows
    named = list(zip(names, areas, strict=True))
    gini = join((words("common.named", name=name, value=apa.proportion(area.gini)) for name, area in named), "; ")
    notes = [words(f"area.note.{design(analysis)}"), words(f"area.note.{_method(analysis)}")]
    notes += [words("area.note.fallback", marker=name) for name, area in named if _fell_back(analysis, area)]
    notes.append(words("area.note.tests", gini=gini))
    return _by_marker(analysis, words("area.title"), columns, join(notes), "areas")._replace(worded=(1,))


def _details(analysis: Analysis, words: Words) -> Table:
    """What other programs print, for checking against them."""
    areas, ci = [analysis.area(marker) for marker in analysis.markers], ci_head(analysis.settings.confidence, words)
    columns = {"marker": (words("common.marker"), [marker_name(analysis, marker) for marker in analysis.markers])}
    for method in get_args(PublishedMethod):
        head = words("area.details.ci", ci=ci, method=_method_name(analysis, method, words))
        columns[f"ci_{method}"] = head, [apa.interval(getattr(area, f"ci_{method}")) for area in areas]
    if tests := [area.mann_whitney for area in areas if area.mann_whitney is not None]:
        columns["mann_whitney"] = words("area.details.p"), [apa.p_value(test.p) for test in tests]
        columns["uncorrected"] = words("area.details.p_uncorrected"), [apa.p_value(t.p_uncorrected) for t in tests]
    note = words(f"area.details.note.{design(analysis)}")
    # It has no title, and so no number: the other tables keep the numbers that they have in the exports.
    return _by_marker(analysis, (), columns, note, "area_details")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    for marker in analysis.markers:
        area = analysis.area(marker)
        yield words(
            f"area.findings.next.{marker.direction}" if marker.index else f"area.findings.{marker.direction}",
            marker=marker_name(analysis, marker),
            auc=apa.proportion(area.auc, quoted_places(area.auc, *area.ci)),
            ci=ci_phrase(area.ci, analysis.settings.confidence, words, quoted_places(area.auc, *area.ci)),
            p=apa.p_equation(area.p),
        )
        yield from cutoff_sentences(analysis, marker, words)
        if len(analysis.markers) > 1:
            yield NEW_PARAGRAPH


def _method(analysis: Analysis) -> str:
    return analysis.settings.interval or "outer"


def _fell_back(analysis: Analysis, area: Area) -> bool:
    return area.ci_method != _method(analysis)


def fallback_methods(analysis: Analysis, areas: Iterable[Area], words: Words) -> Iterator[Text]:
    """The sentence for areas that had to take the score interval, if any did."""
    if any(_fell_back(analysis, area) for area in areas):
        yield words("area.methods.fallback")


def significance_level(alpha: float) -> Text:
    """Such as ".05" or ".025", with every digit it has."""
    return apa.proportion(alpha, max(len(f"{alpha:.10f}".rstrip("0")) - 2, 2))


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    confidence, areas = analysis.settings.confidence, [analysis.area(marker) for marker in analysis.markers]
    yield words("area.methods.curve")
    yield words(f"area.methods.{design(analysis)}")
    yield words(f"area.methods.{_method(analysis)}", level=apa.percent(confidence))
    yield from fallback_methods(analysis, areas, words)
    if design(analysis) == "clustered" and any(area.ci_method in ("outer", "score") for area in areas):
        yield words("area.methods.design_effect")
    yield words("area.methods.test", alpha=significance_level(1 - confidence))


def area_record(analysis: Analysis, marker: Marker) -> Record:
    area = analysis.area(marker)
    record = {"name": marker.name, "direction": marker.direction, **area._asdict(), "gini": area.gini}
    del record["uncertainty"]
    record["pairs"], se = area.pairs._asdict(), record.pop("se")
    record["mann_whitney"] = area.mann_whitney and area.mann_whitney._asdict()
    return record if analysis.study.sample.clusters is None else {**record, "se_clustered": se}


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    record["markers"] = [area_record(analysis, marker) for marker in analysis.markers]


SECTION = Section("area", "summary", _blocks, findings=_findings, methods=_methods, record=_record)
