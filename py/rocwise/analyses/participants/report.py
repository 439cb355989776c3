"""The participants in words and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.participants.results import Participants
from rocwise.data.study.study import Exclusion
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, join, name
from rocwise.i18n import Translator


def state_names(result: Participants, words: Translator) -> tuple[Text, Text]:
    """The values that make a case, and those that make a control."""
    state = result.study.state
    positive, negative = ([name(state.categories.label(v)) for v in each] for each in (state.positive, state.negative))
    return join(positive, ", "), join(negative + [words("participants.empty")] * state.empty_is_negative, ", ")


def exclusion_reason(result: Participants, exclusion: Exclusion, words: Translator) -> Text:
    column = result.labels.get(exclusion.column, "")
    return words(f"participants.reason.{exclusion.reason}", column=column)


def blocks(result: Participants, words: Translator) -> Iterator[Block]:
    study, sample = result.study, result.scope.sample
    rows = [
        [
            exclusion_reason(result, each, words),
            *map(numerals.count, (each.cases, each.controls, each.unknown, each.total)),
        ]
        for each in study.exclusions
    ]
    analysed = (sample.cases, sample.controls, 0, sample.cases + sample.controls)
    rows.append([words("participants.analysed"), *map(numerals.count, analysed)])
    head = [words(f"participants.head.{key}") for key in ("who", "cases", "controls", "unknown", "total")]
    shown = [0, 1, 2, 3, 4] if any(each.unknown for each in study.exclusions) else [0, 1, 2, 4]
    positive, negative = state_names(result, words)
    note = words("participants.note", state=_state(result), positive=positive, negative=negative)
    yield ReportTable(
        words("participants.title"),
        [head[place] for place in shown],
        [[row[place] for place in shown] for row in rows],
        join([note, *_design(result, words)]),
        guide="assumptions",
        name="participants",
    )
    yield from cautions(result.notices, words)


def _state(result: Participants) -> str:
    return result.labels[result.study.state.categories.column.name]


def _design(result: Participants, words: Translator) -> Iterator[Text]:
    study = result.study
    if study.weight is not None:
        yield words("participants.weighted", column=result.labels[study.weight])
    if study.sample.clusters is not None:
        yield words("participants.clustered", column=study.options.cluster, subjects=study.sample.clusters.max() + 1)


def findings(result: Participants, words: Translator) -> Iterator[Text]:
    study, sample = result.study, result.scope.sample
    positive, negative = state_names(result, words)
    yield words(
        "participants.findings" if sample.clusters is None else "participants.findings_clustered",
        state=_state(result),
        total=sample.cases + sample.controls,
        subjects=0 if sample.clusters is None else sample.clusters.max() + 1,
        cases=sample.cases,
        controls=sample.controls,
        positive=positive,
        negative=negative,
    )
    reasons = [
        words("participants.reason_count", reason=exclusion_reason(result, each, words), total=each.total)
        for each in study.exclusions
    ]
    if reasons:
        yield words("participants.excluded", count=study.excluded, reasons=join(reasons, "; "))
    else:
        yield words("participants.none_excluded")


def methods(result: Participants, words: Translator) -> Iterator[Text]:
    yield words("participants.methods", state=_state(result))
    yield from _design(result, words)
    for marker in result.scope.markers:
        yield from (notice.text(words) for notice in marker.source.notices)
        if marker.source.levels:
            yield words("participants.levels", marker=marker.label, levels=marker.source.levels)
