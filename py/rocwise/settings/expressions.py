"""Typed formulas and conditions, read into a tree. Nothing here or elsewhere runs the text as code.

Every name, number and quoted text is swapped for a placeholder before `ast` sees it, so a column may be called
anything, and only the forms listed here get through.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from rocwise.problems import InputError

MAX_LENGTH, MAX_PARTS, MAX_BRACKETS, MAX_DEPTH = 4000, 400, 20, 100
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
CONDITIONS = (*COMPARISONS, "and", "or", "not", "in", "missing")
# The fewest and the most arguments of each.
FUNCTIONS = {
    **dict.fromkeys(("log", "log10", "log2", "exp", "sqrt", "abs", "missing"), (1, 1)),
    **dict.fromkeys(("sum", "mean", "min", "max"), (2, MAX_PARTS)),
    "round": (1, 2),
    "bands": (2, 20),
}

_TOKEN = re.compile(
    r"""(?P<column>`(?:[^`]|``)+`)
    |(?P<text>'(?:[^']|'')*'|"(?:[^"]|"")*"|[‘’][^‘’]*[‘’]|[“”][^“”]*[“”])
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.]))
    |(?P<word>[^\W\d](?:[\w.]*\w)?)
    |(?P<sign>\*\*|[<>=!]=|<>|&&|\|\||[-+*/^<>=&|!~()\[\],≥≤≠×÷−])
    |(?P<space>[\s\u200e\u200f]+)""",
    re.VERBOSE,
)
_KEYWORDS = ("and", "or", "not", "in")
_AS_PYTHON = {"=": "==", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<=", "^": "**", "×": "*", "÷": "/", "−": "-"}
_AS_PYTHON |= {"&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "~": "not"}
_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_COMPARING: dict[type, str] = dict(zip((ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE), COMPARISONS, strict=True))


class Node(NamedTuple):
    """`op` is "column", "number", "text", an operator, "negative", "and", "or", "not", "in" or a function."""

    op: str
    start: int  # its place in the typed text
    args: tuple["Node", ...] = ()
    text: str = ""  # a column's name, or a quoted text
    number: float = 0.0

    @property
    def is_constant(self) -> bool:
        return self.op in ("number", "text")

    def walk(self) -> Iterator["Node"]:
        yield self
        for each in self.args:
            yield from each.walk()


class Expression(NamedTuple):
    typed: str
    root: Node
    ands: tuple[tuple[int, int], ...] = ()  # where each "and" outside all brackets starts and ends

    @property
    def is_condition(self) -> bool:
        return self.root.op in CONDITIONS

    @property
    def is_alternative(self) -> bool:
        return self.root.op == "or"

    @property
    def conjuncts(self) -> list[str]:
        """The parts that must all hold, as they were typed."""
        ends = [0, *(place for span in self.ands if self.root.op == "and" for place in span), len(self.typed)]
        return [self.typed[start:end].strip() for start, end in zip(ends[::2], ends[1::2], strict=True)]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(node.text for node in self.root.walk() if node.op == "column"))


def pointing(typed: str, start: int) -> dict[str, object]:
    """The slots with which a message points at a place in an expression."""
    before, after = typed[:start], typed[start:]
    before, after = "…" * (len(before) > 30) + before[-30:], after[:30] + "…" * (len(after) > 30)
    return {"place": start + 1, "marked": f"{before}▸{after}"}


def quoted_name(column: str) -> str:
    is_word = (found := _TOKEN.fullmatch(column)) is not None and found.lastgroup == "word"
    is_plain = is_word and column.lower() not in (*_KEYWORDS, "true", "false")
    return column if is_plain else "`" + column.replace("`", "``") + "`"


