"""The participants in words and a table."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rocwise.analyses.common.phrases import cautions, full_rule
from rocwise.analyses.participants import preparation
from rocwise.analyses.participants.results import Participants
from rocwise.data.study.study import Exclusion
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, join, name
from rocwise.i18n import Group, Translator

_MOST_NAMED = 2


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
    who, unknown, total = (words(f"participants.head.{key}") for key in ("who", "unknown", "total"))
    head = [who, words.group("cases"), words.group("controls"), unknown, total]
    shown = [0, 1, 2, 3, 4] if any(each.unknown for each in study.exclusions) else [0, 1, 2, 4]
    note = words("participants.note") if study.exclusions else ()
    yield ReportTable(
        words("participants.title"),
        [head[place] for place in shown],
        [[row[place] for place in shown] for row in rows],
        join([note, *design_notes(result, words)]),
        guide="assumptions",
        name="participants",
    )
    yield from cautions(result.notices, words)


def _state(result: Participants) -> str:
    return result.labels[result.study.state.categories.column.name]


def design_notes(result: Participants, words: Translator) -> Iterator[Text]:
    study = result.study
    if study.weight is not None and not study.options.counts_of:
        yield words("participants.weighted", column=result.labels[study.weight])
    if study.sample.clusters is not None:
        yield words("participants.clustered", column=study.options.cluster, subjects=study.sample.clusters.max() + 1)


def findings(result: Participants, words: Translator) -> Iterator[Text]:
    sample = result.scope.sample
    yield words(
        "participants.findings" if sample.clusters is None else "participants.findings_clustered",
        total=sample.cases + sample.controls,
        subjects=0 if sample.clusters is None else sample.clusters.max() + 1,
        cases=members("cases", sample.cases, words),
        controls=members("controls", sample.controls, words),
    )
    yield exclusion_sentence(result, words)


def exclusion_sentence(result: Participants, words: Translator) -> Text:
    reasons = [words("participants.reason_count", reason=each, total=total) for each, total in _reasons(result, words)]
    if not reasons:
        return words("participants.none_excluded")
    return words("participants.excluded", count=result.excluded, reasons=join(reasons, "; "))


def members(group: Group, total: int, words: Translator) -> Text:
    """Such as "94 in the Cirrhosis group", or "94 cases"."""
    own = words.group_names[group == "controls"]
    return words("participants.members.named" if own else f"participants.members.{group}", total=total, name=own)


def _reasons(result: Participants, words: Translator) -> Iterable[tuple[Text, int]]:
    """The sentence counts gaps in several markers together; the table has each."""
    exclusions = result.study.exclusions
    kinds = Counter(each.reason for each in exclusions)
    totals: Counter[Text] = Counter()
    for each in exclusions:
        is_merged = each.reason in ("marker_missing", "marker_indeterminate") and kinds[each.reason] > _MOST_NAMED
        reason = words(f"participants.merged.{each.reason}") if is_merged else exclusion_reason(result, each, words)
        totals[reason] += each.total
    return totals.items()


def methods(result: Participants, words: Translator) -> Iterator[Text]:
    positive, negative = state_names(result, words)
    if result.study.options.counts_of:
        yield words("counts.methods", positive=positive, negative=negative, marker=result.scope.markers[0].label)
    else:
        yield words("participants.standard", state=_state(result), positive=positive, negative=negative)
    if result.scope.markers:  # a screen takes each marker on its own rows
        yield words("per_marker.methods" if result.study.has_own_rows else "participants.methods")
    yield from data_methods(result, words)


def data_methods(result: Participants, words: Translator) -> Iterator[Text]:
    """How the rows and values were taken from the file, in any kind of study."""
    yield from preparation.methods(result.study.prepared, words)
    yield from design_notes(result, words)
    for marker in result.scope.markers:
        yield from (notice.text(words) for notice in marker.source.notices)
        if marker.binary is not None and marker.source.levels:
            yield words("yes_no.flow_note", marker=marker.label, rule=full_rule(marker, marker.binary.threshold, words))
        elif marker.source.levels:
            yield words("participants.levels", marker=marker.label, levels=marker.source.levels)
