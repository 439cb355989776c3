"""Syntax for SPSS and PSPP that repeats the areas, and the 2x2 table at each cut-off."""

import math
from collections.abc import Iterator

from rocwise.analyses.analysis import Analysis
from rocwise.document import numerals
from rocwise.document.text import printable
from rocwise.export.scripts import remarks, spss_data, spss_reading
from rocwise.export.scripts.preparing import recipe_for
from rocwise.export.scripts.recipe import digits
from rocwise.export.scripts.spss_text import comment, listed, string, switched_off, variable_names
from rocwise.i18n import Translator

_REPEATED = ("participants", "area", "cutoff")
_LONGEST_LABEL = 60
_MOST_COORDINATES = 1000


def syntax(analysis: Analysis, words: Translator) -> str:
    study, recipe = analysis.study, recipe_for(analysis.study)
    names = variable_names(marker.name for marker in analysis.markers)
    parts = ["* Encoding: UTF-8.", comment(*remarks.opening(analysis, words, _REPEATED)), "SET FORMAT=F12.4."]
    if recipe is not None and not spss_reading.can_open(recipe):
        recipe = None
    reads_file = recipe is not None and spss_reading.opens_in_pspp(recipe)
    if not reads_file:
        why = words("script.spss.no_file") if recipe is None else words("script.spss.not_in_pspp")
        prepared = [words("script.held_prepared")] * study.prepared.is_changed
        parts += [comment(why, words("script.spss.held"), *prepared), *spss_data.held(study, names)]
    if recipe is not None:
        reading = "\n\n".join(spss_data.from_file(recipe, names, words))
        start, end = comment(words("script.spss.instead")), comment(words("script.spss.instead_ends"))
        parts += [reading] if reads_file else [start, switched_off(reading), end]
    is_together = reads_file and not study.has_own_rows  # ROC leaves out a row that lacks any of its variables
    parts += [_labels(analysis, names, words), *_curves(analysis, names, words, is_together=is_together)]
    return "\n\n".join([*parts, *_cutoffs(analysis, names, words)]) + "\n"


def _label(text: str) -> str:
    return string(printable(text)[:_LONGEST_LABEL])


def _labels(analysis: Analysis, names: list[str], words: Translator) -> str:
    columns = [analysis.study.state.categories.column, *(marker.source.column for marker in analysis.markers)]
    named = zip(["is_case", *names], columns, strict=True)
    commands = [f"VARIABLE LABELS {name} {_label(analysis.label(column))}." for name, column in named]
    cases, controls = (_label(words.plain(f"common.{group}")) for group in ("cases", "controls"))
    return "\n".join([*commands, f"VALUE LABELS is_case 1 {cases} 0 {controls}.", "FORMATS is_case (F1.0)."])


def _curves(analysis: Analysis, names: list[str], words: Translator, *, is_together: bool) -> Iterator[str]:
    """A command has one direction. Held counts give each marker rows of its own, and so a command of its own."""
    yield comment(remarks.counts(analysis, words), *remarks.areas(analysis, words))
    yield comment(words("script.spss.errors"), words("script.spss.pspp"))
    for direction, side in (("high", "LARGE"), ("low", "SMALL")):
        markers = [marker for marker in analysis.markers if marker.direction == direction]
        if markers:
            yield comment(words(f"script.spss.{direction}"))
        for some in filter(None, [markers] if is_together else [[marker] for marker in markers]):
            is_short = all(len(marker.curve.scores) <= _MOST_COORDINATES for marker in some)
            level = numerals.percent(analysis.settings.confidence)[0].text.removesuffix("%")
            yield (
                f"ROC {listed(names[marker.index] for marker in some)} BY is_case (1)\n"
                f"  /PLOT=CURVE(REFERENCE)\n  /PRINT=SE{' COORDINATES' * is_short}\n"
                f"  /CRITERIA=CUTOFF(INCLUDE) TESTPOS({side}) DISTRIBUTION(FREE) CI({level})\n  /MISSING=EXCLUDE."
            )


def _cutoffs(analysis: Analysis, names: list[str], words: Translator) -> Iterator[str]:
    yield comment(words("script.spss.cutoffs"))
    for marker, name in zip(analysis.markers, names, strict=True):
        cutoff = analysis.cutoff(marker)
        if cutoff is None or not math.isfinite(cutoff.accuracy.threshold):
            continue
        result, sign = f"positive{marker.index + 1}", ">=" if marker.direction == "high" else "<="
        rule = f"{name} {sign} {digits(cutoff.accuracy.threshold)}"
        yield (
            f"COMPUTE {result} = ({rule}).\nFORMATS {result} (F1.0).\nVARIABLE LABELS {result} {string(rule)}.\n"
            f"CROSSTABS /TABLES={result} BY is_case /CELLS=COUNT COLUMN."
        )
