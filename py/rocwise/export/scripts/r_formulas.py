"""Expressions, and the joining of a subject's rows, as R writes them."""

from rocwise.export.scripts.r_text import number
from rocwise.settings.expressions import COMPARISONS, Node

FINITE = "finite <- function(x) ifelse(is.finite(x), x, NA)"
FILL = "filled <- function(x) ave(x, subject, FUN = function(own) own[!is.na(own)][1])"
# The mean is summed in double precision, and in order, so that the same values tie.
_WAYS = {
    "first": "own[1]",
    "last": "own[length(own)]",
    "mean": "if (min(own) == max(own)) own[1] else Reduce(`+`, own) / length(own)",
    "min": "min(own)",
    "max": "max(own)",
}
_JOINING = """one_value <- function(own) {{
  own <- own[!is.na(own)]
  if (length(own) == 0) return(NA_real_)
  {way}
}}
by_subject <- function(x) vapply(split(x[selected], subject[selected]), one_value, numeric(1), USE.NAMES = FALSE)
is_case <- by_subject(is_case)
scores <- as.data.frame(lapply(scores, by_subject))"""


def joining(way: str) -> str:
    return _JOINING.format(way=_WAYS[way])


def expression(node: Node, *, is_strict: bool) -> str:
    args = [expression(each, is_strict=is_strict) for each in node.args]
    match node.op:
        case "input":
            return node.text
        case "number":
            return number(node.number) if node.number >= 0 else f"({number(node.number)})"
        case "and" | "or" if not is_strict:
            return "(" + (" & " if node.op == "and" else " | ").join(args) + ")"
        case "and" | "min":
            return f"pmin({', '.join(args)})"
        case "or" | "max":
            return f"pmax({', '.join(args)})"
        case "not":
            return f"(!{args[0]})"
        case "negative":
            return f"(-{args[0]})"
        case "missing":
            return f"is.na({args[0]})"
        case "sum":
            return f"({' + '.join(args)})"
        case "mean":
            return f"(({' + '.join(args)}) / {len(args)})"
        case "round":
            scale = f"10^{args[1] if args[1:] else 0}"
            return f"(function(x) sign(x) * floor(abs(x) * {scale} + 0.5) / {scale})({args[0]})"
        case "bands":
            return f"findInterval({args[0]}, c({', '.join(args[1:])})) + 1"
        case "/" | "**":
            return f"finite({args[0]} {node.op.replace('**', '^')} {args[1]})"
    if node.op in ("+", "-", "*", *COMPARISONS):
        return f"({args[0]} {node.op} {args[1]})"
    return f"finite(suppressWarnings({node.op}({args[0]})))"
