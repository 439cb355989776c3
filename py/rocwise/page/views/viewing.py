"""What a view is given, and the view that most analyses need."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import SECTIONS
from rocwise.analyses.results import Results, placed
from rocwise.analyses.section import Section
from rocwise.data.study import Marker
from rocwise.document.blocks import ByMarker, Group, ReportTable
from rocwise.document.text import join
from rocwise.i18n import Translator
from rocwise.memo import Unfinished
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.draft_state import DraftState
from rocwise.page.view_state import ViewState
from rocwise.problems import InputError

_MOST_ROWS = 200


class SoFar(NamedTuple):
    results: Results
    errors: list[tuple[Section[Any], InputError]]
    unfinished: list[Section[Any]]
    progress: float | None  # of the unfinished


def so_far(analysis: Analysis) -> SoFar:
    """The report's results, without those still being computed."""
    done, errors, unfinished, progress = {}, [], [], None
    for section in SECTIONS:
        try:
            if section.is_reported(analysis):
                done[section.name] = section.result(analysis)
        except Unfinished as job:
            unfinished.append(section)
            progress = job.done
        except InputError as error:
            errors.append((section, error))
    return SoFar(placed(done, analysis), errors, unfinished, progress)


@dataclass(frozen=True)
class Viewing:
    analysis: Analysis
    state: ViewState
    words: Translator  # the report's language
    interface: Translator  # the page's language, for controls
    draft: DraftState = field(default_factory=DraftState)

    @cached_property
    def so_far(self) -> SoFar:
        return so_far(self.analysis)

    @property
    def focus(self) -> Marker:
        """The marker shown by views that take one at a time."""
        markers = self.analysis.markers
        return next((marker for marker in markers if marker.name == self.state.focus), markers[0])

    def threshold(self) -> float:
        """The one being tried on the marker in focus. It starts at the quoted cut-off."""
        tried = self.state.probes.get(self.focus.name)
        return self.analysis.threshold(self.focus) if tried is None else tried

    def focus_control(self) -> Control:
        choices = [(marker.name, marker.label) for marker in self.analysis.markers]
        made = control(self.state, self.interface, "focus", choices)
        return made._replace(value=self.focus.name, choices=choices, help=())

    def chooser(self) -> list[ScreenBlock]:
        return [Controls([self.focus_control()])] if len(self.analysis.markers) > 1 else []

    def fitted(self, blocks: Iterable[ScreenBlock]) -> Iterator[ScreenBlock]:
        """A marker at a time, and only the top of a very long table."""
        for block in blocks:
            if isinstance(block, ByMarker):
                yield from self._of_one_marker(block)
            elif isinstance(block, Group):
                yield Group(list(self.fitted(block.blocks)), block.layout, block.title)
            elif isinstance(block, ReportTable) and len(block.rows) > _MOST_ROWS:
                cut = self.words("comparison.cut_short", shown=_MOST_ROWS, total=len(block.rows))
                yield block._replace(rows=block.rows[:_MOST_ROWS], note=join([block.note, cut]))
            else:
                yield block

    def _of_one_marker(self, block: ByMarker) -> Iterator[ScreenBlock]:
        makers = list(block.makers.values())
        if len(makers) > 1:
            yield Group([*self.chooser(), *self.fitted(block.makers.get(self.focus.name, makers[0])())], "stack")
        elif makers:
            yield from self.fitted(makers[0]())


View: TypeAlias = Callable[[Viewing], Iterable[ScreenBlock]]


def nothing(viewing: Viewing) -> tuple[()]:
    return ()


def as_reported(section: Section[Any], viewing: Viewing) -> Iterator[ScreenBlock]:
    if section.applies(viewing.analysis):
        yield from section.blocks(section.result(viewing.analysis), viewing.words)
