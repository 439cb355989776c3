"""Trapezoids and pairs, side by side."""

from collections.abc import Iterator

from rocwise.analyses.auc_derivation.pair_grid import grid_figure
from rocwise.analyses.auc_derivation.results import Derivation, Derivations
from rocwise.analyses.auc_derivation.trapezoids import trapezoid_table
from rocwise.analyses.common.fractions import rate_text, ratio
from rocwise.analyses.common.phrases import for_each_marker
from rocwise.analyses.common.roc_chart import roc_chart
from rocwise.analyses.dominance.gap import drawn
from rocwise.analyses.dominance.results import NamedCurve
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import Band, Key, Labels, Mark
from rocwise.document.text import Text, bold, formula, plain
from rocwise.i18n import Translator
from rocwise.stats.auc import Pairs

_MOST_TRAPEZOIDS = 15
_MOST_LEVELS_DRAWN = 80


def blocks(result: Derivations, words: Translator) -> Iterator[Block]:
    yield for_each_marker(result.markers, lambda found: derivation_blocks(found, words))


def derivation_blocks(found: Derivation, words: Translator) -> list[Block]:
    marker, curve, _ = found
    by_trapezoids: list[Block] = [trapezoid_table(curve, words, _MOST_TRAPEZOIDS)]
    by_pairs: list[Block] = [_pair_table(found, words)]
    if len(marker.curve.scores) <= _MOST_LEVELS_DRAWN:
        by_trapezoids.insert(0, _trapezoid_figure(curve, words))
        by_pairs.insert(0, grid_figure(marker, curve.label, words))
    return [
        Paragraph(_agreement(found, words)),
        Group([Group(by_trapezoids, "stack"), Group(by_pairs, "stack")]),
    ]


def _points(pairs: Pairs) -> Text:
    """Written out, since a float cannot hold a half beside a count this large."""
    whole, half = divmod(2 * pairs.wins + pairs.ties, 2)
    return (
        numerals.count(whole)[0]._replace(
            text=f"{whole:,}" + ".5" * half, values=(whole + half / 2,), number_format="General"
        ),
    )


def _agreement(found: Derivation, words: Translator) -> Text:
    _, curve, pairs = found
    return words(
        "working.roads.agree",
        marker=curve.label,
        trapezoids=formula(ratio(curve.line.area)),
        **pairs._asdict(),
        total=sum(pairs),
        points=_points(pairs),
        pairs=formula(ratio(found.by_pairs)),
        auc=words.style.proportion(pairs.auc),
    )


def _pair_table(found: Derivation, words: Translator) -> ReportTable:
    _, curve, pairs = found
    worth = {"wins": "1", "ties": "½", "losses": "0"}
    rows = [
        [
            words(f"working.roads.{kind}"),
            numerals.count(count),
            formula(worth[kind]),
            _points(Pairs(0, 0, 0)._replace(**{kind: count})),
        ]
        for kind, count in pairs._asdict().items()
    ]
    rows.append([words("working.trapezoids.sum"), numerals.count(sum(pairs)), (), _points(pairs)])
    rows.append([words("working.roads.per_pair"), (), (), bold(rate_text(found.by_pairs, words))])
    return ReportTable(
        words("working.roads.title", marker=curve.label),
        [words(f"working.roads.head.{column}") for column in ("outcome", "pairs", "worth", "points")],
        rows,
        words("working.roads.note", cases=curve.line.height, controls=curve.line.width),
        guide="area",
        name=f"pairs_{curve.name}",
    )


def _trapezoid_figure(curve: NamedCurve, words: Translator) -> Figure:
    pieces = curve.line.trapezoids(_MOST_LEVELS_DRAWN)
    marks: list[Mark] = [
        Band([float(start), float(end)], [0.0, 0.0], [float(left), float(right)], curve.style, (0.14, 0.3)[place % 2])
        for place, (start, end, left, right) in enumerate(pieces)
    ]
    if roomy := [each for each in pieces if each.end - each.start > 0.09 and each.left + each.right > 0.15]:
        middles = [(float(each.start + each.end) / 2, float(each.left + each.right) / 4) for each in roomy]
        areas = [plain(rate_text(each.area, words)).rpartition(" ")[2] for each in roomy]
        marks.append(Labels([x for x, _ in middles], [y for _, y in middles], areas))
    chart = roc_chart([*marks, drawn(curve)], [Key(words.plain("working.roads.trapezoid"), curve.style, "box")], words)
    title = words("working.roads.trapezoid_figure", marker=curve.label)
    return Figure(title, chart._replace(marks=chart.marks[1:]), guide="area", name=f"trapezoids_{curve.name}")
