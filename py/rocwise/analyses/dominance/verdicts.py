"""A comparison in sentences: which curve is higher first, and the areas second."""

from collections.abc import Iterable, Iterator, Sequence

from rocwise.analyses.common.fractions import (
    area_between,
    proportion_text,
    rate_text,
    stretch,
    stretch_with_specificity,
)
from rocwise.analyses.dominance.results import CurvePair, NamedCurve
from rocwise.document import numerals
from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, join, name, plain
from rocwise.i18n import Translator
from rocwise.stats.dominance import Rate

_FEW = 4  # crossings or leads that a sentence lists; more are summarised


def sample_verdicts(pairs: Sequence[CurvePair], words: Translator) -> Text:
    return words("dominance.sample.found", verdicts=join([verdict(pair, words) for pair in pairs], "; "))


def verdict(pair: CurvePair, words: Translator) -> Text:
    """A sentence for typed curves; for a sample's, a clause of `sample_verdicts`."""
    leads, voice = pair.leads, _voice(pair)
    if leads.verdict == "equal":
        return words(f"{voice}.equal", **curve_names(pair))
    if leads.verdict != "cross":
        winner, loser = (pair.first, pair.second) if leads.verdict == "first" else (pair.second, pair.first)
        return words(f"{voice}.dominates", winner=winner.label, loser=loser.label)
    crossings = leads.crossings
    if len(crossings) > _FEW:
        return words(f"{voice}.cross_often", **curve_names(pair), count=len(crossings))
    return words(
        f"{voice}.cross",
        **curve_names(pair),
        rates=[rate_text(each, words) for each in crossings],
        count=len(crossings),
    )


def details(pair: CurvePair, words: Translator) -> Text:
    """Where each is higher, then the areas."""
    return join([*_ranges(pair, words), *_contacts(pair, words), *_areas(pair, words)])


def _voice(pair: CurvePair) -> str:
    """Typed curves are described as they are; a sample's, as what was found in it."""
    return "dominance.typed" if pair.first.is_typed else "dominance.sample"


def _ranges(pair: CurvePair, words: Translator) -> Iterator[Text]:
    leads, voice = pair.leads, _voice(pair)
    for by_first in dict.fromkeys(leads.by_first.tolist()):
        own, leader = leads.by_first == by_first, pair.leader(by_first).label
        ends = _merged(zip(leads.starts[own].tolist(), leads.ends[own].tolist(), strict=True))
        if len(ends) > _FEW:
            part = numerals.percent(leads.share_led(by_first=by_first), 1)
            yield words(f"{voice}.higher_often", leader=leader, share=part, count=len(ends))
        else:
            yield words(
                f"{voice}.higher", leader=leader, ranges=[stretch_with_specificity(*each, words) for each in ends]
            )


def _merged(stretches: Iterable[tuple[Rate, Rate]]) -> list[tuple[Rate, Rate]]:
    """Two leads that only a touching point divides read as one."""
    merged: list[tuple[Rate, Rate]] = []
    for start, end in stretches:
        is_touching = bool(merged) and merged[-1][1] == start
        merged.append((merged.pop()[0] if is_touching else start, end))
    return merged


def _contacts(pair: CurvePair, words: Translator) -> Iterator[Text]:
    """Two stepped curves from a sample touch and coincide all the time, so this is said of typed ones only."""
    if pair.first.is_typed and pair.leads.verdict != "equal":
        if shared := pair.leads.shared:
            yield words("dominance.typed.shared", ranges=[stretch(*each, words) for each in shared])
        if touches := pair.leads.touches:
            yield words("dominance.typed.touch", rates=[rate_text(each, words) for each in touches])


def _areas(pair: CurvePair, words: Translator) -> Iterator[Text]:
    voice, first, second = _voice(pair), pair.first.line.area, pair.second.line.area
    if plain(auc_text(pair.first, words)) == plain(auc_text(pair.second, words)):  # as far as a reader can see
        kind = "cross" if pair.leads.verdict == "cross" else "equal"
        yield words(f"{voice}.same_area.{kind}", auc=auc_text(pair.first, words))
        return
    yield words(
        f"{voice}.areas",
        **curve_names(pair),
        first_auc=auc_text(pair.first, words),
        second_auc=auc_text(pair.second, words),
    )
    if pair.leads.verdict == "cross":
        yield words(f"{voice}.larger_does_not_dominate", larger=pair.leader(first > second).label)


def auc_text(curve: NamedCurve, words: Translator) -> Text:
    area = curve.line.area
    return proportion_text(area, words) if curve.is_typed else words.style.proportion(float(area))


def verdict_table(pairs: Sequence[CurvePair], words: Translator, note: Text = ()) -> ReportTable:
    rows = [
        [
            words("dominance.table.pair", **curve_names(pair)),
            _short_verdict(pair, words),
            numerals.count(len(pair.leads.crossings)),
            *(numerals.percent(pair.leads.share_led(by_first=by_first), 1) for by_first in (True, False)),
            *balance(pair, words).values(),
        ]
        for pair in pairs
    ]
    columns = ("pairs", "verdict", "crossings", "first_higher", "second_higher", "gained", "lost", "difference")
    return ReportTable(
        words("dominance.table.title"),
        [words(f"dominance.table.{column}") for column in columns],
        rows,
        join([words("dominance.table.note"), note]),
        guide="dominance",
        name="dominance",
        worded=(1,),
    )


def _short_verdict(pair: CurvePair, words: Translator) -> Text:
    found = pair.leads.verdict
    if found in ("first", "second"):
        return words("dominance.table.dominates", winner=name(pair.leader(found == "first").label))
    return words(f"dominance.table.{found}")


def curve_names(pair: CurvePair) -> dict[str, Text]:
    return {"first": name(pair.first.label), "second": name(pair.second.label)}


def balance(pair: CurvePair, words: Translator) -> dict[str, Text]:
    areas = {"gained": pair.leads.gained, "lost": pair.leads.lost, "difference": pair.difference}
    return {key: area_between(area, words) for key, area in areas.items()}
