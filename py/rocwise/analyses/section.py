"""How an analysis joins the report: what computes its result, and what words it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Result
from rocwise.document.blocks import Block, Sheet
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.settings.designs import Design
from rocwise.settings.options import AnyOptions

AnyResult = TypeVar("AnyResult", bound=Result)

Part: TypeAlias = Literal["summary", "cutoffs", "curves", "inference", "groups", "risk", "working", "stard"]

NEW_PARAGRAPH: Text = ()  # among a section's findings


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class Section(Generic[AnyResult]):
    """`name` is a catalogue entry that holds the section's `heading` and a one-sentence `about`.

    A report holds a section that `applies`, unless it is `optional`: then only once the user has added its name's last
    part to `include`. `compute` may ask for jobs and raise InputError. The others only word its result.
    """

    name: str
    part: Part  # of the report
    compute: Callable[[Analysis], AnyResult]
    blocks: Callable[[AnyResult, Translator], Iterable[Block]]
    findings: Callable[[AnyResult, Translator], Iterable[Text]] = _nothing  # sentences for the results paragraph
    methods: Callable[[AnyResult, Translator], Iterable[Text]] = _nothing  # sentences for the methods paragraph
    applies: Callable[[Analysis], bool] = lambda _: True
    optional: bool = False
    is_implied: Callable[[Analysis], bool] = lambda _: False  # when an optional section needs no asking for
    settings: tuple[str, ...] = ()  # those that shape it
    designs: tuple[Design, ...] = ("binary",)  # the kinds of study that it serves
    lead: Callable[[AnyResult, Translator], Iterable[Block]] = _nothing  # the figure that follows the findings
    sheets: Callable[[AnyResult, Translator], Iterable[Sheet]] = _nothing  # tables that only a spreadsheet holds

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def has_findings(self) -> bool:
        return self.findings is not _nothing

    def is_reported(self, analysis: Analysis) -> bool:
        is_wanted = not self.optional or self.key in analysis.settings.include
        if analysis.settings.design not in self.designs:
            return False
        return (is_wanted or self.is_implied(analysis)) and self.applies(analysis)

    def result(self, analysis: Analysis) -> AnyResult:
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
