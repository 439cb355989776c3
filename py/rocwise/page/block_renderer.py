"""Blocks as the page shows them: with controls, progress, copy buttons and places for charts."""

from collections.abc import Iterable
from itertools import groupby

from markupsafe import Markup

from rocwise.document.blocks import (
    Block,
    Bullets,
    Button,
    ByMarker,
    Caution,
    Figure,
    Group,
    Heading,
    Paragraph,
    ReportTable,
    numbered,
)
from rocwise.document.figure import Chart
from rocwise.document.figure_style import FigureStyle
from rocwise.document.text import Text, plain
from rocwise.export import html_blocks
from rocwise.export.formats import FIGURE_FORMATS
from rocwise.export.html_blocks import NOTHING, concat, element, inline, language_attributes
from rocwise.i18n import Translator
from rocwise.page.blocks import Card, Command, Control, Controls, Progress, ScreenBlock
from rocwise.page.widgets import Widgets, action, button, scroller
from rocwise.settings import Settings
from rocwise.settings.answers import ANSWERED_BY
from rocwise.settings.options import options_of


class BlockRenderer:
    """Draws one screen. `words` is the interface's language and `report_words` the report's."""

    def __init__(
        self, words: Translator, report_words: Translator, *, figure_style: FigureStyle, paused: bool, widgets: Widgets
    ) -> None:
        self.words, self.report_words, self.figure_style, self.paused = words, report_words, figure_style, paused
        self.widgets = widgets
        self.topic = ""  # the panel or calculator being drawn, which explains a block that names no chapter
        self.figures: list[Figure] = []
        self._numbers: dict[int, str] = {}

    def interface(self, blocks: Iterable[ScreenBlock]) -> Markup:
        pieces = []
        for is_prose, run in groupby(blocks, lambda block: isinstance(block, Paragraph) and block.role == "prose"):
            html = concat(map(self._block, run))
            pieces.append(element("div", html + self._tools(self._copy()), class_="copyable") if is_prose else html)
        return concat(pieces)

    def report(self, blocks: Iterable[ScreenBlock]) -> Markup:
        return element("div", self.interface(blocks), class_="paper", **language_attributes(self.report_words))

    def manuscript(self, title: Markup, blocks: Iterable[Block]) -> Markup:
        """As `report`, with the numbers that its tables and figures have in the exports."""
        found = list(numbered(blocks))
        self._numbers = {id(block): number for block, number in found}
        content = title + self.interface(block for block, _ in found)
        self._numbers = {}
        return element("div", content, class_="paper manuscript", **language_attributes(self.report_words))

    def say(self, key: str, **slots: object) -> Markup:
        return inline(self.words(f"screen.{key}", **slots))

    def fold(self, title: Text, content: Markup, *, is_open: bool = False) -> Markup:
        summary, own = element("summary", inline(title)), self.widgets.identify(f"fold {plain(title)}")
        return element("details", summary + element("div", content, class_="stack"), id=own, open=is_open)

    def _block(self, block: ScreenBlock) -> Markup:
        match block:
            case Heading():
                return html_blocks.heading(block)
            case Paragraph():
                return html_blocks.paragraph(block)
            case Bullets():
                return html_blocks.bullets(block)
            case ReportTable():
                return self._table(block)
            case Figure():
                return self._figure(block)
            case Caution():
                return self._caution(block)
            case Controls():
                return element("div", concat(map(self._control, block.items)), class_="controls")
            case Progress():
                return self._progress(block)
            case ByMarker():
                return concat(self.interface(make()) for make in block.makers.values())
            case Card():
                return self._card(block)
            case Group(layout="fold"):
                return self.fold(block.title, self.interface(block.blocks))
            case Group():
                title = element("h3", inline(block.title)) if block.title else NOTHING
                return title + element("div", self.interface(block.blocks), class_=block.layout)

    def _control(self, item: Control | Button | Command) -> Markup:
        if isinstance(item, Command):
            return element(
                "button", inline(item.label), type="button", data_command=item.command, data_export=item.export
            )
        return button(item) if isinstance(item, Button) else self.widgets.control(item)

    def _table(self, block: ReportTable) -> Markup:
        label = plain(block.title) or self.words.plain("screen.table")
        grid = scroller(html_blocks.table(block), len(block.rows), label)
        tools = self._tools(self._copy() if block.title else NOTHING, self._explain(block))
        return html_blocks.captioned(block, self._numbers.get(id(block), ""), grid, self.report_words, tools)

    def _figure(self, block: Figure) -> Markup:
        index = str(len(self.figures))
        self.figures.append(block)
        chart = block.chart
        first = chart if isinstance(chart, Chart) else chart.charts[0]
        label = plain(block.title) or self.words.plain("screen.chart", x=first.x.label, y=first.y.label)
        own, shape = self.widgets.identify(f"chart {block.name}"), "chart wide" if chart.is_wide else "chart"
        place = element("div", id=own, class_=shape, data_chart=index, role="group", aria_label=label, dir="ltr")
        saves = (
            element("button", kind.upper(), type="button", data_export=kind, data_figure=index)
            for kind in FIGURE_FORMATS
        )
        tools = self._tools(*saves, self._explain(block)) if block.title else NOTHING
        return html_blocks.captioned(block, self._numbers.get(id(block), ""), place, self.report_words, tools)

    def _tools(self, *buttons: Markup) -> Markup:
        content = concat(buttons)
        return content and element("div", content, class_="tools", **language_attributes(self.words))

    def _copy(self) -> Markup:
        return element("button", self.say("copy"), type="button", data_copy=self.words.plain("screen.copied"))

    def _explain(self, block: ReportTable | Figure | Card) -> Markup:
        if not (topic := block.guide or (self.topic if block.title else "")):
            return NOTHING
        own = self.widgets.identify(f"explain {topic}")
        return element("button", self.say("explain"), type="button", id=own, data_explain=topic, aria_haspopup="dialog")

    def _caution(self, block: Caution) -> Markup:
        buttons = list(block.buttons)
        if setting := ANSWERED_BY.get(block.code):
            label = self.words(f"{options_of(Settings)[setting].key}.label")
            buttons.insert(0, Button(self.words("screen.go_to", setting=label), {"@find": f"setting:{setting}"}))
        content = element("p", inline(block.text)) + concat(map(button, buttons))
        kind, role = ("caution error", "alert") if block.is_error else ("caution", "note")
        return element("div", content, class_=kind, role=role, data_code=block.code)

    def _progress(self, block: Progress) -> Markup:
        said = "stopped" if self.paused else "computing"
        bar = element("progress", value=f"{block.done:.3f}", aria_label=self.words.plain(f"screen.{said}"))
        toggle = element("button", self.say("cancel"), type="button", data_command="cancel")
        if self.paused:
            toggle = action(self.say("resume"), {"@paused": False})
        content = element("span", self.say(said)) + bar + toggle
        return element("div", content, class_="progress", **language_attributes(self.words))

    def _card(self, block: Card) -> Markup:
        pen = self.figure_style.pen(block.style)
        dashes = " ".join(f"{15 * length:.1f}" for length in pen.dashes)
        line = element("path", d="M0 4H32", stroke=pen.colour, stroke_width="2.5", stroke_dasharray=dashes)
        swatch = element("svg", line, class_="swatch", width="32", height="8", aria_hidden="true")
        answer = element("strong", inline(block.headline)) + " " + element("span", inline(block.detail))
        head = element("h2", swatch + inline(block.title)) + element("p", answer, class_="headline")
        head += self._tools(self._explain(block))
        return element("article", element("header", head) + self.interface(block.blocks), class_="card")
