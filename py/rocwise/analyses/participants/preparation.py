"""How the data were prepared, in words."""

from collections.abc import Iterator, Mapping

from rocwise.data.study.preparing import Prepared
from rocwise.data.study.preparing.evaluation import Evaluation
from rocwise.document import numerals
from rocwise.document.text import Run, Text, formula, join, name, plain
from rocwise.i18n import Translator
from rocwise.problems import Notice
from rocwise.settings.expressions import COMPARISONS, Node

_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "*": "×", "-": "−", "**": "^"}
# An operand that binds less tightly than its operator needs brackets.
_BINDING = {"or": 1, "and": 2, "not": 3, **dict.fromkeys((*COMPARISONS, "in"), 4), "+": 5, "-": 5, "*": 6, "/": 6}
_BINDING |= {"negative": 7, "**": 8}
_TIGHTEST = 9


def methods(prepared: Prepared, words: Translator) -> Iterator[Text]:
    labels = prepared.options.labels
    for column, evaluation in prepared.computed:
        root, label = evaluation.expression.root, _label(prepared, column.name)
        if root.op == "bands":
            source = _Wording(evaluation, words, labels).text(root.args[0])
            bands = join(map(formula, column.value_labels.values()), ", ")
            yield words("preparing.methods.bands", column=label, source=source, bands=bands)
        elif not is_named_by(label, said := worded(evaluation, words, labels)):
            yield words("preparing.methods.computed", column=label, formula=said)
        for cause, count in prepared.gaps[column.name]._asdict().items():
            yield from [words(f"preparing.methods.{cause}", column=label, count=count)] * bool(count)
    yield from (notice.text(words) for notice in prepared.notices)
    if prepared.filled:
        yield words("preparing.methods.filled", columns=[_label(prepared, each) for each in prepared.filled])
    if prepared.where is not None:
        yield words("preparing.methods.where", condition=worded(prepared.where, words, labels))
    if (joined := prepared.joined) is not None:
        counts = {"rows": joined.rows, "subjects": joined.subjects}
        value = words(f"preparing.methods.value.{joined.way}")
        yield words("preparing.methods.joined", column=_label(prepared, joined.column), value=value, **counts)
        yield from (notice.text(words) for notice in changing_categories(prepared))


def changing_categories(prepared: Prepared) -> Iterator[Notice]:
    """An outcome or subgroup that differs between a subject's rows was settled by the same rule as the markers."""
    changing: Mapping[str, int] = prepared.joined.changing if prepared.joined else {}
    for column, count in changing.items():
        yield from [Notice("preparing.changing", column=_label(prepared, column), count=count)] * bool(count)


def is_named_by(column: str, expression: Text) -> bool:
    """Whether a computed column's name is its formula, which then needs no repeating."""
    return column.replace(" ", "") == plain(expression).replace(" ", "").replace("\u200e", "")


def worded(evaluation: Evaluation, words: Translator, labels: Mapping[str, str]) -> Text:
    """An expression as a paper would print it: `sex = Male and age ≥ 50`."""
    return _Wording(evaluation, words, labels).text(evaluation.expression.root)


def _label(prepared: Prepared, column: str) -> str:
    return prepared.options.labels.get(column) or prepared.whole[column].label or column


class _Wording:
    def __init__(self, evaluation: Evaluation, words: Translator, labels: Mapping[str, str]) -> None:
        self.evaluation, self.words, self.labels = evaluation, words, labels

    def text(self, node: Node) -> Text:
        """Words follow the language's direction. Each formula between them runs left to right."""
        if node.op in ("and", "or"):
            return join((self._operand(each, node) for each in node.args), f" {self._word(node.op)} ")
        if node.op == "not":
            return self.words("expression.word.not", condition=self.text(node.args[0]))
        if node.op == "missing":
            return self.words("expression.word.missing", column=self.text(node.args[0]))
        if node.op == "in":
            listed = join(self._constants(node), f" {self._word('or')} ")
            return self.words("expression.word.in", column=self._operand(node.args[0], node), values=listed)
        if node.op == "column":
            column = self.evaluation.column(node)
            return name(self.labels.get(column.name) or column.label or column.name)
        if node.is_constant:
            return name(node.text) if node.op == "text" else numerals.exact(node.number)
        return formula("".join(map(_in_formula, self._formula(node))))

    def _word(self, op: str) -> str:
        return self.words.plain(f"expression.word.{op}")

    def _formula(self, node: Node) -> Text:
        if node.op == "negative":
            return (Run("−"), *self._operand(node.args[0], node))
        if node.op not in _BINDING:
            return (Run({"log": "ln"}.get(node.op, node.op) + "("), *join(map(self.text, node.args), ", "), Run(")"))
        left, right = node.args
        sides = [self._operand(left, node), self._operand(right, node, is_second=True)]
        if self.evaluation.is_matching(node):
            sides[right.is_constant] = self._constants(node)[0]
        return join(sides, "^" if node.op == "**" else f" {_SIGNS.get(node.op, node.op)} ")

    def _constants(self, node: Node) -> list[Text]:
        if not self.evaluation.is_matching(node):
            return list(map(self.text, node.args[1:]))
        column, values = self.evaluation.matched(node)
        return [name(column.value_labels.get(value, value)) for value in values]

    def _operand(self, node: Node, parent: Node, *, is_second: bool = False) -> Text:
        own, outer = _BINDING.get(node.op, _TIGHTEST), _BINDING[parent.op]
        is_loose = own < outer or (own == outer and (is_second or parent.op in ("**", *COMPARISONS)))
        is_mixed = parent.op in ("and", "or") and node.op in ("and", "or", "in") and node.op != parent.op
        is_negative_base = parent.op == "**" and node.number < 0
        return (Run("("), *self.text(node), Run(")")) if is_loose or is_mixed or is_negative_base else self.text(node)


def _in_formula(run: Run) -> str:
    """A mark after a Hebrew name keeps the sign that follows it from being drawn on its other side."""
    return run.text + "\u200e" * (run.isolate == "rtl")
