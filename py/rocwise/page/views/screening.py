"""A screen of many markers in the page: the plot, the step to the full analysis, and the sortable ranking."""

from collections.abc import Iterator

import numpy as np
from markupsafe import Markup

from rocwise.analyses import screening
from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.screening import report
from rocwise.analyses.screening.figure import volcano
from rocwise.analyses.screening.results import Screening
from rocwise.arrays import Indices
from rocwise.document.blocks import Button, Paragraph
from rocwise.document.text import Text, join
from rocwise.export.html_blocks import concat, element, inline, language_attributes
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing
from rocwise.page.widgets import action, scroller

ROWS_SHOWN = 25
_COUNTS_OFFERED = (1, 2, 3, 5, 10, 20)
_LARGEST_FIRST = ("n", "auc")
_WORDED = ("marker", "higher")


def overview(viewing: Viewing) -> Iterator[ScreenBlock]:
    result, words = screening.SECTION.result(viewing.analysis), viewing.words
    yield Paragraph(join(report.findings(result, words)), "prose")
    count = min(viewing.state.best, result.tested)
    counts = [(str(each), str(each)) for each in sorted({min(each, result.tested) for each in _COUNTS_OFFERED})]
    chooser = control(viewing.state, viewing.interface, "best", counts)._replace(value=str(count), help=())
    label = viewing.interface("screening.page.take", count=count)
    yield Controls([chooser, Button(label, {**result.best(count), "@tab": "summary"})])
    yield volcano(result, words)
    yield from cautions(result.notices, words)


def ranking(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    result, state, words = screening.SECTION.result(viewing.analysis), viewing.state, viewing.interface
    ranks = _matching(result, _sorted(result, state.ranking_order), state.ranking_search or "")
    start = state.ranking_start if state.ranking_start < len(ranks) else 0
    shown = ranks[start : start + ROWS_SHOWN].tolist()
    search = renderer.widgets.control(control(state, words, "ranking_search"), explained=False)
    excel = element("button", inline(words("screening.page.excel")), type="button", data_export="xlsx")
    tools = element("div", search + excel, class_="controls")
    if not shown:
        said = words("screening.page.no_match", search=state.ranking_search)
        return tools + element("p", inline(said), class_="note", role="status")
    said = words("screening.page.shown", first=start + 1, last=start + len(shown), matching=len(ranks))
    steps = [
        action(inline(words(f"screening.page.{key}")), {"ranking_start": to}, id=f"ranking-{key}", disabled=not is_open)
        for key, to, is_open in (
            ("previous", max(start - ROWS_SHOWN, 0), start > 0),
            ("next", start + ROWS_SHOWN, start + ROWS_SHOWN < len(ranks)),
        )
    ]
    paging = element("div", element("span", inline(said), role="status") + concat(steps), class_="paging")
    note = element("p", inline(report.note(result, viewing.words)), class_="note")
    grid = scroller(_table(result, shown, viewing), len(shown), words.plain("screening.heading"))
    figure = element("figure", grid + note, class_="table", data_name="screening")
    return tools + element("div", figure, class_="paper", **language_attributes(viewing.words)) + paging


def _sorted(result: Screening, order: str) -> Indices:
    """`order` is a column's key, with a minus for falling. Ties keep their ranks, and undefined values come last."""
    key, table = order.removeprefix("-"), result.table
    if key == "marker":
        values = np.unique([result.label(rank).casefold() for rank in range(len(table.p))], return_inverse=True)[1]
    else:
        by_key = {"n": table.cases + table.controls, "auc": table.auc, "higher": np.sign(0.5 - table.auc)}
        values = by_key.get(key, np.where(np.isnan(table.p), np.nan, np.arange(len(table.p))))
    return np.argsort(-values if order.startswith("-") else values, kind="stable")


def _matching(result: Screening, ranks: Indices, search: str) -> Indices:
    if not (wanted := search.strip().casefold()):
        return ranks
    names = (f"{column.name} {result.label(rank)}" for rank, column in enumerate(result.columns))
    return ranks.compress(np.array([wanted in name.casefold() for name in names])[ranks])


def _table(result: Screening, ranks: list[int], viewing: Viewing) -> Markup:
    heads, rows = report.head(result, viewing.words), []
    for rank in ranks:
        first, *rest = zip(heads, report.row(result, rank, viewing.words), strict=True)
        marker = result.columns[rank].name
        cells = (
            element("td", inline(cell), class_=_look(key), data_result=key, data_marker=marker) for key, cell in rest
        )
        own = element("th", inline(first[1]), scope="row", class_="words") + concat(cells)
        rows.append(element("tr", own, class_="discovery" if result.table.q[rank] <= result.rate else None))
    head = concat(_head(key, text, viewing.state.ranking_order) for key, text in heads.items())
    return element("table", element("thead", element("tr", head)) + element("tbody", concat(rows)), class_="sortable")


def _head(key: str, text: Text, order: str) -> Markup:
    if key == "ci":
        return element("th", inline(text), scope="col")
    way = {key: "ascending", f"-{key}": "descending"}.get(order)
    falls_next = way == "ascending" or (way is None and key in _LARGEST_FIRST)
    sort = action(inline(text), {"ranking_order": "-" * falls_next + key, "ranking_start": 0}, id=f"sort-{key}")
    return element("th", sort, scope="col", class_=_look(key), aria_sort=way)


def _look(key: str) -> str | None:
    return "words" if key in _WORDED else None
