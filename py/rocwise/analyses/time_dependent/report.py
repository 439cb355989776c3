"""The time-dependent AUCs in words and tables."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, ci_head, marker_name, proportion_phrase
from rocwise.analyses.common.timeline import in_series
from rocwise.analyses.time_dependent.results import TimeDependentAucs
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate

MOST_QUOTED = 6  # AUCs in the results paragraph
_MOST_HORIZONS_QUOTED = 3


def blocks(result: TimeDependentAucs, words: Translator) -> Iterator[Block]:
    yield _auc_table(result, words)
    yield _tally_table(result, words)
    yield from cautions(result.notices, words)


def _auc_table(result: TimeDependentAucs, words: Translator) -> ReportTable:
    style, timeline = words.style, result.timeline
    found = [(time, at.markers[marker.name]) for marker in result.scope.markers for time, at in result.horizons.items()]
    head = [words("common.marker"), words("horizons.head.horizon"), formula("AUC")]
    head += [
        ci_head(result.confidence, words),
        formula("SE", italic=True),
        style.p_head,
        words("horizons.head.direction"),
    ]
    rows = [
        [
            marker_name(each.marker),
            timeline.duration(time, words),
            style.proportion(each.auc),
            style.interval(each.ci),
            style.fine(each.se),
            style.p_value(each.p),
            words(f"horizons.direction.{each.marker.direction}"),
        ]
        for time, each in found
    ]
    return ReportTable(
        words("horizons.title"),
        head,
        rows,
        join([_groups(result, words), words("horizons.note")]),
        guide="survival",
        name="time_dependent_aucs",
        worded=(1, 6),
        markers=[each.marker.name for _, each in found],
        results=["marker", "horizon", "auc", "ci", "se", "p", "direction"],
    )


def _groups(result: TimeDependentAucs, words: Translator) -> Text:
    def role(group: str, own: str) -> Text:
        usual = words(f"horizons.role.{group}")
        return words("common.with_unit", name=usual, unit=own) if own else usual

    cases, controls = map(role, ("cases", "controls"), words.group_names)
    key = "horizons.groups_competing" if result.timeline.has_competing else "horizons.groups"
    return words(key, cases=cases, controls=controls)


def _tally_table(result: TimeDependentAucs, words: Translator) -> ReportTable:
    shown = ["events", *["competing"] * result.timeline.has_competing, "censored", "at_risk"]
    rows = [
        [result.timeline.duration(time, words), *(numerals.count(getattr(at.tally, key)) for key in shown)]
        for time, at in result.horizons.items()
    ]
    head = [words("horizons.head.horizon"), *(words(f"horizons.tally.{key}") for key in shown)]
    title, note = words("horizons.tally_title"), words("horizons.tally_note")
    return ReportTable(title, head, rows, note, guide="survival", name="horizons")


def quoted_times(times: list[float]) -> list[float]:
    """Of many horizons, the first, the middle one and the last."""
    return times if len(times) <= _MOST_HORIZONS_QUOTED else [times[0], times[len(times) // 2], times[-1]]


def findings(result: TimeDependentAucs, words: Translator) -> Iterator[Text]:
    markers, times = result.scope.markers, quoted_times(list(result.horizons))
    if len(markers) * len(times) <= MOST_QUOTED:
        yield from (_sentence(result, marker, times, words) for marker in markers)
        return
    best = max(markers, key=lambda marker: sum(at.markers[marker.name].auc for at in result.horizons.values()))
    yield words("horizons.findings.best", marker=best.label, total=len(markers), count=len(result.horizons))
    yield _sentence(result, best, times, words)
    others = [each.auc for at in result.horizons.values() for each in at.markers.values() if each.marker is not best]
    low, high = (words.style.proportion(each, words.style.sentence_places) for each in (min(others), max(others)))
    yield words("horizons.findings.others", low=low, high=high)


def _sentence(result: TimeDependentAucs, marker: Marker, times: list[float], words: Translator) -> Text:
    found = (result.horizons[time].markers[marker.name] for time in times)
    estimates = [Estimate(each.auc, each.ci) for each in found]
    places = words.style.quoted_places(*estimates)
    items = [
        words(
            "horizons.findings.at",
            estimate=proportion_phrase(estimate, result.confidence, words, places),
            time=result.timeline.at(time, words),
        )
        for time, estimate in zip(times, estimates, strict=True)
    ]
    return words(f"horizons.sentence.{marker.direction}", marker=marker.label, aucs=in_series(items, words))


def methods(result: TimeDependentAucs, words: Translator) -> Iterator[Text]:
    times = words.listing(result.timeline.at(time, words) for time in result.horizons)
    yield words("horizons.methods.curves", times=times)
    yield _groups(result, words)
    yield words("horizons.methods.weights")
    yield words("horizons.methods.intervals", level=numerals.percent(result.confidence))
    if result.is_clustered:
        yield words("horizons.methods.clustered")
