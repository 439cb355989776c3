"""The baseline table, and its sentences."""

import math
from collections.abc import Iterator

from rocwise.analyses.baseline.results import Baseline, Characteristic, Described, Level
from rocwise.analyses.common.phrases import cautions, name_and_unit, score_text
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator
from rocwise.stats.distribution import Summary

_DASH = formula(numerals.UNDEFINED)
_MOST_NAMED = 3
_SHOWN = (2, 0, 1)  # everyone first, and then the cases and the controls


def blocks(result: Baseline, words: Translator) -> Iterator[Block]:
    sample = result.scope.sample
    groups = [words("baseline.everyone"), words.group("cases"), words.group("controls")]
    sizes = (sample.cases + sample.controls, sample.cases, sample.controls)
    head = [words("baseline.characteristic")]
    head += [words("baseline.group", group=group, total=size) for group, size in zip(groups, sizes, strict=True)]
    has_gaps = any(each.found.missing[2] for each in result.characteristics)
    has_tests = any(each.found.test for each in result.characteristics)
    head += [words("baseline.missing")] * has_gaps + [words.style.p_head] * has_tests
    rows: list[list[Text]] = []
    indented: list[int] = []
    for each in result.characteristics:
        first, *levels = _rows(each, words)
        first += [numerals.count(each.found.missing[2])] * has_gaps + [words.style.p_value(each.found.p)] * has_tests
        indented += range(len(rows) + 1, len(rows) + 1 + len(levels))
        rows += [first, *(level + [()] * (has_gaps + has_tests) for level in levels)]
    note = _note(result, has_gaps, words)
    yield ReportTable(words("baseline.title"), head, rows, note, "reporting", "baseline", indented=indented)
    yield from cautions(result.notices, words)


def _rows(described: Described, words: Translator) -> list[list[Text]]:
    """The characteristic's own row, and then one for each level unless it is a yes/no."""
    found, label, unit = described
    if found.form != "counts":
        title = words(f"baseline.row.{found.form}", name=name_and_unit(label, unit, words))
        return [[title, *(_quantity(found, found.summaries[group], words) for group in _SHOWN)]]
    title = words("baseline.row.counts", name=label)
    if yes := next((level for level in found.levels if level.label == found.positive), None):
        return [[title, *_shares(found, yes)]]
    return [[title, (), (), ()], *([name(level.label), *_shares(found, level)] for level in found.levels)]


def _beside(value: Text, detail: Text) -> Text:
    return value + formula(" (") + detail + formula(")")


def _shares(found: Characteristic, level: Level) -> Iterator[Text]:
    for group in _SHOWN:
        count, known = level.counts[group], found.n[group]
        yield _beside(numerals.count(count), numerals.percent(count / known, 1)) if known else _DASH


def _quantity(found: Characteristic, summary: Summary | None, words: Translator) -> Text:
    source, everyone = found.source, found.summaries[2]
    if summary is None or everyone is None or source is None:
        return _DASH
    if found.form == "mean":
        places = max(_places(everyone.sd), everyone.sd < 100)
        return _beside(numerals.number(summary.mean, places), numerals.number(summary.sd, places))
    places = _places(everyone.upper_quartile - everyone.lower_quartile or everyone.maximum - everyone.minimum)
    quartiles = (summary.lower_quartile, summary.upper_quartile)
    span = words.style.span(*(score_text(source, end, places) for end in quartiles))
    return _beside(score_text(source, summary.median, places), span)


def _places(spread: float) -> int:
    """Enough for two digits of the spread."""
    return min(max(1 - math.floor(math.log10(spread)), 0), 12) if 0 < spread < math.inf else 1


def _tests(result: Baseline, words: Translator) -> Text:
    used = dict.fromkeys(each.found.test for each in result.characteristics if each.found.test)
    return words.listing(words(f"baseline.test.{test}") for test in used)


def _note(result: Baseline, has_gaps: bool, words: Translator) -> Text:
    forms = {each.found.form for each in result.characteristics}
    notes = [words("baseline.note.known")] * has_gaps
    if result.is_clustered:
        notes.append(words("baseline.note.clustered"))
    elif tests := _tests(result, words):
        notes.append(words("baseline.note.tests", tests=tests))
    return join(
        notes + [words("baseline.note.iqr")] * ("median" in forms) + [words("baseline.note.sd")] * ("mean" in forms)
    )


def findings(result: Baseline, words: Translator) -> Iterator[Text]:
    tested = [each for each in result.characteristics if each.found.test]
    differing = [each.label for each in tested if each.found.p < 1 - result.confidence]
    if not tested:
        yield words("baseline.findings.untested")
    elif not differing:
        yield words("baseline.findings.alike")
    elif len(differing) > _MOST_NAMED:
        yield words("baseline.findings.counted", differing=len(differing), total=len(tested))
    else:
        yield words("baseline.findings.named", names=differing)


def methods(result: Baseline, words: Translator) -> Iterator[Text]:
    if tests := _tests(result, words):
        yield words("baseline.methods", tests=tests)
