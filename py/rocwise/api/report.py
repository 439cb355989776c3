"""What every report can do. The page loads this module too, so heavy imports wait until they are used."""

import os
import textwrap
from abc import ABC, abstractmethod
from functools import cached_property, partial
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from rocwise.analyses import manuscript
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Result
from rocwise.analyses.section import AnyResult, Calculator
from rocwise.document.blocks import Document, Paragraph, printed
from rocwise.document.figure import Graphic, Picture
from rocwise.document.text import plain
from rocwise.export import formats
from rocwise.export.record import record
from rocwise.i18n import Translator
from rocwise.problems import Notice
from rocwise.settings.options import Options

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Report(ABC):
    """What every report can do. In a notebook, it shows its paragraphs, tables and main figure."""

    settings: Options
    """The settings that it was made with."""
    _analysis: Analysis | None = None

    @abstractmethod
    def _results(self) -> list[Result]: ...

    @abstractmethod
    def _worded(self, words: Translator) -> Document: ...

    @cached_property
    def _document(self) -> Document:
        return self._worded(self._words)

    @property
    def _words(self) -> Translator:
        return self.settings.translator

    @property
    def notices(self) -> list[Notice]:
        """What a reader must know before trusting the results. Each has a `code`, and `str` gives its sentence."""
        return [notice for result in self._results() for notice in result.notices]

    def to_dict(self) -> dict[str, Any]:
        """The unrounded results, as strict JSON."""
        return record(self._results(), self._words)

    def to_frames(self, *, thresholds: bool = False) -> dict[str, "DataFrame"]:
        """The tables as pandas DataFrames, by names such as "main", "areas" and "cutoffs".

        Columns are named as in the JSON, and an interval is `ci_low` and `ci_high`. `thresholds` adds
        "thresholds:LABEL" for each marker, with every threshold.
        """
        require_pandas()
        from rocwise.export.frames import frames

        return frames(self._results())

    def text(self) -> str:
        """The whole report but its figures, as plain text."""
        from rocwise.export.text import render

        return render(self._document)

    @property
    def findings(self) -> str:
        """The paragraphs of the results, as plain text."""

        def is_prose(block: object) -> bool:
            return isinstance(block, Paragraph) and block.role == "prose"

        blocks = list(printed(self._document.blocks))
        first = next((place for place, block in enumerate(blocks) if is_prose(block)), len(blocks))
        prose = [block for block in takewhile(is_prose, blocks[first:]) if isinstance(block, Paragraph)]
        return "\n\n".join(plain(block.text, rtl=self._words.rtl) for block in prose)

    def plot(self, ax: "Axes | None" = None, figure: str = "roc", **line: Any) -> "Axes":
        """Draw one of the report's figures, by name, on `ax` or on a new pyplot figure, and return the Axes.

        Further keywords, such as `linewidth`, go to matplotlib for each curve.
        """
        from rocwise.export.matplotlib import plot

        chosen = None if figure == "roc" else figure  # the first: a report without data has no "roc"
        return plot(formats.figure_named(self._document, chosen), ax, self.settings.figure_style, line)

    def export(self, path: str | os.PathLike[str], *, figure: str | None = None) -> Path:
        """Write a .docx, .xlsx, .html, .R, .sps or .txt file, or the settings as .json, and return its path.

        A .pdf, .tiff, .png or .svg holds the first figure, or the one that `figure` names.
        """
        from rocwise.export import destination

        target = Path(path).expanduser()
        chosen = formats.format_of(target.suffix)
        destination.check(target, None if self._analysis is None else self._analysis.study.table)
        draw = partial(self._draw, kind=formats.DRAWN_AS.get(chosen, ""))
        content = formats.export(chosen, lambda: self._document, self.settings, self._analysis, draw, figure)
        destination.write(target, content)
        return target

    def _draw(self, graphic: Graphic, kind: str = "svg") -> Picture:
        from rocwise.export.matplotlib import draw

        return draw(graphic, self.settings, kind)

    def __getstate__(self) -> dict[str, Any]:
        """Without the document, whose long tables are worded by functions that cannot go to another process."""
        return {key: value for key, value in vars(self).items() if key != "_document"}

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from rocwise.export.html import fragment

        return fragment(self._document, self._draw)


class CalculatorReport(Report, Generic[AnyResult]):
    """The `Report` that `two_by_two`, `plan_study` and `compare_curves` return. `result` holds its numbers."""

    def __init__(self, calculator: Calculator[Any, AnyResult], settings: Options, result: AnyResult) -> None:
        self._calculator, self.settings, self.result = calculator, settings, result

    def _results(self) -> list[Result]:
        return [self.result]

    def _worded(self, words: Translator) -> Document:
        return manuscript.calculator_document(self._calculator, self.result, words)

    def __repr__(self) -> str:
        answer = next(block for block in printed(self._document.blocks) if isinstance(block, Paragraph))
        return f"<Report: {textwrap.shorten(plain(answer.text, rtl=self._words.rtl), 200)}>"


def require_pandas() -> None:
    if find_spec("pandas") is None:
        raise ModuleNotFoundError(Translator().plain("export.needs_pandas"), name="pandas")
