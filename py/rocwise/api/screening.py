"""Screening many markers."""

import os
from collections.abc import Mapping
from typing import Any, Unpack

from rocwise.analyses import manuscript, screening
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Result
from rocwise.analyses.results import compute_all
from rocwise.analyses.screening.results import ScreenedMarker, Screening
from rocwise.api.analysis import prepared, settled
from rocwise.api.keywords import AnalyzeKeywords, ScreenKeywords
from rocwise.api.report import Report
from rocwise.api.signatures import with_keywords
from rocwise.api.study_report import StudyReport
from rocwise.data.readers import read_path
from rocwise.data.study.checks import MAX_MARKERS
from rocwise.document.blocks import Document
from rocwise.i18n import Phrase, Translator
from rocwise.settings import Settings
from rocwise.settings.designs import DEFINED_BY
from rocwise.settings.kinds import whole
from rocwise.settings.reading import reading_choices


class ScreeningReport(Report):
    """The `Report` that `screen` returns. `result` holds its numbers."""

    settings: Settings
    _analysis: Analysis

    def __init__(self, data: Any, analysis: Analysis) -> None:
        self._data = data
        self._analysis, self._by_section, self.settings = analysis, compute_all(analysis), analysis.settings
        self.result: Screening = screening.SECTION.result(analysis)

    @property
    def markers(self) -> Mapping[str, ScreenedMarker]:
        """Every numeric column by its name, from the strongest evidence to the weakest."""
        return self.result.markers

    def analyze_best(self, count: int = 5, **keywords: Unpack[AnalyzeKeywords]) -> StudyReport:
        """The full analysis of the best markers. Its report says that they were selected, and from how many."""
        count = whole(1, MAX_MARKERS).parse(count, Phrase("screening.options.best.label"))
        settings = self.settings.changed(self.result.best(count)).told(keywords)
        analysis = prepared(self._data, settings, keywords)
        return StudyReport(analysis, compute_all(analysis))

    @property
    def _words(self) -> Translator:
        return self._analysis.translator

    def _results(self) -> list[Result]:
        return [result for _, result in self._by_section.in_order()]

    def _worded(self, words: Translator) -> Document:
        return manuscript.document(self._by_section, words)

    def __repr__(self) -> str:
        found = self.result
        return f"<ScreeningReport: {found.tested} markers tested, {found.discoveries} with q ≤ {found.rate:g}>"


@with_keywords(ScreenKeywords)
def screen(
    data: Any, *, saved: str | os.PathLike[str] | None = None, **keywords: Unpack[ScreenKeywords]
) -> ScreeningReport:
    """Rank every numeric column as a marker, with false discovery rates. `data` and `saved` are as for `analyze`.

    >>> found = screen("study.csv", state="diagnosis", ignored_columns=["id", "predicted_risk"])
    >>> list(found.markers)[:2]
    ['screen_long', 'screen_short']

    Each marker is tested on all the rows that have a value for it.
    """
    other_kinds = dict.fromkeys(name for names in DEFINED_BY.values() for name in names)
    settings = settled(Settings(), saved, {**other_kinds, **keywords, "screening": True})
    if isinstance(data, str | os.PathLike):  # read once, for `analyze_best` too
        data, keywords = read_path(data, **reading_choices(settings)), {}
    return ScreeningReport(data, prepared(data, settings, keywords))
