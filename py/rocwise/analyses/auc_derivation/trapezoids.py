"""A curve's area, one trapezoid at a time."""

from rocwise.analyses.common.fractions import area_between, rate_text, span, term
from rocwise.analyses.dominance.results import NamedCurve
from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, bold, formula, join
from rocwise.i18n import Translator
from rocwise.stats.polyline import Polyline, Trapezoid


def trapezoid_table(curve: NamedCurve, words: Translator, most: int) -> ReportTable:
    """The first few, then the rest as one sum, so that the column always adds up."""
    line = curve.line
    pieces, total = line.trapezoids(most), len(line.knots.x) - 1
    # Counts read better over their own totals than in lowest terms, unless they make short decimals.
    in_counts = not curve.is_typed and bool(100 % line.width or 100 % line.height)
    rows = [_row_of_counts(piece, line, words) if in_counts else _row(piece, words) for piece in pieces]
    if len(pieces) < total:
        rest = line.area - sum(piece.area for piece in pieces)
        rows.append(
            [
                words("working.trapezoids.rest", count=total - len(pieces)),
                (),
                area_between(float(rest), words) if in_counts else rate_text(rest, words),
            ]
        )
    last: list[Text] = [words("working.trapezoids.sum"), (), bold(rate_text(line.area, words))]
    return ReportTable(
        words("working.trapezoids.title", curve=curve.label),
        [words("hull.head.fpr"), words("working.trapezoids.formula"), words("working.trapezoids.area")],
        [*rows, last],
        join([words("working.trapezoids.note")] * (len(line.knots.x) < len(line.x))),
        guide="area",
        name=f"trapezoids_{curve.name}",
    )


def _row(piece: Trapezoid, words: Translator) -> list[Text]:
    start, end, left, right = (term(each, words).strip("()") for each in piece)
    worked = f"{term(piece.end - piece.start, words)} × ({left} + {right}) / 2"
    return [formula(f"{start} – {end}"), formula(worked), rate_text(piece.area, words)]


def _row_of_counts(piece: Trapezoid, line: Polyline, words: Translator) -> list[Text]:
    left, right = (f"{each * line.height}/{line.height}" for each in (piece.left, piece.right))
    worked = f"{(piece.end - piece.start) * line.width}/{line.width} × ({left} + {right}) / 2"
    return [
        span(rate_text(float(piece.start), words), rate_text(float(piece.end), words)),
        formula(worked),
        area_between(float(piece.area), words),
    ]
