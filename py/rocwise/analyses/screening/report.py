"""The ranking in words, and its top as a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, ci_head, proportion_phrase
from rocwise.analyses.screening.results import ScreenedMarker, Screening
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator

MOST_PRINTED = 20


def head(result: Screening, words: Translator) -> dict[str, Text]:
    return {
        "marker": words("common.marker"),
        "rank": words("screening.table.rank"),
        "n": formula("n", italic=True),
        "auc": formula("AUC"),
        "ci": ci_head(result.confidence, words),
        "higher": words("screening.table.higher"),
        "p": words.style.p_head,
        "q": formula("q", italic=True),
    }


def higher_group(marker: ScreenedMarker, words: Translator) -> Text:
    if marker.direction is None:
        return formula(numerals.UNDEFINED)
    return words.group("cases" if marker.direction == "high" else "controls")


def row(result: Screening, rank: int, words: Translator) -> list[Text]:
    marker, style = result.marker(rank), words.style
    return [
        name(marker.label),
        numerals.count(rank + 1) if rank < result.tested else formula(numerals.UNDEFINED),
        numerals.count(marker.cases + marker.controls),
        style.proportion(marker.auc),
        style.interval(marker.ci),
        higher_group(marker, words),
        _small_p(marker.p, words),
        _small_p(marker.q, words),
    ]


def _small_p(p: float, words: Translator) -> Text:
    """Among thousands of tests, "< .001" would hide the differences that matter."""
    return numerals.scientific(p) if 0 < p < 0.001 else words.style.p_value(p)


def note(result: Screening, words: Translator) -> Text:
    return words("screening.table.note", tested=result.tested, controls=words.the_group("controls"))


def blocks(result: Screening, words: Translator) -> Iterator[Block]:
    shown, heads = min(result.tested, MOST_PRINTED), head(result, words)
    top = words("screening.table.top", shown=shown, tested=result.tested) if shown < result.tested else ()
    yield ReportTable(
        words("screening.table.title"),
        list(heads.values()),
        [row(result, rank, words) for rank in range(shown)],
        join([top, note(result, words)]),
        guide="screening",
        name="screening",
        worded=(list(heads).index("higher"),),
    )
    yield from cautions(result.notices, words)


def findings(result: Screening, words: Translator) -> Iterator[Text]:
    rate, found, best = numerals.percent(result.rate), result.discoveries, result.marker(0)
    higher = int((result.table.auc[result.is_discovery] > 0.5).sum())
    if found:
        slots = {"found": found, "higher": higher, "lower": found - higher, "cases": words.the_group("cases")}
        yield words("screening.findings.some", tested=result.tested, rate=rate, **slots)
    else:
        yield words("screening.findings.none", tested=result.tested, rate=rate)
    if untested := len(result.columns) - result.tested:
        yield words("screening.findings.untested", count=untested)
    if found:
        yield words(
            "screening.findings.best",
            marker=best.label,
            group=words.the_group("cases" if best.direction == "high" else "controls"),
            auc=proportion_phrase(best.estimate, result.confidence, words),
            q=numerals.equation("q", words.style.p_value(best.q)),
        )
        yield words("screening.findings.optimistic")


def methods(result: Screening, words: Translator) -> Iterator[Text]:
    yield words("screening.methods.design")
    read_as = result.study.options.read_as
    for meaning in ("missing", "number", "lowest", "highest"):
        if values := [value for value in read_as if read_as[value] == meaning]:
            yield words(f"screening.methods.read_as.{meaning}", values=values)
    yield words("screening.methods.test")
    yield words(f"screening.methods.interval.{result.interval or 'outer'}", level=numerals.percent(result.confidence))
