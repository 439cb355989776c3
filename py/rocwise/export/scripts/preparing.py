"""The filter, the computed columns and the joining of rows, in terms that any language can follow."""

from rocwise.data.dataset import Column
from rocwise.data.study import Study
from rocwise.data.study.preparing.evaluation import Evaluation
from rocwise.export.scripts.recipe import Formula, Joining, Reading, Recipe, Variable, bare, plain_recipe
from rocwise.settings.expressions import COMPARISONS, Node


class _Unrepeatable(Exception):
    """A step that a few lines of script cannot take as rocwise did. The script then holds the prepared rows."""


def recipe_for(study: Study) -> Recipe | None:
    """None where no script can get the study's rows from the file, or there is no file."""
    if (recipe := plain_recipe(study)) is None:
        return None
    prepared, reading = study.prepared, Reading(study, study.as_read)
    try:
        formulas = [_Translation(each.evaluation, reading).formula(each.column) for each in prepared.computed]
        formulas += [_Translation(prepared.where, reading).formula(None)] if prepared.where else []
        recipe = recipe._replace(formulas=tuple(formulas), joining=_joining(study, reading))
    except _Unrepeatable:
        return None
    return recipe if recipe.is_repeatable else None


def _joining(study: Study, reading: Reading) -> Joining | None:
    joined, state = study.prepared.joined, study.state
    if joined is None:
        return None
    identifiers = study.as_read[joined.column]
    is_respelled = any(
        notice.code == "read.respelled" and notice.values["column"] == joined.column for notice in study.as_read.notices
    )
    # The script joins the outcome once it is 1 or 0, which is too late to compare its values or to leave one out.
    is_by_order = joined.way in ("first", "last") and not state.excluded
    if state.empty_is_negative or (joined.changing[state.categories.column.name] and not is_by_order):
        raise _Unrepeatable
    if is_respelled or identifiers.is_calculated or len(set(map(bare, identifiers.texts))) < len(identifiers.texts):
        raise _Unrepeatable
    required = (reading.plain(joined.column), *reading.filter())
    return Joining(identifiers, joined.way, required, study.prepared.filled)


class _Translation:
    """An expression with each column swapped for an "input": a variable that holds numbers only."""

    def __init__(self, evaluation: Evaluation, reading: Reading) -> None:
        self.evaluation, self.reading = evaluation, reading
        self.inputs: list[Variable] = []

    def formula(self, target: Column | None) -> Formula:
        expression = self.evaluation.expression
        tree = self._node(expression.root)
        return Formula(target, expression.typed, tuple(self.inputs), tree, self.evaluation.is_strict)

    def _input(self, variable: Variable) -> Node:
        self.inputs += [variable] * (variable not in self.inputs)
        return Node("input", 0, text=f"input{self.inputs.index(variable) + 1}")

    def _node(self, node: Node) -> Node:
        evaluation, reading = self.evaluation, self.reading
        if evaluation.is_matching(node):
            return self._matching(node)
        if node.op == "missing" and node.args[0].op == "column":
            return node._replace(args=(self._input(reading.plain(evaluation.column(node.args[0]).name)),))
        if node.op == "column":
            name = evaluation.column(node).name
            if name not in evaluation.scores:  # dates, or two columns of text
                raise _Unrepeatable
            return self._input(reading.scores(evaluation.scores[name], name, [name]))
        if node.op == "text":
            raise _Unrepeatable
        if node.op == "in":
            subject, *listed = node.args
            return Node("or", 0, tuple(self._node(Node("==", 0, (subject, each))) for each in listed))
        if node.op in COMPARISONS:
            left, right = node.args
            node = node._replace(args=(evaluation.as_level(left, right), evaluation.as_level(right, left)))
        return node._replace(args=tuple(map(self._node, node.args)))

    def _matching(self, node: Node) -> Node:
        column, values = self.evaluation.matched(node)
        variable, numbers = self.reading.plain(column.name), [0.0]
        if column.texts:  # the variable is 0 for these values, and 1 for any other
            recodes = self.reading.recodes(variable.columns, [(values, 0.0)])
            variable = variable._replace(recodes=recodes + variable.recodes, others="filled")
        else:
            numbers = list(map(float, values))
        tests = tuple(Node("==", 0, (self._input(variable), Node("number", 0, number=each))) for each in numbers)
        found = tests[0] if len(tests) == 1 else Node("or", 0, tests)
        return Node("not", 0, (found,)) if node.op == "!=" else found
