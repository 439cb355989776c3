"""Expressions, and the joining of a subject's rows, as SPSS writes them."""

import textwrap

from rocwise.export.scripts.recipe import digits
from rocwise.export.scripts.spss_text import listed
from rocwise.settings.expressions import COMPARISONS, Node

_SIGNS = {"==": "=", "!=": "<>"}
# Each function's formula, and where it is defined.
_FUNCTIONS = {
    "log": ("LN({0})", "{0} > 0"),
    "log10": ("LG10({0})", "{0} > 0"),
    "log2": ("LN({0}) / LN(2)", "{0} > 0"),
    "sqrt": ("SQRT({0})", "{0} >= 0"),
    "exp": ("EXP({0})", "{0} < 709.78"),
    # In SPSS, 0 times a missing value is 0, and so is 0 divided by one or by 0.
    "*": ("{0} * {1}", "NMISS({0}, {1}) = 0"),
    "/": ("{0} / {1}", "NMISS({0}, {1}) = 0 AND {1} <> 0"),
    "**": ("{0} ** {1}", "NMISS({0}, {1}) = 0 AND ({0} > 0 OR ({0} = 0 AND {1} > 0) OR ({0} < 0 AND MOD({1}, 1) = 0))"),
}
_WIDTH = 100


class Calculation:
    """The commands that give a variable an expression's value. Parts of it are held in scratch variables."""

    def __init__(self, target: str, tree: Node, *, is_strict: bool) -> None:
        self.is_strict, self._steps = is_strict, 0
        self._commands: list[str] = []
        self._commands.append(f"COMPUTE {target} = {self._expression(tree)}.")

    @property
    def commands(self) -> str:
        return "\n".join(textwrap.fill(each, _WIDTH, subsequent_indent="    ") for each in self._commands)

    def _step(self, value: str, condition: str = "") -> str:
        self._steps += 1
        name = f"#step{self._steps}"
        unless = [f"COMPUTE {name} = $SYSMIS.", f"IF ({condition}) {name} = {value}."]
        self._commands += unless if condition else [f"COMPUTE {name} = {value}."]
        return name

    def _expression(self, node: Node) -> str:
        args = list(map(self._expression, node.args))
        match node.op:
            case "input":
                return node.text
            case "number":
                return digits(node.number) if node.number >= 0 else f"({digits(node.number)})"
            case "and" | "or" if not self.is_strict:
                return "(" + f" {node.op.upper()} ".join(args) + ")"
            case "and" | "min":
                return f"MIN.{len(args)}({', '.join(args)})"
            case "or" | "max":
                return f"MAX.{len(args)}({', '.join(args)})"
            case "not":
                return f"(NOT {args[0]})"
            case "negative":
                return f"(-{args[0]})"
            case "abs" | "missing":
                return f"{node.op.upper()}({args[0]})"
            case "sum":
                return f"({' + '.join(args)})"
            case "mean":
                return f"(({' + '.join(args)}) / {len(args)})"
            case "round":
                value, scale = self._step(args[0]), 10 ** int(node.args[1].number if args[1:] else 0)
                return f"((({value} > 0) - ({value} < 0)) * TRUNC(ABS({value}) * {scale} + 0.5) / {scale})"
            case "bands":
                value = self._step(args[0])
                return " + ".join(["1", *(f"({value} >= {cut})" for cut in args[1:])])
        if node.op in ("+", "-", *COMPARISONS):
            return f"({args[0]} {_SIGNS.get(node.op, node.op)} {args[1]})"
        value, condition = (each.format(*args) for each in _FUNCTIONS[node.op])
        return self._step(value, condition)


def filling(name: str, subject: str) -> str:
    return (
        f"AGGREGATE /OUTFILE=* MODE=ADDVARIABLES /PRESORTED /BREAK={subject} /held_value=MAX({name}).\n"
        f"COMPUTE {name} = held_value.\nEXECUTE.\nDELETE VARIABLES held_value."
    )


def joining(names: list[str], subject: str, way: str) -> str:
    """Equal readings keep their own value as their mean, so that the same subjects tie."""
    functions = [f"/{name}={way.upper()}({name})" for name in names]
    if way != "mean":
        return f"AGGREGATE /OUTFILE=* /PRESORTED /BREAK={subject}\n    {listed(functions)}."
    places = list(enumerate(names, start=1))
    functions += [f"/held_low{place}=MIN({name}) /held_high{place}=MAX({name})" for place, name in places]
    tied = [f"IF (held_low{place} = held_high{place}) {name} = held_low{place}." for place, name in places]
    return "\n".join([f"AGGREGATE /OUTFILE=* /PRESORTED /BREAK={subject}\n    {listed(functions)}.", *tied])
