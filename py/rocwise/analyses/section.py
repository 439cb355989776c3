"""How an analysis joins the report: what computes its result, and what words it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.own_rows import refusal
from rocwise.analyses.main_table import MainRow
from rocwise.analyses.result import Result
from rocwise.document.blocks import Block, Sheet
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.settings.designs import Design
from rocwise.settings.manuscript import Place
from rocwise.settings.options import AnyOptions

AnyResult = TypeVar("AnyResult", bound=Result)

Part: TypeAlias = Literal["summary", "cutoffs", "curves", "inference", "groups", "risk", "working", "stard"]

NEW_PARAGRAPH: Text = ()  # among a section's findings


def _nothing(*_: object) -> tuple[()]:
    return ()


def _always(_: Analysis) -> bool:
    return True


@dataclass(frozen=True, eq=False)
class Section(Generic[AnyResult]):
    """`name` is a catalogue entry that holds the section's `heading` and a one-sentence `about`.

    A report holds a section that `applies`, unless it is `optional`: then only once the user has added its name's last
    part to `include`. `contents` overrules both. `compute` may ask for jobs and raise InputError. The others only word
    its result.
    """

    name: str
    part: Part  # of the report
    compute: Callable[[Analysis], AnyResult]
    blocks: Callable[[AnyResult, Translator], Iterable[Block]]
    findings: Callable[[AnyResult, Translator], Iterable[Text]] = _nothing  # sentences for the results paragraph
    methods: Callable[[AnyResult, Translator], Iterable[Text]] = _nothing  # sentences for the methods paragraph
    applies: Callable[[Analysis], bool] = _always
    optional: bool = False
    is_implied: Callable[[Analysis], bool] = lambda _: False  # when an optional section needs no asking for
    settings: tuple[str, ...] = ()  # those that shape it
    designs: tuple[Design, ...] = ("binary",)  # the kinds of study that it serves
    lead: Callable[[AnyResult, Translator], Iterable[Block]] = _nothing  # the figure that follows the findings
    sheets: Callable[[AnyResult, Translator], Iterable[Sheet]] = _nothing  # tables that only a spreadsheet holds
    main_rows: Callable[[AnyResult, Translator], Iterable[MainRow]] = _nothing  # its rows of the main table
    place: Place | Callable[[Analysis], Place] = "report"  # of its blocks, until the user says otherwise

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def has_findings(self) -> bool:
        return self.findings is not _nothing

    @property
    def is_core(self) -> bool:
        """No report of its design can do without its findings, so only its blocks can be moved or left out."""
        return not self.optional and self.applies is _always

    def place_in(self, analysis: Analysis) -> Place:
        settings = analysis.settings
        if self.key in settings.contents:
            return settings.contents[self.key]
        if self.optional and self.key not in settings.include and not self.is_implied(analysis):
            return "neither"
        return self.place(analysis) if callable(self.place) else self.place

    def is_reported(self, analysis: Analysis) -> bool:
        if analysis.settings.design not in self.designs:
            return False
        return self.is_core or (self.place_in(analysis) != "neither" and self.applies(analysis))

    def result(self, analysis: Analysis) -> AnyResult:
        if (refused := refusal(self.name, analysis)) is not None:
            raise refused
        return analysis.once(self.compute)


@dataclass(frozen=True, eq=False)
class Calculator(Generic[AnyOptions, AnyResult]):
    """A report made from settings alone. Its catalogue, `name`, holds `title` and `about`."""

    name: str
    options: type[AnyOptions]
    compute: Callable[[AnyOptions], AnyResult]
    blocks: Callable[[AnyResult, Translator], Iterable[Block]]


def has_several_markers(analysis: Analysis) -> bool:
    return len(analysis.markers) > 1
