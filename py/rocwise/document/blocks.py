"""The parts of a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar, overload

from rocwise.arrays import Floats
from rocwise.document.figure import Graphic
from rocwise.document.house_style import APA, HouseStyle
from rocwise.document.text import Text

Item = TypeVar("Item")
Part = TypeVar("Part", covariant=True)
# The anchors of a manuscript's headings, after whatever comes before them all.
_SUBMITTED_ORDER = ("", "methods", "findings", "limitations", "references", "exhibits", "supplement")


class Heading(NamedTuple):
    text: Text
    level: int = 1
    anchor: str = ""
    opens_supplement: bool = False  # tables and figures after it are numbered S1, S2 and so on


class Paragraph(NamedTuple):
    text: Text
    # `prose` is meant for the paper, and has a copy button; `lead` states an answer; `note` is small print;
    # `advice` speaks to the analyst, and so stays out of what is submitted.
    role: Literal["body", "prose", "limitation", "advice", "lead", "note", "reference"] = "body"


class Bullets(NamedTuple):
    items: Sequence[Text]


class Rows(Sequence[Sequence[Text]], Generic[Item]):
    """A row for each item, worded when it is first read, so that showing the top of a long table costs little."""

    def __init__(self, items: Sequence[Item], word: Callable[[Item], Sequence[Text]]) -> None:
        self._length, self._row = len(items), cache(lambda place: word(items[place]))

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, place: int) -> Sequence[Text]: ...
    @overload
    def __getitem__(self, place: slice) -> list[Sequence[Text]]: ...
    def __getitem__(self, place: int | slice) -> Sequence[Text] | list[Sequence[Text]]:
        places = range(self._length)[place]
        return self._row(places) if isinstance(places, int) else list(map(self._row, places))


class ReportTable(NamedTuple):
    """The first column names the rows. A table without a title has no number."""

    title: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    note: Text = ()
    guide: str = ""  # the chapter of the guide that explains it
    name: str = ""  # its key among the library's DataFrames
    worded: tuple[int, ...] = ()  # further columns that hold words, and so align like the first
    highlighted: int | None = None
    # For the page's hooks: the marker of each row, and the result in each column.
    markers: Sequence[str] = ()
    results: Sequence[str] = ()
    indented: Sequence[int] = ()  # rows that are levels of the one above
    is_stacked: bool = False  # too wide for intervals to stand beside their estimates


class Figure(NamedTuple):
    title: Text
    chart: Graphic
    note: Text = ()
    guide: str = ""
    name: str = ""


class Button(NamedTuple):
    label: Text
    changes: Mapping[str, object]  # control names and their new values


class Caution(NamedTuple):
    text: Text
    code: str
    buttons: Sequence[Button] = ()  # the steps that settle it, where they can be pressed
    is_error: bool = False


class ByMarker(NamedTuple):
    """The same blocks for each marker, by its name. Paper takes them in turn, and a screen one at a time."""

    makers: "Mapping[str, Callable[[], Iterable[Block]]]"
    most_printed: int | None = None


class Group(NamedTuple, Generic[Part]):
    """In the page, blocks set side by side, stacked or folded under `title`. Elsewhere they follow one another."""

    blocks: Sequence[Part]
    layout: Literal["row", "stack", "fold"] = "row"
    title: Text = ()


Block: TypeAlias = "Printed | Group[Block] | ByMarker"
Printed: TypeAlias = Heading | Paragraph | Bullets | ReportTable | Figure | Caution


class Sheet(NamedTuple):
    """A table too long for a report, which only a spreadsheet holds. `rows(start, stop)` computes a stretch of it."""

    name: str
    head: Sequence[str]
    number_formats: Sequence[str]
    length: int
    rows: Callable[[int, int], Floats]
    texts: Callable[[int, int], list[list[str]]] | None = None  # likewise, of any columns of words before the numbers


class Document(NamedTuple):
    title: Text
    blocks: Sequence[Block]
    language: str
    footer: Text  # names the version that made it
    sheets: Sequence[Sheet] = ()
    style: HouseStyle = APA


def printed(blocks: Iterable[Block]) -> Iterator[Printed]:
    """The blocks as an export holds them."""
    for block in blocks:
        if isinstance(block, Group):
            if block.title:
                yield Heading(block.title, 2)
            yield from printed(block.blocks)
        elif isinstance(block, ByMarker):
            for make in list(block.makers.values())[: block.most_printed]:
                yield from printed(make())
        else:
            yield block


def numbered(blocks: Iterable[Block]) -> Iterator[tuple[Printed, str]]:
    """Each printed block with its number among the titled tables or among the figures, such as "2" or "S1"."""
    counts: Counter[tuple[type, str]] = Counter()
    series = ""
    for block in printed(blocks):
        if isinstance(block, Heading) and block.opens_supplement:
            series = "S"
        if isinstance(block, ReportTable | Figure) and block.title:
            counts[type(block), series] += 1
            yield block, f"{series}{counts[type(block), series]}"
        else:
            yield block, ""


def for_submission(document: Document) -> Document:
    """Without cautions and advice, which speak to the analyst. What limits the study is in its limitations."""

    def is_for_analyst(block: Printed) -> bool:
        return isinstance(block, Caution) or (isinstance(block, Paragraph) and block.role == "advice")

    kept = [block for block in printed(document.blocks) if not is_for_analyst(block)]
    return document._replace(blocks=in_submitted_order(kept))


def in_submitted_order(blocks: Iterable[Printed]) -> list[Printed]:
    """A report opens with its answer. A journal takes the methods first, and the tables after the references."""
    parts: dict[str, list[Printed]] = {anchor: [] for anchor in _SUBMITTED_ORDER}
    part = parts[""]
    for block in blocks:
        part = parts[block.anchor] if isinstance(block, Heading) and block.anchor in _SUBMITTED_ORDER[1:] else part
        part.append(block)
    return [block for own in parts.values() for block in own]
