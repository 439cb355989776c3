"""Who was analysed, and who was left out."""

from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, join, name
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.section import Record, Section
from rocwise.stats.area import SMALL_GROUP
from rocwise.study import Exclusion


def state_names(analysis: Analysis, words: Words) -> tuple[Text, Text]:
    """The values that make a case, and those that make a control."""
    state = analysis.study.state
    positive, negative = ([name(state.categories.label(v)) for v in each] for each in (state.positive, state.negative))
    return join(positive, ", "), join(negative + [words("participants.empty")] * state.empty_is_negative, ", ")


def exclusion_reason(analysis: Analysis, exclusion: Exclusion, words: Words) -> Text:
    column = exclusion.column and analysis.label(analysis.study.table[exclusion.column])
    return words(f"participants.reason.{exclusion.reason}", column=column)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    study, sample = analysis.study, analysis.study.sample
    rows = [
        [
            exclusion_reason(analysis, each, words),
            *map(apa.count, (each.cases, each.controls, each.unknown, each.total)),
        ]
        for each in study.exclusions
    ]
    analysed = (sample.cases, sample.controls, 0, sample.cases + sample.controls)
    rows.append([words("participants.analysed"), *map(apa.count, analysed)])
    head = [words(f"participants.head.{key}") for key in ("who", "cases", "controls", "unknown", "total")]
    shown = [0, 1, 2, 3, 4] if any(each.unknown for each in study.exclusions) else [0, 1, 2, 4]
    positive, negative = state_names(analysis, words)
    note = words("participants.note", state=_state(analysis), positive=positive, negative=negative)
    yield Table(
        words("participants.title"),
        [head[place] for place in shown],
        [[row[place] for place in shown] for row in rows],
        join([note, *_design(analysis, words)]),
        guide="assumptions",
        name="participants",
    )
    yield from (caution(notice, words) for notice in _notices(analysis))


def _notices(analysis: Analysis) -> Iterator[Notice]:
    study = analysis.study
    yield from study.table.notices
    if study.zero_weight_rows:
        yield Notice("participants.zero_weights", count=study.zero_weight_rows, column=study.weight)
    if min(study.sample.subjects) < SMALL_GROUP:
        yield Notice("participants.small_group", size=min(study.sample.subjects), least=SMALL_GROUP)


def _state(analysis: Analysis) -> str:
    return analysis.label(analysis.study.state.categories.column)


def _design(analysis: Analysis, words: Words) -> Iterator[Text]:
    study = analysis.study
    if study.weight is not None:
        yield words("participants.weighted", column=analysis.label(study.table[study.weight]))
    if study.sample.clusters is not None:
        yield words(
            "participants.clustered", column=analysis.settings.cluster, subjects=study.sample.clusters.max() + 1
        )


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    study, sample = analysis.study, analysis.study.sample
    positive, negative = state_names(analysis, words)
    yield words(
        "participants.findings" if sample.clusters is None else "participants.findings_clustered",
        state=_state(analysis),
        total=sample.cases + sample.controls,
        subjects=0 if sample.clusters is None else sample.clusters.max() + 1,
        cases=sample.cases,
        controls=sample.controls,
        positive=positive,
        negative=negative,
    )
    reasons = [
        words("participants.reason_count", reason=exclusion_reason(analysis, each, words), total=each.total)
        for each in study.exclusions
    ]
    if reasons:
        yield words("participants.excluded", count=study.excluded, reasons=join(reasons, "; "))
    else:
        yield words("participants.none_excluded")


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words("participants.methods", state=_state(analysis))
    yield from _design(analysis, words)
    for marker in analysis.markers:
        yield from (notice.text(words) for notice in marker.source.notices)
        if marker.source.levels:
            yield words("participants.levels", marker=analysis.label(marker), levels=marker.source.levels)


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    study = analysis.study
    record["n"] = {"cases": study.sample.cases, "controls": study.sample.controls, "excluded": study.excluded}
    record["exclusions"] = [exclusion._asdict() for exclusion in study.exclusions]


SECTION = Section("participants", "summary", _blocks, findings=_findings, methods=_methods, record=_record)
