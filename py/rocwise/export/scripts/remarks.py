"""The comments that both scripts share."""

import textwrap
from collections.abc import Iterator

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import SECTIONS
from rocwise.document.text import Text, printable
from rocwise.export.scripts.recipe import finite_ties
from rocwise.i18n import Translator
from rocwise.version import __version__

_WIDTH = 100
_MOST_BYTES = 240  # SPSS reads 251 bytes of a line


def lines(text: str) -> list[str]:
    wrapped = textwrap.wrap(printable(text), _WIDTH, break_on_hyphens=False)
    is_short = all(len(line.encode()) <= _MOST_BYTES for line in wrapped)
    return wrapped if is_short else textwrap.wrap(printable(text), _MOST_BYTES // 4)


def opening(analysis: Analysis, words: Translator, repeated: tuple[str, ...]) -> Iterator[Text]:
    """Who made the script, and what it leaves out of the report. `repeated` names sections."""
    yield words("script.made", version=__version__)
    others = [each for each in SECTIONS if each.name not in repeated and each.is_reported(analysis)]
    if others:
        yield words("script.not_repeated", sections=words.listing(words(f"{each.name}.heading") for each in others))
    if analysis.study.options.cluster is not None:
        yield words("script.clustered", column=analysis.settings.cluster)
    if analysis.split is not None:
        yield words("split.script")
    for marker in analysis.markers:
        if any(finite_ties(marker)):
            yield words("script.infinite", marker=marker.label)


def joined(way: str, words: Translator) -> Text:
    return words("script.joined", value=words(f"preparing.methods.value.{way}"))


def counts(analysis: Analysis, words: Translator) -> Text:
    study = analysis.study
    return words("script.counts", cases=study.sample.cases, controls=study.sample.controls, excluded=study.excluded)


def areas(analysis: Analysis, words: Translator) -> Iterator[Text]:
    for marker in analysis.markers:
        yield words("script.area", marker=marker.label, auc=words.style.proportion(analysis.area(marker).auc))