def quoted_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@lru_cache(maxsize=256)
def parse(typed: str) -> Expression:
    if len(typed) > MAX_LENGTH:
        raise InputError("expression.too_long", most=MAX_LENGTH)
    parser = _Parser(typed)
    root = parser.tree()
    if len(list(islice(root.walk(), 2 * MAX_PARTS + 1))) > 2 * MAX_PARTS:  # a < b < c holds b twice
        raise InputError("expression.too_complex", **pointing(typed, 0))
    return Expression(typed, root, tuple(parser.ands))


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed, self.source = typed, ""
        self.starts: dict[int, int] = {}  # each token's place in the typed text, by its place in `source`
        self.values: dict[str, Node] = {}  # by placeholder
        self.ands: list[tuple[int, int]] = []

    def tree(self) -> Node:
        self._read_tokens()
        try:
            return self._node(ast.parse(self.source, mode="eval").body, 0)
        except SyntaxError as error:
            raise self._error(
                "expression.unexpected", self._start((error.offset or len(self.source) + 1) - 1)
            ) from None

    def _error(self, code: str, start: int, **values: object) -> InputError:
        code = "expression.unfinished" if code == "expression.unexpected" and start >= len(self.typed) else code
        return InputError(code, **pointing(self.typed, start), **values)

    def _start(self, offset: int) -> int:
        return min((start for at, start in self.starts.items() if at >= offset), default=len(self.typed))

    def _read_tokens(self) -> None:
        start, brackets, follows_value = 0, list[int](), False
        while start < len(self.typed):
            if not (found := _TOKEN.match(self.typed, start)):
                raise self._error(
                    "expression.unclosed" if self.typed[start] in "`'\"‘’“”" else "expression.unexpected", start
                )
            if found.lastgroup != "space":
                word = self._word(found)
                if follows_value and word in self.values:
                    raise self._error("expression.no_operator", start)
                if word in (")", "]") and not brackets:
                    raise self._error("expression.unexpected", start)
                brackets = [*brackets, start] if word in ("(", "[") else brackets[:-1] if word in ")]" else brackets
                if len(brackets) > MAX_BRACKETS or len(self.starts) >= MAX_PARTS:
                    raise self._error("expression.too_complex", start)
                self.starts[len(self.source)], follows_value = start, word in self.values
                self.source += f"{word} "
                self.ands += [found.span()] if word == "and" and not brackets else []
            start = found.end()
        if brackets:
            raise self._error("expression.unclosed", brackets[-1])

    def _word(self, found: re.Match[str]) -> str:
        """The token as Python writes it, or its placeholder."""
        token, kind, start = found[0], found.lastgroup, found.start()
        if kind == "sign" or token.lower() in _KEYWORDS:
            return _AS_PYTHON.get(token, token.lower())
        if kind == "number":
            if float(token) == float("inf"):
                raise self._error("expression.unexpected", start)
            value = Node("number", start, number=float(token))
        elif kind == "word":
            is_truth = token.lower() in ("true", "false")
            value = (
                Node("number", start, number=token.lower() == "true") if is_truth else Node("column", start, text=token)
            )
        else:
            value = Node(str(kind), start, text=token[1:-1].replace(2 * token[0], token[0]))
        self.values[placeholder := f"_{len(self.values)}"] = value
        return placeholder

    def _node(self, found: ast.expr, depth: int) -> Node:
        start = self.starts[found.col_offset]
        if depth > MAX_DEPTH:
            raise self._error("expression.too_complex", start)

        def nodes(*parts: ast.expr) -> tuple[Node, ...]:
            return tuple(self._node(part, depth + 1) for part in parts)

        match found:
            case ast.Name():
                return self.values[found.id]
            case ast.UnaryOp(op=ast.USub()):
                (inner,) = nodes(found.operand)
                is_number = inner.op == "number"
                return Node("number", start, number=-inner.number) if is_number else Node("negative", start, (inner,))
            case ast.UnaryOp(op=ast.Not()):
                return Node("not", start, nodes(found.operand))
            case ast.BinOp() if type(found.op) in _ARITHMETIC:
                return Node(_ARITHMETIC[type(found.op)], start, nodes(found.left, found.right))
            case ast.BoolOp():
                return Node("and" if isinstance(found.op, ast.And) else "or", start, nodes(*found.values))
            case ast.Compare(ops=[ast.In() | ast.NotIn() as op], comparators=[listed]):
                items = listed.elts if isinstance(listed, ast.Tuple | ast.List) and listed.elts else [listed]
                among = Node("in", start, nodes(found.left, *items))
                self._check_constants(among.args[1:])
                return among if isinstance(op, ast.In) else Node("not", start, (among,))
            case ast.Compare() if all(type(op) in _COMPARING for op in found.ops):
                pairs = zip(found.ops, pairwise(nodes(found.left, *found.comparators)), strict=True)
                steps = tuple(Node(_COMPARING[type(op)], pair[0].start, pair) for op, pair in pairs)
                return steps[0] if len(steps) == 1 else Node("and", start, steps)
            case ast.Call(func=ast.Name(id=placeholder), keywords=[]):
                return self._call(self.values[placeholder], nodes(*found.args), is_whole=depth == 0)
            case ast.Tuple(elts=[first, *_]):
                raise self._error("expression.comma", self._start(first.end_col_offset or 0))
        raise self._error("expression.unexpected", start)

    def _call(self, called: Node, args: tuple[Node, ...], *, is_whole: bool) -> Node:
        name = {"ln": "log"}.get(called.text.lower(), called.text.lower())
        if called.op != "column" or name not in FUNCTIONS:
            raise self._error("expression.no_such_function", called.start, functions=", ".join(FUNCTIONS))
        fewest, most = FUNCTIONS[name]
        if not fewest <= len(args) <= most:
            raise self._error("expression.arguments", called.start, function=name)
        if name in ("round", "bands"):
            self._check_constants(args[1:])
        numbers = [each.number for each in args[1:] if each.op == "number"]
        is_rising = len(numbers) == len(args) - 1 and all(low < high for low, high in pairwise(numbers))
        if name == "bands" and not (is_rising and is_whole):
            raise self._error("expression.bands", called.start)
        if name == "round" and not (is_rising and set(numbers) <= set(range(16))):
            raise self._error("expression.arguments", called.start, function=name)
        return Node(name, called.start, args)

    def _check_constants(self, nodes: tuple[Node, ...]) -> None:
        for node in nodes:
            if not node.is_constant:
                raise self._error("expression.not_constant", node.start)
