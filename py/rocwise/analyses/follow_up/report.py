"""The participants of a time-to-event study in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.follow_up.results import ENDINGS, Cohort
from rocwise.analyses.participants.report import data_methods, design_notes, exclusion_reason, exclusion_sentence
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, join, name
from rocwise.i18n import Translator

_SELF_EVIDENT = {"event", "censored", "competing", "אירוע", "מצונזר"}  # values that add nothing to the role's name


def _outcome(result: Cohort) -> str:
    return result.participants.labels[result.participants.study.state.categories.column.name]


def _endings(result: Cohort, words: Translator) -> Iterator[tuple[str, int, Text]]:
    """Each way in which follow-up ended, with its count and its values. A bare code is given with its column."""
    state = result.participants.study.state
    for ending, values in zip(ENDINGS, (state.positive, state.competing, state.negative), strict=True):
        labels = [state.categories.label(value) for value in values]
        labels += [words.plain("participants.empty")] * (ending == "censored" and state.empty_is_negative)
        named = join(map(name, labels), ", ")
        if not all(sum(map(str.isalpha, label)) > 3 and label.casefold() != "true" for label in labels):
            named = words("follow_up.coded", column=_outcome(result), values=named)
        if {label.casefold() for label in labels} <= _SELF_EVIDENT:
            named = ()
        if ending == "events" and words.group_names[0]:
            named = name(words.group_names[0])
        if count := getattr(result, ending):
            yield ending, count, named


def _with_values(text: Text, values: Text, words: Translator) -> Text:
    return words("common.with_unit", name=text, unit=values) if values else text


def blocks(result: Cohort, words: Translator) -> Iterator[Block]:
    people = result.participants
    rows = [
        [_with_values(words(f"follow_up.ending.{ending}"), values, words), numerals.count(count)]
        for ending, count, values in _endings(result, words)
    ]
    rows.append([words("participants.analysed"), numerals.count(result.total)])
    rows += [
        [words("follow_up.excluded", reason=exclusion_reason(people, each, words)), numerals.count(each.total)]
        for each in people.exclusions
    ]
    notes = [words("follow_up.note", state=_outcome(result), time=result.timeline.label)]
    notes += [words("participants.note")] * bool(people.exclusions)
    yield ReportTable(
        words("follow_up.title"),
        [words("participants.head.who"), words("follow_up.count")],
        rows,
        join([*notes, *design_notes(people, words)]),
        guide="survival",
        name="participants",
    )
    yield from cautions(result.notices, words)


def findings(result: Cohort, words: Translator) -> Iterator[Text]:
    endings = (
        _with_values(words(f"follow_up.counted.{ending}", count=count), values if ending != "censored" else (), words)
        for ending, count, values in _endings(result, words)
    )
    yield words(
        "follow_up.findings_clustered" if result.is_clustered else "follow_up.findings",
        total=result.total,
        subjects=result.timeline.follow_up.units,
        endings=words.listing(endings),
    )
    yield exclusion_sentence(result.participants, words)
    if not math.isnan(result.median_follow_up):
        yield words("follow_up.median", time=result.timeline.duration(result.median_follow_up, words, places=1))


def methods(result: Cohort, words: Translator) -> Iterator[Text]:
    yield words("follow_up.methods")
    yield from data_methods(result.participants, words)
    if not math.isnan(result.median_follow_up):
        yield words("follow_up.median_method")
